//! Turns a value into another with few edits, and without losing a comment.

use crdcheck_order::Order;

use super::layout::{self, indentation, line_end, line_start, outer_end, outer_start};
use super::members::{append_items, insert_after, insert_before, remove_run, remove_run_after_change, replace_run};
use super::{Edit, Fragment, one, replace};
use crate::span::span;
use crate::{Entry, Kind, Node, Span, Style, Tree};

/// Makes `node` equal to `new`. What `new` copies from the same place is not touched, and a comment whose lines go
/// moves above the change. No edits if the change is impossible or is none.
pub fn update(node: Node, new: &Fragment) -> Vec<Edit> {
    let finish = |edits| keeping_comments(node, edits);
    difference(node, new).and_then(finish).or_else(|| possible(replace(node, new)).and_then(finish)).unwrap_or_default()
}

/// Adds the edits that put each comment of `node` that would be lost above the change. `None` if edits overlap.
pub fn keeping_comments(node: Node, edits: Vec<Edit>) -> Option<Vec<Edit>> {
    let mut edits = join(edits)?;
    edits.extend(rescue_comments(node, &edits));
    join(edits)
}

fn possible(edits: Vec<Edit>) -> Option<Vec<Edit>> {
    (!edits.is_empty()).then_some(edits)
}

fn is_same(node: Node, new: &Fragment) -> bool {
    matches!(new, Fragment::Copy(copy) if copy.id() == node.id() && std::ptr::eq(copy.tree(), node.tree()))
}

fn difference(node: Node, new: &Fragment) -> Option<Vec<Edit>> {
    let is_written_here = !node.is_alias() && !node.is_empty() && layout::is_editable(node);
    match new {
        _ if is_same(node, new) => Some(Vec::new()),
        Fragment::Map(entries) if is_written_here && node.kind() == Kind::Map && !entries.is_empty() => {
            map_difference(node, entries)
        }
        Fragment::List(items) if is_written_here && node.kind() == Kind::List && items.len() >= node.len() => {
            let changes: Option<Vec<_>> = node.items().zip(items).map(|(old, new)| difference(old, new)).collect();
            Some([changes?.concat(), append_items(node, &items[node.len()..])].concat())
        }
        _ => possible(replace(node, new)),
    }
}

fn map_difference(map: Node, new: &[(String, Fragment)]) -> Option<Vec<Edit>> {
    let written = map.written_entries();
    let is_effective = |entry: &Entry| map.entries().any(|effective| effective.key.id() == entry.key.id());
    let is_rewritten = !map.entries().map(|entry| entry.key.id()).eq(written.iter().map(|entry| entry.key.id()));
    if is_rewritten {
        return merged_map_difference(map, written.into_iter().filter(is_effective).collect(), new);
    }
    if !map.source().starts_with('{') && map.style() == Style::Flow {
        return None;
    }
    let (mut edits, mut done, mut added_from, mut is_previous_changed) = (Vec::new(), 0, 0, false);
    for index in 0..=new.len() {
        // Entries that keep their name and order stay; between two of them, the added take the place of the removed.
        let kept = match new.get(index) {
            Some((name, _)) => {
                written[done..].iter().position(|entry| entry.name == name).map(|skipped| done + skipped)
            }
            None => Some(written.len()),
        };
        let Some(kept) = kept else { continue };
        let (removed, added) = (&written[done..kept], &new[added_from..index]);
        let previous = done.checked_sub(1).map(|index| written[index]);
        edits.extend(match (removed.is_empty(), added.is_empty(), previous, written.get(kept)) {
            (true, true, ..) => Vec::new(),
            (false, true, ..) if is_previous_changed => possible(remove_run_after_change(map, removed, previous))?,
            (false, true, ..) => possible(remove_run(map, removed, previous))?,
            (false, false, ..) => possible(replace_run(map, removed, added))?,
            (true, false, _, Some(&next)) if previous.is_none() || is_previous_changed => {
                possible(insert_before(map, next, added))?
            }
            (true, false, ..) => insert_after(map, previous, added),
        });
        if let Some((_, value)) = new.get(index) {
            let changes = difference(written[kept].value, value)?;
            is_previous_changed = !changes.is_empty();
            edits.extend(changes);
        }
        (done, added_from) = (kept + 1, index + 1);
    }
    Some(edits)
}

