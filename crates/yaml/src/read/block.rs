//! Lists and maps that are laid out by indentation.
//!
//! Each function here that reads a value leaves the cursor on the first token of a later line, or at the end.

use super::Reader;
use super::build::Open;
use super::cursor::{OUTSIDE, is_line_end, is_white};
use super::scalar::Token;
use crate::span::span;
use crate::tree::Properties;
use crate::{Kind, Style};

/// The longest key, in characters, that go-yaml finds without a `?` before it.
pub(super) const MAX_KEY_LENGTH: usize = 1024;

/// What a value comes after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum After {
    /// `key:`. No list or map may start on that line.
    Key,
    /// `?`, or the `:` that answers it.
    Explicit,
    Dash,
    DocumentStart,
}

/// What a value turns out to be once its start has been seen.
enum Start {
    List(Properties),
    Map(Properties),
    Done(u32),
}

impl Reader<'_> {
    /// Reads a value within a collection whose column is `indent`.
    pub(super) fn block_value(&mut self, indent: i32, after: After) -> u32 {
        if after == After::Key
            && let Some(node) = self.word_after_key(indent)
        {
            return node;
        }
        // The recursion goes through this small frame, not through the large one that reads scalars.
        match self.value_start(indent, after) {
            Start::List(properties) => self.block_list(indent, properties),
            Start::Map(properties) => self.block_map(indent, properties),
            Start::Done(node) => node,
        }
    }

    /// The commonest value by far, `key: word`, without looking for all else that a value can be.
    #[inline]
    fn word_after_key(&mut self, indent: i32) -> Option<u32> {
        if self.byte() != b' ' || !self.byte_at(self.pos + 1).is_ascii_alphanumeric() || self.has_stopped {
            return None;
        }
        let before = (self.pos, self.line_start);
        self.pos += 1;
        let token = self.plain(indent, false);
        if self.byte() == b':' {
            (self.pos, self.line_start) = before;
            return None;
        }
        let word = if token.is_multiline { None } else { self.word_node(token.span) };
        let node = word.unwrap_or_else(|| self.untagged_scalar(&token));
        self.finish_line(node, indent);
        Some(node)
    }

    #[inline(never)]
    fn value_start(&mut self, indent: i32, after: After) -> Start {
        let (mut outer, mut empty_at, line) = (Properties::default(), self.pos, self.line_start);
        self.skip_to_token(after == After::Key);
        loop {
            let column = self.column();
            let is_on_new_line = self.line_start != line;
            if column == OUTSIDE || (is_on_new_line && column <= indent) {
                let is_level = column == indent && column != OUTSIDE;
                if is_level && after != After::Dash && self.at_indicator(b'-') {
                    return Start::List(outer);
                }
                if !(is_level && matches!(self.byte(), b'|' | b'>')) {
                    return Start::Done(self.empty_node(empty_at, outer));
                }
            }
            let may_nest = is_on_new_line || after != After::Key;
            if may_nest && self.at_indicator(b'-') {
                return Start::List(outer);
            }
            if may_nest && (self.at_indicator(b'?') || self.at_plain_key()) {
                return Start::Map(outer);
            }
            let start = self.pos;
            let inner = self.properties();
            match inner.span() {
                Some(written) if is_line_end(self.byte()) || self.byte() == b'#' => {
                    (outer, empty_at) = (self.join(outer, inner), written.end as usize);
                    self.skip_to_token(true);
                }
                _ => return self.value_content(indent, may_nest.then_some(start), outer, inner),
            }
        }
    }

    #[inline]
    fn at_plain_key(&self) -> bool {
        self.at_plain_start(false) && self.byte_at(self.plain_line_stop(self.pos, false)) == b':'
    }

    /// `key_start` is where a map would begin, if one may. `inner` is on this line, so it would belong to the key.
    #[inline]
    fn value_content(&mut self, indent: i32, key_start: Option<usize>, outer: Properties, inner: Properties) -> Start {
        let line = self.line_start;
        let mut token = match self.byte() {
            b'[' | b'{' => {
                let properties = self.join(outer, inner);
                let node = self.outermost_flow(indent, properties);
                self.finish_line(node, indent);
                return Start::Done(node);
            }
            b'|' | b'>' => {
                let (token, properties) = (self.block_scalar(indent), self.join(outer, inner));
                let node = self.scalar_node(&token, properties);
                self.skip_to_token(false);
                return Start::Done(node);
            }
            _ => self.inline_scalar(indent, inner),
        };
        if self.at_indicator(b':') && self.line_start <= token.span.end as usize {
            if let Some(start) = key_start
                && (!token.is_multiline || self.begins_with_half_typed_key(&token))
            {
                (self.pos, self.line_start) = (start, line);
                return Start::Map(outer);
            }
            if token.style == Style::Plain && !token.is_alias {
                token = self.colon_in_plain(token, line, indent);
            }
        }
        let properties = self.join(outer, inner);
        let node = self.scalar_node(&token, properties);
        self.finish_line(node, indent);
        Start::Done(node)
    }

    /// Scans a plain or quoted scalar or an alias, and the blanks after it.
    #[inline]
    fn inline_scalar(&mut self, indent: i32, properties: Properties) -> Token {
        if self.at_plain_start(false) {
            return self.plain(indent, false);
        }
        let token = match self.byte() {
            b'"' | b'\'' => self.quoted(false),
            b'*' => self.alias_token(),
            b':' | b',' | b']' | b'}' if properties.span().is_some() => Token::plain(self.pos, self.pos),
            _ => self.bad_scalar_start(),
        };
        self.pos = self.after_blanks(self.pos);
        token
    }

    pub(super) fn alias_token(&mut self) -> Token {
        let name = self.anchor_name();
        Token { is_alias: true, ..Token::plain(name.start as usize, name.end as usize) }
    }

    #[inline]
    fn finish_line(&mut self, node: u32, indent: i32) {
        let end = self.end_of(node);
        self.skip_to_token(self.line_start <= end);
        // What follows the root is judged with the end of the document.
        if self.line_start <= end && self.pos < self.bytes.len() && indent != OUTSIDE {
            self.text_on_last_line(node, end);
        }
    }

    #[cold]
    fn text_on_last_line(&mut self, node: u32, end: usize) {
        if !self.is_left_of_root(self.pos) {
            return self.text_after_value(node);
        }
        // Columns are counted in bytes from here on, so the value's own wide characters must not count.
        self.line_start = self.text.floor_char_boundary(end.saturating_sub(1)).max(self.line_start);
    }

    fn collection_column(&mut self, indent: i32) -> i32 {
        let column = (self.pos - self.line_start) as i32;
        if indent == OUTSIDE {
            self.root_column = column as usize;
        }
        column
    }

    fn block_list(&mut self, indent: i32, properties: Properties) -> u32 {
        let column = self.collection_column(indent);
        let list = self.open(Kind::List, Style::Block, self.pos);
        let anchor = self.begin_anchor(&list, properties);
        let mut end = self.pos;
        while !self.has_stopped {
            self.pos += 1;
            self.is_recovering = false;
            let item = self.block_value(column, After::Dash);
            self.add_item(&list, item);
            end = self.end_of(item);
            if !self.find_next_line(indent, column, Kind::List) {
                break;
            }
        }
        let node = self.close(list, end);
        self.end_anchor(node, anchor)
    }

    fn block_map(&mut self, indent: i32, properties: Properties) -> u32 {
        let column = self.collection_column(indent);
        let map = self.open(Kind::Map, Style::Block, self.pos);
        let anchor = self.begin_anchor(&map, properties);
        let mut end = self.text.ceil_char_boundary(self.pos + usize::from(!is_line_end(self.byte())));
        while !self.has_stopped {
            if self.at_indicator(b'?') {
                end = self.explicit_entry(&map, column);
            } else if let Some(key) = self.word_key().or_else(|| self.implicit_key(column)) {
                let value = self.block_value(column, After::Key);
                self.add_entry(&map, key, value);
                end = self.end_of(value);
            }
            if !self.find_next_line(indent, column, Kind::Map) {
                break;
            }
        }
        let node = self.close(map, end);
        self.end_anchor(node, anchor)
    }

    /// Moves past lines that fit nowhere. True if the next one belongs to the collection at `column`.
    #[inline]
    fn find_next_line(&mut self, indent: i32, column: i32, kind: Kind) -> bool {
        loop {
            let found = self.column();
            if found == column && self.at_indicator(b'-') == (kind == Kind::List) {
                return true;
            }
            if found <= indent || (found < column && indent == OUTSIDE) {
                return false;
            }
            self.misplaced_line(column, kind);
        }
    }

    /// The commonest key by far, without looking for all else that a key can be.
    #[inline]
    fn word_key(&mut self) -> Option<u32> {
        if !self.byte().is_ascii_alphabetic() {
            return None;
        }
        let (start, colon) = (self.pos, self.plain_line_stop(self.pos, false));
        if self.byte_at(colon) != b':' || is_white(self.byte_at(colon - 1)) || colon - start > MAX_KEY_LENGTH {
            return None;
        }
        let key = self.word_node(span(start, colon))?;
        (self.pos, self.is_recovering) = (colon + 1, false);
        Some(key)
    }

    /// Reads `key:`. If the line is something else, reports and skips it.
    #[inline(never)]
    fn implicit_key(&mut self, column: i32) -> Option<u32> {
        let (start, line) = (self.pos, self.line_start);
        let properties = self.properties();
        let token = if self.at_plain_start(false) {
            let first = self.pos;
            self.pos = self.plain_line_stop(first, false);
            Token::plain(first, self.before_blanks(first, self.pos))
        } else if matches!(self.byte(), b'"' | b'\'' | b'*') || (self.byte() == b':' && self.pos > start) {
            self.inline_scalar(column, properties)
        } else {
            self.not_a_key(start);
            return None;
        };
        if !self.at_indicator(b':') || token.is_multiline {
            (self.pos, self.line_start) = (start, line);
            self.missing_colon(&token);
            return None;
        }
        self.is_recovering = false;
        if self.pos - start > MAX_KEY_LENGTH {
            self.check_key_length(start);
        }
        self.pos += 1;
        let key = self.scalar_node(&token, properties);
        self.name_key(key);
        Some(key)
    }

    /// Reads `? key` and the `: value` that may follow. Returns where they end.
    fn explicit_entry(&mut self, map: &Open, column: i32) -> usize {
        self.pos += 1;
        self.is_recovering = false;
        let key = self.block_value(column, After::Explicit);
        self.name_key(key);
        let value = if self.column() == column && self.at_indicator(b':') {
            self.pos += 1;
            self.block_value(column, After::Explicit)
        } else {
            self.empty_node(self.end_of(key), Properties::default())
        };
        self.add_entry(map, key, value);
        self.end_of(value)
    }
}
