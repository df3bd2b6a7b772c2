//! A label selector.

use bumpalo::Bump;

use crate::formats::NameRule;
use crate::path::Path;
use crate::value::Value;
use crate::{Code, Finding, Reason, metadata, words};

const OPERATORS: [&str; 4] = ["In", "NotIn", "Exists", "DoesNotExist"];

pub fn check(selector: &Path, code: &'static Code, arena: &Bump, findings: &mut Vec<Finding>) {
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
        let texts =
            [(key, NameRule::Qualified)].into_iter().chain(values.items().map(|value| (value, NameRule::LabelValue)));
        for (path, rule) in texts {
            let message = |problem| format!("{} {problem}; found {}", path.label(), words::code(path.str()));
            findings
                .extend(rule.problem(path.str()).map(|problem| path.error(code, Reason::Invalid, message(problem))));
        }
    }
}
