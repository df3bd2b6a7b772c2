//! Kubernetes' own descriptions of built-in kinds. The text is not ours, so `build.rs` takes it from a dependency.

/// What `Workspace::set_descriptions` takes. Its `notice` names the licence.
pub const JSON: &str = include_str!(concat!(env!("OUT_DIR"), "/descriptions.json"));
