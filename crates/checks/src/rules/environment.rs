//! What a CRD's rule may refer to.

use crdcheck_cel::{Environment, Libraries, Library, Program, ShapeId, Span, Variable};

use super::shapes::SchemaShapes;

#[derive(Clone, Copy)]
pub struct RuleEnvironment {
    /// `self` and `oldSelf`.
    pub variables: [Variable; 2],
    libraries: Libraries,
}

impl RuleEnvironment {
    /// For an expression that the server does not hold yet.
    pub fn new(shape: ShapeId, optional_old_self: bool) -> RuleEnvironment {
        let old_self = Variable { name: "oldSelf", shape, is_optional: optional_old_self };
        let libraries = Libraries::ALL.without(Library::ListExtensions);
        RuleEnvironment { variables: [Variable::new("self", shape), old_self], libraries }
    }

    /// An expression that is already stored may use the functions that are too recent for a new one.
    #[must_use]
    pub fn stored(self) -> RuleEnvironment {
        RuleEnvironment { libraries: Libraries::ALL, ..self }
    }

    pub fn over<'a>(&'a self, shapes: &'a SchemaShapes) -> Environment<'a> {
        Environment { shapes, variables: &self.variables, libraries: self.libraries }
    }
}

/// Where a rule names `oldSelf`, which makes it a transition rule.
pub fn old_self(program: &Program) -> Option<Span> {
    program.mention(1)
}
