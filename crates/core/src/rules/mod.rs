//! `x-kubernetes-validations`: compiled and costed in a CRD, evaluated on a resource.
//!
//! `shapes` shows a schema to the CEL crate, and `sites` lists where a CRD has rules. `entry`, `compile`, `guards`
//! and `cost` check them, `bounds` finds limits that bring the cost down, and `evaluate` runs them.

mod bounds;
mod codes;
mod compile;
mod cost;
mod editor;
mod entry;
mod evaluate;
mod failure;
mod guards;
mod memo;
mod shapes;
mod sites;

use crdcheck_order::Order;
use rustc_hash::FxHashSet;

pub use codes::CODES;
pub use cost::{RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
pub use crdcheck_cel::{Completions, Description, FunctionInfo, NameInfo, ShapeId, Step};
pub use editor::{Expression, RuleCost, costs};
pub use evaluate::{Compiled, check_default, check_resource};
pub use memo::Memo;

use crate::crd::schema::{INVALID_LIST_TYPE, INVALID_ROOT, NON_ATOMIC_SET, OPTIONAL_LIST_KEY};
use crate::path::Path;
use crate::schema::Schema;
use crate::{Finding, Options};
use sites::Sites;

const KEYWORD: &str = "x-kubernetes-validations";

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: Options,
    pub memo: &'a Memo,
}

/// The CRD that an update replaces.
pub struct Stored<'a> {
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

/// Checks the rules of one version's schema. `path` is at `openAPIV3Schema`. `findings` holds the errors found so
/// far in the CRD; `may_compile` is false when the schema is not structural or has a bad default.
pub fn check_schema(
    root: Schema,
    path: &Path,
    may_compile: bool,
    stored: Option<&Stored>,
    context: Context,
    findings: &mut Vec<Finding>,
) {
    if !may_compile {
        if root.set.iter().any(|schema| schema.rules.is_some()) {
            let sites = Sites::with_branches(root, path.field(), context.options.features);
            sites.with_rules().flat_map(entry::Entry::all).for_each(|entry| entry.check(findings));
        }
        return;
    }
    if !root.has_rules_within {
        return;
    }
    let sites = Sites::new(root, path.field(), context.options.features);
    // A misspelt keyword or type leaves a hole that rules would trip over. The server does not compile them either.
    // In an update the error may yet be forgiven.
    let errors = findings.iter().filter(|finding| finding.is_error() && stored.is_none());
    // The server finds these from outside the schema that they are marked in, and still compiles its rules.
    let harmless = [&INVALID_ROOT, &INVALID_LIST_TYPE, &NON_ATOMIC_SET, &OPTIONAL_LIST_KEY];
    let mut holes: Vec<u32> =
        errors.filter(|finding| !harmless.contains(&finding.code)).map(|finding| finding.span.start).collect();
    holes.order();
    let has_hole = |schema: Schema| {
        let span = schema.node().map(|node| node.span()).unwrap_or_default();
        holes.get(holes.partition_point(|&hole| hole < span.start)).is_some_and(|&hole| hole < span.end)
    };
    let known = stored.map(Stored::expressions).unwrap_or_default();
    let mut expressions = Vec::new();
    for site in sites.with_rules() {
        let entries = entry::Entry::all(site);
        entries.iter().for_each(|entry| entry.check(findings));
        if !has_hole(site.schema) {
            let first = expressions.len();
            compile::check(site, &entries, &known, context.memo, &mut expressions, findings);
            guards::check(&expressions[first..], findings);
        }
    }
    cost::check(&sites, &expressions, stored.is_some_and(|stored| stored.unchanged), findings);
}
