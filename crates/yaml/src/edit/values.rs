//! Edits that change one value.

use std::ops::Range;

use super::layout::{self, column, is_block_collection, is_block_scalar, is_in_flow, line_end, outer_end};
use super::members::{close_block, flow_lines, gap_before_comment, reindent_following_lines, runs_past_first_line};
use super::write::{Writer, can_be_plain, double_quoted, quoted, single_quoted};
use super::{Edit, Fragment, one};
use crate::decode::Encoding;
use crate::span::span;
use crate::{Kind, Node, Style};

/// A string in the quotes that `node` has, if it has some and they can hold it.
pub(super) fn in_same_quotes(node: Node, text: &str) -> Option<String> {
    match node.style() {
        _ if node.is_alias() => None,
        Style::DoubleQuoted => Some(double_quoted(text)),
        Style::SingleQuoted => single_quoted(text),
        _ => None,
    }
}

/// Replaces a value, or a key with a string. An anchor on it stays; a tag goes.
pub fn replace(node: Node, fragment: &Fragment) -> Vec<Edit> {
    if let (true, Some(entry), Fragment::Str(name)) = (node.is_key(), node.as_entry(), fragment) {
        return super::rename_key(entry, name);
    }
    if node.is_key() || !layout::is_editable(node) || node.descendants().any(Node::holds_aliased) {
        return Vec::new();
    }
    let mut edits = if is_in_flow(node) || (node.parent().is_none() && node.style() == Style::Flow) {
        replace_in_flow(node, fragment)
    } else {
        replace_in_block(node, fragment).unwrap_or_default()
    };
    if let Some(tag) = node.properties().tag
        && edits.first().is_some_and(|edit| edit.span.start >= tag.end)
    {
        let is_spaced = node.tree().text()[tag.end as usize..edits[0].span.start as usize].starts_with(' ');
        edits.insert(
            0,
            Edit { span: span(tag.start as usize, tag.end as usize + usize::from(is_spaced)), text: String::new() },
        );
    }
    edits
}

fn replace_in_flow(node: Node, fragment: &Fragment) -> Vec<Edit> {
    let (text, Range { start, end }) = (node.tree().text(), node.span().range());
    let mut writer = Writer::near(node);
    if let Some(key) = node.key().filter(|key| layout::after_colon(*key).is_none()) {
        if key.source().contains(['\n', '\r']) {
            return Vec::new();
        }
        // A key that is left out may end in a tag, which would take in a colon that touches it.
        writer.out.push_str(if key.span().is_empty() { " : " } else { ": " });
    } else if start == end || (node.key().is_some() && text[..start].ends_with(':') && !layout::is_json(node)) {
        writer.out.push(' ');
    }
    match fragment {
        Fragment::Str(new) if let Some(quoted) = in_same_quotes(node, new) => writer.out.push_str(&quoted),
        _ => {
            let member = node.key().unwrap_or(node);
            let lines = if node.is_empty() || node.source().contains('\n') { flow_lines(member) } else { None };
            writer.flow(fragment, lines);
        }
    }
    one(start, end, writer.out + gap_before_comment(text, end))
}

fn replace_in_block(node: Node, fragment: &Fragment) -> Option<Vec<Edit>> {
    let text = node.tree().text();
    let (start, end) = (node.span().start as usize, outer_end(node));
    let mut writer = Writer::near(node);
    let Some(parent) = node.parent() else {
        writer.block_root(fragment, column(text, start));
        return Some(close_block(text, start..end, column(text, start), writer.out));
    };
    let indent = column(text, parent.span().start as usize);
    let indicator_end = match node.key() {
        Some(key) => layout::after_colon(key)?,
        None => layout::dash(node)? + 1,
    };
    let anchor = node.properties().anchor;
    let lead_end = anchor.map_or(indicator_end, |anchor| anchor.end as usize);
    let nested = writer.nested_kind(fragment);
    if node.style() == Style::Flow && !node.is_alias() && !node.is_empty() && nested.is_some() {
        writer.flow(fragment, None);
    } else if nested.is_none() && !is_block_collection(node) && column(text, start) > indent {
        if start == end || !text[..start].ends_with([' ', '\t']) {
            writer.out.push(' ');
        }
        match fragment {
            Fragment::Str(new) if let Some(quoted) = in_same_quotes(node, new) => writer.out.push_str(&quoted),
            _ => writer.leaf(fragment, indent),
        }
    } else if nested == Some(node.kind()) && is_block_collection(node) {
        writer.block_root(fragment, column(text, start));
    } else {
        if node.key().is_some() {
            writer.after_key(fragment, indent);
        } else if nested.is_some() {
            if anchor.is_some() {
                writer.line(indent + 2)
            } else {
                writer.out.push(' ')
            }
            writer.block_root(fragment, indent + 2);
        } else {
            writer.out.push(' ');
            writer.leaf(fragment, indent);
        }
        // A comment between the key and the old value stays on the key's line.
        let comment = text[lead_end..line_end(text, lead_end).min(start)].trim_end();
        if comment.trim_start().starts_with('#') && !runs_past_first_line(fragment) {
            writer.out.insert_str(line_end(&writer.out, 0), comment);
        }
        return Some(close_block(text, lead_end..end, indent, writer.out));
    }
    Some(close_block(text, start..end, indent, writer.out))
}

