//! Writes fragments as block YAML, flow YAML or JSON.

use std::fmt::Write as _;

use super::Fragment;
use super::layout::{self, column, is_block_collection, is_block_scalar};
use crate::invisible::is_invisible;
use crate::read::resolve::{Resolved, resolve};
use crate::{Kind, Node, Style};

/// A fragment as a block YAML document, ending with a line break.
pub fn to_yaml(fragment: &Fragment) -> String {
    let mut writer = Writer {
        out: String::new(),
        newline: None,
        map_step: 2,
        list_step: 2,
        is_json: false,
        origin: None,
        carry: Carry::Inner,
    };
    writer.block_root(fragment, 0);
    writer.out + "\n"
}

fn needs_escape(character: char) -> bool {
    character.is_control()
        || is_invisible(character)
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}')
}

/// In double quotes, with only the escapes that YAML and JSON share.
pub(super) fn double_quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            // The two share no escape for these.
            '\u{10000}'.. => out.push(character),
            _ if needs_escape(character) => drop(write!(out, "\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out + "\""
}

pub(super) fn single_quoted(text: &str) -> Option<String> {
    (!text.contains(needs_escape)).then(|| format!("'{}'", text.replace('\'', "''")))
}

/// In whichever quotes need fewer escapes.
pub(crate) fn quoted(text: &str) -> String {
    match single_quoted(text) {
        Some(single) if text.contains(['"', '\\']) => single,
        _ => double_quoted(text),
    }
}

/// Whether the text, written without quotes, is read back as the same string.
pub(super) fn can_be_plain(text: &str, in_flow: bool) -> bool {
    resolve(text) == Resolved::String
        && !text.starts_with(|c: char| " ,[]{}#&*!|>'\"%@`?:".contains(c))
        && !["- ", "---", "..."].iter().any(|prefix| text.starts_with(prefix))
        && text != "-"
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(needs_escape)
        && !(in_flow && text.contains([',', '?', '[', ']', '{', '}']))
}

/// One level of a node as a fragment.
fn unfold(node: Node) -> Fragment {
    match node.kind() {
        Kind::Null => Fragment::Null,
        Kind::Bool => Fragment::Bool(node.as_bool() == Some(true)),
        Kind::Int => Fragment::Int(node.as_i64().unwrap_or_default()),
        Kind::Float => Fragment::Float(node.as_f64().unwrap_or_default()),
        Kind::String => Fragment::Str(node.as_str().unwrap_or_default().to_owned()),
        Kind::List => Fragment::List(node.items().map(Fragment::Copy).collect()),
        Kind::Map => {
            Fragment::Map(node.entries().map(|entry| (entry.name.to_owned(), Fragment::Copy(entry.value))).collect())
        }
    }
}

/// Which comments a copied value brings along.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carry {
    Inner,
    /// Also the one at the end of its last line.
    Trailing,
    /// Also those on the lines above it. One after the text being replaced stays where it is.
    All {
        replaced_end: usize,
    },
}

pub(super) struct Writer<'a> {
    pub out: String,
    /// Found on first use, since the search reads all of a file that is one line.
    newline: Option<&'static str>,
    map_step: usize,
    list_step: usize,
    is_json: bool,
    /// The node that the text will stand at or in.
    origin: Option<Node<'a>>,
    carry: Carry,
}

impl<'a> Writer<'a> {
    pub fn near(node: Node<'a>) -> Self {
        let (map_step, list_step) = layout::steps(node);
        Self {
            out: String::new(),
            newline: None,
            map_step,
            list_step,
            is_json: layout::is_json(node),
            origin: Some(node),
            carry: Carry::Inner,
        }
    }

    pub fn carrying(self, carry: Carry) -> Self {
        Self { carry, ..self }
    }

    pub fn line(&mut self, indent: usize) {
        self.line_with(&" ".repeat(indent));
    }

    pub fn line_with(&mut self, indentation: &str) {
        let near = |node: Node| layout::newline(node.tree().text(), node.span().start as usize);
        let newline = *self.newline.get_or_insert_with(|| self.origin.map_or("\n", near));
        self.out.extend([newline, indentation]);
    }

    /// Whether a node's own text means the same in another place: it depends on no anchor or tag.
    fn is_portable(&self, node: Node) -> bool {
        let is_same_tree = self.origin.is_some_and(|origin| std::ptr::eq(origin.tree(), node.tree()));
        let is_free = |node: Node| !node.is_alias() && node.properties().span().is_none();
        is_same_tree && !node.span().is_empty() && layout::is_editable(node) && is_free(node) && node.descendants().all(is_free)
            // Empty lines at the new place would join the string.
            && !layout::keeps_empty_lines(layout::last_leaf(node))
    }

