//! Labels and annotations.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Path, Step, Value};

pub static INVALID_LABEL: Code = Code {
    name: "invalid-label",
    severity: Severity::Error,
    summary: "A label or an annotation is malformed.",
    explanation: "A key is up to 63 letters, digits, `-`, `_` and `.`, after an optional domain and `/`. A label's value \
        follows the same rule without the domain, or is empty. An annotation's value is free, but all annotations \
        together may not exceed 256 KiB.",
    example: Example::Crd {
        line: "name: widgets.example.com",
        bad: "name: widgets.example.com\nlabels: {owner: team a}",
        good: "name: widgets.example.com\nlabels: {owner: team-a}",
    },
};

pub const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// The server reports every fault on the map itself.
pub fn check_labels(labels: Value, path: &Path, findings: &mut Vec<Finding>) {
    for label in labels.fields() {
        let entry = path.child(Step::Key(label.name), label.value.node);
        if let Some(problem) = NameRule::Qualified.problem(label.name) {
            findings.push(bad_key("label", label.name, problem, &entry, path));
        }
        let value = label.value.as_str().unwrap_or_default();
        if let Some(problem) = NameRule::LabelValue.problem(value) {
            let message = format!("a label's value {problem}; found {}", wording::code(value));
            findings.push(entry.finding(&INVALID_LABEL, message).cause(path.field(), Reason::Invalid));
        }
    }
}

pub fn check_annotations(annotations: Value, path: &Path, findings: &mut Vec<Finding>) {
    let mut size = 0;
    for annotation in annotations.fields() {
        size += annotation.name.len() + annotation.value.as_str().map_or(0, str::len);
        // Unlike a label's, an annotation's domain may have capitals.
        let lowered = |_| NameRule::Qualified.problem(&crdcheck_formats::lowered(annotation.name));
        if let Some(problem) = NameRule::Qualified.problem(annotation.name).and_then(lowered) {
            let entry = path.child(Step::Key(annotation.name), annotation.value.node);
            findings.push(bad_key("annotation", annotation.name, problem, &entry, path));
        }
    }
    if size > MAX_ANNOTATION_BYTES {
        let message = format!("`annotations` may hold {MAX_ANNOTATION_BYTES} bytes in all; found {size}");
        findings.push(path.error(&INVALID_LABEL, Reason::TooLong, message));
    }
}

fn bad_key(noun: &str, key: &str, problem: &str, entry: &Path, map: &Path) -> Finding {
    let finding =
        map.error(&INVALID_LABEL, Reason::Invalid, format!("the {noun} key {} {problem}", wording::code(key)));
    finding.at(entry.key_span())
}