/// Puts a plain scalar in quotes, so that it is the string that it looks like.
pub fn quote(node: Node) -> Vec<Edit> {
    let is_bare = node.style() == Style::Plain && !node.is_alias() && node.properties().tag.is_none();
    if !is_bare || node.span().is_empty() || !layout::is_editable(node) {
        return Vec::new();
    }
    let (text, Range { start, end }) = (node.tree().text(), node.span().range());
    let string = node.as_str().unwrap_or(node.source());
    let gap = if node.properties().anchor.is_some_and(|anchor| anchor.end as usize == start) { " " } else { "" };
    let new = if layout::is_json(node) { double_quoted(string) } else { quoted(string) };
    let mut edits = one(start, end, format!("{gap}{new}"));
    edits.extend(reindent_following_lines(text, end, None));
    edits
}

/// Replaces a range of bytes of the decoded string, touching no more of the text than that if it can.
pub fn replace_in_string(node: Node, range: Range<usize>, new: &str) -> Vec<Edit> {
    let Some(old) = node.as_str().filter(|old| node.is_traceable() && old.get(range.clone()).is_some()) else {
        return Vec::new();
    };
    let wanted = [&old[..range.start], new, &old[range.end..]].concat();
    let spelt =
        in_same_quotes(node, new).map_or_else(|| new.to_owned(), |quoted| quoted[1..quoted.len() - 1].to_owned());
    let edit = Edit { span: node.source_span(range), text: spelt };
    if reads_as(node, &edit, &wanted) { vec![edit] } else { replace(node, &Fragment::Str(wanted)) }
}

/// Whether the scalar, once edited, still ends where it should and holds `wanted`.
fn reads_as(node: Node, edit: &Edit, wanted: &str) -> bool {
    if node.span().is_empty()
        || node.properties().tag.is_some()
        || !layout::is_editable(node)
        || edit.text.contains(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'))
    {
        return false;
    }
    if node.encoded().is_some_and(|encoded| encoded.encoding == Encoding::Json) {
        return true;
    }
    if node.style() == Style::Plain && !can_be_plain(&wanted.replace('\n', " "), is_in_flow(node)) {
        return false;
    }
    // Read the scalar again, alone under a key at the same column.
    let text = node.tree().text();
    let block = node.ancestors().find(|node| node.style() == Style::Block);
    let indent = match block {
        Some(block) if is_block_scalar(node) => column(text, block.span().start as usize),
        _ => 0,
    };
    let (before, after) =
        (node.span().start as usize..edit.span.start as usize, edit.span.end as usize..outer_end(node));
    let trial = crate::Tree::parse(format!("{:indent$}k: {}{}{}\n", "", &text[before], edit.text, &text[after]));
    let document = trial.document(0);
    let value = document.root().filter(|root| root.len() == 1).and_then(|root| root.get("k"));
    document.errors().is_empty()
        && value.is_some_and(|value| value.kind() == Kind::String && value.as_str() == Some(wanted))
}

/// Makes one string of a plain value and the tag before it, which was meant as a negation: `!has(a)`.
pub fn quote_with_tag(node: Node) -> Vec<Edit> {
    let (text, properties) = (node.tree().text(), node.properties());
    let (Some(tag), None) = (properties.tag, properties.anchor) else { return Vec::new() };
    let (start, end) = (tag.start as usize, tag.end.max(node.span().end) as usize);
    let whole = &text[start..end];
    if node.style() != Style::Plain || whole.starts_with("!!") || whole.contains(['\n', '\r']) {
        return Vec::new();
    }
    one(start, end, quoted(whole))
}
