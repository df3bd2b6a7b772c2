//! Finds what is being typed. Half a line means little, so the document is read again with a mark at the cursor and
//! the line finished in the likeliest way; the mark's node is then a key or a value in a sound tree.

use crdcheck_core::Manifest;
use crdcheck_yaml::{Kind, Node, NodeId, Span, Style, SyntaxError};

use super::abridge::abridged;
use super::item::{Completion, Completions};

/// Letters only, so that it is part of any word.
const MARK: &str = "zqCursorqz";

pub struct Probe {
    /// The cursor's document, with the mark.
    pub file: Manifest,
    node: NodeId,
    /// The key or the value on the cursor's line, within its quotes, in the real text.
    pub word: Span,
    /// Of the word, or of its opening quote.
    pub column: usize,
    /// The word stands alone on its line, so it may become a key or a value.
    pub is_alone: bool,
    /// A `:` follows in the real text.
    pub has_colon: bool,
    pub is_json: bool,
}

impl Probe {
    pub fn new(file: &Manifest, offset: u32) -> Option<Probe> {
        let text = file.source.text();
        let cursor = text.floor_char_boundary(offset as usize);
        let start = text[..cursor].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let end = text[cursor..].find(['\n', '\r']).map_or(text.len(), |at| cursor + at);
        let document = file.source.tree.document_at(cursor as u32).span();
        let (from, to) = ((document.start as usize).min(start), (document.end as usize).max(end));
        // A lone dash is a list item that still lacks its space, not the start of a key.
        if text[start..].starts_with("---") || text[start..cursor].trim_start() == "-" {
            return None;
        }
        let is_json =
            text[from..to].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('{');
        let line = Line::read(&text[start..cursor], &text[cursor..end]);
        let content_end = cursor + line.rest;

        let is_continuation = file.source.tree.node_at(start as u32).is_some_and(|node| {
            node.kind() == Kind::String && (node.span().start as usize) < start && starts_beside_key(node)
        });
        let mut endings = Vec::new();
        if line.is_alone && !is_continuation {
            endings.extend([": 0,", ":"].map(|colon| format!("{}{colon}", line.closers)));
            endings.rotate_left(usize::from(!is_json));
        }
        if !is_continuation && !line.closers.is_empty() {
            endings.push(line.closers.clone());
        }
        endings.push(String::new());
        if is_json {
            endings.push(format!("{},", line.closers));
        }

        // A fault in this line may show only in the next.
        let next_end =
            text[end..to].trim_start().find('\n').map_or(to, |at| to - text[end..to].trim_start().len() + at);
        let (head, tail) = abridged(file, from..start, next_end..to);
        // Of the real offsets near the cursor, over those in the marked text.
        let shift = start - head.len();
        let mut found = None;
        for ending in endings {
            let marked = [
                &head,
                &text[start..cursor],
                MARK,
                &text[cursor..content_end],
                &ending,
                &text[content_end..next_end],
                &tail,
            ]
            .concat();
            let near = Span::new((start - shift) as u32, (next_end - shift + MARK.len() + ending.len()) as u32);
            let marked = Manifest::parse(file.name(), marked);
            let is_near = |error: &SyntaxError| error.span.start <= near.end && near.start <= error.span.end;
            let is_sound = !marked.source.tree.documents().any(|document| document.errors().iter().any(is_near));
            let node = marked.source.tree.node_at((cursor - shift + 1) as u32);
            let node = node.filter(|node| node.as_str().is_some_and(|text| text.contains(MARK)));
            if let Some(node) = node
                && (is_sound || found.is_none())
            {
                let quotes = usize::from(matches!(node.style(), Style::SingleQuoted | Style::DoubleQuoted));
                let word_start = (shift + node.span().start as usize + quotes).clamp(start, cursor);
                let word_end =
                    (shift + node.span().end as usize).saturating_sub(quotes + MARK.len()).clamp(cursor, content_end);
                found = Some(Probe {
                    node: node.id(),
                    word: Span::new(word_start as u32, text.floor_char_boundary(word_end) as u32),
                    column: text[start..word_start]
                        .trim_start_matches('\u{feff}')
                        .chars()
                        .count()
                        .saturating_sub(quotes),
                    is_alone: line.is_alone,
                    has_colon: text[cursor..content_end].contains(':')
                        && !text[cursor..content_end].trim_start().starts_with(','),
                    is_json,
                    file: marked,
                });
            }
            if is_sound {
                break;
            }
        }
        found
    }

