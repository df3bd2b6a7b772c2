//! What kubectl takes and Kustomize does not.

use crdcheck_checks::MAX_ERRORS;
use crdcheck_checks::documents::REPEATED_KEY;
use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{Manifest, Path};
use crdcheck_yaml::{Kind, Node, edit};

pub static KUSTOMIZE_REFUSES: Code = Code {
    name: "kustomize-refuses",
    severity: Severity::Error,
    summary: "A kustomization reads this file, and Kustomize would fail on it.",
    explanation: "Unlike kubectl, Kustomize takes no number or boolean as a key, and no object that has only a \
        `generateName`. It also refuses a repeated key, which makes `repeated-key` an error in such a file.",
    example: Example::None,
};

/// Adds to the findings about the text of a resource file.
pub fn add_refusals(file: &Manifest, findings: &mut Vec<Finding>) {
    for finding in findings.iter_mut().filter(|finding| finding.code == &REPEATED_KEY) {
        if !file.source.tree.node_at(finding.span.start).is_some_and(is_own_annotation) {
            finding.severity = Severity::Error;
            finding.message =
                format!("{}, and Kustomize refuses that", finding.message.split(';').next().unwrap_or_default());
        }
    }
    for object in file.objects().filter(|object| !object.is_broken) {
        let root = Path::root(object.node);
        if object.meta("name").is_empty() && !object.meta("generateName").is_empty() {
            let message = "Kustomize needs a `name`; a `generateName` is not enough";
            findings.push(root.get("metadata").get("generateName").finding(&KUSTOMIZE_REFUSES, message));
        }
        let is_refused = |key: &Node| key.is_key() && matches!(key.kind(), Kind::Int | Kind::Float | Kind::Bool);
        for key in object.node.descendants().filter(is_refused).take(MAX_ERRORS.saturating_sub(findings.len())) {
            let message = format!("Kustomize takes only strings as keys; found {}", wording::typed_value(key));
            findings.push(Finding::new(&KUSTOMIZE_REFUSES, key.span(), message).fix(
                "Quote it",
                true,
                edit::quote(key),
            ));
        }
    }
}

/// Kustomize turns an object's own annotations into strings, though not those of its pod template.
pub fn is_own_annotation(node: Node) -> bool {
    let mut names = node.ancestors().skip(1).filter_map(Node::as_entry).map(|entry| entry.name);
    names.next() == Some("annotations") && names.next() == Some("metadata") && names.all(|name| name == "items")
}