/// With a merge key or a repeated key, entries can be changed and added in place. One can go only if nothing that it
/// hides would then show.
fn merged_map_difference(map: Node, own: Vec<Entry>, new: &[(String, Fragment)]) -> Option<Vec<Edit>> {
    let hides_another = |name: &str| {
        let merged =
            |entry: &Entry| entry.value.get(name).is_some() || entry.value.items().any(|map| map.get(name).is_some());
        map.written_entries().iter().filter(|entry| entry.name == name || (entry.name == "<<" && merged(entry))).count()
            > 1
    };
    let mut added: Vec<_> = new.iter().filter(|(name, _)| map.get(name).is_none()).cloned().collect();
    let mut edits = Vec::new();
    for entry in map.entries() {
        let is_own = own.iter().any(|own| own.key.id() == entry.key.id());
        match new.iter().find(|(name, _)| name == entry.name) {
            Some((_, value)) if is_own || is_same(entry.value, value) => edits.extend(difference(entry.value, value)?),
            Some(changed) => added.push(changed.clone()),
            None if is_own && !hides_another(entry.name) => {
                edits.extend(possible(super::replace_entry(entry, &std::mem::take(&mut added)))?);
            }
            None => return None,
        }
    }
    if !added.is_empty() {
        edits.extend(insert_after(map, map.written_entries().last().copied(), &added));
    }
    Some(edits)
}

/// Sorts edits and joins those that touch. `None` if two overlap.
fn join(mut edits: Vec<Edit>) -> Option<Vec<Edit>> {
    edits.order_by_key(|edit| edit.span);
    let mut joined: Vec<Edit> = Vec::new();
    for edit in edits {
        match joined.last_mut() {
            Some(last) if last.span.end > edit.span.start => return None,
            Some(last) if last.span.end == edit.span.start => {
                last.span.end = edit.span.end;
                last.text.push_str(&edit.text);
            }
            _ => joined.push(edit),
        }
    }
    Some(joined)
}

/// The comments in a value, between it and its key, and after it on its last line.
pub fn comments(node: Node) -> Vec<Span> {
    let text = node.tree().text();
    let start = node.key().map(|key| key.span().end as usize).or_else(|| layout::dash(node));
    let (mut found, mut at) = (Vec::new(), start.unwrap_or(outer_start(node)).min(outer_start(node)));
    let mut scan = |mut at: usize, end: usize| {
        while let Some(start) = text.get(at..end).and_then(|gap| gap.find('#')).map(|index| at + index) {
            at = line_end(text, start);
            found.push(span(start, start + text[start..at].trim_end().len()));
        }
    };
    let is_scalar = |node: &Node| !matches!(node.kind(), Kind::List | Kind::Map);
    for scalar in [node].into_iter().chain(node.descendants()).filter(is_scalar) {
        let start = scalar.span().start as usize;
        scan(at, if layout::is_block_scalar(scalar) { line_end(text, start) } else { start });
        at = scalar.span().end as usize;
    }
    let end = outer_end(node);
    let rest = text[end..].trim_start_matches([' ', '\t', ',']);
    scan(at, if rest.starts_with('#') { text.len() - rest.len() + 1 } else { end });
    found
}

fn rescue_comments(node: Node, edits: &[Edit]) -> Vec<Edit> {
    let text = node.tree().text();
    let mut rescued = Vec::new();
    for comment in comments(node) {
        let edit = edits.get(edits.partition_point(|edit| edit.span.end <= comment.start));
        let Some(edit) = edit.filter(|edit| edit.span.start <= comment.start) else { continue };
        if edits.iter().any(|edit| edit.text.contains(&text[comment.range()])) {
            continue;
        }
        let place = outermost_inline_start(node.tree(), edit.span.start);
        let (line, newline) = (line_start(text, place), layout::newline(text, place));
        // A line with only a comment may be so deep that a new block scalar above would take in a copy of its blanks.
        let has_content = layout::next_token(text, line) < line_end(text, line);
        let blanks =
            if has_content { indentation(text, line_end(text, line)).replace('\t', " ") } else { String::new() };
        rescued.extend(one(line, line, format!("{blanks}{}{newline}", &text[comment.range()])));
    }
    rescued
}

/// The start of the scalar or the outermost brackets at `offset`. A later line of either may start inside a string,
/// where a comment cannot go.
fn outermost_inline_start(tree: &Tree, offset: u32) -> usize {
    let around = tree.node_at(offset).into_iter().flat_map(Node::ancestors);
    let outermost = around.filter(|node| node.style() != Style::Block).last();
    outermost.map_or(offset, |node| node.span().start) as usize
}
