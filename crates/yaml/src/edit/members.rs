//! Edits that add, remove or rename the entries of a map and the items of a list.

use std::ops::Range;

use super::layout::{
    self, column, indentation, is_blank, line_end, line_start, next_line, next_token, outer_end, outer_start,
    starts_line,
};
use super::values::in_same_quotes;
use super::write::{Carry, Writer};
use super::{Edit, Fragment, one};
use crate::{Entry, Kind, Node, Style};

/// A comment may touch a quote or a bracket, but not a plain scalar.
pub(super) fn gap_before_comment(text: &str, end: usize) -> &'static str {
    if text[end..].starts_with('#') { " " } else { "" }
}

/// Replaces a range with block text, in a collection at column `indent`. If that text may end in a `|` or `>` scalar,
/// a comment after the range would become part of the string, so it moves above the new lines.
pub(super) fn close_block(text: &str, Range { start, end }: Range<usize>, indent: usize, new: String) -> Vec<Edit> {
    let rest = &text[end..line_end(text, end)];
    let may_be_scalar = new.contains(['|', '>']);
    let mut edits = Vec::new();
    if may_be_scalar && (new.contains(['\n', '\r']) || is_blank(rest)) {
        if !is_blank(rest) {
            let at = line_start(text, start);
            let width = indent.min(indentation(text, start).len());
            edits = one(at, at, format!("{:width$}{}{}", "", rest.trim_start(), layout::newline(text, start)));
        }
        edits.extend(one(start, end + rest.len(), new));
    } else {
        edits = one(start, end, new + gap_before_comment(text, end));
    }
    edits.extend(reindent_following_lines(text, end, may_be_scalar.then_some(indent)));
    edits
}

/// Keeps the blank and comment lines after `end` harmless once what precedes them has changed. Tabs may indent them
/// only after a plain scalar, and a block scalar in a collection at `block_indent` would take in the deeper ones.
pub(super) fn reindent_following_lines(text: &str, end: usize, mut block_indent: Option<usize>) -> Vec<Edit> {
    let (mut edits, mut line) = (Vec::new(), next_line(text, end));
    while line < text.len() {
        let blanks = indentation(text, line_end(text, line));
        let is_comment = text[line + blanks.len()..].starts_with('#');
        if !is_comment && line + blanks.len() < line_end(text, line) {
            break;
        }
        if blanks.contains('\t') || block_indent.is_some_and(|indent| blanks.len() > indent) {
            let width = if is_comment { block_indent.unwrap_or(blanks.len()) } else { 0 };
            edits.extend(one(line, line + blanks.len(), " ".repeat(width)));
        }
        if is_comment {
            block_indent = None;
        }
        line = next_line(text, line);
    }
    edits
}

/// The indentation and the step of a flow collection that gives `member` a line of its own.
pub(super) fn flow_lines<'a>(member: Node<'a>) -> Option<(&'a str, &'a str)> {
    let (text, start) = (member.tree().text(), outer_start(member));
    let own = starts_line(text, start).then(|| indentation(text, start))?;
    let outer = member.parent().map_or("", |parent| indentation(text, parent.span().start as usize));
    Some((own, own.strip_prefix(outer).filter(|step| !step.is_empty()).unwrap_or("  ")))
}

/// Whether a flow map is a lone `key: value` in a list, without braces.
fn is_bare_pair(map: Node) -> bool {
    map.style() == Style::Flow && !map.source().starts_with('{')
}

/// Where an entry starts, with the `?` that its key may have.
fn entry_start(entry: Entry) -> usize {
    let (text, start) = (entry.key.tree().text(), outer_start(entry.key));
    let before = text[..start].trim_end_matches([' ', '\t']);
    if before.ends_with('?') { before.len() - 1 } else { start }
}

