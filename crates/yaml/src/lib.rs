//! Reads YAML and JSON as kubectl does, keeping a byte span for every key and value.
//!
//! [`Tree::parse`] never fails: a syntax error is recorded in its [`Document`], and reading resumes at the next line
//! that fits. [`edit`] turns a change to the tree into text edits that leave every other byte alone.

mod decode;
mod directive;
pub mod edit;
mod invisible;
pub mod limits;
mod locate;
mod node;
mod problem;
mod read;
mod span;
mod tree;
mod words;

pub use directive::directives;
pub use edit::{Edit, Fragment};
pub use invisible::{is_invisible, reorders_text};
pub use locate::Slot;
pub use node::{Entries, Entry, Items, Kind, Node, NodeId, Style};
pub use problem::{Notice, NoticeKind, SyntaxError, TAG_NEEDS_QUOTES};
pub use span::Span;
pub use tree::{Document, Tree};
