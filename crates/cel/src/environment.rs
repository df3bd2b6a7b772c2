//! What an expression may refer to. A CRD's rules and an admission policy have other variables, and each version of
//! Kubernetes has another language, so both are the host's to say.

use crate::host::{ShapeId, Shapes};
use crate::language::Language;

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub shapes: &'a dyn Shapes,
    /// The first is the main one: the cost estimate looks up every size in it, as the server's does.
    pub variables: &'a [Variable],
    pub language: Language,
}

/// Two variables of one shape have the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: &'static str,
    pub shape: ShapeId,
    /// It is an `optional` of that shape.
    pub is_optional: bool,
}

impl Variable {
    pub const fn new(name: &'static str, shape: ShapeId) -> Variable {
        Variable { name, shape, is_optional: false }
    }
}