/// Whether a key is on a later line than its `?`.
fn is_adrift(key: Node) -> bool {
    let (text, start) = (key.tree().text(), outer_start(key));
    let Some(map) = key.parent() else { return false };
    if !key.is_key() || !starts_line(text, start) {
        return false;
    }
    if map.style() == Style::Block {
        return column(text, start) != column(text, map.span().start as usize);
    }
    // Between brackets, any token between the comma or the brace and the key is a `?`.
    let previous = map.written_entries().into_iter().take_while(|entry| entry.key.id() != key.id()).last();
    let separator = previous.map_or(map.span().start as usize, |entry| next_token(text, outer_end(entry.value)));
    text[separator..].starts_with('?') || next_token(text, separator + 1) < start
}

fn can_go(node: Node) -> bool {
    !node.holds_aliased() && layout::is_editable(node) && !is_adrift(node)
}

pub fn rename_key(entry: Entry, name: &str) -> Vec<Edit> {
    let key = entry.key;
    if !can_go(key) || layout::is_block_scalar(key) {
        return Vec::new();
    }
    let mut writer = Writer::near(key);
    match in_same_quotes(key, name) {
        Some(quoted) => writer.out = quoted,
        None => writer.string(name, layout::is_in_flow(key)),
    }
    one(outer_start(key), key.span().end as usize, writer.out)
}

/// Replaces an entry with any number of others.
pub fn replace_entry(entry: Entry, entries: &[(String, Fragment)]) -> Vec<Edit> {
    match entry.key.parent() {
        Some(map) if !entries.is_empty() => replace_run(map, &[entry], entries),
        _ => remove_entry(entry),
    }
}

/// The text of neighbouring entries, if they can go.
fn run_range(run: &[Entry]) -> Option<Range<usize>> {
    let range = entry_start(*run.first()?)..outer_end(run.last()?.value);
    run.iter().all(|entry| can_go(entry.key) && can_go(entry.value)).then_some(range)
}

pub(super) fn replace_run(map: Node, run: &[Entry], entries: &[(String, Fragment)]) -> Vec<Edit> {
    let Some(Range { start, end }) = run_range(run) else { return Vec::new() };
    let text = map.tree().text();
    let mut writer = Writer::near(map).carrying(Carry::All { replaced_end: end });
    if map.style() == Style::Block {
        writer.block_entries(entries, column(text, start));
        // A comment after the old key stays on that line.
        let after_key = layout::after_colon(run[0].key).unwrap_or(end).min(end);
        let comment = text[after_key..line_end(text, after_key).min(end)].trim_end();
        if comment.trim_start().starts_with('#') && !runs_past_first_line(&entries[0].1) {
            writer.out.insert_str(line_end(&writer.out, 0), comment);
        }
        return close_block(text, start..end, column(text, start), writer.out);
    }
    flow_entries(&mut writer, entries, flow_lines(run[0].key));
    let new = if is_bare_pair(map) { format!("{{{}}}", writer.out) } else { writer.out };
    one(start, end, new + gap_before_comment(text, end))
}

fn flow_entries(writer: &mut Writer, entries: &[(String, Fragment)], lines: Option<(&str, &str)>) {
    for (index, entry) in entries.iter().enumerate() {
        if index > 0 {
            separate(writer, lines);
        }
        writer.flow_entry(entry, lines);
    }
}

/// Whether a comment at the end of its first line would lie inside the value.
pub(super) fn runs_past_first_line(fragment: &Fragment) -> bool {
    let Fragment::Copy(node) = fragment else { return false };
    let node = node.resolved();
    node.style() != Style::Block && !layout::is_block_scalar(node) && node.source().contains(['\n', '\r'])
}

fn separate(writer: &mut Writer, lines: Option<(&str, &str)>) {
    writer.out.push(',');
    match lines {
        Some((indentation, _)) => writer.line_with(indentation),
        None => writer.out.push(' '),
    }
}

/// Adds an entry after the last one. A value that is null or left out becomes a map.
pub fn insert_entry(map: Node, name: &str, value: &Fragment) -> Vec<Edit> {
    let entries = [(name.to_owned(), value.clone())];
    if map.is_null() && !map.is_alias() {
        return super::replace(map, &Fragment::Map(entries.into()));
    }
    if map.kind() != Kind::Map || map.is_alias() || !layout::is_editable(map) {
        return Vec::new();
    }
    insert_after(map, map.written_entries().last().copied(), &entries)
}

