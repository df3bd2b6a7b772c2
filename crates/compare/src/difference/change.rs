//! One difference, with where to look for a value that it breaks.

use crdcheck_model::Schema;
use crdcheck_yaml::{Node, Span};

use crate::data::{FieldPath, Json, Step};

pub struct Change<'a> {
    /// The value to vary, and its schema on each side.
    pub place: FieldPath,
    pub old: Schema<'a>,
    pub new: Schema<'a>,
    pub old_span: Span,
    pub new_span: Span,
    /// What changed, as a clause.
    pub message: String,
    pub probe: Probe<'a>,
    pub sign: Sign<'a>,
    /// What to warn of even if no object breaks.
    pub caveat: Option<&'static str>,
}

/// Which values to try.
pub enum Probe<'a> {
    Nothing,
    /// Those at and beside the constants of both schemas.
    Values,
    /// Strings of a length within this range.
    Length(usize, usize),
    /// Strings that the new pattern or enum leaves out.
    Unmatched,
    Items(usize),
    /// Objects with this many fields, or a few less.
    Fields(usize),
    Duplicates,
    /// The sample with a field or an item set.
    Present(Step),
    /// The sample without a field, or with null in a field or an item.
    Absent(Step),
    /// The sample with each of these at a place within it.
    Given(FieldPath, Vec<Json>),
    /// What this rule looks at, varied.
    Rule(Node<'a>),
    Junctors,
}

/// How the new schema shows that this change, and not another, broke a value.
pub enum Sign<'a> {
    /// A fault with this code on the value itself.
    Fault(&'static str),
    /// The same, for a number or a size that is at most, or at least, this.
    AtMost(&'static str, f64),
    AtLeast(&'static str, f64),
    Duplicate,
    Missing(&'a str),
    /// The field or item is refused, or stored differently.
    Child(Step),
    Rule(Node<'a>),
    Junctors,
    /// Only the whole object shows it: by a fault with one of these codes, or by what is stored at this place.
    Whole(&'static [&'static str], Option<FieldPath>),
}