    /// Copies text whose later lines move from column `from` to column `to`.
    fn shifted(&mut self, source: &str, from: usize, to: usize) {
        // kubectl reads a line end that was converted to CRLF twice as one.
        let source = source.replace("\r\r\n", "\n").replace("\r\n", "\n");
        for (index, line) in source.split(['\n', '\r']).enumerate() {
            if index == 0 {
                self.out.push_str(line);
                continue;
            }
            let spaces = line.len() - line.trim_start_matches(' ').len();
            self.line(if line.is_empty() { 0 } else { to });
            self.out.push_str(&line[spaces.min(from)..]);
        }
    }

    fn copy_block(&mut self, node: Node, from: usize, to: usize) {
        let text = node.tree().text();
        let end = layout::outer_end(node);
        self.shifted(&text[node.span().start as usize..end], from, to);
        let rest = text[end..layout::line_end(text, end)].trim_end();
        if rest.trim_start().starts_with('#') && ![Carry::Inner, Carry::All { replaced_end: end }].contains(&self.carry)
        {
            self.out.push_str(rest);
        }
    }

    /// Copies the comment lines just above a node, unless it is in the map being edited, where they stay.
    fn comments_above(&mut self, node: Node, indent: usize) {
        let is_elsewhere = |origin: Node| {
            std::ptr::eq(origin.tree(), node.tree())
                && node.parent().is_some_and(|parent| parent.id() != origin.id() || !node.is_key())
        };
        if matches!(self.carry, Carry::All { .. }) && self.origin.is_some_and(is_elsewhere) {
            for comment in layout::comments_above(node) {
                self.out.push_str(comment);
                self.line(indent);
            }
        }
    }

    pub fn string(&mut self, text: &str, in_flow: bool) {
        if self.is_json {
            self.out.push_str(&double_quoted(text));
        } else if can_be_plain(text, in_flow) {
            self.out.push_str(text);
        } else {
            self.out.push_str(&quoted(text));
        }
    }

