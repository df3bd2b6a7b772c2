//! What the members of an `enum` say about its type.

use crdcheck_yaml::{Fragment, Kind};

use crate::draft::kind;

/// The one type that all these values have.
pub fn type_of(values: &[Fragment]) -> Option<&'static str> {
    let all = |kinds: &[Kind]| !values.is_empty() && values.iter().all(|value| kinds.contains(&kind(value)));
    let types: [(&[Kind], _); 4] = [
        (&[Kind::String], "string"),
        (&[Kind::Bool], "boolean"),
        (&[Kind::Int], "integer"),
        (&[Kind::Int, Kind::Float], "number"),
    ];
    types.into_iter().find(|(kinds, _)| all(kinds)).map(|(_, name)| name)
}

/// The server converts a value to each member's type before comparing, so that 1.5 matches the member 1.
pub fn compares_exactly(ty: Option<&str>, values: &[Fragment]) -> bool {
    matches!(ty, Some("string" | "integer" | "boolean" | "object" | "array"))
        || !values.iter().any(|value| kind(value) == Kind::Int)
}
