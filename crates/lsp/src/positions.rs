//! LSP positions, in the negotiated encoding, to byte offsets and back.

use crdcheck_core::{Source, Span};
use serde_json::Value;

use crate::rpc::object;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub const ALL: [Encoding; 3] = [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32];

    pub fn name(self) -> &'static str {
        ["utf-8", "utf-16", "utf-32"][self as usize]
    }

    fn units(self, c: char) -> u64 {
        match self {
            Encoding::Utf8 => c.len_utf8() as u64,
            Encoding::Utf16 => c.len_utf16() as u64,
            Encoding::Utf32 => 1,
        }
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(self, text: &str, position: &Value) -> usize {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let mut ends = breaks.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        let start = match position["line"].as_u64().unwrap_or(0).checked_sub(1) {
            Some(previous) => ends.nth(previous.try_into().unwrap_or(usize::MAX)).map_or(text.len(), |end| end + 1),
            None => 0,
        };
        let mut left = position["character"].as_u64().unwrap_or(0);
        for (at, c) in text[start..].char_indices() {
            match left.checked_sub(self.units(c)) {
                Some(rest) if !matches!(c, '\r' | '\n') => left = rest,
                _ => return start + at,
            }
        }
        text.len()
    }

    pub fn span(self, text: &str, range: &Value) -> Span {
        let start = self.offset(text, &range["start"]);
        Span::new(start as u32, self.offset(text, &range["end"]).max(start) as u32)
    }

    pub fn position(self, source: &Source, offset: u32) -> Value {
        let position = source.position(offset);
        let line = position.line - 1;
        let before = || {
            let start = source.line_span(line as usize).map_or(0, |line| line.start);
            source.text().get(start as usize..offset as usize).unwrap_or_default()
        };
        let character = match self {
            Encoding::Utf8 => before().len(),
            Encoding::Utf16 => position.column as usize - 1,
            Encoding::Utf32 => before().chars().count(),
        };
        object! {"line": line, "character": character}
    }

    pub fn range(self, source: &Source, span: Span) -> Value {
        object! {"start": self.position(source, span.start), "end": self.position(source, span.end)}
    }
}