    pub fn node(&self) -> Node<'_> {
        self.file.source.tree.node(self.node)
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.node().style(), Style::SingleQuoted | Style::DoubleQuoted)
    }

    pub fn in_flow(&self) -> bool {
        self.node().parent().is_some_and(|parent| parent.style() == Style::Flow)
    }

    /// The word up to the cursor, as it is written.
    pub fn typed(&self) -> &str {
        let written = self.node().source().split(MARK).next().unwrap_or_default();
        &written[usize::from(self.is_quoted())..]
    }

    /// Nothing of the word is typed yet, not even an opening quote.
    pub fn is_before_word(&self) -> bool {
        self.node().source().starts_with(MARK)
    }

    pub fn offer(&self, items: Vec<Completion>, explicit_only: bool) -> Completions {
        Completions { span: self.word, items, explicit_only }
    }

    /// The decoded string up to the cursor.
    pub fn before(&self) -> &str {
        self.node().as_str().and_then(|text| text.split(MARK).next()).unwrap_or_default()
    }
}

/// Whether a scalar starts on the line of its key, as opposed to being a word below it that lacks its colon.
fn starts_beside_key(node: Node) -> bool {
    let between = |key: Node| &node.tree().text()[key.span().end as usize..node.span().start as usize];
    node.key().is_some_and(|key| !between(key).contains(['\n', '\r']) || node.source().contains([' ', '.']))
}

struct Line {
    /// The bytes from the cursor to the end of the content, without a comment.
    rest: usize,
    is_alone: bool,
    /// For the quote and the brackets that are still open at the end.
    closers: String,
}

impl Line {
    fn read(before: &str, after: &str) -> Line {
        let line = [before, after].concat();
        let mut content = line.trim_start_matches([' ', '\t', '\u{feff}']);
        while let Some(rest) = content.strip_prefix("- ") {
            content = rest.trim_start();
        }
        let skipped = line.len() - content.len();

        let (mut open, mut quote, mut is_alone, mut end) = (Vec::new(), None, true, line.len());
        let (mut starts_value, mut previous) = (true, ' ');
        let mut chars = content.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            let next = chars.peek().map_or(' ', |&(_, next)| next);
            match (quote, c) {
                (Some('"'), '\\') => drop(chars.next()),
                (Some('\''), '\'') if next == '\'' => drop(chars.next()),
                (Some(opening), _) if c == opening => quote = None,
                (Some(_), _) => {}
                (None, '#') if previous == ' ' => {
                    end = skipped + at;
                    break;
                }
                (None, ' ' | '\t') => {}
                (None, '"' | '\'') if starts_value => (quote, starts_value) = (Some(c), false),
                (None, '[' | '{') if starts_value => {
                    open.push(if c == '[' { ']' } else { '}' });
                    is_alone = false;
                }
                (None, ']' | '}') => is_alone &= open.pop().is_some(),
                (None, ':') if next == ' ' || previous == '"' => (starts_value, is_alone) = (true, false),
                (None, ',') => (starts_value, is_alone) = (!open.is_empty(), false),
                _ => starts_value = false,
            }
            previous = c;
        }
        let rest = line[..end].trim_end().len().saturating_sub(before.len());
        Line { rest, is_alone, closers: quote.into_iter().chain(open.into_iter().rev()).collect() }
    }
}
