//! What each CEL rule costs, against the server's budgets.

use crdcheck_core::{Manifest, Span, Workspace};

#[derive(Clone, Debug)]
pub struct RuleCost {
    /// The value of `rule` or of `messageExpression`.
    pub span: Span,
    /// The end of its first line, if it is a block scalar, and else its own.
    pub hint_at: u32,
    pub version: String,
    /// Of the value that the rule is on, such as `spec.ports[*]`.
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

pub fn rule_costs(_workspace: &Workspace, _file: &Manifest) -> Vec<RuleCost> {
    Vec::new()
}

/// `1,234,567`. The estimate saturates, so a huge one says little.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        1_000_000_000_000_000.. => "more than 10^15".to_owned(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
