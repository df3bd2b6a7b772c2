//! Which of an object's values a finding rests on.

use crdcheck_checks::decode::{IGNORED_KEYWORD, UNKNOWN_FIELD};
use crdcheck_checks::resource::NO_MATCHING_BRANCH;
use crdcheck_diagnostics::Finding;
use crdcheck_model::Object;
use crdcheck_yaml::Node;

/// The first text behind a finding that is not final.
pub fn value_behind<'a>(object: Object<'a>, finding: &Finding, is_pending: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let tree = object.node.tree();
    let marked = tree.text().get(finding.span.range())?.trim_matches(['"', '\'']);
    if is_pending(marked) {
        return Some(marked);
    } else if finding.code == &UNKNOWN_FIELD || finding.code == &IGNORED_KEYWORD {
        return None;
    }
    let node = tree.node(finding.node?);
    let pending = |node: Node<'a>| node.as_str().filter(|text| is_pending(text));
    if let Some(text) = pending(node) {
        Some(text)
    } else if finding.code == &NO_MATCHING_BRANCH {
        node.resolved().descendants().find_map(pending)
    } else if !finding.needs_whole || finding.absence.is_some() {
        None
    } else if let Some(rule) = rule_of(finding) {
        object
            .node
            .descendants()
            .filter(|value| pending(*value).is_some())
            .find(|value| may_read(rule, node, *value))
            .and_then(pending)
    } else {
        // Such a finding compares values that may lie far apart, like a mount and its volume.
        let parts = object.node.entries().filter(|entry| entry.name != "metadata");
        let values = parts.flat_map(|entry| entry.value.descendants().chain([entry.value]));
        values.filter(|value| pending(*value).is_some()).find(|value| !is_free_text(*value)).and_then(pending)
    }
}

/// The CEL rule that failed.
fn rule_of(finding: &Finding) -> Option<&str> {
    let related = finding.related.first()?;
    let entry = related.source.as_ref()?.tree.node_at(related.span.start)?.parent()?;
    entry.get("rule")?.as_str()
}

/// A rule can read a value only if it names the field that holds it, or goes through its own map or list.
fn may_read(rule: &str, blamed: Node, value: Node) -> bool {
    let fields = value.ancestors().filter_map(Node::as_entry).map(|entry| entry.name);
    let is_inside = value.ancestors().any(|above| above.id() == blamed.id());
    let is_in_collection = ["self[", "self.all(", "self.exists", "self.map(", "self.filter(", "self ", " self"];
    fields.take(2).any(|name| name != "spec" && rule.contains(name))
        || (is_inside && is_in_collection.iter().any(|usage| rule.replace(" self.", "").contains(usage)))
}

fn is_free_text(value: Node) -> bool {
    let fields = value.ancestors().filter_map(Node::as_entry);
    fields.take(2).any(|entry| matches!(entry.name, "annotations" | "args" | "command" | "env"))
}
