//! From the server's field paths to lines of the text.

use std::ops::RangeInclusive;

use crdcheck_core::Source;
use crdcheck_core::yaml::{Kind, Node};

/// The server's name for a schema that all of a CRD's versions share.
const SHARED_SCHEMA: &str = "spec.validation.";
const MAX_VERSIONS: usize = 4;

/// The lines, from 1, of the deepest node that is written on the way to all of `fields`. A shared schema gives one
/// range for each version.
pub fn lines_of(source: &Source, fields: &[&str]) -> Vec<RangeInclusive<u32>> {
    let document = source.tree.document(0);
    let Some(root) = document.root() else { return Vec::new() };
    if !document.errors().is_empty() {
        return Vec::new();
    }
    let mut places = Vec::new();
    for version in 0..MAX_VERSIONS {
        let spelled_out = |field: &&str| match field.strip_prefix(SHARED_SCHEMA) {
            Some(rest) => format!("spec.versions.{version}.schema.{rest}"),
            None => (*field).to_owned(),
        };
        let fields: Vec<String> = fields.iter().map(spelled_out).collect();
        places.extend(follow(source, root, &common_steps(&fields)));
    }
    places.dedup();
    places
}

fn common_steps(fields: &[String]) -> Vec<&str> {
    let mut steps: Vec<&str> = fields[0].split('.').collect();
    for field in &fields[1..] {
        let shared = field.split('.').zip(&steps).take_while(|(a, b)| a == *b).count();
        steps.truncate(shared);
    }
    steps
}

/// `None` if a step is an index past the end of its list.
fn follow(source: &Source, root: Node, steps: &[&str]) -> Option<RangeInclusive<u32>> {
    let mut node = root;
    let mut start = root.span().start;
    for step in steps {
        if let (Kind::List, Ok(index)) = (node.kind(), step.parse()) {
            node = node.item(index)?;
            start = node.span().start;
            continue;
        }
        let entries: Vec<_> = node.written_entries().into_iter().filter(|entry| entry.name == *step).collect();
        let [entry] = entries[..] else { break };
        node = entry.value;
        start = entry.key.span().start;
    }
    Some(source.position(start).line..=source.position(node.span().end).line)
}
