//! The pieces that messages are made of. Users' text passes through here, so it is always short and on one line.

use crdcheck_yaml::{Kind, Node, Style, is_invisible};

const MAX_QUOTED: usize = 40;
const MAX_LISTED: usize = 70;
/// How many names [`nearest`] looks at, which keeps a file with thousands of bad names linear.
pub const MAX_CANDIDATES: usize = 500;

/// At most `limit` characters, with control characters spelled out.
pub fn shorten(text: &str, limit: usize) -> String {
    let mut short = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == limit {
            short.push('…');
            break;
        } else if !is_printable(c) {
            short.extend(c.escape_default());
        } else {
            short.push(c);
        }
    }
    short
}

/// Not a control character, an unusual space, an invisible mark or a private character.
pub fn is_printable(c: char) -> bool {
    let is_private = matches!(c, '\u{e000}'..='\u{f8ff}');
    c == ' ' || !(c.is_control() || c.is_whitespace() || is_invisible(c) || is_private)
}

/// A name or a value between backticks.
pub fn code(text: &str) -> String {
    if text.is_empty() { "`\"\"`".to_owned() } else { format!("`{}`", shorten(text, MAX_QUOTED)) }
}

/// `a, b or c`, cut short when there are many.
pub fn either(items: impl IntoIterator<Item = String>) -> String {
    series(&mut items.into_iter(), None, " or ")
}

/// The same without spelling all of the `total` items, only to count them.
pub fn either_of(total: usize, items: impl IntoIterator<Item = String>) -> String {
    series(&mut items.into_iter(), Some(total), " or ")
}

/// `a, b and c`, cut short when there are many.
pub fn all(items: impl IntoIterator<Item = String>) -> String {
    series(&mut items.into_iter(), None, " and ")
}

/// `a, b, c`, cut short when there are many.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    series(&mut items.into_iter(), None, ", ")
}

