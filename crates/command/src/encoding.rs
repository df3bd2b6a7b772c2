//! From a file's bytes to its text, and back in the same encoding. A byte order mark stays in the text.

use crdcheck_core::workspace::ENCODING;
use crdcheck_core::{Finding, Severity, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// Bytes in a code unit: 1, 2 or 4.
    width: usize,
    is_big_endian: bool,
    has_mark: bool,
    /// Some bytes meant nothing and became U+FFFD, as they do in kubectl.
    is_lossy: bool,
}

pub fn decode(bytes: Vec<u8>) -> (String, Encoding) {
    let (width, is_big_endian, has_mark) = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] => (4, false, true),
        [0, 0, 0xfe, 0xff, ..] => (4, true, true),
        [0xff, 0xfe, ..] => (2, false, true),
        [0xfe, 0xff, ..] => (2, true, true),
        [1..=0x7f, 0, 0, 0, ..] => (4, false, false),
        [0, 0, 0, 1..=0x7f, ..] => (4, true, false),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => (2, false, false),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => (2, true, false),
        _ => (1, false, false),
    };
    let mut encoding = Encoding { width, is_big_endian, has_mark, is_lossy: false };
    if width == 1 {
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            encoding.is_lossy = true;
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        return (text, encoding);
    }
    let push = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
    let units =
        bytes.chunks_exact(width).map(|u| if is_big_endian { u.iter().fold(0, push) } else { u.iter().rfold(0, push) });
    let or_replacement = |c: Option<char>| c.unwrap_or(char::REPLACEMENT_CHARACTER);
    let mut text: String = match width {
        2 => char::decode_utf16(units.map(|unit| unit as u16)).map(|c| or_replacement(c.ok())).collect(),
        _ => units.map(|unit| or_replacement(char::from_u32(unit))).collect(),
    };
    if !bytes.len().is_multiple_of(width) {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    encoding.is_lossy = encoding.encode(&text).is_none_or(|again| again != bytes);
    (text, encoding)
}

impl Encoding {
    /// `None` if decoding lost bytes, so that writing the text would change more than was meant.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let bytes_of = |unit: u32| {
            let ordered =
                if self.is_big_endian { (unit << (32 - 8 * self.width)).to_be_bytes() } else { unit.to_le_bytes() };
            ordered.into_iter().take(self.width)
        };
        (!self.is_lossy).then(|| match self.width {
            1 => text.as_bytes().to_vec(),
            2 => text.encode_utf16().map(u32::from).flat_map(bytes_of).collect(),
            _ => text.chars().map(u32::from).flat_map(bytes_of).collect(),
        })
    }

    /// What kubectl would refuse or garble.
    pub(crate) fn finding(self, text: &str) -> Option<Finding> {
        let bits = self.width * 8;
        let finding = if self.width == 4 || (self.width == 2 && !self.has_mark) {
            let lack = if self.width == 2 { " without a byte order mark" } else { "" };
            Finding::new(&ENCODING, Span::new(0, 0), format!("the file is UTF-{bits}{lack}, which kubectl cannot read"))
        } else if self.is_lossy {
            let at = text.find(char::REPLACEMENT_CHARACTER)? as u32;
            let message = format!("this is not valid UTF-{bits}, so kubectl reads it as U+FFFD");
            Finding::new(&ENCODING, Span::new(at, at + 3), message).severity(Severity::Warning)
        } else {
            return None;
        };
        Some(finding.help("save the file as UTF-8"))
    }
}
