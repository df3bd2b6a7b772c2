//! The checks and the workspace. No I/O, no clock, no globals: hosts hand in texts and get diagnostics back.

pub mod builtin;
pub mod catalog;
pub mod client_config;
pub mod code;
pub mod config;
pub mod crd;
pub mod decode;
pub mod diagnostic;
pub mod finding;
pub mod fix;
pub mod manifest;
pub mod metadata;
pub mod openapi;
pub mod options;
pub mod path;
pub mod resource;
pub mod rules;
pub mod schema;
mod size;
pub mod source;
pub mod value;
pub mod words;
pub mod workspace;

pub use code::Code;
pub use config::Config;
pub use crdcheck_formats as formats;
pub use crdcheck_yaml::{self as yaml, Span};
pub use diagnostic::Diagnostic;
pub use finding::{Cause, Finding, Reason, Severity};
pub use manifest::Manifest;
pub use options::{Feature, Features, Options};
pub use source::Source;
pub use workspace::{Fixed, Safety, Workspace};
