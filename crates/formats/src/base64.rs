//! Standard, padded base64.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

const ENGINE: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// As Go decodes it: line breaks are skipped, and unused bits may be set.
pub fn decode(text: &str) -> Option<Vec<u8>> {
    ENGINE.decode(text.replace(['\r', '\n'], "")).ok()
}

pub fn encode(text: &str) -> String {
    ENGINE.encode(text)
}

/// `format: byte` is stricter than the decoder.
pub(crate) fn is_one_line(text: &str) -> bool {
    !text.is_empty() && ENGINE.decode(text).is_ok()
}
