//! What the kinds that own pods have in common: a selector, and a template that it must select.

use crdcheck_diagnostics::{Reason, wording};

use super::vocabulary::codes::SELECTOR_MISMATCH;
use super::vocabulary::{Field, labels};

pub fn check_selector(spec: Field) {
    let (selector, labels) = (spec.get("selector"), template_labels(spec));
    if !selector.is_set() {
        selector.missing("").also(labels, Reason::Invalid).related(labels, "the labels to select");
    } else if !selector.fails(labels::check_selector).also(selector, Reason::Invalid).is_fault() {
        check_selected(labels, labels::unmet_term(selector, labels));
    }
}

/// Objects without labels of their own get their template's, faults included.
pub fn check_inherited_labels(object: Field) {
    let own = object.get("metadata").get("labels");
    if own.is_empty() {
        template_labels(object.get("spec")).reported_at(own).echoes(labels::check_labels);
    }
}

pub fn template_labels(spec: Field) -> Field {
    spec.get("template").get("metadata").get("labels")
}

/// `unmet` is a label or a requirement of the selector that the template's labels do not meet.
pub fn check_selected<'a>(labels: Field<'a>, unmet: Option<Field<'a>>) {
    let Some(term) = unmet else { return };
    let is_requirement = term.name().is_empty();
    let key = if is_requirement { term.get("key").str() } else { term.name() };
    let label = labels.key(key).reported_at(labels).jointly();
    let message = match (is_requirement, label.is_set()) {
        (true, _) => format!("the template's labels do not meet the selector's requirement on {}", wording::code(key)),
        (_, true) => {
            format!("the selector wants {} to be {}; found {}", wording::code(key), term.shown(), label.shown())
        }
        _ => format!("the template lacks the label {}, which the selector wants", wording::code(key)),
    };
    let outcome = label.error(&SELECTOR_MISMATCH, Reason::Invalid, &message).related(term, "the selector");
    if !is_requirement {
        outcome.offer(term.str());
    }
}

/// For the kinds whose pods run until they are replaced.
pub fn check_runs_forever(template: Field) {
    let spec = template.get("spec");
    spec.get("restartPolicy").unless_empty().one_of(&["Always"]);
    spec.get("activeDeadlineSeconds").forbidden("in pods that are always restarted");
}
