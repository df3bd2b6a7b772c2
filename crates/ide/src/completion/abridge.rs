//! Most of a large CRD is the schemas of other fields than the one being typed in, which need not be read again.

use std::ops::Range;

use crdcheck_core::Manifest;
use crdcheck_yaml::{Kind, Node, Span};

/// The text before the cursor's line and some way after it, with `{}` for each such schema.
pub fn abridged(file: &Manifest, before: Range<usize>, after: Range<usize>) -> (String, String) {
    let text = file.source.text();
    let omitted = other_properties(file, before.end);
    let copy = |range: Range<usize>| {
        let (mut copied, mut start) = (String::new(), range.start);
        for span in omitted.iter().map(|span| span.range()) {
            if start <= span.start && span.end <= range.end {
                copied.extend([&text[start..span.start], "{}"]);
                start = span.end;
            }
        }
        copied + &text[start..range.end]
    };
    (copy(before), copy(after))
}

/// In the order of the text.
fn other_properties(file: &Manifest, line: usize) -> Vec<Span> {
    let (text, tree) = (file.source.text(), &file.source.tree);
    let indent = text[line..].bytes().take_while(|&byte| byte == b' ').count();
    let starts_above = |node: &Node| (node.span().start as usize) < line;
    let is_outdented = |key: &Node| {
        let before = &text.as_bytes()[..key.span().start as usize];
        before.iter().rev().take(indent).any(|&byte| byte == b'\n')
    };
    if tree.has_aliases() || file.crds().is_empty() {
        return Vec::new();
    }
    let mut next = tree.document_at(line as u32).root();
    let (mut earlier, mut later, mut is_properties) = (Vec::new(), Vec::new(), false);
    while let Some(node) = next {
        let Some(own) = node.entries().rfind(|entry| starts_above(&entry.key)).filter(|own| is_outdented(&own.key))
        else {
            (next, is_properties) = (node.items().rfind(starts_above), false);
            continue;
        };
        if is_properties {
            let others =
                node.entries().filter(|entry| entry.key.id() != own.key.id() && entry.value.kind() == Kind::Map);
            earlier.extend(others.clone().filter(|entry| starts_above(&entry.key)).map(|entry| entry.value.span()));
            later.extend(others.rev().filter(|entry| !starts_above(&entry.key)).map(|entry| entry.value.span()));
        }
        (next, is_properties) = (Some(own.value), own.name == "properties" && !is_properties);
    }
    earlier.extend(later.into_iter().rev());
    earlier
}
