//! Questions about a CEL expression, in terms of schemas.

use std::ops::Range;

use crdcheck_cel::FunctionInfo;
use crdcheck_core::schema::Schema;
use crdcheck_core::yaml::Node;

pub struct Description<'a> {
    /// In the decoded expression.
    pub range: Range<usize>,
    pub type_name: String,
    /// Where its value is declared.
    pub schema: Option<Schema<'a>>,
    pub function: Option<FunctionInfo>,
}

#[derive(Default)]
pub struct Offers<'a> {
    pub has_receiver: bool,
    /// Each with its type and its declaration.
    pub names: Vec<(String, String, Option<Schema<'a>>)>,
    pub functions: Vec<FunctionInfo>,
}

pub fn describe<'a>(_owner: Schema<'a>, _entry: Node, _text: &str, _offset: usize) -> Option<Description<'a>> {
    None
}

pub fn complete<'a>(_owner: Schema<'a>, _entry: Node, _before: &str) -> Offers<'a> {
    Offers::default()
}