    /// Writes a value that starts at the cursor, which is at column `indent`, where a list or a map may start.
    pub fn block_root(&mut self, fragment: &Fragment, indent: usize) {
        match fragment {
            Fragment::Copy(node) if is_block_collection(*node) && self.is_portable(*node) => {
                self.comments_above(*node, indent);
                self.copy_block(*node, column(node.tree().text(), node.span().start as usize), indent);
            }
            Fragment::Copy(node) if !node.is_empty() && !self.is_portable(*node) => {
                self.block_root(&unfold(*node), indent)
            }
            Fragment::Map(entries) if !entries.is_empty() => self.block_entries(entries, indent),
            Fragment::List(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.line(indent);
                    }
                    self.block_item(item, indent);
                }
            }
            _ => self.leaf(fragment, indent),
        }
    }

    pub fn block_item(&mut self, item: &Fragment, indent: usize) {
        self.out.push_str("- ");
        if self.nested_kind(item).is_some() { self.block_root(item, indent + 2) } else { self.leaf(item, indent) }
    }

    pub fn block_entries(&mut self, entries: &[(String, Fragment)], indent: usize) {
        for (index, (name, value)) in entries.iter().enumerate() {
            if index > 0 {
                self.line(indent);
            }
            if let Fragment::Copy(node) = value
                && let Some(key) = node.key().filter(|key| key.as_str() == Some(name))
            {
                self.comments_above(key, indent);
            }
            self.key(name, value, false);
            self.out.push(':');
            let carry = self.carry;
            if carry == Carry::Trailing && self.is_renamed_sibling(name, value) {
                self.carry = Carry::Inner;
            }
            self.after_key(value, indent);
            self.carry = carry;
        }
    }

    /// Whether the value is that of another key of the map being edited, whose line keeps its comment.
    fn is_renamed_sibling(&self, name: &str, value: &Fragment) -> bool {
        let (Fragment::Copy(node), Some(map)) = (value, self.origin) else { return false };
        node.parent().is_some_and(|parent| parent.id() == map.id()) && node.key().and_then(Node::as_str) != Some(name)
    }

    /// A copied value that keeps its name keeps the key's quotes too.
    fn key(&mut self, name: &str, value: &Fragment, in_flow: bool) {
        let original = if let Fragment::Copy(node) = value { node.key() } else { None };
        match original.filter(|key| key.as_str() == Some(name) && key.style() != Style::Plain) {
            Some(key) if self.fits_on_line(key, in_flow) => self.out.push_str(key.source()),
            _ => self.string(name, in_flow),
        }
    }

    /// The kind of a fragment that takes lines of its own.
    pub fn nested_kind(&self, fragment: &Fragment) -> Option<Kind> {
        match fragment {
            Fragment::Map(entries) if !entries.is_empty() => Some(Kind::Map),
            Fragment::List(items) if !items.is_empty() => Some(Kind::List),
            Fragment::Copy(node) if !node.is_empty() && (is_block_collection(*node) || !self.is_portable(*node)) => {
                Some(node.kind())
            }
            _ => None,
        }
    }

    /// Writes what follows the colon of a key at column `indent`.
    pub fn after_key(&mut self, value: &Fragment, indent: usize) {
        if let Some(kind) = self.nested_kind(value) {
            let inner = indent + if kind == Kind::Map { self.map_step } else { self.list_step };
            self.line(inner);
            self.block_root(value, inner);
        } else {
            self.out.push(' ');
            self.leaf(value, indent);
        }
    }

    /// Writes a scalar or a flow collection inside a block collection at column `indent`.
    pub fn leaf(&mut self, fragment: &Fragment, indent: usize) {
        match fragment {
            Fragment::Copy(node) if self.is_portable(*node) => {
                let text = node.tree().text();
                match node.parent().filter(|parent| parent.style() == Style::Block) {
                    Some(parent) => self.copy_block(*node, column(text, parent.span().start as usize), indent),
                    None if is_block_scalar(*node)
                        || node.kind() == Kind::String && !self.fits_on_line(*node, false) =>
                    {
                        self.leaf(&unfold(*node), indent);
                    }
                    None => self.flow(fragment, None),
                }
            }
            Fragment::Copy(node) => self.leaf(&unfold(*node), indent),
            Fragment::Str(text) if text.contains('\n') && can_be_literal(text) => {
                self.out.push_str(if text.ends_with('\n') { "|" } else { "|-" });
                for line in text.lines() {
                    self.line(if line.is_empty() { 0 } else { indent + self.map_step });
                    self.out.push_str(line);
                }
            }
            Fragment::Str(text) => self.string(text, false),
            _ => self.flow(fragment, None),
        }
    }

    /// Whether a node's text can be copied as it is, onto one line.
    fn fits_on_line(&self, node: Node, in_flow: bool) -> bool {
        let source = node.source();
        let is_spelt_right = match node.style() {
            Style::Block | Style::Literal | Style::Folded => false,
            _ if self.is_json => {
                layout::is_json(node)
                    && node.style() != Style::SingleQuoted
                    && node.parent().is_some_and(|p| p.style() == Style::Flow)
            }
            Style::Plain => node.kind() != Kind::String || can_be_plain(source, in_flow),
            Style::Flow => source.starts_with(['[', '{']),
            _ => true,
        };
        is_spelt_right && !source.contains(['\n', '\r']) && self.is_portable(node)
    }

    /// Writes a value between brackets: on one line, or on lines of its own given `(indentation, step)`.
    pub fn flow(&mut self, fragment: &Fragment, lines: Option<(&str, &str)>) {
        match fragment {
            Fragment::Null => self.out.push_str("null"),
            Fragment::Bool(value) => drop(write!(self.out, "{value}")),
            Fragment::Int(value) => drop(write!(self.out, "{value}")),
            Fragment::Float(value) => drop(write!(self.out, "{value:?}")),
            Fragment::Str(text) => self.string(text, true),
            Fragment::Copy(node) if self.fits_on_line(*node, true) => self.out.push_str(node.source()),
            Fragment::Copy(node) => self.flow(&unfold(*node), lines),
            Fragment::List(items) => self.brackets(['[', ']'], items, lines, Self::flow),
            Fragment::Map(entries) => self.brackets(['{', '}'], entries, lines, Self::flow_entry),
        }
    }

    pub fn flow_entry(&mut self, (name, value): &(String, Fragment), lines: Option<(&str, &str)>) {
        self.key(name, value, true);
        self.out.push_str(": ");
        self.flow(value, lines);
    }

    fn brackets<T>(
        &mut self,
        [opener, closer]: [char; 2],
        members: &[T],
        lines: Option<(&str, &str)>,
        write: fn(&mut Self, &T, Option<(&str, &str)>),
    ) {
        let inner = lines.map(|(indentation, step)| (format!("{indentation}{step}"), step));
        self.out.push(opener);
        for (index, member) in members.iter().enumerate() {
            if index > 0 {
                self.out.push_str(if inner.is_some() { "," } else { ", " });
            }
            if let Some((indentation, _)) = &inner {
                self.line_with(indentation);
            }
            write(self, member, inner.as_ref().map(|(indentation, step)| (indentation.as_str(), *step)));
        }
        if let Some((indentation, _)) = lines
            && !members.is_empty()
        {
            self.line_with(indentation);
        }
        self.out.push(closer);
    }
}

fn can_be_literal(text: &str) -> bool {
    !text.starts_with([' ', '\n', '\t'])
        && !text.ends_with("\n\n")
        && !text.contains(|c| c != '\n' && c != '\t' && needs_escape(c))
}
