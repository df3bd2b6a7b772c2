//! The warning for a rule that compares an enum with a value that it cannot have.

use crdcheck_cel::{Comparison, Expect};
use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::{Schema, key_span};

use super::codes::IMPOSSIBLE_COMPARISON;
use super::compile::Expression;

pub fn check(expressions: &[Expression], findings: &mut Vec<Finding>) {
    for rule in expressions.iter().filter(|rule| rule.expect == Expect::Bool) {
        // Only `self` is compared here: a stored object may hold a member that has been dropped.
        let mut comparisons = rule.program().into_iter().flat_map(|program| &program.reads.compared);
        findings.extend(comparisons.find_map(|comparison| {
            let schema = rule.shapes().schema(rule.located[comparison.dependency.index()]?)?;
            is_stray(&comparison.string, schema).then(|| warning(rule, comparison, schema))
        }));
    }
}

fn is_stray(value: &str, schema: Schema) -> bool {
    // Generated rules test for Go's zero value out of habit.
    schema.allowed.is_some() && !value.is_empty() && !schema.enum_values().any(|member| member.as_str() == Some(value))
}

fn warning(rule: &Expression, comparison: &Comparison, schema: Schema) -> Finding {
    let value = &*comparison.string;
    let message = format!("the rule compares with {}, which the `enum` does not allow", wording::code(value));
    let mut finding = rule.entry.at("rule", |path| path.finding(&IMPOSSIBLE_COMPARISON, message)).needs_whole();
    finding = finding.at(rule.span_of(comparison.span.range()));
    if let Some(members) = schema.keyword("enum") {
        finding = finding.related(key_span(members), "the values that it can have");
    }
    let nearest = wording::nearest(value, schema.enum_values().filter_map(|member| member.as_str()));
    Finding { help: nearest.map(|nearest| format!("did you mean {}?", wording::code(nearest))), ..finding }
}
