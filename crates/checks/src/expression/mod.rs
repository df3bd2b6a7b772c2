//! CEL in a YAML string, as a CRD's rules and admission policies both have it.

mod codes;
mod edited;
mod errors;

use crdcheck_cel::{Libraries, Library};

pub(crate) use codes::{CEL_INVALID_CONSTANT, CEL_SYNTAX, CEL_TYPE, CEL_UNKNOWN_NAME};
pub use edited::EditedExpression;
pub(crate) use edited::SchemaBacked;
pub(crate) use errors::{CompiledText, Dialect, ForeignName, blaming_tag, span_in};

/// An expression that the server already stores may use the functions that are too recent for a new one.
pub(crate) fn libraries(is_stored: bool) -> Libraries {
    if is_stored { Libraries::ALL } else { Libraries::ALL.without(Library::ListExtensions) }
}
