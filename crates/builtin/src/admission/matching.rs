//! Which requests a webhook, a policy or a binding applies to.

use crdcheck_diagnostics::{Reason, wording};

use crate::vocabulary::codes::CONFLICTING_FIELDS;
use crate::vocabulary::{Field, Seen, grammar, labels};

/// A policy's `matchConstraints`, or a binding's `matchResources`.
pub fn check_match_resources(matching: Field) {
    matching.get("matchPolicy").if_set().one_of(&["Equivalent", "Exact"]);
    labels::check_selector(matching.get("namespaceSelector"));
    labels::check_selector(matching.get("objectSelector"));
    for rule in matching.get("resourceRules").items().chain(matching.get("excludeResourceRules").items()) {
        let mut seen = Seen::default();
        for name in rule.get("resourceNames").items() {
            name.unless_empty().matches(grammar::path_segment);
            seen.unique(name);
        }
        check_rule(rule);
    }
}

pub fn check_rule(rule: Field) {
    for (name, wildcard) in [("operations", "*"), ("apiGroups", "*"), ("apiVersions", "*"), ("resources", "*/*")] {
        let list = rule.get(name).required();
        if list.len() > 1
            && let Some(item) = list.items().find(|item| item.str() == wildcard)
        {
            let message = format!("`{wildcard}` must be the only item of `{name}`");
            item.reported_at(list).error(&CONFLICTING_FIELDS, Reason::Invalid, &message);
        }
    }
    for item in rule.get("apiVersions").items().chain(rule.get("resources").items()) {
        item.required();
    }
    for operation in rule.get("operations").items() {
        operation.one_of(&["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]);
    }
    check_overlaps(rule.get("resources"));
    rule.get("scope").if_set().one_of(&["Cluster", "Namespaced", "*"]);
}

/// The server sees an overlap only when the wildcard comes first, so `[pods/log, pods/*]` and `[pods, "*"]` pass.
fn check_overlaps(resources: Field) {
    let covered = |item: Field, wildcard: &str| {
        let message = format!("{} is already covered by {}", wording::code(item.str()), wording::code(wildcard));
        item.error(&CONFLICTING_FIELDS, Reason::Invalid, &message);
    };
    let (mut earlier, mut last_plain) = (Seen::default(), None);
    for item in resources.items().filter(|item| !item.is_empty()) {
        if let Some((resource, subresource)) = item.str().split_once('/') {
            let wildcards = [format!("{resource}/*"), format!("*/{subresource}")];
            if let Some(wildcard) = wildcards.iter().find(|wildcard| earlier.get(wildcard).is_some()) {
                covered(item, wildcard);
            }
        } else {
            last_plain = Some(item);
        }
        earlier.earlier(item.str(), item);
    }
    if let Some(item) = last_plain
        && item.str() != "*"
        && earlier.get("*").is_some()
    {
        covered(item.reported_at(resources), "*");
    }
}
