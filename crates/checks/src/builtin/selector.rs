//! A label selector.

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Path, Value};

use crate::metadata;

const OPERATORS: [&str; 4] = ["In", "NotIn", "Exists", "DoesNotExist"];

/// Older servers did not check the `values` of a requirement.
pub fn has_invalid_value(selector: &Path) -> bool {
    let is_invalid = |value: Path| !NameRule::LabelValue.accepts(value.str());
    selector.get("matchExpressions").items().any(|requirement| requirement.get("values").items().any(is_invalid))
}

pub fn check(
    selector: &Path,
    code: &'static Code,
    allows_invalid_values: bool,
    arena: &Bump,
    findings: &mut Vec<Finding>,
) {
    let labels = selector.get("matchLabels");
    if let Some(node) = labels.node() {
        metadata::check_labels(Value::read(node, arena), &labels, findings);
    }
    for requirement in selector.get("matchExpressions").items() {
        let [key, operator, values] = ["key", "operator", "values"].map(|name| requirement.get(name));
        match (operator.str(), values.items().next()) {
            (name @ ("In" | "NotIn"), None) => findings.push(values.missing(code, format!("`{name}` needs `values`"))),
            (name @ ("Exists" | "DoesNotExist"), Some(_)) => {
                findings.push(values.offer_removal(values.error(
                    code,
                    Reason::Forbidden,
                    format!("`{name}` takes no `values`"),
                )));
            }
            (name, _) if OPERATORS.contains(&name) => {}
            _ => findings.push(operator.lacking(operator.not_one_of(code, Reason::Invalid, &OPERATORS))),
        }
        let mut texts = vec![(key, NameRule::Qualified)];
        if !allows_invalid_values {
            texts.extend(values.items().map(|value| (value, NameRule::LabelValue)));
        }
        for (path, rule) in texts {
            let message = |problem| format!("{} {problem}; found {}", path.label(), wording::code(path.str()));
            findings
                .extend(rule.problem(path.str()).map(|problem| path.error(code, Reason::Invalid, message(problem))));
        }
    }
}
