//! CEL in a YAML string, as a CRD's rules and admission policies both have it.

mod codes;
mod edited;
mod errors;
mod language;

pub use codes::{CEL_INVALID_CONSTANT, CEL_SYNTAX, CEL_TYPE, CEL_UNKNOWN_NAME};
pub use edited::EditedExpression;
pub use edited::SchemaBacked;
pub use errors::{CompiledText, Dialect, ForeignName, blaming_tag, span_in};
pub use language::language;
