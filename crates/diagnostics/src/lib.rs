//! What a check reports and what users get: codes, findings, diagnostics and their wording. It names no check.

mod code;
pub mod diagnostic;
mod example;
mod field_path;
mod finding;
mod position;
mod severity;
mod source;
pub mod wording;

pub use code::{Code, CodeGroup};
pub use diagnostic::Diagnostic;
pub use example::Example;
pub use field_path::PathStep;
pub use finding::{Absence, Cause, Finding, Fix, NO_FIELD, Reason, Related, has_errors};
pub use position::{Position, Range};
pub use severity::Severity;
pub use source::Source;
