//! Selecting nodes, for pods, volumes and classes.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::vocabulary::codes::DEPRECATED_FIELD;
use super::vocabulary::grammar::{dns_subdomain, label_value};
use super::vocabulary::{Field, labels};

/// Each with its successor, if it has one.
const DEPRECATED_LABELS: &[(&str, &str)] = &[
    ("beta.kubernetes.io/arch", "kubernetes.io/arch"),
    ("beta.kubernetes.io/os", "kubernetes.io/os"),
    ("beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"),
    ("failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"),
    ("failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"),
    ("node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane"),
];

pub fn check_selector(selector: Field) {
    for term in selector.get("nodeSelectorTerms").required().items() {
        check_preference(term);
        for requirement in term.get("matchExpressions").items() {
            requirement.get("values").since(changes::NODE_SELECTOR_VALUES).ratcheted().each_matches(label_value);
        }
    }
}

/// A term whose values need not be those that a label can have.
pub fn check_preference(term: Field) {
    for requirement in term.get("matchExpressions").items() {
        let (operator, values) = (requirement.get("operator"), requirement.get("values"));
        operator.one_of(&["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]).reason(Reason::Invalid);
        labels::check_requirement(requirement);
        if matches!(operator.str(), "Gt" | "Lt") && values.len() != 1 {
            values.conflicts("must have exactly one item with `Gt` and `Lt`").reason(Reason::Required);
        }
        warn_if_deprecated(requirement.get("key"));
    }
    for requirement in term.get("matchFields").items() {
        let (operator, values) = (requirement.get("operator"), requirement.get("values"));
        if !operator.one_of(&["In", "NotIn"]).reason(Reason::Invalid).is_fault() && values.len() != 1 {
            values.conflicts("must have exactly one item in `matchFields`").reason(Reason::Required);
        }
        if !requirement.get("key").one_of(&["metadata.name"]).reason(Reason::Invalid).is_fault() {
            values.each_matches(dns_subdomain);
        }
    }
}

fn successor(label: &str) -> Option<&'static str> {
    DEPRECATED_LABELS.iter().find(|(old, _)| *old == label).map(|(_, new)| *new)
}

/// For a field that names a node's label.
pub fn warn_if_deprecated(key: Field) {
    if let Some(new) = successor(key.str()) {
        key.warn(&DEPRECATED_FIELD, &format!("names a deprecated label; use `{new}`")).offer(new);
    }
}

pub fn warn_of_deprecated_keys(node_selector: Field) {
    for label in node_selector.entries() {
        if let Some(new) = successor(label.name()) {
            label.warn(&DEPRECATED_FIELD, &format!("is deprecated; use `{new}`")).on_key().offer_key(new);
        }
    }
}
