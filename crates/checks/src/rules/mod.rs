//! `x-kubernetes-validations`: compiled and costed in a CRD, evaluated on a resource.
//!
//! `shapes` shows a schema to the CEL crate, and `scopes` lists where a CRD has rules. `entry`, `compile`, `guards`
//! and `cost` check them, `bounds` finds limits that bring the cost down, and `evaluate` runs them.

mod bounds;
mod budget;
mod codes;
mod compile;
mod cost;
mod culprit;
mod editor;
mod entry;
mod enums;
mod environment;
mod evaluate;
mod failure;
mod guards;
mod holes;
mod immutability;
mod scopes;
mod self_value;
mod shapes;

use crdcheck_diagnostics::Finding;
use crdcheck_model::{Path, Schema};
use rustc_hash::FxHashSet;

use crate::context::Context;
use entry::ValidationRule;
use scopes::RuleScopes;

pub use budget::{RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
pub use codes::CODES;
pub use editor::{RuleCost, costs, edited_rule};
pub(crate) use evaluate::{check_default, check_part, check_resource};
pub(crate) use holes::Holes;

/// The CRD that an update replaces.
pub(crate) struct Stored<'a> {
    /// The root schema of each of its versions.
    pub schemas: Vec<Schema<'a>>,
    /// The version being checked has the same schema as before.
    pub unchanged: bool,
}

impl<'a> Stored<'a> {
    /// Each `rule` and `messageExpression`, with its key. Wherever one recurs, it may use the newest functions.
    fn expressions(&self) -> FxHashSet<(&'a str, &'a str)> {
        let entries = self.schemas.iter().flat_map(|root| root.set.iter()).flat_map(Schema::rules);
        let fields = entries.flat_map(|entry| entry.entries());
        fields.filter_map(|field| Some((field.name, field.value.as_str()?))).collect()
    }
}

/// Checks the rules of one version's sound schema. `path` is at `openAPIV3Schema`.
pub(crate) fn check_schema(
    root: Schema,
    path: &Path,
    holes: &Holes,
    stored: Option<&Stored>,
    context: Context,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !root.has_rules_within {
        return findings;
    }
    let scopes = RuleScopes::new(root, path.field(), context.options.features);
    let known = stored.map(Stored::expressions).unwrap_or_default();
    let mut expressions = Vec::new();
    for scope in scopes.with_rules() {
        let entries = ValidationRule::all(scope);
        entries.iter().for_each(|entry| entry.check(&mut findings));
        if !holes.any_in(scope.schema) {
            let compiled = compile::check(scope, &entries, &known, context.memo, &mut findings);
            guards::check(&compiled, &mut findings);
            enums::check(&compiled, &mut findings);
            expressions.extend(compiled);
        }
    }
    immutability::check(root, &mut findings);
    findings.extend(cost::check(&scopes, &expressions, stored.is_some_and(|stored| stored.unchanged)));
    findings
}

/// All that the server checks of the rules in a schema that is not structural or has a bad default.
pub(crate) fn check_without_compiling(root: Schema, path: &Path, context: Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    if root.set.iter().any(|schema| schema.rules.is_some()) {
        let scopes = RuleScopes::with_branches(root, path.field(), context.options.features);
        scopes.with_rules().flat_map(ValidationRule::all).for_each(|entry| entry.check(&mut findings));
    }
    findings
}
