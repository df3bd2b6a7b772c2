//! Turns a scalar's source into its string, piece by piece, so that one walk serves decoding and position mapping.

use std::ops::Range;

use crate::Span;
use crate::words::{HIGH_BITS, after_spaces, bytes_below, bytes_equal, find};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chomp {
    Strip,
    Clip,
    Keep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Json,
    Block {
        folded: bool,
        chomp: Chomp,
        indent: u32,
        /// Of the lines without their indentation, each with its break as JSON spells it.
        length: u32,
    },
    /// The value was computed while reading, and has no position of its own.
    Computed,
}

/// The text between the quotes, or the lines after a block scalar's header.
#[derive(Clone, Copy)]
pub(crate) struct Encoded {
    pub content: Span,
    pub encoding: Encoding,
}

/// Receives each piece of the string with the bytes that it comes from.
type Sink<'s> = &'s mut dyn FnMut(&str, Range<usize>);

impl Encoded {
    pub fn is_traceable(&self) -> bool {
        self.encoding != Encoding::Computed
    }

    pub fn decode(&self, text: &str) -> String {
        let mut decoded = String::with_capacity(self.content.len() as usize);
        self.walk(text, &mut |piece, _| decoded.push_str(piece));
        decoded
    }

    pub fn source_range(&self, text: &str, wanted: Range<usize>) -> (usize, usize) {
        let (mut start, mut end, mut done, mut last) = (None, None, 0, self.content.start as usize);
        self.walk(text, &mut |piece, source| {
            let is_verbatim = piece.len() == source.len();
            if start.is_none() && wanted.start < done + piece.len() {
                start = Some(source.start + if is_verbatim { wanted.start - done } else { 0 });
            }
            if end.is_none() && wanted.end <= done + piece.len() {
                end = Some(if is_verbatim { source.start + (wanted.end - done) } else { source.end });
            }
            done += piece.len();
            last = source.end;
        });
        let start = start.unwrap_or(last);
        (start, if wanted.is_empty() { start } else { end.unwrap_or(last) })
    }

    pub fn decoded_offset(&self, text: &str, offset: usize) -> usize {
        let mut found = 0;
        self.walk(text, &mut |piece, source| {
            // A file's last line gets a line break that is not written, and a cursor at the end stands before that.
            if source.start < offset {
                found += if source.end <= offset { piece.len() } else { piece.len().min(offset - source.start) };
            }
        });
        found
    }

    fn walk(&self, text: &str, sink: Sink) {
        let text = &text[..self.content.end as usize];
        let start = self.content.start as usize;
        match self.encoding {
            Encoding::Block { folded, chomp, indent, .. } => {
                walk_block(text, start, folded, chomp, indent as usize, sink)
            }
            Encoding::Computed => {}
            encoding => walk_inline(text, start, encoding, sink),
        }
    }
}

/// The length of the line break at `at`, and what it stands for. YAML 1.1 counts NEL, LS and PS as line breaks.
fn line_break(bytes: &[u8], at: usize) -> Option<(usize, &'static str)> {
    match bytes[at..] {
        // kubectl drops one CR from the end of each line before the YAML parser sees it.
        [b'\r', b'\r', b'\n', ..] => Some((3, "\n")),
        [b'\r', b'\n', ..] | [0xC2, 0x85, ..] => Some((2, "\n")),
        [b'\n' | b'\r', ..] => Some((1, "\n")),
        [0xE2, 0x80, 0xA8, ..] => Some((3, "\u{2028}")),
        [0xE2, 0x80, 0xA9, ..] => Some((3, "\u{2029}")),
        _ => None,
    }
}

/// The next line break, or the next `escape` before it.
fn next_break_or(escape: u8, bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at = find(bytes, at, |word| bytes_below(word, b' ') | bytes_equal(word, escape) | (word & HIGH_BITS));
        if *bytes.get(at)? == escape || line_break(bytes, at).is_some() {
            return Some(at);
        }
        at += 1;
    }
}

fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    let at = after_spaces(bytes, at);
    at + bytes[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// Emits the empty lines from `at` on, and returns where the next text starts.
fn empty_lines(bytes: &[u8], mut at: usize, sink: Sink) -> usize {
    loop {
        at = skip_blanks(bytes, at);
        let Some((length, piece)) = line_break(bytes, at) else { return at };
        sink(piece, at..at + length);
        at += length;
    }
}

fn walk_inline(text: &str, mut at: usize, encoding: Encoding, sink: Sink) {
    let bytes = text.as_bytes();
    let escape = match encoding {
        Encoding::SingleQuoted => b'\'',
        Encoding::DoubleQuoted | Encoding::Json => b'\\',
        _ => b'\n',
    };
    let next_stop = |at: usize| match encoding {
        Encoding::Json => memchr::memchr(escape, &bytes[at..]).map(|length| at + length),
        _ => next_break_or(escape, bytes, at),
    };
    while let Some(stop) = next_stop(at) {
        if let Some((length, piece)) = line_break(bytes, stop) {
            let run = text[at..stop].trim_end_matches([' ', '\t']);
            sink(run, at..at + run.len());
            let next = skip_blanks(bytes, stop + length);
            if piece != "\n" {
                sink(piece, stop..stop + length);
            } else if line_break(bytes, next).is_none() {
                sink(" ", at + run.len()..next);
            }
            at = empty_lines(bytes, next, sink);
            continue;
        }
        sink(&text[at..stop], at..stop);
        if escape == b'\'' {
            at = text.ceil_char_boundary(stop + 2);
            sink("'", stop..at);
        } else if let Some((length, _)) = line_break(bytes, stop + 1) {
            at = empty_lines(bytes, stop + 1 + length, sink);
        } else {
            let (character, length) = unescape(&bytes[stop..]).unwrap_or(('\\', 1));
            at = stop + length;
            sink(character.encode_utf8(&mut [0; 4]), stop..at);
        }
    }
    sink(&text[at..], at..text.len());
}

pub(crate) fn hex(digits: Option<&[u8]>) -> Option<u32> {
    digits?.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)?))
}

/// The character of the YAML or JSON escape that `bytes` starts with, and the escape's length.
pub(crate) fn unescape(bytes: &[u8]) -> Option<(char, usize)> {
    let character = match *bytes.get(1)? {
        b'0' => '\0',
        b'a' => '\x07',
        b'b' => '\x08',
        b't' | b'\t' => '\t',
        b'n' => '\n',
        b'v' => '\x0B',
        b'f' => '\x0C',
        b'r' => '\r',
        b'e' => '\x1B',
        b'N' => '\u{85}',
        b'_' => '\u{A0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        byte @ (b' ' | b'"' | b'\'' | b'/' | b'\\') => char::from(byte),
        b'x' => return Some((char::from_u32(hex(bytes.get(2..4))?)?, 4)),
        b'U' => return Some((char::from_u32(hex(bytes.get(2..10))?)?, 10)),
        b'u' => {
            let unit = hex(bytes.get(2..6))?;
            let low = if bytes[6..].starts_with(b"\\u") { hex(bytes.get(8..12)) } else { None };
            return Some(match (unit, low) {
                (0xD800..0xDC00, Some(low @ 0xDC00..0xE000)) => {
                    (char::from_u32(0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00))?, 12)
                }
                _ => (char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER), 6),
            });
        }
        _ => return None,
    };
    Some((character, 2))
}

fn walk_block(text: &str, mut at: usize, folded: bool, chomp: Chomp, indent: usize, sink: Sink) {
    let bytes = text.as_bytes();
    // The break after the last line of text, whether that line may be folded, and the empty lines since.
    let mut pending: Option<(&str, Range<usize>)> = None;
    let mut was_foldable = false;
    let mut empty = Vec::new();
    while at < bytes.len() {
        at = after_spaces(bytes, at).min(at + indent);
        let end = next_break_or(b'\n', bytes, at).unwrap_or(bytes.len());
        // kubectl ends the last line of a file if its author did not.
        let (length, piece) = line_break(bytes, end).unwrap_or((0, "\n"));
        if end == at {
            empty.push((piece, end..end + length));
        } else {
            let is_foldable = folded && !matches!(bytes[at], b' ' | b'\t');
            match pending.take() {
                Some(("\n", _)) if was_foldable && is_foldable && !empty.is_empty() => {}
                Some(("\n", source)) if was_foldable && is_foldable => sink(" ", source.start..at),
                Some((piece, source)) => sink(piece, source),
                None => {}
            }
            empty.drain(..).for_each(|(piece, source)| sink(piece, source));
            sink(&text[at..end], at..end);
            (pending, was_foldable) = (Some((piece, end..end + length)), is_foldable);
        }
        at = end + length;
    }
    if chomp != Chomp::Strip {
        pending.into_iter().for_each(|(piece, source)| sink(piece, source));
    }
    if chomp == Chomp::Keep {
        empty.into_iter().for_each(|(piece, source)| sink(piece, source));
    }
}
