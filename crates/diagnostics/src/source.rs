//! A named text with its tree, and the one place where byte offsets become lines and columns.

use std::sync::OnceLock;

use crdcheck_yaml::{Node, Span, Tree};

use crate::position::{Position, Range};

const TOP: usize = 4 << 10;
const LARGE: usize = 256 << 10;

pub struct Source {
    pub name: String,
    pub tree: Tree,
    lines: OnceLock<LineIndex>,
}

impl Source {
    pub fn parse(name: impl Into<String>, text: String) -> Source {
        Source::of(name, Tree::parse(text))
    }

    pub fn of(name: impl Into<String>, tree: Tree) -> Source {
        Source { name: name.into(), tree, lines: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        self.tree.text()
    }

    /// The value of the first document.
    pub fn first_root(&self) -> Option<Node<'_>> {
        self.tree.documents().next()?.root()
    }

    /// The first syntax error as one line, for a file that is used but not checked.
    pub fn first_error(&self) -> Option<String> {
        let error = self.tree.documents().find_map(|document| document.errors().first())?;
        Some(format!("line {}: {}", self.line_of(error.span.start) + 1, error.message))
    }

    /// Lines and columns count from 1; columns and offsets are UTF-16 units.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text().floor_char_boundary(offset as usize);
        // A large CRD always has a warning at its top, and to index all its lines takes a tenth of its check.
        if offset < TOP && self.text().len() > LARGE {
            let top = &self.text()[..self.text().ceil_char_boundary(offset + 1)];
            return LineIndex::new(top).position(offset as u32);
        }
        self.lines().position(offset as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// The byte offset of a UTF-16 offset, clamped to the text.
    pub fn byte_offset(&self, utf16_offset: u32) -> u32 {
        let wide = &self.lines().wide;
        let before = wide.partition_point(|&(end, surplus)| end - surplus <= utf16_offset);
        let surplus = before.checked_sub(1).map_or(0, |last| wide[last].1);
        self.text().floor_char_boundary(utf16_offset.saturating_add(surplus) as usize) as u32
    }

    /// The line, from 0, that holds a byte offset.
    pub fn line_of(&self, offset: u32) -> usize {
        self.lines().line_of(offset)
    }

    /// A line, from 0, without its line end.
    pub fn line_span(&self, line: usize) -> Option<Span> {
        let starts = &self.lines().starts;
        let start = *starts.get(line)?;
        let end = starts.get(line + 1).map_or(self.text().len(), |&next| next as usize);
        Some(Span::new(start, start + self.text()[start as usize..end].trim_end_matches(['\r', '\n']).len() as u32))
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.text()))
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

struct LineIndex {
    starts: Vec<u32>,
    /// For each character outside ASCII: where it ends, and how many more bytes than UTF-16 units lie before that.
    wide: Vec<(u32, u32)>,
}

impl LineIndex {
    fn new(text: &str) -> LineIndex {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
        starts
            .extend(ends.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n')).map(|at| at as u32 + 1));

        const CHUNK: usize = 256;
        let (mut wide, mut surplus) = (Vec::new(), 0);
        for (index, chunk) in bytes.chunks(CHUNK).enumerate().filter(|(_, chunk)| !chunk.is_ascii()) {
            for (at, lead) in chunk.iter().enumerate().filter(|(_, byte)| **byte >= 0xC0) {
                let length = lead.leading_ones();
                surplus += length - if length == 4 { 2 } else { 1 };
                wide.push(((index * CHUNK + at) as u32 + length, surplus));
            }
        }
        LineIndex { starts, wide }
    }

    fn position(&self, offset: u32) -> Position {
        let (line, units) = (self.line_of(offset), self.utf16_offset(offset));
        Position { line: line as u32 + 1, column: units - self.utf16_offset(self.starts[line]) + 1, offset: units }
    }

    fn line_of(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn utf16_offset(&self, offset: u32) -> u32 {
        let before = self.wide.partition_point(|&(end, _)| end <= offset);
        offset - before.checked_sub(1).map_or(0, |last| self.wide[last].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_and_every_kind_of_line_end() {
        let text = "é: 😀x\r\nb: 日\rc: d\n";
        let source = Source::parse("", text.into());
        for (at, _) in text.char_indices() {
            let position = source.position(at as u32);
            assert_eq!(position.offset as usize, text[..at].encode_utf16().count());
            assert_eq!(source.byte_offset(position.offset), at as u32);
        }
        let line_and_column = |needle| {
            let position = source.position(text.find(needle).unwrap() as u32);
            (position.line, position.column)
        };
        assert_eq!(['x', '日', 'd'].map(line_and_column), [(1, 6), (2, 4), (3, 4)]);

        let large = Source::parse("", format!("{text}{}", "#\n".repeat(LARGE)));
        assert!((0..text.len() as u32).all(|at| large.position(at) == source.position(at)));
    }
}
