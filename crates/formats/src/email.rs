//! One RFC 5322 mailbox, as far as Go reads it: `a@b`, `Name <a@b>`, `a@b (Name)`, or a group of one.

use std::net::IpAddr;

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Domain {
    Name,
    NameOrLiteral,
}

pub fn is_email(text: &str) -> bool {
    is_mailbox(text, Domain::NameOrLiteral)
}

/// An address such as `a@[192.0.2.1]`, which older releases of Go refuse.
pub fn is_email_with_domain_literal(text: &str) -> bool {
    is_email(text) && !is_mailbox(text, Domain::Name)
}

fn is_mailbox(text: &str, allowed: Domain) -> bool {
    let group = || comments(mailbox(phrase(text)?.strip_prefix(':')?, allowed)?)?.strip_prefix(';');
    mailbox(text, allowed).or_else(group).and_then(comments) == Some("")
}

// Each of the following reads one thing from the start of a text, and gives what is left.

fn mailbox(text: &str, allowed: Domain) -> Option<&str> {
    let text = blanks(text);
    address(text, allowed)
        .or_else(|| address(phrase(text).unwrap_or(text).strip_prefix('<')?, allowed)?.strip_prefix('>'))
}

fn address(text: &str, allowed: Domain) -> Option<&str> {
    let text = blanks(text);
    let rest = if text.starts_with("\"\"") { None } else { quoted(text).or_else(|| dotted(text)) }?;
    let domain = blanks(rest.strip_prefix('@')?);
    match domain.strip_prefix('[').and_then(|literal| literal.split_once(']')) {
        Some((literal, rest)) if allowed == Domain::NameOrLiteral => literal.parse::<IpAddr>().ok().map(|_| rest),
        _ => dotted(domain),
    }
}

fn phrase(text: &str) -> Option<&str> {
    let word = |text| quoted(text).or_else(|| atom(text).map(|(_, rest)| rest));
    let mut rest = comments(word(blanks(text))?)?;
    while let Some(after) = word(rest) {
        rest = comments(after)?;
    }
    Some(rest)
}

fn dotted(text: &str) -> Option<&str> {
    atom(text).filter(|(atom, _)| !atom.split('.').any(str::is_empty)).map(|(_, rest)| rest)
}

fn atom(text: &str) -> Option<(&str, &str)> {
    let length = text.find(|c| !is_visible(c) || "()<>[]:;@\\,\"".contains(c)).unwrap_or(text.len());
    (length > 0).then(|| text.split_at(length))
}

fn quoted(text: &str) -> Option<&str> {
    let mut chars = text.strip_prefix('"')?.chars();
    loop {
        let c = match chars.next()? {
            '"' => return Some(chars.as_str()),
            '\\' => chars.next()?,
            plain => plain,
        };
        if !is_visible(c) && !BLANKS.contains(&c) {
            return None;
        }
    }
}

/// Any number of them, with the blanks around them.
fn comments(text: &str) -> Option<&str> {
    let mut chars = text.chars();
    let mut depth = 0_usize;
    loop {
        let rest = chars.as_str();
        match (chars.next(), depth) {
            (Some('('), _) => depth += 1,
            (Some(' ' | '\t'), _) => {}
            (_, 0) => return Some(rest),
            (Some(')'), _) => depth -= 1,
            (Some('\\'), _) => drop(chars.next()),
            (Some(_), _) => {}
            (None, _) => return None,
        }
    }
}

fn blanks(text: &str) -> &str {
    text.trim_start_matches(BLANKS)
}

fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || !c.is_ascii()
}
