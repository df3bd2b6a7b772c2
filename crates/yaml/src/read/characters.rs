//! Deals with unusual characters once, so that the reader's loops need to know only `\r` and `\n`.

use std::borrow::Cow;

/// Returns the text, byte for byte, with each line break spelt as any number of `\r` and one `\n`, and with `_` for
/// characters that YAML forbids; and the offset of the first such character on each line.
pub(super) fn simplify(text: &str) -> (Cow<'_, [u8]>, Vec<u32>) {
    const CHUNK: usize = 64;
    let bytes = text.as_bytes();
    let mut simple = Cow::Borrowed(bytes);
    let mut forbidden = Vec::new();
    let mut reported_until = 0;
    let is_unusual = |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') & (byte != b'\n');
    let (chunks, _) = bytes.as_chunks::<CHUNK>();
    for index in 0..=chunks.len() {
        // No early exit, so that the compiler can use vector instructions.
        if chunks.get(index).is_some_and(|chunk| chunk.iter().fold(0, |any, &b| any | u8::from(is_unusual(b))) == 0) {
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
