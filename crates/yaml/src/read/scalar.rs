//! Finds the extent of plain and quoted scalars, without decoding them.

use super::Reader;
use super::cursor::{END, is_line_end, is_white};
use crate::decode::{Encoded, Encoding, hex, unescape};
use crate::span::span;
use crate::tree::Dialect;
use crate::words::{bytes_below, bytes_equal, find};
use crate::{Span, Style, SyntaxError};

/// A scalar or an alias that has been scanned but is not yet a node.
#[derive(Clone, Copy)]
pub(super) struct Token {
    pub span: Span,
    /// Without quotes or header.
    pub content: Span,
    pub style: Style,
    /// `None` when the content is the string itself.
    pub encoding: Option<Encoding>,
    pub is_alias: bool,
    pub is_multiline: bool,
}

impl Token {
    #[inline]
    pub fn plain(start: usize, end: usize) -> Self {
        let span = span(start, end);
        Self { span, content: span, style: Style::Plain, encoding: None, is_alias: false, is_multiline: false }
    }

    pub fn encoded(&self) -> Option<Encoded> {
        self.encoding.map(|encoding| Encoded { content: self.content, encoding })
    }
}

impl Reader<'_> {
    #[inline]
    pub(super) fn at_plain_start(&self, in_flow: bool) -> bool {
        match self.byte() {
            b'-' => !is_white(self.byte_at(self.pos + 1)),
            b'?' | b':' => !in_flow && !is_white(self.byte_at(self.pos + 1)),
            b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' | b'\'' | b'"' | b'%' | b'@'
            | b'`' => false,
            byte => !is_white(byte),
        }
    }

    /// Where the part of a plain scalar that lies on this line stops: at `: `, ` #`, the line's end or, between
    /// brackets, a flow indicator.
    #[inline]
    pub(super) fn plain_line_stop(&self, mut at: usize, in_flow: bool) -> usize {
        loop {
            at = if in_flow {
                let stops = |byte: &u8| matches!(byte, ..b' ' | b':' | b'#' | b',' | b'?' | b'[' | b']' | b'{' | b'}');
                self.bytes[at..].iter().position(stops).map_or(self.bytes.len(), |length| at + length)
            } else {
                find(self.bytes, at, |word| bytes_below(word, b' ') | bytes_equal(word, b':') | bytes_equal(word, b'#'))
            };
            match self.byte_at(at) {
                b':' if !is_white(self.byte_at(at + 1)) => {}
                b'#' if at > 0 && !is_white(self.bytes[at - 1]) => {}
                b'\t' => {}
                b'?' if self.dialect == Dialect::Standard => {}
                _ => return at,
            }
            at += 1;
        }
    }

    /// Scans a plain scalar and the white space after it. In block context its lines lie deeper than `indent`.
    #[inline]
    pub(super) fn plain(&mut self, indent: i32, in_flow: bool) -> Token {
        let start = self.pos;
        self.pos = self.plain_line_stop(start, in_flow);
        let mut token = Token::plain(start, self.before_blanks(start, self.pos));
        while matches!(self.byte(), b'\n' | b'\r') {
            self.line_start = self.after_break(self.pos);
            self.pos = self.after_spaces(self.line_start);
            let is_deeper = (self.pos - self.line_start) as i32 > indent;
            if self.byte() == b'\t' {
                if !is_deeper {
                    if in_flow {
                        self.tab_in_flow();
                    }
                    break;
                }
                self.pos = self.after_blanks(self.pos);
            }
            if is_line_end(self.byte()) {
                continue;
            }
            if !(is_deeper || in_flow) || (self.pos == self.line_start && self.is_marker(self.pos)) {
                break;
            }
            let stop = self.plain_line_stop(self.pos, in_flow);
            if stop == self.pos {
                break;
            }
            token = Token::plain(start, self.before_blanks(self.pos, stop));
            (token.encoding, token.is_multiline) = (Some(Encoding::Plain), true);
            self.pos = stop;
        }
        token
    }

    /// Scans a quoted scalar. One that is not closed ends with its first line.
    pub(super) fn quoted(&mut self, in_flow: bool) -> Token {
        // Text right after a quote on a later line means that this quote opens another string.
        let may_follow = |next: u8| is_line_end(next) || next == b'#' || (in_flow && b",]}:".contains(&next));
        self.quoted_before(in_flow, may_follow)
    }

    pub(super) fn quoted_before(&mut self, in_flow: bool, may_follow: impl Fn(u8) -> bool) -> Token {
        let (start, first_line) = (self.pos, self.line_start);
        let quote = self.byte();
        let (style, encoding, escape) = match quote {
            b'"' => (Style::DoubleQuoted, Encoding::DoubleQuoted, b'\\'),
            _ => (Style::SingleQuoted, Encoding::SingleQuoted, quote),
        };
        let (mut at, mut is_verbatim, mut bad_escape) = (start + 1, true, None);
        let is_closed = loop {
            at = find(self.bytes, at, |word| {
                bytes_equal(word, quote) | bytes_equal(word, escape) | bytes_equal(word, b'\n')
            });
            match self.byte_at(at) {
                END => break false,
                b'\n' => {
                    at += 1;
                    self.line_start = at;
                    if self.is_marker(at) {
                        break false;
                    }
                }
                b'\\' if is_line_end(self.byte_at(at + 1)) => at += 1,
                b'\\' => {
                    bad_escape = bad_escape.or_else(|| self.check_escape(at));
                    at += 2;
                }
                b'\'' if self.byte_at(at + 1) == b'\'' => at += 2,
                _ => break true,
            }
            is_verbatim = false;
        };
        let is_multiline = self.line_start != first_line;
        let is_well_followed = || {
            let next = self.after_blanks(at + 1);
            may_follow(self.byte_at(next)) || (!in_flow && self.is_left_of_root(next))
        };
        if !is_closed || (is_multiline && !is_well_followed()) {
            self.line_start = first_line;
            return self.unclosed_quote(start, style, in_flow);
        }
        if let Some(error) = bad_escape {
            self.report(error);
        }
        self.pos = at + 1;
        let mut token = Token { span: span(start, self.pos), style, is_multiline, ..Token::plain(start + 1, at) };
        token.encoding = (!is_verbatim).then_some(encoding);
        // Only escaped line breaks can make a string of nothing.
        if is_multiline
            && self.bytes[start + 1] == b'\\'
            && token.encoded().is_some_and(|e| e.decode(self.text).is_empty())
        {
            (token.content, token.encoding) = (span(at, at), None);
        }
        token
    }

    fn check_escape(&mut self, at: usize) -> Option<SyntaxError> {
        let bytes = &self.bytes[at..];
        let is_surrogate =
            bytes[1] == b'u' && hex(bytes.get(2..6)).is_some_and(|unit| (0xD800..0xE000).contains(&unit));
        let is_json_only = (bytes[1] == b'/' || is_surrogate) && self.dialect == Dialect::Kubectl;
        let error = match unescape(bytes) {
            Some(_) if !is_json_only => return None,
            Some((character, length)) => {
                let place = span(at, at + length);
                SyntaxError::new(place, format!("`{}` is an escape in JSON but not in YAML", &self.text[place.range()]))
                    .fix("Write the character itself", place, character)
            }
            None => self.unknown_escape(at),
        };
        if is_json_only && at < self.good_json_end {
            self.json_escape.get_or_insert(error);
            return None;
        }
        Some(error)
    }
}
