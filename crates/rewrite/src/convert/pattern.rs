//! From JavaScript's and Python's regular expressions to Go's.

use crdcheck_regex::Regex;

const MAX_COUNT: u32 = 1000;
const ANY_CHARACTER: &str = r"[\s\S]";

/// Patterns that together pass every string that the original matches.
#[derive(Default)]
pub struct Translation {
    pub wanted: Vec<String>,
    pub unwanted: Vec<String>,
    /// They pass no other string.
    pub is_exact: bool,
}

pub fn matches(pattern: &str, text: &str) -> bool {
    let Translation { wanted, unwanted, .. } = translate(pattern);
    let finds = |pattern: &String| Regex::new(pattern).is_ok_and(|regex| regex.is_match(text));
    wanted.iter().all(finds) && !unwanted.iter().any(finds)
}

pub fn translate(pattern: &str) -> Translation {
    let mut translation = Translation { is_exact: true, ..Translation::default() };
    let pieces = pieces(pattern);
    let has_alternatives = pieces.contains(&"|");
    let mut main = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_anchored = |side: &[&str], anchor| {
            side.contains(&anchor) && side.iter().all(|it| *it == anchor || look_around(it).is_some())
        };
        // At an anchor, a look-around is a pattern of its own.
        let (own, is_wanted) = match look_around(piece) {
            Some((opening @ ("(?=" | "(?!"), inner)) if !has_alternatives && is_anchored(&pieces[..index], "^") => {
                (format!("^{}", grouped(inner)), opening == "(?=")
            }
            Some((opening @ ("(?<=" | "(?<!"), inner)) if !has_alternatives && is_anchored(&pieces[index..], "$") => {
                (format!("{}$", grouped(inner)), opening == "(?<=")
            }
            _ => {
                main.push_str(piece);
                continue;
            }
        };
        translation.add(&own, is_wanted);
    }
    translation.add(&main, true);
    translation.wanted.reverse();
    translation
}

impl Translation {
    fn add(&mut self, pattern: &str, is_wanted: bool) {
        let mut is_exact = true;
        let go = respell(pattern, &mut is_exact, 0);
        let is_usable = Regex::new(&go).is_ok() && (is_wanted || is_exact);
        self.is_exact &= is_exact && is_usable;
        if is_usable && !(is_wanted && go == "^") {
            if is_wanted { self.wanted.push(go) } else { self.unwanted.push(go) }
        }
    }
}

fn grouped(pattern: &str) -> String {
    if pieces(pattern).contains(&"|") { format!("(?:{pattern})") } else { pattern.to_owned() }
}

/// The opening of a look-around, and its content.
fn look_around(piece: &str) -> Option<(&'static str, &str)> {
    ["(?=", "(?!", "(?<=", "(?<!"].into_iter().find_map(|it| Some((it, piece.strip_prefix(it)?.strip_suffix(')')?)))
}

/// Splits a pattern into whole groups, classes and counts, escapes, and single characters.
fn pieces(pattern: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut is_escaped, mut in_class) = (false, false);
    for (at, c) in pattern.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            ']' if in_class => in_class = false,
            _ if in_class => {}
            '[' => in_class = true,
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && !is_escaped && !in_class {
            pieces.push(&pattern[start..at + c.len_utf8()]);
            start = at + c.len_utf8();
        }
    }
    pieces.extend((start < pattern.len()).then(|| &pattern[start..]));
    pieces
}

/// What Go lacks gives way to something that matches more.
fn respell(pattern: &str, is_exact: &mut bool, depth: usize) -> String {
    const MAX_NESTING: usize = 50;
    let mut go = String::new();
    for piece in pieces(&respell_escapes(pattern)) {
        let is_back_reference = matches!(piece.as_bytes(), [b'\\', b'1'..=b'9']);
        if piece == r"\k" || depth > MAX_NESTING {
            *is_exact = false;
            return format!("{ANY_CHARACTER}*");
        } else if look_around(piece).is_some() {
            *is_exact = false;
            go += "(?:)";
        } else if is_back_reference {
            *is_exact = false;
            go += &format!("(?:{ANY_CHARACTER}*)");
        } else if let Some(inner) = piece.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            go += &format!("({})", respell(inner, is_exact, depth + 1));
        } else if let Some(least) = least_of_large_count(piece) {
            *is_exact = false;
            go += &format!("{{{},}}", least.min(MAX_COUNT));
        } else {
            go += if piece == "[^]" { ANY_CHARACTER } else { piece };
        }
    }
    go
}

fn least_of_large_count(piece: &str) -> Option<u32> {
    let counts = piece.strip_prefix('{')?.strip_suffix('}')?.split(',');
    let counts: Vec<u32> = counts.filter_map(|count| count.parse().ok()).collect();
    counts.iter().any(|count| *count > MAX_COUNT).then(|| counts[0])
}

fn respell_escapes(pattern: &str) -> String {
    let (mut go, mut rest) = (String::new(), pattern);
    while let Some((before, after)) = rest.split_once('\\') {
        go += before;
        go.push('\\');
        let digits =
            after.strip_prefix('u').and_then(|it| it.get(..4)).filter(|it| it.chars().all(|c| c.is_ascii_hexdigit()));
        let (new, length) = match digits {
            Some(digits) => (format!("x{{{digits}}}"), 5),
            None if after.starts_with("u{") => ("x".to_owned(), 1),
            None if after.starts_with('Z') => ("z".to_owned(), 1),
            None if after.starts_with("p{Script=") => ("p{".to_owned(), 9),
            None if after.starts_with('\\') => ("\\".to_owned(), 1),
            None => (String::new(), 0),
        };
        go += &new;
        rest = &after[length..];
    }
    go + rest
}
