//! Host names and addresses, as a schema's `format` judges them.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::LazyLock;

use crdcheck_regex::Regex;

use crate::{is_digits, is_hex};

/// Leading zeros are allowed, and so is an IPv6 address that ends in dotted form.
pub fn is_ipv4(text: &str) -> bool {
    text.contains('.') && lax_address(text).is_some()
}

pub fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

pub fn is_cidr(text: &str) -> bool {
    let Some((address, length)) = text.split_once('/') else { return false };
    let bits = |address: IpAddr| if address.is_ipv4() { 32 } else { 128 };
    let length = if is_digits(length) { length.parse::<u32>().ok() } else { None };
    length.zip(lax_address(address)).is_some_and(|(length, address)| length <= bits(address))
}

/// An address as older fields read it, with leading zeros allowed.
pub fn lax_address(text: &str) -> Option<IpAddr> {
    let mut plain = String::with_capacity(text.len());
    for mut group in text.split_inclusive(['.', ':']) {
        while let [b'0', next, ..] = group.as_bytes()
            && next.is_ascii_hexdigit()
        {
            group = &group[1..];
        }
        plain.push_str(group);
    }
    plain.parse().ok()
}

pub fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, width)| {
        text.split(separator).all(|group| group.len() == width && is_hex(group))
            && matches!(text.split(separator).count() * width / 2, 6 | 8 | 20)
    })
}

/// Symbols count as letters, and a name without a dot may have a dash only in second place.
pub fn is_hostname(text: &str) -> bool {
    if text.len() > 255 || text.split('.').any(|label| label.is_empty() || label.len() > 63) {
        return false;
    }
    match text.rsplit_once('.') {
        None => text.chars().enumerate().all(|(at, c)| is_host_char(c) || (at == 1 && c == '-')),
        Some((labels, top)) => {
            let is_label = |label: &str| {
                !label.starts_with('-') && !label.ends_with('-') && label.chars().all(|c| c == '-' || is_host_char(c))
            };
            labels.split('.').all(is_label) && top.chars().count() >= 2 && top.chars().all(is_letter)
        }
    }
}

fn is_host_char(c: char) -> bool {
    static SYMBOL: Class = LazyLock::new(|| Regex::new(r"\pS").ok());
    if c.is_ascii() { c.is_ascii_alphanumeric() || "$+<=>^`|~".contains(c) } else { is_letter(c) || is_in(&SYMBOL, c) }
}

fn is_letter(c: char) -> bool {
    static LETTER: Class = LazyLock::new(|| Regex::new(r"\pL").ok());
    if c.is_ascii() { c.is_ascii_alphabetic() } else { is_in(&LETTER, c) }
}

/// The regex crate has Go's Unicode tables.
type Class = LazyLock<Option<Regex>>;

fn is_in(class: &Class, c: char) -> bool {
    class.as_ref().is_some_and(|class| class.is_match(c.encode_utf8(&mut [0; 4])))
}
