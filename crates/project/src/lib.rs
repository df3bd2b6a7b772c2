//! Folders as a project: which files count, which config and schemas each has, and how its bytes become text.
//!
//! The crate does no I/O. It hands its host an [`IoRequest`] and goes on when the [`IoAnswer`] comes.
//!
//! Loading has two steps. Discovery turns a [`Scope`] into a layout, which is plain data. Then the layout is applied to
//! a workspace. [`load`] does both once, for a host that answers at once. A [`LiveProject`] does them again whenever
//! files change, for an editor.

mod configs;
mod discover;
mod encoding;
mod git_index;
mod gitignore;
mod io;
mod layout;
mod live;
mod load;
pub mod logging;
pub mod paths;
mod project;
mod references;
pub mod render;
mod sources;
pub mod surroundings;
mod survey;
mod tracked;
mod verdict;
mod walk;

pub use encoding::{Encoding, READ_LIMIT, UNKNOWN_ENCODING, read_text};
pub use io::{FileType, FolderEntry, IoAnswer, IoRequest};
pub use layout::{FoundFile, Problem, ProblemKind, Scope};
pub use live::{FileChange, Lane, LiveProject, Output, OutsidePath};
pub use load::{Loaded, load};
pub use paths::FilePath;
pub use references::read_references;
pub use survey::is_landmark;
pub use verdict::{finish_findings, log_schemas};
pub use walk::has_manifest_extension;
