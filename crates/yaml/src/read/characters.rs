//! Deals with unusual characters once, so that the reader's loops need to know only `\r` and `\n`.

use std::borrow::Cow;

use crate::words::{HIGH_BITS, LOW_BITS};

const CHUNK: usize = 64;

/// Whether it is all printable ASCII and `\n`. By words, since a build for size does not vectorise a loop over bytes.
#[inline]
fn is_ordinary(chunk: &[u8; CHUNK]) -> bool {
    let mut unusual = 0;
    for word in chunk.as_chunks().0 {
        let word = u64::from_le_bytes(*word);
        // Each sum sets a byte's high bit. Only a byte that is unusual itself can carry into the next.
        let at_least = |word: u64, least: u8| word.wrapping_add(LOW_BITS * u64::from(0x80 - least));
        let is_not_break = at_least(word ^ (LOW_BITS * u64::from(b'\n')), 1);
        unusual |= word | at_least(word, 0x7F) | (!at_least(word, b' ') & is_not_break);
    }
    unusual & HIGH_BITS == 0
}

/// Returns the text, byte for byte, with each line break spelt as any number of `\r` and one `\n`, and with `_` for
/// characters that YAML forbids; and the offset of the first such character on each line.
pub(super) fn simplify(text: &str) -> (Cow<'_, [u8]>, Vec<u32>) {
    let bytes = text.as_bytes();
    let mut simple = Cow::Borrowed(bytes);
    let mut forbidden = Vec::new();
    let mut reported_until = 0;
    let is_unusual = |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') & (byte != b'\n');
    let (chunks, _) = bytes.as_chunks::<CHUNK>();
    for index in 0..=chunks.len() {
        if chunks.get(index).is_some_and(is_ordinary) {
            continue;
        }
        for at in (index * CHUNK..bytes.len().min((index + 1) * CHUNK)).filter(|&at| is_unusual(bytes[at])) {
            let replacement: &[u8] = match bytes[at..] {
                [b'\t', ..] | [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => continue,
                [b'\r', ..] => b"\n",
                [0xC2, 0x85, ..] => b"\r\n",
                [0xE2, 0x80, 0xA8 | 0xA9, ..] => b"\r\r\n",
                [0..=0x1F | 0x7F, ..] => b"_",
                [0xC2, 0x80..=0x9F, ..] => b"__",
                [0xEF, 0xBF, 0xBE | 0xBF, ..] => b"___",
                _ => continue,
            };
            simple.to_mut()[at..at + replacement.len()].copy_from_slice(replacement);
            if replacement[0] == b'_' && at >= reported_until {
                forbidden.push(at as u32);
                reported_until = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            }
        }
    }
    (simple, forbidden)
}

/// A part of one line without the characters that [`simplify`] replaced. `simple` is what it made of that part.
pub(super) fn without_forbidden(text: &str, simple: &[u8]) -> String {
    let is_kept = |&(at, _): &(usize, char)| simple[at] == text.as_bytes()[at];
    text.char_indices().filter(is_kept).map(|(_, character)| character).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_is_ordinary_only_if_each_byte_is() {
        for (byte, filler, at) in (0..=u8::MAX).flat_map(|byte| [(byte, b' ', 0), (byte, b'~', 31), (byte, b'\n', 60)])
        {
            let mut chunk = [filler; CHUNK];
            chunk[at] = byte;
            assert_eq!(is_ordinary(&chunk), matches!(byte, b' '..=b'~' | b'\n'), "{byte}");
        }
    }
}
