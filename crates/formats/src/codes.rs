//! Identifiers with a fixed pattern or a check digit.

use crate::{is_digits, is_hex, is_space};

/// Each dash is optional. Versions 4 and 5 must also have the standard variant.
pub fn is_uuid(text: &str, version: Option<u8>) -> bool {
    let mut rest = text;
    let mut leads = [0; 5];
    for (index, width) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        let unseparated = if index > 0 { rest.strip_prefix('-').unwrap_or(rest) } else { rest };
        let Some((group, tail)) = unseparated.split_at_checked(width).filter(|(group, _)| is_hex(group)) else {
            return false;
        };
        (leads[index], rest) = (group.as_bytes()[0].to_ascii_lowercase(), tail);
    }
    let has_version = |version| leads[2] == b'0' + version && (version == 3 || b"89ab".contains(&leads[3]));
    rest.is_empty() && version.is_none_or(has_version)
}

pub fn is_isbn10(text: &str) -> bool {
    let code = isbn_code(text);
    let value = |byte: u8| if byte == b'X' { 10 } else { u32::from(byte - b'0') };
    code.len() == 10
        && is_digits(code.strip_suffix('X').unwrap_or(&code))
        && code.bytes().zip(1..).map(|(byte, weight)| value(byte) * weight).sum::<u32>().is_multiple_of(11)
}

pub fn is_isbn13(text: &str) -> bool {
    let code = isbn_code(text);
    let weighted = code.bytes().zip([1, 3].into_iter().cycle()).map(|(byte, weight)| u32::from(byte - b'0') * weight);
    code.len() == 13 && is_digits(&code) && weighted.sum::<u32>().is_multiple_of(10)
}

fn isbn_code(text: &str) -> String {
    text.replace(|c| is_space(c) || c == '-', "")
}

/// Everything but digits is ignored.
pub fn is_credit_card(text: &str) -> bool {
    let number = text.replace(|c: char| !c.is_ascii_digit(), "");
    let prefixes: &[&str] = match number.len() {
        13 => &["4"],
        14 => &["300", "301", "302", "303", "304", "305", "36", "38"],
        15 => &["34", "37", "2131", "1800"],
        16 => &["4", "51", "52", "53", "54", "55", "6011", "65", "35"],
        _ => return false,
    };
    let weighted = number.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(byte, weight)| (byte - b'0') * weight);
    prefixes.iter().any(|prefix| number.starts_with(prefix))
        && weighted.map(|product| product / 10 + product % 10).sum::<u8>().is_multiple_of(10)
}

pub fn is_ssn(text: &str) -> bool {
    text.split(['-', ' ']).map(|group| is_digits(group).then_some(group.len())).eq([3, 2, 4].map(Some))
}

pub fn is_hex_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or(text);
    matches!(digits.len(), 3 | 6) && is_hex(digits)
}

pub fn is_rgb_color(text: &str) -> bool {
    let is_channel = |text: &str| text.parse::<u8>().is_ok_and(|value| value.to_string() == text);
    let channels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')'));
    channels.is_some_and(|list| list.split(',').map(|channel| is_channel(channel.trim_matches(is_space))).eq([true; 3]))
}
