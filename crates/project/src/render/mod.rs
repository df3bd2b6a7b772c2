//! For `--render`: which folders to build, and where each value of the output was written. The host runs the tools.

mod helm;
mod kustomize;
mod output;
mod roots;
mod trace;

pub use helm::source_comment;
pub use kustomize::wrapper;
pub use output::{Rendering, Traced, helm_flags, kustomize_flag};
pub use roots::{Root, RootKind, roots};
pub use trace::object_at;

/// How the name of a host's temporary folder starts.
pub const SCRATCH_PREFIX: &str = "crdcheck-scratch-";
