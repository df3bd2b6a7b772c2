//! Volumes, claims and their classes.

pub mod claim;
pub mod class;
pub mod sources;
pub mod volume;
