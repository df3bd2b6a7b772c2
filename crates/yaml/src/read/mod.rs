//! Text to tree. One recursive-descent pass with no token queue, which accepts what kubectl's parser (go-yaml v2) does.

mod block;
mod block_scalar;
mod build;
mod characters;
mod cursor;
mod flow;
mod json;
mod mistakes;
mod properties;
pub(crate) mod resolve;
mod scalar;
mod stream;

use rustc_hash::FxHashMap;

use crate::limits::{MAX_ERRORS, MAX_FILE_BYTES};
use crate::tree::{Arena, Dialect, DocumentData, NO_NODE};
use crate::{Notice, Span, SyntaxError};

pub(crate) fn read(text: &str, dialect: Dialect, words_are_strings: bool) -> (Arena, Vec<DocumentData>, Option<Span>) {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        let errors = Box::new([SyntaxError::limit(Span::at(0), message)]);
        let document = DocumentData { span: Span::at(0), root: NO_NODE, errors, notices: Box::new([]) };
        return (Arena::default(), vec![document], None);
    }
    let (simplified, forbidden) = characters::simplify(text);
    let mut reader =
        Reader { text, dialect, words_are_strings, whole: &simplified, forbidden: &forbidden, ..Reader::default() };
    // Manifests have a node for every 10 to 40 bytes. Room that is never touched costs less than a copy.
    reader.arena.nodes.reserve(text.len() / 10);
    reader.arena.children.reserve(text.len() / 16);
    reader.stream();
    reader.arena.nodes.shrink_to_fit();
    reader.arena.children.shrink_to_fit();
    (reader.arena, reader.documents, reader.braces)
}

#[derive(Default)]
struct Reader<'t> {
    text: &'t str,
    dialect: Dialect,
    /// Only `true` and `false` are booleans.
    words_are_strings: bool,
    /// The text as [`characters::simplify`] leaves it, with the same offsets.
    whole: &'t [u8],
    /// Offsets of characters that YAML does not allow.
    forbidden: &'t [u32],
    /// `whole`, up to where the current document ends.
    bytes: &'t [u8],
    pos: usize,
    line_start: usize,

    arena: Arena,
    documents: Vec<DocumentData>,
    braces: Option<Span>,
    file_errors: usize,
    expansion: properties::Expansion,

    /// The children so far of every open collection.
    pending: Vec<u32>,
    depth: u32,
    /// Any token left of this column ends the document.
    root_column: usize,
    anchors: FxHashMap<&'t str, properties::Anchor>,
    errors: Vec<SyntaxError>,
    notices: Vec<Notice>,
    /// Errors that kubectl meets only if the node is still there after repeated keys have replaced values.
    errors_if_sent: Vec<(u32, SyntaxError)>,
    /// Up to here the text is good JSON, so an escape that only JSON has is not the mistake to point at.
    good_json_end: usize,
    json_escape: Option<SyntaxError>,
    /// An error was reported and no line has fitted since, so further errors would only follow from it.
    is_recovering: bool,
    /// A limit was passed: the rest of the document is not read.
    has_stopped: bool,
}

impl Reader<'_> {
    /// Reports an error in the structure, unless it follows from the last one.
    #[cold]
    fn fail(&mut self, error: SyntaxError) {
        if !self.is_recovering {
            self.report(error);
        }
        self.is_recovering = true;
    }

    /// Reports an error that does not disturb the structure.
    #[cold]
    fn report(&mut self, error: SyntaxError) {
        if self.has_stopped || self.errors.last().is_some_and(|last| last.span.start == error.span.start) {
            return;
        }
        self.has_stopped = error.is_limit || self.errors.len() + 1 == MAX_ERRORS;
        self.errors.push(error);
    }
}
