//! Standard input is most often some tool's output, whose line numbers lead nowhere.

use crdcheck_core::{Finding, Manifest, NOT_AN_OBJECT, Span, wording};
use crdcheck_model::{key_span, value_span};
use crdcheck_project::render::{object_at, source_comment};

/// A renderer that fails leaves the pipe empty, and that must not pass.
pub fn empty_input(input: &Manifest) -> Option<Finding> {
    let mut documents = input.source.tree.documents();
    if documents.any(|document| document.root().is_some() || !document.errors().is_empty()) {
        return None;
    }
    let finding = Finding::new(&NOT_AN_OBJECT, Span::at(0), "standard input holds no object");
    Some(finding.help("see whether the command that writes it has failed"))
}

/// Relates each finding to its object, and to the template that Helm names.
pub fn name_objects(input: &Manifest, findings: Vec<Finding>) -> Vec<Finding> {
    let is_from_helm = source_comment(&input.source, input.source.text().len() as u32).is_some();
    let name_object = |finding: Finding| {
        let Some(object) = object_at(input, finding.span.start) else { return finding };
        let mut message = format!("in {} {}", object.kind, wording::code(object.meta("name")));
        if is_from_helm && let Some(template) = source_comment(&input.source, object.node.span().start) {
            message += &format!(", from {template}");
        }
        let name = object.node.get("metadata").and_then(|metadata| metadata.get("name"));
        finding.related(name.map_or_else(|| key_span(object.node), value_span), message)
    };
    findings.into_iter().map(name_object).collect()
}
