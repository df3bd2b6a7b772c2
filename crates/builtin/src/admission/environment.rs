//! What each expression of a policy or a webhook may refer to, and what it must give.

use crdcheck_cel::{Environment, Expect, Variable};
use crdcheck_model::{KubernetesVersion, Schema, text_of};
use crdcheck_yaml::Node;
use rustc_hash::FxHashSet;

use super::types::{AUTHORIZER, AdmissionTypes, DYN, NAMESPACE, REQUEST, VARIABLES};
use crdcheck_checks::expression::{Dialect, ForeignName, language};

pub static DIALECT: Dialect = Dialect {
    main_variable: "object",
    foreign_names: &[
        ForeignName { names: &["self", "this"], meant: Some("object"), help: "the resource is called `object`" },
        ForeignName {
            names: &["oldSelf"],
            meant: Some("oldObject"),
            help: "the stored resource is called `oldObject`",
        },
        ForeignName { names: &["params"], meant: None, help: "only a policy that has a `paramKind` has `params`" },
        ForeignName {
            names: &["variables"],
            meant: None,
            help: "it needs a policy's `spec.variables`, which `matchConditions` cannot see",
        },
        ForeignName { names: &["authorizer"], meant: None, help: "a `messageExpression` has no `authorizer`" },
    ],
    narrow_type: (VARIABLES, "it must be declared in `spec.variables`, before it is used"),
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Condition,
    Variable,
    Validation,
    Message,
    AuditValue,
}

impl Role {
    /// Each with its list and its key in an item of that list.
    pub const ALL: [(Role, &str, &str); 5] = [
        (Role::Condition, "matchConditions", "expression"),
        (Role::Variable, "variables", "expression"),
        (Role::Validation, "validations", "expression"),
        (Role::Message, "validations", "messageExpression"),
        (Role::AuditValue, "auditAnnotations", "valueExpression"),
    ];

    pub fn result(self) -> Expect {
        match self {
            Role::Condition | Role::Validation => Expect::Bool,
            Role::Variable => Expect::Anything,
            Role::Message => Expect::String,
            Role::AuditValue => Expect::StringOrNull,
        }
    }
}

#[derive(Default)]
pub struct Declarations<'a> {
    pub types: AdmissionTypes<'a>,
    version: KubernetesVersion,
    has_params: bool,
    has_variables: bool,
    /// Every string of the stored object. An expression among them may use the newest functions.
    stored: FxHashSet<&'a str>,
}

impl<'a> Declarations<'a> {
    pub fn of_webhook(stored: Option<Node<'a>>, version: KubernetesVersion) -> Declarations<'a> {
        let strings = stored.into_iter().flat_map(Node::descendants).filter_map(Node::as_str);
        Declarations { version, stored: strings.map(str::trim).collect(), ..Declarations::default() }
    }

    /// None of the policy's variables is declared yet.
    pub fn of_policy(spec: Option<Node<'a>>, stored: Option<Node<'a>>, version: KubernetesVersion) -> Declarations<'a> {
        let field = |name| spec?.get(name).filter(|value| !value.is_null());
        Declarations {
            has_params: field("paramKind").is_some(),
            has_variables: field("variables").is_some_and(|list| !list.is_empty()),
            ..Declarations::of_webhook(stored, version)
        }
    }

    /// With the variables that come before an offset, and with a schema for `object`, which the server leaves `dyn`.
    pub fn typed(
        spec: Option<Node<'a>>,
        offset: u32,
        object: Option<Schema<'a>>,
        version: KubernetesVersion,
    ) -> Declarations<'a> {
        let mut declarations = Declarations::of_policy(spec, None, version);
        let variables = spec.and_then(|spec| spec.get("variables")).into_iter().flat_map(Node::items);
        for variable in variables.take_while(|variable| variable.span().end < offset) {
            let (text, declared) = (text_of(variable, "expression"), declarations.variables(Role::Variable));
            let compiled = crdcheck_cel::compile(text, Expect::Anything, &declarations.environment(&declared, text));
            let result = compiled.result.map(|program| program.result_type);
            declarations
                .types
                .declare_variable(text_of(variable, "name"), result.unwrap_or(crdcheck_cel::StaticType::Dyn));
        }
        declarations.types.object = object;
        declarations
    }

    pub fn variables(&self, role: Role) -> Vec<Variable> {
        let object = self.types.object_shape();
        let mut variables = vec![
            Variable::new("object", object),
            Variable::new("oldObject", object),
            Variable::new("request", REQUEST),
            Variable::new("namespaceObject", NAMESPACE),
        ];
        if self.has_params {
            variables.push(Variable::new("params", DYN));
        }
        if self.has_variables && role != Role::Condition {
            variables.push(Variable::new("variables", VARIABLES));
        }
        if role != Role::Message {
            variables.push(Variable::new("authorizer", AUTHORIZER));
        }
        variables
    }

    pub fn environment<'e>(&'e self, variables: &'e [Variable], text: &str) -> Environment<'e> {
        Environment {
            shapes: &self.types,
            variables,
            language: language(self.version, self.stored.contains(text.trim())),
        }
    }
}
