//! What stands at a cursor, also on a line that is blank or half typed.

use crate::edit::layout::{column, line_start};
use crate::{Document, Kind, Node, Style, Tree};

/// What the text at a cursor is, or would become.
#[derive(Clone, Copy, Debug)]
pub enum Slot<'a> {
    /// The document has no content before the cursor.
    Root,
    /// A key of `map`: the one that is `written` there, or a new one.
    Key { map: Node<'a>, written: Option<Node<'a>> },
    /// A scalar, or a value that is left out. A first key reads as a string until its colon is typed, so
    /// `may_be_key` says whether a map could start at the cursor.
    Value { node: Node<'a>, may_be_key: bool },
    /// A new item of `list`.
    Item { list: Node<'a> },
}

impl Tree {
    /// The last document that starts at or before `offset`.
    pub fn document_at(&self, offset: u32) -> Document<'_> {
        self.document(self.documents.partition_point(|document| document.span.start <= offset).saturating_sub(1))
    }

    /// The last node of the cursor's document that starts at or before it.
    fn node_before(&self, offset: u32) -> Option<Node<'_>> {
        let index = self.arena.nodes.partition_point(|node| node.span.start <= offset).checked_sub(1)?;
        let root = self.document_at(offset).root()?;
        Some(Node::new(self, index as u32)).filter(|node| node.id() >= root.id())
    }

    /// The innermost key or value that a cursor touches.
    pub fn node_at(&self, offset: u32) -> Option<Node<'_>> {
        self.node_before(offset)?.ancestors().find(|node| node.span().contains(offset))
    }

    /// `None` where nothing can be typed: in a comment, after a finished value, or at a column that fits nothing.
    pub fn slot_at(&self, offset: u32) -> Option<Slot<'_>> {
        let at = self.text.floor_char_boundary(offset as usize);
        let line = line_start(&self.text, at);
        let Some(before) = self.node_before(at as u32) else {
            return (!self.text[line..at].contains('#')).then_some(Slot::Root);
        };
        let is_leaf = !matches!(before.kind(), Kind::List | Kind::Map) || before.is_alias();
        if is_leaf && before.span().contains(at as u32) && !before.span().is_empty() {
            return Some(match before.parent() {
                Some(map) if before.is_key() => Slot::Key { map, written: Some(before) },
                _ => {
                    let may_be_key = before.style() == Style::Plain && may_nest(before, before.span().start as usize);
                    Slot::Value { node: before, may_be_key }
                }
            });
        }
        let read_until = if is_leaf { before.span().end } else { before.span().start } as usize;
        let gap = &self.text[read_until.min(at)..at];
        if self.text[line.max(read_until.min(at))..at].contains('#') {
            return None;
        }
        let is_open = |node: &Node| at < node.span().end as usize || !node.source().ends_with([']', '}']);
        let in_brackets = |node: &Node| node.style() == Style::Flow && !node.is_alias() && is_open(node);
        let is_left_out = is_leaf && before.span().is_empty();
        if let Some(flow) = before.ancestors().find(in_brackets).filter(|flow| continues_flow(*flow, at)) {
            return Some(match flow.kind() {
                _ if is_left_out && !gap.contains(',') => Slot::Value { node: before, may_be_key: false },
                Kind::Map => Slot::Key { map: flow, written: None },
                _ => Slot::Item { list: flow },
            });
        }
        let typed = self.text[line..at].trim_start_matches([' ', '\t']);
        if is_leaf && read_until >= line {
            let value = if before.is_key() && gap.contains(':') { before.as_entry()?.value } else { before };
            let is_free = is_left_out || before.is_key() && gap.contains(':');
            return is_free.then(|| Slot::Value { node: value, may_be_key: may_nest(value, at) });
        }
        block_slot(before, at - typed.len(), typed.starts_with('-'))
    }
}

fn block_column(node: Node) -> Option<usize> {
    (node.style() == Style::Block && !node.is_alias()).then(|| column(node.tree().text(), node.span().start as usize))
}

/// Whether a map could start at `at` in the place of `value`.
fn may_nest(value: Node, at: usize) -> bool {
    let is_in_block = value.parent().is_none_or(|parent| parent.style() == Style::Block);
    is_in_block && value.key().is_none_or(|key| (key.span().end as usize) < line_start(value.tree().text(), at))
}

/// An unclosed bracket reaches as far as the lines that are deeper than the block around it.
fn continues_flow(flow: Node, at: usize) -> bool {
    let text = flow.tree().text();
    let line = &text[line_start(text, at)..at];
    at - line.len() <= flow.span().end as usize
        || flow.ancestors().find_map(block_column).is_none_or(|outer| line.len() - line.trim_start().len() > outer)
}

/// The slot of a line whose text starts at `start`, and that added nothing to the tree.
fn block_slot(before: Node, start: usize, is_item: bool) -> Option<Slot> {
    let own = column(before.tree().text(), start);
    let before = before.as_entry().map_or(before, |entry| entry.value);
    if before.span().is_empty() && before.parent().and_then(block_column).is_some_and(|outer| outer < own) {
        return Some(Slot::Value { node: before, may_be_key: true });
    }
    let level = || before.ancestors().filter(|node| block_column(*node) == Some(own));
    let wanted = if is_item { Kind::List } else { Kind::Map };
    let found = level().find(|node| node.kind() == wanted).or_else(|| level().next())?;
    Some(if found.kind() == Kind::Map { Slot::Key { map: found, written: None } } else { Slot::Item { list: found } })
}
