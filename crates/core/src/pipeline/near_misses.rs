//! Documents that were meant to be objects, in a file that would otherwise pass for some other YAML.

use crdcheck_checks::documents::{self, NOT_AN_OBJECT};
use crdcheck_diagnostics::{Finding, Severity, wording};
use crdcheck_model::Manifest;
use crdcheck_yaml::{Kind, Node};

/// A list of objects, or a map whose `apiVersion` or `kind` is misspelt or left out.
pub fn is_near_miss(document: Node) -> bool {
    if document.kind() == Kind::List {
        return document.items().any(|item| item.get("apiVersion").is_some() && item.get("kind").is_some());
    }
    let has = |name: &str| {
        let is_it = |key: &str| key.eq_ignore_ascii_case(name) || wording::nearest(key, [name]).is_some();
        document.entries().take(100).any(|entry| entry.value.kind() == Kind::String && is_it(entry.name))
    };
    let is_named = document.get("metadata").is_some_and(|metadata| metadata.get("name").is_some());
    if is_named { has("apiVersion") || has("kind") } else { has("apiVersion") && has("kind") }
}

/// These are warnings, since the file may be meant for another program after all.
pub fn findings(file: &Manifest) -> Vec<Finding> {
    let mut findings = documents::check(file);
    findings.retain(|finding| finding.code == &NOT_AN_OBJECT);
    let mut near_misses = Vec::new();
    for finding in findings {
        let Some(node) = finding.node.map(|id| file.source.tree.node(id)).filter(|node| is_near_miss(*node)) else {
            continue;
        };
        let finding = finding.severity(Severity::Warning);
        near_misses.push(match node.kind() {
            Kind::List => finding.help("kubectl takes no bare list; put the objects under `items` in a `v1` `List`"),
            _ => finding,
        });
    }
    near_misses
}
