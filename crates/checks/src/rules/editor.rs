//! What an editor shows of a CRD's rules: their costs, and the types in one that is being written.

use crdcheck_cel::Expect;
use crdcheck_model::{Feature, Features, Schema, SchemaId};
use crdcheck_yaml::{Node, NodeId};

use super::compile::{self, Known};
use super::entry::ValidationRule;
use super::environment::{RuleEnvironment, optional_old_self};
use super::scopes::RuleScopes;
use crate::context::Context;
use crate::expression::EditedExpression;

pub struct RuleCost {
    /// The value of `rule` or `messageExpression`.
    pub node: NodeId,
    pub schema: SchemaId,
    /// Where it runs in a resource, such as `spec.rules[].name`; empty at the root.
    pub path: String,
    pub is_message: bool,
    /// The server's estimate, with the repeats counted in.
    pub cost: u64,
    /// How many values the estimate takes it to run on.
    pub repeats: u64,
}

/// The cost of each expression that compiles, in the order of the schemas.
pub fn costs(root: Schema, context: Context) -> Vec<RuleCost> {
    let (scopes, known) = (RuleScopes::new(root, String::new(), context.options.features), Known::default());
    let mut costs = Vec::new();
    for entry in scopes.with_rules().flat_map(ValidationRule::all) {
        for expect in [Expect::Bool, Expect::String] {
            let expression = compile::Expression::compile(entry, expect, &known, context.memo);
            costs.extend(expression.filter(|it| it.program().is_some()).map(|expression| RuleCost {
                node: expression.node.id(),
                schema: entry.scope.schema.id,
                path: entry.scope.label(),
                is_message: expect == Expect::String,
                cost: expression.cost(),
                repeats: expression.repeats(&scopes.shapes),
            }));
        }
    }
    costs
}

/// `None` unless `scalar` is a `rule` or a `messageExpression` in the schema of `root`.
pub fn edited_rule<'a>(root: Schema<'a>, scalar: Node<'a>, features: Features) -> Option<EditedExpression<'a>> {
    scalar.as_entry().filter(|field| matches!(field.name, "rule" | "messageExpression") && !scalar.is_key())?;
    let entry = scalar.parent()?;
    let scopes = RuleScopes::new(root, String::new(), features.with(Feature::PropertyNames));
    let holds_entry = |schema: Schema| schema.rules().any(|it| it.resolved().id() == entry.id());
    let shape = scopes.with_rules().find(|scope| holds_entry(scope.schema))?.shape?;
    let is_optional = optional_old_self(entry, features.version()) == Some(true);
    let RuleEnvironment { variables, language, .. } = RuleEnvironment::new(shape, is_optional, features.version());
    Some(EditedExpression::new(scalar, Box::new(scopes.shapes), variables.to_vec(), language))
}
