//! Labels, annotations and label selectors, wherever they stand in a built-in kind.

use crdcheck_diagnostics::Reason;
use crdcheck_formats::lowered;

use super::field::Field;
use super::grammar;
use crdcheck_checks::metadata::{INVALID_LABEL, MAX_ANNOTATION_BYTES};

/// The server reports every fault on the map itself.
pub fn check_labels(labels: Field) {
    for label in labels.entries().map(|label| label.reported_at(labels).under(&INVALID_LABEL)) {
        label.key_matches(grammar::qualified_name);
        label.matches(grammar::label_value);
    }
}

pub fn check_annotations(annotations: Field) {
    let mut size = 0;
    for annotation in annotations.entries() {
        size += annotation.name().len() + annotation.str().len();
        annotation.reported_at(annotations).under(&INVALID_LABEL).key_matches(annotation_key);
    }
    if size > MAX_ANNOTATION_BYTES {
        annotations.refuse(&INVALID_LABEL, Reason::TooLong, "may hold 256 KiB in all");
    }
}

/// Unlike a label's, an annotation's domain may have capitals.
fn annotation_key(key: &str) -> Option<&'static str> {
    grammar::qualified_name(key).and_then(|_| grammar::qualified_name(&lowered(key)))
}

pub fn check_selector(selector: Field) {
    check_labels(selector.get("matchLabels"));
    for requirement in selector.get("matchExpressions").items() {
        requirement.get("operator").one_of(&["In", "NotIn", "Exists", "DoesNotExist"]).reason(Reason::Invalid);
        check_requirement(requirement);
        // Older servers did not check these.
        requirement.get("values").ratcheted().each_matches(grammar::label_value);
    }
}

/// What the requirements on labels and on nodes have in common.
pub fn check_requirement(requirement: Field) {
    requirement.get("key").matches(grammar::qualified_name);
    let values = requirement.get("values");
    match requirement.get("operator").str() {
        "In" | "NotIn" if values.is_empty() => values.missing("with `In` and `NotIn`"),
        "Exists" | "DoesNotExist" => values.unless_empty().forbidden("with `Exists` or `DoesNotExist`"),
        _ => values.passes(),
    };
}

/// The first label or requirement of a selector that these labels do not meet.
pub fn unmet_term<'a>(selector: Field<'a>, labels: Field<'a>) -> Option<Field<'a>> {
    let value_of = |key| Some(labels.key(key)).filter(|label| label.path().id.is_some()).map(Field::str);
    let is_met = |requirement: &Field<'a>| {
        let value = value_of(requirement.get("key").str());
        let is_listed = value.is_some_and(|value| requirement.get("values").items().any(|item| item.str() == value));
        match requirement.get("operator").str() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => value.is_some(),
            _ => value.is_none(),
        }
    };
    let unmet_label = selector.get("matchLabels").entries().find(|label| value_of(label.name()) != Some(label.str()));
    unmet_label.or_else(|| selector.get("matchExpressions").items().find(|requirement| !is_met(requirement)))
}
