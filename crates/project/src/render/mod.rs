//! For `--render`: which folders to build, and where each value of the output was written. The host runs the tools.

mod helm;
mod kustomize;
mod roots;
mod trace;

pub use helm::source_comment;
pub use kustomize::wrapper;
pub use roots::{Root, RootKind, roots};
pub use trace::{Tracer, object_at};
