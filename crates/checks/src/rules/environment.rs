//! What a CRD's rule may refer to.

use crdcheck_cel::{Environment, Libraries, Program, ShapeId, Span, Variable};

use super::shapes::{METADATA, SchemaShapes};
use crate::expression::{Dialect, ForeignName, libraries};

pub static DIALECT: Dialect = Dialect {
    noun: "rule",
    main_variable: "self",
    foreign_names: &[
        ForeignName { names: &["this", "object"], meant: Some("self"), help: "the value is called `self`" },
        ForeignName { names: &["oldObject"], meant: Some("oldSelf"), help: "the stored value is called `oldSelf`" },
        ForeignName {
            names: &["request", "authorizer", "params", "variables", "namespaceObject"],
            meant: None,
            help: "a CRD's rules see only `self` and `oldSelf`",
        },
    ],
    narrow_type: (METADATA, "of `metadata`, rules see only `name` and `generateName`"),
};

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
        RuleEnvironment { variables: [Variable::new("self", shape), old_self], libraries: libraries(false) }
    }

    /// For one that it does.
    #[must_use]
    pub fn stored(self) -> RuleEnvironment {
        RuleEnvironment { libraries: libraries(true), ..self }
    }

    pub fn over<'a>(&'a self, shapes: &'a SchemaShapes) -> Environment<'a> {
        Environment { shapes, variables: &self.variables, libraries: self.libraries }
    }
}

/// Where a rule names `oldSelf`, which makes it a transition rule.
pub fn old_self(program: &Program) -> Option<Span> {
    program.mention(1)
}
