//! One entry of a webhook's `rules`.

use crdcheck_diagnostics::{Finding, Reason, wording};
use crdcheck_model::Path;
use rustc_hash::FxHashSet;

use super::webhook_code::{CODE, choice_fault};

const OPERATIONS: [&str; 5] = ["CREATE", "UPDATE", "DELETE", "CONNECT", "*"];

pub fn check(rule: &Path, findings: &mut Vec<Finding>) {
    for (name, wildcard) in [("operations", "*"), ("apiGroups", "*"), ("apiVersions", "*"), ("resources", "*/*")] {
        let list = rule.get(name);
        match list.items().count() {
            0 => findings.push(list.required(CODE)),
            1 => {}
            _ => findings.extend(list.items().find(|item| item.str() == wildcard).map(|item| {
                let message = format!("`{wildcard}` must be the only item of `{name}`");
                list.error(CODE, Reason::Invalid, message).at(item.span())
            })),
        }
        if matches!(name, "apiVersions" | "resources") {
            let empty = list.items().filter(|item| item.str().is_empty());
            findings.extend(
                empty.map(|item| item.error(CODE, Reason::Required, format!("{} must not be empty", item.label()))),
            );
        }
    }
    let operations = rule.get("operations");
    let unknown = operations.items().filter(|operation| !OPERATIONS.contains(&operation.str()));
    findings.extend(unknown.map(|operation| operation.not_one_of(CODE, Reason::NotSupported, &OPERATIONS)));
    check_overlaps(&rule.get("resources"), findings);
    findings.extend(choice_fault(&rule.get("scope"), &["Cluster", "Namespaced", "*"]));
}

/// The server sees an overlap only when the wildcard comes first, so `[pods/log, pods/*]` and `[pods, "*"]` pass.
fn check_overlaps(resources: &Path, findings: &mut Vec<Finding>) {
    let covered =
        |item: &Path, by: &str| format!("{} is already covered by {}", wording::code(item.str()), wording::code(by));
    let (mut earlier, mut last_plain) = (FxHashSet::default(), None);
    for item in resources.items().filter(|item| !item.str().is_empty()) {
        if let Some((resource, subresource)) = item.str().split_once('/') {
            let wildcard = [format!("{resource}/*"), format!("*/{subresource}")]
                .into_iter()
                .find(|one| earlier.contains(one.as_str()));
            findings.extend(wildcard.map(|wildcard| item.error(CODE, Reason::Invalid, covered(&item, &wildcard))));
        } else {
            last_plain = Some(item);
        }
        earlier.insert(item.str());
    }
    if let Some(item) = last_plain.filter(|item| item.str() != "*" && earlier.contains("*")) {
        findings.push(resources.error(CODE, Reason::Invalid, covered(&item, "*")).at(item.span()));
    }
}
