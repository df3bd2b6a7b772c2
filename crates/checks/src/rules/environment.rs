//! What a CRD's rule may refer to.

use crdcheck_cel::{Environment, Language, Program, ShapeId, Span, Variable};
use crdcheck_model::{KubernetesVersion, changes};
use crdcheck_yaml::Node;

use super::shapes::{METADATA, SchemaShapes};
use crate::expression::{Dialect, ForeignName, language};

pub static DIALECT: Dialect = Dialect {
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
    pub language: Language,
    version: KubernetesVersion,
}

impl RuleEnvironment {
    /// For an expression that the server does not hold yet.
    pub fn new(shape: ShapeId, optional_old_self: bool, version: KubernetesVersion) -> RuleEnvironment {
        RuleEnvironment { variables: variables(shape, optional_old_self), language: language(version, false), version }
    }

    /// For one that it does.
    #[must_use]
    pub fn stored(self) -> RuleEnvironment {
        RuleEnvironment { language: language(self.version, true), ..self }
    }

    pub fn over<'a>(&'a self, shapes: &'a SchemaShapes) -> Environment<'a> {
        Environment { shapes, variables: &self.variables, language: self.language }
    }
}

/// `self` and `oldSelf`.
pub fn variables(shape: ShapeId, optional_old_self: bool) -> [Variable; 2] {
    [Variable::new("self", shape), Variable { name: "oldSelf", shape, is_optional: optional_old_self }]
}

/// An entry's `optionalOldSelf`, unless the server drops it.
pub fn optional_old_self(entry: Node, version: KubernetesVersion) -> Option<bool> {
    if !version.has(changes::RATCHETING) {
        return None;
    }
    entry.get("optionalOldSelf")?.as_bool()
}

/// Where a rule names `oldSelf`, which makes it a transition rule.
pub fn old_self(program: &Program) -> Option<Span> {
    program.mention(1)
}
