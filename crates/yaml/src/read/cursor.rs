//! Looking at and moving over the text between tokens.

use super::Reader;
use crate::Span;
use crate::span::span;
use crate::words::{after_spaces, bytes_equal, find};

/// What [`Reader::byte_at`] gives past the end. The simplified text holds no NUL.
pub(super) const END: u8 = 0;

/// The column of whatever ends a document. It is also the indentation that the root lies within.
pub(super) const OUTSIDE: i32 = -1;

/// Space, tab, line break or the end.
#[inline]
pub(super) fn is_white(byte: u8) -> bool {
    byte <= b' '
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | END)
}

impl Reader<'_> {
    #[inline]
    pub(super) fn byte_at(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(END)
    }

    #[inline]
    pub(super) fn byte(&self) -> u8 {
        self.byte_at(self.pos)
    }

    #[inline]
    pub(super) fn after_spaces(&self, at: usize) -> usize {
        after_spaces(self.bytes, at)
    }

    #[inline]
    pub(super) fn after_blanks(&self, mut at: usize) -> usize {
        while matches!(self.byte_at(at), b' ' | b'\t') {
            at += 1;
        }
        at
    }

    /// `end`, moved back over spaces and tabs but not before `start`.
    #[inline]
    pub(super) fn before_blanks(&self, start: usize, mut end: usize) -> usize {
        while end > start && matches!(self.bytes[end - 1], b' ' | b'\t') {
            end -= 1;
        }
        end
    }

    #[inline]
    pub(super) fn line_end(&self, at: usize) -> usize {
        find(self.bytes, at, |word| bytes_equal(word, b'\n') | bytes_equal(word, b'\r'))
    }

    /// The start of the line after the break at `at`.
    #[inline]
    pub(super) fn after_break(&self, mut at: usize) -> usize {
        while self.byte_at(at) == b'\r' {
            at += 1;
        }
        (at + 1).min(self.bytes.len())
    }

    /// Whether `indicator` stands here with white space after it.
    #[inline]
    pub(super) fn at_indicator(&self, indicator: u8) -> bool {
        self.byte() == indicator && is_white(self.byte_at(self.pos + 1))
    }

    /// Whether the line that starts at `at` is `---` or `...`.
    pub(super) fn is_marker(&self, at: usize) -> bool {
        matches!(self.bytes.get(at..at + 3), Some(b"---" | b"...")) && is_white(self.byte_at(at + 3))
    }

    /// The column of the token here, or [`OUTSIDE`] if it ends the document.
    #[inline]
    pub(super) fn column(&self) -> i32 {
        let ends = self.has_stopped
            || self.pos >= self.bytes.len()
            || (self.pos == self.line_start && (self.byte() == b'%' || self.is_marker(self.pos)));
        if ends { OUTSIDE } else { (self.pos - self.line_start) as i32 }
    }

    /// Whether a token at this place on the current line ends the document, by lying left of an indented root.
    #[cold]
    pub(super) fn is_left_of_root(&self, at: usize) -> bool {
        self.text
            .get(self.line_start..at)
            .is_some_and(|before| before.chars().take(self.root_column).count() < self.root_column)
    }

    /// Moves to the next token in block context, where a tab may not come before anything that could be a key.
    #[inline]
    pub(super) fn skip_to_token(&mut self, mut allows_tabs: bool) {
        loop {
            match self.byte() {
                b' ' => self.pos = self.after_spaces(self.pos + 1),
                b'\n' => {
                    self.pos += 1;
                    self.line_start = self.pos;
                    allows_tabs = false;
                }
                b'\r' => self.pos += 1,
                b'#' => self.pos = self.line_end(self.pos),
                b'\t' if allows_tabs => self.pos += 1,
                b'\t' => self.misplaced_tab(),
                _ => return,
            }
        }
    }

    /// Moves to the next token between brackets, where indentation means nothing.
    #[inline]
    pub(super) fn skip_in_flow(&mut self) {
        loop {
            match self.byte() {
                b' ' => self.pos = self.after_spaces(self.pos + 1),
                b'\t' | b'\r' => self.pos += 1,
                b'\n' => {
                    self.pos += 1;
                    self.line_start = self.pos;
                }
                b'#' => self.pos = self.line_end(self.pos),
                _ => return,
            }
        }
    }

    /// Gives up on the rest of this line, and moves to the next token.
    pub(super) fn skip_line(&mut self) {
        self.pass_over_line();
        self.skip_to_token(true);
    }

    pub(super) fn pass_over_line(&mut self) {
        let rest = self.rest_of_line(self.pos);
        let line = &self.bytes[rest.range()];
        if let Some(index) = line.windows(2).position(|pair| pair == b"{{")
            && !line[..index].iter().any(|byte| matches!(byte, b'"' | b'\''))
        {
            self.note_braces(self.pos + index);
        }
        self.pos = self.line_end(self.pos);
    }

    pub(super) fn note_braces(&mut self, at: usize) {
        self.braces.get_or_insert(span(at, at + 2));
    }

    /// From `at` to the end of its line, without a comment or trailing blanks.
    pub(super) fn rest_of_line(&self, at: usize) -> Span {
        let end = self.line_end(at);
        let comment = (at + 1..end).find(|&at| self.bytes[at] == b'#' && is_white(self.bytes[at - 1]));
        span(at, self.before_blanks(at, comment.unwrap_or(end)))
    }

    pub(super) fn character_span(&self, at: usize) -> Span {
        span(at, self.text.ceil_char_boundary(at + 1).min(self.bytes.len()).max(at))
    }
}
