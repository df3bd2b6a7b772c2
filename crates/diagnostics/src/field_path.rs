//! The way from a document's root to the field that a finding is about.

use crdcheck_yaml::{Kind, Node, Tree};
use serde::Serialize;

use crate::finding::{Absence, Finding};

/// A field's name, or an index in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum PathStep {
    Field(String),
    Index(u32),
}

pub fn field_path(tree: &Tree, finding: &Finding) -> Vec<PathStep> {
    let (node, absent) = match &finding.absence {
        Some(Absence::Missing { map, name }) => (Some(tree.node(*map)), Some(PathStep::Field(name.clone()))),
        _ => (finding.node.map(|id| tree.node(id)).or_else(|| tree.node_at(finding.span.start)), None),
    };
    let mut steps: Vec<_> = std::iter::successors(node, |node| node.parent()).filter_map(step_to).collect();
    steps.reverse();
    steps.extend(absent);
    steps
}

fn step_to(node: Node) -> Option<PathStep> {
    let parent = node.parent()?;
    if parent.kind() != Kind::List {
        return Some(PathStep::Field(node.as_entry()?.name.to_owned()));
    }
    // A long list may have a finding in every item, so this is a binary search.
    let (mut low, mut high) = (0, parent.len());
    while high - low > 1 {
        let middle = low.midpoint(high);
        if parent.item(middle)?.span().start <= node.span().start { low = middle } else { high = middle }
    }
    Some(PathStep::Index(low as u32))
}
