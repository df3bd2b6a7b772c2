//! What Kustomize, Flux and Argo CD are told to do with files, and which files each of them reads.

mod build;
mod graph;
mod patch;

pub use build::{Build, KUSTOMIZATION_FILES, Tool, may_hold_builds};
pub use graph::{Builds, Lineage};
pub use patch::{Operation, Patch, may_select, operations};
