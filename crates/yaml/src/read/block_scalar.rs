//! Finds the extent of `|` and `>` scalars.

use super::Reader;
use super::cursor::is_line_end;
use super::scalar::Token;
use crate::decode::{Chomp, Encoding};
use crate::span::span;
use crate::{Style, SyntaxError};

impl Reader<'_> {
    /// Scans a block scalar within a collection at column `parent`, and stops at the first line that is not its own.
    pub(super) fn block_scalar(&mut self, parent: i32) -> Token {
        let start = self.pos;
        let folded = self.byte() == b'>';
        let (chomp, increment) = self.block_header();
        let mut end = self.pos;
        self.finish_header();
        let content_start = self.after_break(self.pos);
        let indent = match increment {
            Some(increment) => parent.max(0) as usize + increment,
            None => self.detect_indent(content_start).max((parent + 1).max(1) as usize),
        };
        let (mut line, mut has_text, mut length) = (content_start, false, 0);
        self.pos = loop {
            let at = self.after_spaces(line);
            if at - line < indent && !is_line_end(self.byte_at(at)) || line == self.bytes.len() {
                break at;
            }
            let line_end = self.line_end(at);
            if line_end - line > indent {
                (end, has_text) = (line_end, true);
            }
            length += (line_end - line).saturating_sub(indent) as u32 + if folded { 1 } else { 2 };
            line = self.after_break(line_end);
        };
        self.line_start = line;
        let is_empty = !has_text && (chomp != Chomp::Keep || line == content_start);
        Token {
            span: span(start, end),
            content: if is_empty { span(end, end) } else { span(content_start, line) },
            style: if folded { Style::Folded } else { Style::Literal },
            encoding: (!is_empty).then_some(Encoding::Block { folded, chomp, indent: indent as u32, length }),
            is_alias: false,
            is_multiline: true,
        }
    }

    fn block_header(&mut self) -> (Chomp, Option<usize>) {
        let (mut chomp, mut increment) = (Chomp::Clip, None);
        loop {
            self.pos += 1;
            match self.byte() {
                b'+' if chomp == Chomp::Clip => chomp = Chomp::Keep,
                b'-' if chomp == Chomp::Clip => chomp = Chomp::Strip,
                digit @ b'1'..=b'9' if increment.is_none() => increment = Some(usize::from(digit - b'0')),
                _ => return (chomp, increment),
            }
        }
    }

    fn finish_header(&mut self) {
        self.pos = self.after_blanks(self.pos);
        if !is_line_end(self.byte()) && self.byte() != b'#' {
            let error = SyntaxError::new(self.rest_of_line(self.pos), "text cannot follow `|` or `>` on the same line");
            self.fail(error.help("start the text on the next line, or put the whole value in quotes"));
        }
        self.pos = self.line_end(self.pos);
    }

    /// The deepest indentation up to and including the first line with text.
    fn detect_indent(&mut self, mut line: usize) -> usize {
        let mut deepest = 0;
        loop {
            let at = self.after_spaces(line);
            deepest = deepest.max(at - line);
            match self.byte_at(at) {
                b'\n' | b'\r' => line = self.after_break(at),
                // A tab here is an error, which the caller meets once the scalar has ended before it.
                b'\t' => return deepest + 1,
                _ => return deepest,
            }
        }
    }
}