/// Adds an entry to the map in which `previous` is written, right after it.
pub fn insert_entry_after(previous: Entry, name: &str, value: &Fragment) -> Vec<Edit> {
    let map = previous.key.parent().filter(|map| layout::is_editable(*map));
    map.map_or_else(Vec::new, |map| insert_after(map, Some(previous), &[(name.to_owned(), value.clone())]))
}

/// `previous` is `None` only for `{}`.
pub(super) fn insert_after(map: Node, previous: Option<Entry>, entries: &[(String, Fragment)]) -> Vec<Edit> {
    let (text, start) = (map.tree().text(), map.span().start as usize);
    let mut writer = Writer::near(map).carrying(Carry::Trailing);
    let at = previous.map_or(start + 1, |previous| outer_end(previous.value));
    if map.style() == Style::Block {
        let (indent, at) = (column(text, start), line_end(text, at));
        writer.line(indent);
        writer.block_entries(entries, indent);
        return close_block(text, at..at, indent, writer.out);
    }
    let lines = previous.and_then(|previous| flow_lines(previous.key));
    if let Some(previous) = previous {
        // A colon or a tag would take in a comma that touches it. A plain key such as `a:` must not get a space.
        let is_lone_key = layout::after_colon(previous.key).is_none() && !previous.key.span().is_empty();
        if previous.value.span().is_empty() && !is_lone_key {
            writer.out.push(' ');
        }
        separate(&mut writer, lines);
    }
    flow_entries(&mut writer, entries, lines);
    if is_bare_pair(map) {
        return [one(start, start, "{"), one(at, at, writer.out + "}")].concat();
    }
    one(at, at, writer.out + gap_before_comment(text, at))
}

pub(super) fn insert_before(map: Node, next: Entry, entries: &[(String, Fragment)]) -> Vec<Edit> {
    if is_adrift(next.key) {
        return Vec::new();
    }
    let (mut writer, at) = (Writer::near(map).carrying(Carry::Trailing), entry_start(next));
    if map.style() == Style::Block {
        let indent = column(map.tree().text(), at);
        writer.block_entries(entries, indent);
        writer.line(indent);
    } else {
        flow_entries(&mut writer, entries, flow_lines(next.key));
        separate(&mut writer, flow_lines(next.key));
    }
    one(at, at, writer.out)
}

/// Adds to a list that has items.
pub(super) fn append_items(list: Node, items: &[Fragment]) -> Vec<Edit> {
    let (Some(last), [_, ..]) = (list.items().next_back(), items) else { return Vec::new() };
    let (text, at, mut writer) = (list.tree().text(), outer_end(last), Writer::near(list));
    if list.style() == Style::Block {
        let (indent, at) = (column(text, list.span().start as usize), line_end(text, at));
        for item in items {
            writer.line(indent);
            writer.block_item(item, indent);
        }
        return close_block(text, at..at, indent, writer.out);
    }
    writer.out.push_str(if layout::ends_with_nothing(last) { " " } else { "" });
    for item in items {
        separate(&mut writer, flow_lines(last));
        writer.flow(item, flow_lines(last));
    }
    one(at, at, writer.out + gap_before_comment(text, at))
}

/// Removes an entry with the comment at the end of its line. The last entry of a map leaves `{}`.
pub fn remove_entry(entry: Entry) -> Vec<Edit> {
    let (Some(map), Some(_)) = (entry.key.parent(), run_range(&[entry])) else { return Vec::new() };
    let written = map.written_entries();
    if written.len() == 1 && (map.style() == Style::Block || is_bare_pair(map)) {
        return super::replace(map, &Fragment::Map(Vec::new()));
    }
    remove_run(map, &[entry], written.into_iter().take_while(|other| other.key.id() != entry.key.id()).last())
}

pub(super) fn remove_run(map: Node, run: &[Entry], previous: Option<Entry>) -> Vec<Edit> {
    let previous = previous.map(|entry| entry.value);
    run_range(run).map_or_else(Vec::new, |range| remove_member(map, range.start, range.end, previous))
}

