//! What the members of an `enum` say about its type.

use crdcheck_yaml::{Fragment, Kind};

use crate::draft::{kind, text};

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

/// The server converts a value to each member's type before comparing, so that 1.5 matches 1, and 65 matches "A".
pub fn compares_exactly(ty: Option<&str>, values: &[Fragment]) -> bool {
    let may_be_fraction = matches!(ty, None | Some("number"));
    let may_be_integer = may_be_fraction || ty == Some("integer");
    let is_letter = |value| text(value).is_some_and(|text| text.chars().count() == 1);
    !values.iter().any(|value| (may_be_fraction && kind(value) == Kind::Int) || (may_be_integer && is_letter(value)))
}
