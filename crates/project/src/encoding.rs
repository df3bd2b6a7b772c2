//! From a file's bytes to its text, and back in the same encoding.

use std::io;

use crdcheck_core::yaml::limits::MAX_FILE_BYTES;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::paths::FilePath;

/// A host can stop reading here, since a file this long is refused.
pub const READ_LIMIT: usize = MAX_FILE_BYTES + 1;
/// Why a text with NUL characters is of no use. It is what UTF-32, or UTF-16 with no byte order mark, comes out as.
pub const UNKNOWN_ENCODING: &str = "it is neither UTF-8, nor UTF-16 with a byte order mark";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    form: &'static encoding_rs::Encoding,
    /// Some bytes meant nothing and became U+FFFD, as they do in kubectl.
    pub(crate) is_lossy: bool,
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding { form: UTF_8, is_lossy: false }
    }
}

/// What the host read of a file, as text. The error is a message that names the file.
pub fn read_text(path: &FilePath, read: io::Result<Vec<u8>>) -> Result<(String, Encoding), String> {
    let bytes = read.map_err(|error| format!("cannot read {}: {error}", path.shown))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("cannot read {}: it is over the limit of {} MiB", path.shown, MAX_FILE_BYTES >> 20));
    }
    let (text, form, is_lossy) = UTF_8.decode(&bytes);
    // The mark stays in the text, so that a fixed file keeps it and a patch applies.
    let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
    let text = if has_mark { format!("\u{feff}{text}") } else { text.into_owned() };
    Ok((text, Encoding { form, is_lossy }))
}

impl Encoding {
    /// `None` if decoding lost bytes, so that writing the text would change more than was meant.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        if self.is_lossy {
            None
        } else if self.form == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.form == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else {
            Some(text.as_bytes().to_vec())
        }
    }

    pub(crate) fn name(self) -> &'static str {
        if self.form == UTF_8 { "UTF-8" } else { "UTF-16" }
    }
}
