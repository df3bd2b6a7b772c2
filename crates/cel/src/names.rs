//! How a field's name is spelt in a rule: `foo-bar` is `foo__dash__bar`.

use std::borrow::Cow;

const ESCAPES: [(&str, &str); 4] = [("__", "underscores"), (".", "dot"), ("-", "dash"), ("/", "slash")];

#[rustfmt::skip]
pub fn is_reserved(word: &str) -> bool {
    matches!(
        word,
        "true" | "false" | "null" | "in" | "as" | "break" | "const" | "continue" | "else" | "for" | "function" | "if"
            | "import" | "let" | "loop" | "package" | "namespace" | "return" | "var" | "void" | "while"
    )
}

/// A field's name as a rule writes it, or `None` if no rule can.
pub fn escape(name: &str) -> Option<Cow<'_, str>> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if name.bytes().next()?.is_ascii_digit() {
        return None;
    }
    if is_reserved(name) {
        return Some(format!("__{name}__").into());
    }
    if name.bytes().all(is_plain) && !has_escapes(name) {
        return Some(name.into());
    }
    let (mut escaped, mut rest) = (String::new(), name);
    while let Some(first) = rest.bytes().next() {
        if let Some((symbol, word)) = ESCAPES.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
            escaped.extend(["__", word, "__"]);
            rest = &rest[symbol.len()..];
        } else if is_plain(first) {
            escaped.push(first.into());
            rest = &rest[1..];
        } else {
            return None;
        }
    }
    Some(escaped.into())
}

fn has_escapes(name: &str) -> bool {
    name.as_bytes().windows(2).any(|pair| pair == b"__")
}

/// The name in the data of a field that a rule writes as `written`.
pub fn unescape(written: &str) -> Option<Cow<'_, str>> {
    if !has_escapes(written) {
        return Some(written.into());
    }
    let (mut name, mut rest) = (String::new(), written);
    while let Some(first) = rest.chars().next() {
        let word = rest.strip_prefix("__").and_then(|after| {
            let (word, tail) = after.split_at(after.find('_')?);
            (!word.is_empty() && tail.starts_with("__")).then_some(word)
        });
        let Some(word) = word else {
            name.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        match ESCAPES.iter().find(|(_, known)| *known == word) {
            Some((symbol, _)) => name.push_str(symbol),
            None if is_reserved(word) && word.len() + 4 == written.len() => name.push_str(word),
            None => return None,
        }
        rest = &rest[word.len() + 4..];
    }
    Some(name.into())
}

/// The field whose one official spelling is `written`.
pub(crate) fn declared(written: &str) -> Option<Cow<'_, str>> {
    unescape(written).filter(|name| escape(name).is_some_and(|escaped| escaped == written))
}
