//! Lists and maps that are written between brackets.

use super::Reader;
use super::block::MAX_KEY_LENGTH;
use super::build::Open;
use super::cursor::{OUTSIDE, is_line_end};
use super::scalar::Token;
use crate::span::span;
use crate::tree::Properties;
use crate::{Kind, Style, SyntaxError};

#[derive(Clone, Copy)]
struct Flow {
    /// The column of the block collection around the brackets.
    indent: i32,
    /// Whether to read on after an error.
    is_tolerant: bool,
}

impl Reader<'_> {
    /// Reads a flow collection in block context.
    ///
    /// Brackets ignore indentation, so an unclosed one would swallow the document. After an error the collection is
    /// therefore read again, this time only as far as its indentation suggests.
    pub(super) fn outermost_flow(&mut self, indent: i32, properties: Properties) -> u32 {
        let (start, line, errors, checkpoint) = (self.pos, self.line_start, self.errors.len(), self.checkpoint());
        let (was_recovering, expansion) = (std::mem::take(&mut self.is_recovering), self.expansion);
        let node = self.flow_collection(Flow { indent, is_tolerant: false }, properties);
        if !self.is_recovering || self.has_stopped {
            return node;
        }
        let first_errors = self.errors.split_off(errors);
        self.roll_back(&checkpoint);
        (self.pos, self.line_start, self.is_recovering, self.expansion) = (start, line, was_recovering, expansion);
        let bytes = self.bytes;
        self.bytes = &bytes[..self.indented_end(indent)];
        let node = self.flow_collection(Flow { indent, is_tolerant: true }, properties);
        self.bytes = bytes;
        if !self.is_recovering {
            first_errors.into_iter().for_each(|error| self.fail(error));
        }
        node
    }

    /// The end of the last line from here on that is deeper than `indent`, or that closes a bracket.
    fn indented_end(&self, indent: i32) -> usize {
        let mut end = self.line_end(self.pos);
        while end < self.bytes.len() {
            let line = self.after_break(end);
            let first = self.after_blanks(line);
            let continues = is_line_end(self.byte_at(first)) || matches!(self.byte_at(first), b'#' | b']' | b'}');
            if !continues && (first - line) as i32 <= indent {
                break;
            }
            end = self.line_end(first);
        }
        end
    }

    fn flow_collection(&mut self, flow: Flow, properties: Properties) -> u32 {
        let start = self.pos;
        let (kind, closer) = if self.byte() == b'[' { (Kind::List, b']') } else { (Kind::Map, b'}') };
        if kind == Kind::Map && self.byte_at(start + 1) == b'{' {
            self.note_braces(start);
        }
        let open = self.open(kind, Style::Flow, start);
        let anchor = self.begin_anchor(&open, properties);
        self.pos += 1;
        let (mut end, mut needs_comma) = (self.pos, false);
        while !self.has_stopped && (flow.is_tolerant || !self.is_recovering) {
            self.skip_in_flow();
            match self.byte() {
                byte if byte == closer => {
                    self.pos += 1;
                    end = self.pos;
                    break;
                }
                b',' => {
                    if !std::mem::take(&mut needs_comma) {
                        self.extra_comma();
                    }
                    self.pos += 1;
                    end = self.pos;
                }
                byte if matches!(byte, b']' | b'}') || self.column() == OUTSIDE => {
                    self.unclosed_bracket(start, end, closer);
                    break;
                }
                _ => {
                    if std::mem::replace(&mut needs_comma, true) {
                        self.missing_comma(end, closer);
                    }
                    end = self.flow_member(flow, &open, kind);
                }
            }
        }
        let node = self.close(open, end);
        self.end_anchor(node, anchor)
    }

    /// Reads an item or an entry, moving by at least a byte. Returns where it ends.
    fn flow_member(&mut self, flow: Flow, parent: &Open, kind: Kind) -> usize {
        let (start, line) = (self.pos, self.line_start);
        let is_explicit = self.byte() == b'?';
        let mut empty_at = None;
        if is_explicit {
            self.pos += 1;
            empty_at = Some(self.pos);
            self.skip_in_flow();
        }
        let properties = self.flow_properties();
        let token = self.flow_scalar(flow, end_of(properties).or(empty_at));
        // A key without `?` lies on one line with its colon.
        let is_key = |reader: &Self| reader.byte() == b':' && (is_explicit || reader.line_start == line);
        let pair = (kind == Kind::List && (is_explicit || (token.is_some() && is_key(self))))
            .then(|| self.open(Kind::Map, Style::Flow, start));
        let first = self.flow_node(flow, token, properties);
        if kind == Kind::List && pair.is_none() {
            self.add_item(parent, first);
            if is_key(self) {
                self.collection_as_key(first);
            }
            return self.end_of(first);
        }
        self.name_key(first);
        let value = if is_key(self) {
            if !is_explicit && self.pos - start > MAX_KEY_LENGTH {
                self.check_key_length(start);
            }
            self.flow_value(flow)
        } else {
            self.empty_node(self.end_of(first), Properties::default())
        };
        self.add_entry(pair.as_ref().unwrap_or(parent), first, value);
        let end = self.end_of(value);
        if let Some(pair) = pair {
            let item = self.close(pair, end);
            self.add_item(parent, item);
        }
        end
    }

    /// Reads `:` and the value that may follow.
    fn flow_value(&mut self, flow: Flow) -> u32 {
        self.pos += 1;
        let after_colon = self.pos;
        self.skip_in_flow();
        if matches!(self.byte(), b',' | b']' | b'}') || self.column() == OUTSIDE {
            return self.empty_node(after_colon, Properties::default());
        }
        let properties = self.flow_properties();
        let token = self.flow_scalar(flow, end_of(properties));
        self.flow_node(flow, token, properties)
    }

    fn flow_node(&mut self, flow: Flow, token: Option<Token>, properties: Properties) -> u32 {
        if let Some(token) = token {
            return self.scalar_node(&token, properties);
        }
        let node = self.flow_collection(flow, properties);
        self.skip_in_flow();
        node
    }

    #[inline]
    fn flow_properties(&mut self) -> Properties {
        let mut properties = Properties::default();
        while matches!(self.byte(), b'&' | b'!') {
            let found = self.properties();
            properties = self.join(properties, found);
            self.skip_in_flow();
        }
        properties
    }

    /// Scans a scalar or an alias, and the white space after it. `None` if a collection starts here instead.
    ///
    /// After a `?`, an anchor or a tag the scalar may be left out. It then lies at `empty_at`, right after them.
    fn flow_scalar(&mut self, flow: Flow, empty_at: Option<usize>) -> Option<Token> {
        let start = self.pos;
        let empty = empty_at.unwrap_or(start);
        let token = match self.byte() {
            b'[' | b'{' => return None,
            b'"' | b'\'' => self.quoted(true),
            b'*' => self.alias_token(),
            _ if self.column() == OUTSIDE => Token::plain(empty, empty),
            _ if self.at_plain_start(true) => self.flow_plain(flow),
            b',' | b']' | b'}' | b':' if empty_at.is_some() => Token::plain(empty, empty),
            byte => {
                let place = self.character_span(start);
                let error =
                    SyntaxError::new(place, format!("`{}` cannot stand here between brackets", char::from(byte)));
                self.fail(error.help("if it is part of a string, put the string in quotes"));
                self.pos += 1;
                Token::plain(start, self.pos)
            }
        };
        self.skip_in_flow();
        Some(token)
    }

    fn flow_plain(&mut self, flow: Flow) -> Token {
        let (start, line) = (self.pos, self.line_start);
        let token = self.plain(flow.indent, true);
        // A colon after several lines is never right. More likely a comma is missing after the first.
        if flow.is_tolerant && token.is_multiline && self.byte() == b':' {
            (self.pos, self.line_start) = (self.plain_line_stop(start, true), line);
            return Token::plain(start, self.before_blanks(start, self.pos));
        }
        token
    }

    #[cold]
    fn extra_comma(&mut self) {
        let comma = self.character_span(self.pos);
        self.fail(SyntaxError::new(comma, "no value comes before this comma").fix("Remove the comma", comma, ""));
    }

    #[cold]
    fn missing_comma(&mut self, end: usize, closer: u8) {
        let found = self.character_span(self.pos);
        let error = SyntaxError::new(found, format!("expected `,` or `{}` before this", char::from(closer)));
        self.fail(match self.byte() {
            b':' | b'?' | b'[' | b'{' if self.line_start <= end => {
                error.help("between brackets, a string needs quotes if it holds `: ` or any of `,?[]{}`")
            }
            _ => error.fix("Add a comma", span(end, end), ","),
        });
    }

    #[cold]
    fn unclosed_bracket(&mut self, start: usize, end: usize, closer: u8) {
        let (opener, closer) = (char::from(self.bytes[start]), char::from(closer));
        let error = SyntaxError::new(span(start, start + 1), format!("this `{opener}` is not closed with `{closer}`"));
        // The colon or the tag before a value that is left out would take in a bracket that touches it.
        let is_left_out = self.arena.nodes.last().is_some_and(|node| node.span == span(end, end));
        let gap = if is_left_out { " " } else { "" };
        self.fail(error.fix(&format!("Add `{closer}`"), span(end, end), format!("{gap}{closer}")));
    }
}

fn end_of(properties: Properties) -> Option<usize> {
    Some(properties.span()?.end as usize)
}
