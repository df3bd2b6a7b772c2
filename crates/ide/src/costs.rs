//! What each CEL rule costs, against the server's budgets.

use crdcheck_checks::rules::{self, RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
use crdcheck_core::{Manifest, Workspace};
use crdcheck_yaml::{Node, Span};

/// The estimate saturates, so one above this says little.
const HUGE: u64 = 1_000_000_000_000_000;

#[derive(Clone, Debug)]
pub struct RuleCost {
    /// The value of `rule` or of `messageExpression`.
    pub span: Span,
    /// The end of its first line, if it is a block scalar, and else its own.
    pub hint_at: u32,
    /// The kind and group of its CRD, such as `Backup.example.com`.
    pub crd: String,
    pub version: String,
    /// Of the value that the rule is on, such as `spec.ports[]`.
    pub path: String,
    pub expression: String,
    /// The server's estimate for one run, times the most runs.
    pub cost: u64,
    /// For one rule.
    pub limit: u64,
    /// Of all the rules of the version.
    pub schema_cost: u64,
    pub schema_limit: u64,
    pub label: String,
}

impl RuleCost {
    pub fn explanation(&self) -> String {
        format!(
            "The server estimates this at {} and allows {}. The rules of {} come to {}, and it allows {}.",
            grouped(self.cost),
            grouped(self.limit),
            self.version,
            grouped(self.schema_cost),
            grouped(self.schema_limit),
        )
    }
}

/// Of each expression that compiles, version by version.
pub fn rule_costs(workspace: &Workspace, file: &Manifest) -> Vec<RuleCost> {
    let context = workspace.context_for(file.name());
    let mut all = Vec::new();
    for (crd, version) in file.crds().iter().flat_map(|crd| crd.versions().iter().map(move |version| (crd, version))) {
        let Some(definition) = crd.definition(version) else { continue };
        let costs = rules::costs(definition.schemas.root(), context);
        let schema_cost = costs.iter().map(|rule| rule.cost).fold(0, u64::saturating_add);
        all.extend(costs.into_iter().map(|rule| {
            let node = file.source.tree.node(rule.node);
            RuleCost {
                span: node.span(),
                hint_at: hint_place(node),
                crd: format!("{}.{}", crd.kind, crd.group),
                version: version.name.to_string(),
                path: rule.path,
                expression: node.as_str().unwrap_or_default().to_owned(),
                cost: rule.cost,
                limit: RULE_COST_LIMIT,
                schema_cost,
                schema_limit: SCHEMA_COST_LIMIT,
                label: label(rule.cost),
            }
        }));
    }
    all
}

fn hint_place(scalar: Node) -> u32 {
    let header = Some(scalar.source()).filter(|source| source.starts_with(['|', '>']));
    header
        .and_then(|source| source.find(['\r', '\n']))
        .map_or(scalar.span().end, |end| scalar.span().start + end as u32)
}

/// Rounded down, and in words near the limit, so that a rule over the budget never looks within it.
fn label(cost: u64) -> String {
    let decimal = |tenths: u64| match tenths {
        ..100 if !tenths.is_multiple_of(10) => format!("{}.{}", tenths / 10, tenths % 10),
        _ => grouped(tenths / 10),
    };
    let share = match (cost / (RULE_COST_LIMIT / 1000), cost / (RULE_COST_LIMIT / 10)) {
        _ if cost >= HUGE => return "cost far over the budget".to_owned(),
        (0, _) => "<0.1% of budget".to_owned(),
        (per_mille, _) if cost <= RULE_COST_LIMIT => format!("{}% of budget", decimal(per_mille)),
        (_, 10) => "just over the budget".to_owned(),
        (_, tenths) => format!("{}× the budget", decimal(tenths)),
    };
    format!("cost {}, {share}", grouped(cost))
}

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        HUGE.. => "more than 10^15".to_owned(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
