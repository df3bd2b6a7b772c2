//! What is made from a schema.

pub mod types;
