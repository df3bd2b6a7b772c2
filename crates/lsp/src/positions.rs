//! LSP positions, in the negotiated encoding, to byte offsets and back.

use crdcheck_core::{Source, Span};
use lsp_types::{Position, PositionEncodingKind, Range};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PositionEncoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl PositionEncoding {
    pub const ALL: [PositionEncoding; 3] = [PositionEncoding::Utf8, PositionEncoding::Utf16, PositionEncoding::Utf32];

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            PositionEncoding::Utf8 => PositionEncodingKind::UTF8,
            PositionEncoding::Utf16 => PositionEncodingKind::UTF16,
            PositionEncoding::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn units(self, c: char) -> u32 {
        match self {
            PositionEncoding::Utf8 => c.len_utf8() as u32,
            PositionEncoding::Utf16 => c.len_utf16() as u32,
            PositionEncoding::Utf32 => 1,
        }
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(self, text: &str, position: Position) -> usize {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let mut ends = breaks.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        let start = match position.line.checked_sub(1) {
            Some(previous) => ends.nth(previous as usize).map_or(text.len(), |end| end + 1),
            None => 0,
        };
        let mut left = position.character;
        for (at, c) in text[start..].char_indices() {
            match left.checked_sub(self.units(c)) {
                Some(rest) if !matches!(c, '\r' | '\n') => left = rest,
                _ => return start + at,
            }
        }
        text.len()
    }

    pub fn span(self, text: &str, range: Range) -> Span {
        let start = self.offset(text, range.start);
        Span::new(start as u32, self.offset(text, range.end).max(start) as u32)
    }

    pub fn position(self, source: &Source, offset: u32) -> Position {
        let position = source.position(offset);
        let line = position.line - 1;
        let before = || {
            let start = source.line_span(line as usize).map_or(0, |line| line.start);
            source.text().get(start as usize..offset as usize).unwrap_or_default()
        };
        let character = match self {
            PositionEncoding::Utf8 => before().len(),
            PositionEncoding::Utf16 => position.column as usize - 1,
            PositionEncoding::Utf32 => before().chars().count(),
        };
        Position { line, character: character as u32 }
    }

    pub fn range(self, source: &Source, span: Span) -> Range {
        Range { start: self.position(source, span.start), end: self.position(source, span.end) }
    }
}