fn series(items: &mut dyn Iterator<Item = String>, total: Option<usize>, conjunction: &str) -> String {
    let mut shown = Vec::new();
    let mut length = 0;
    while let Some(item) = items.next() {
        length += item.len() + 2;
        if length > MAX_LISTED && shown.len() >= 2 {
            match total.map_or_else(|| items.count(), |total| total.saturating_sub(shown.len() + 1)) {
                0 => shown.push(item),
                more => shown.push(format!("{} more", more + 1)),
            }
            break;
        }
        shown.push(item);
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{}{conjunction}{last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 item`, `2 items`.
pub fn count(number: impl TryInto<i64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(i64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A name rule's problem, for a name whose case does not matter.
pub fn any_case(problem: &str) -> String {
    problem.replace("lower-case ", "")
}

/// Without hundreds of zeros.
pub fn number(value: f64) -> String {
    if value == 0.0 || (1e-6..1e16).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// A value as it is written; a collection only by its kind.
pub fn value(node: Node) -> String {
    match node.kind() {
        Kind::String => code(node.as_str().unwrap_or_default()),
        Kind::Null => "null".to_owned(),
        Kind::List => "a list".to_owned(),
        Kind::Map => "an object".to_owned(),
        Kind::Bool | Kind::Int | Kind::Float => code(node.source()),
    }
}

/// What the server gets for an unquoted key or value, if that is not what is written: `false` for `n`, 256 for `0400`.
pub fn reading(node: Node) -> Option<String> {
    let read = match node.kind() {
        Kind::String | Kind::List | Kind::Map => return None,
        _ if node.is_key() => node.as_entry()?.name.to_owned(),
        Kind::Null => "null".to_owned(),
        Kind::Bool => node.as_bool()?.to_string(),
        Kind::Int => node.as_i64()?.to_string(),
        Kind::Float => number(node.as_f64()?),
    };
    let written = node.resolved().source();
    // A value's case says nothing, but a key's does.
    let is_same = if node.is_key() { written == read } else { written.eq_ignore_ascii_case(&read) };
    (node.style() == Style::Plain && !written.is_empty() && !is_same).then_some(read)
}

/// A value that is on offer: a collection too is spelled out, as far as it fits.
pub fn choice(node: Node) -> String {
    fn write(node: Node, text: &mut String) {
        let (members, close): (Vec<_>, _) = match node.kind() {
            Kind::List => (node.items().take(MAX_QUOTED).map(|item| (None, item)).collect(), ']'),
            Kind::Map => (node.entries().take(MAX_QUOTED).map(|entry| (Some(entry.name), entry.value)).collect(), '}'),
            Kind::Null => return text.push_str("null"),
            _ => return text.push_str(node.resolved().source()),
        };
        text.push(if close == ']' { '[' } else { '{' });
        for (index, (name, member)) in members.into_iter().enumerate() {
            if text.chars().nth(MAX_QUOTED).is_some() {
                return;
            }
            let name = name.into_iter().flat_map(|name| [name, ": "]);
            text.extend((index > 0).then_some(", ").into_iter().chain(name));
            write(member, text);
        }
        text.push(close);
    }
    if !matches!(node.kind(), Kind::List | Kind::Map) {
        return reading(node).map_or_else(|| value(node), |read| format!("{} (written {})", code(&read), value(node)));
    }
    let mut text = String::new();
    write(node, &mut text);
    code(&text)
}

/// A value with its type: ``the boolean `no` ``.
pub fn typed_value(node: Node) -> String {
    match node.kind() {
        Kind::String => format!("the string {}", value(node)),
        Kind::Bool => format!("the boolean {}", value(node)),
        Kind::Int | Kind::Float => format!("the number {}", value(node)),
        Kind::Null | Kind::List | Kind::Map => value(node),
    }
}

/// The candidate that `found` is most likely a slip for.
pub fn nearest<'a>(found: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(found, &mut candidates.into_iter())
}

fn nearest_of<'a>(found: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_LENGTH: usize = 80;
    if found.is_empty() || found.len() > MAX_LENGTH {
        return None;
    }
    let fold = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let (folded, found_letters) = (fold(found), letters_of(found));
    let mut too_far = (folded.len() / 3).clamp(usize::from(folded.len() > 2), 3) + 1;
    let mut best = None;
    for name in candidates.take(MAX_CANDIDATES).filter(|name| *name != found && name.len().abs_diff(found.len()) <= 6) {
        // Each letter that only one of them has takes an edit, which rules out most names at little cost.
        let letters = letters_of(name);
        let fewest_edits = (letters & !found_letters).count_ones().max((found_letters & !letters).count_ones());
        if (fewest_edits as usize) < too_far {
            let distance = strsim::osa_distance(&folded, &fold(name));
            if distance < too_far {
                (best, too_far) = (Some(name), distance);
            }
        }
    }
    best
}

/// A bit for each ASCII letter and digit, whatever its case.
fn letters_of(name: &str) -> u64 {
    let digits = name.bytes().filter_map(|byte| char::from(byte).to_digit(36));
    digits.fold(0, |bits, digit| bits | 1 << digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearest_forgives_case_separators_and_slips_but_not_other_words() {
        let names = ["replicas", "maxLength", "id"];
        assert_eq!(nearest("replcias", names), Some("replicas"));
        assert_eq!(nearest("max_length", names), Some("maxLength"));
        assert_eq!(nearest("ip", names), None);
        assert_eq!(nearest("selector", names), None);
    }

    #[test]
    fn long_lists_and_values_are_cut() {
        assert_eq!(either(["a", "b", "c"].map(code)), "`a`, `b` or `c`");
        assert!(either((0..100).map(|n| code(&format!("value-{n}")))).ends_with("`value-5` or 94 more"));
        assert!(either_of(100, (0..9).map(|n| code(&format!("value-{n}")))).ends_with("`value-5` or 94 more"));
        assert_eq!(code("a\n\u{1b}[31m"), "`a\\n\\u{1b}[31m`");
        assert_eq!(code(&"x".repeat(500)).chars().count(), MAX_QUOTED + 3);
    }
}