/// [`remove_run`] after a value that is being changed too. That may come to end in a block scalar, which would take
/// in the deeper blank and comment lines below the run.
pub(super) fn remove_run_after_change(map: Node, run: &[Entry], previous: Option<Entry>) -> Vec<Edit> {
    let (text, mut edits) = (map.tree().text(), remove_run(map, run, previous));
    if map.style() == Style::Block
        && let Some((range, removal)) = run_range(run).zip(edits.first().cloned())
    {
        let below = reindent_following_lines(text, range.end, Some(column(text, range.start)));
        edits.truncate(1);
        edits.extend(below.into_iter().filter(|edit| edit.span.start >= removal.span.end));
    }
    edits
}

/// Removes an item of a list. The last one leaves `[]`.
pub fn remove_item(item: Node) -> Vec<Edit> {
    let Some(list) = item.parent().filter(|list| list.kind() == Kind::List && can_go(item)) else {
        return Vec::new();
    };
    let start = match list.style() {
        Style::Block if list.len() == 1 => return super::replace(list, &Fragment::List(Vec::new())),
        Style::Block => layout::dash(item),
        _ => Some(outer_start(item)),
    };
    let previous = list.items().take_while(|other| other.id() != item.id()).last();
    start.map_or_else(Vec::new, |start| remove_member(list, start, outer_end(item), previous))
}

fn remove_member(parent: Node, start: usize, mut end: usize, previous: Option<Node>) -> Vec<Edit> {
    let text = parent.tree().text();
    if parent.style() == Style::Block {
        return remove_from_block(text, start, end, previous.map(layout::last_leaf));
    }
    let next = next_token(text, end);
    let mut edits = Vec::new();
    if text[next..].starts_with(',') {
        end = next + 1;
    } else if let Some(previous_end) = previous.map(|node| node.span().end as usize) {
        let comma = next_token(text, previous_end);
        if text[comma + 1..start].trim().is_empty()
            && text[previous_end..comma].trim().is_empty()
            && !text[..comma].ends_with(':')
        {
            return one(comma, end, "");
        }
        edits = one(comma, comma + 1, "");
    }
    let rest = text[end..line_end(text, end)].trim_start_matches([' ', '\t']);
    if starts_line(text, start) && (rest.is_empty() || rest.starts_with('#')) {
        edits.extend(remove_lines(text, start, end));
    } else {
        edits.extend(one(start, if rest.starts_with('#') { end } else { line_end(text, end) - rest.len() }, ""));
    }
    edits
}

/// `above` is the last scalar of the member before.
fn remove_from_block(text: &str, start: usize, end: usize, above: Option<Node>) -> Vec<Edit> {
    let next_text = text.len() - text[line_end(text, end)..].trim_start_matches([' ', '\t', '\n', '\r']).len();
    if !starts_line(text, start) {
        // It shares its line with a `-`, so the next member moves up.
        return one(start, next_text, "");
    }
    let block_above = above.filter(|node| layout::is_block_scalar(*node));
    if block_above.is_some_and(layout::keeps_empty_lines) {
        // The empty lines below would join that string, and those above must stay whole.
        let stop = if next_text == text.len() { next_text } else { line_start(text, next_text) };

        let reindented = reindent_following_lines(text, end, Some(column(text, start)));
        let below = reindented.into_iter().filter(|edit| edit.span.start as usize >= stop);
        return one(line_start(text, start), stop, "").into_iter().chain(below).collect();
    }
    [remove_lines(text, start, end), reindent_following_lines(text, end, block_above.map(|_| column(text, start)))]
        .concat()
}

fn remove_lines(text: &str, start: usize, end: usize) -> Vec<Edit> {
    let first = line_start(text, start);
    if line_end(text, end) < text.len() {
        return one(first, next_line(text, end), "");
    }
    // The file has no final line break, and keeps none.
    let before = text[..first].strip_suffix('\n').unwrap_or(&text[..first]);
    one(before.strip_suffix('\r').unwrap_or(before).len(), text.len(), "")
}
