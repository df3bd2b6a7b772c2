//! From Go's regular expressions to those that both Go and JavaScript, in its Unicode mode, read alike.

const CLASSES: [(&str, &str); 8] = [
    ("[:alnum:]", "0-9A-Za-z"),
    ("[:alpha:]", "A-Za-z"),
    ("[:ascii:]", r"\x00-\x7F"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:upper:]", "A-Z"),
    ("[:word:]", r"\w"),
    ("[:xdigit:]", "0-9A-Fa-f"),
];

/// `None` if the pattern uses something that only Go has, such as a flag.
pub fn portable(pattern: &str) -> Option<String> {
    let (mut out, mut rest, mut in_class) = (String::new(), pattern, false);
    while let Some(c) = rest.chars().next() {
        let (new, length) = match c {
            '\\' => escape(&rest[1..], in_class)?,
            '[' if in_class && rest.starts_with("[:") => CLASSES
                .iter()
                .find(|class| rest.starts_with(class.0))
                .map(|class| (class.1.to_owned(), class.0.len()))?,
            '[' if !in_class && (rest.starts_with("[]") || rest.starts_with("[^]")) => return None,
            '[' | ']' if in_class == (c == ']') => {
                in_class = !in_class;
                (c.to_string(), 1)
            }
            // JavaScript takes a dash beside a class such as `\w` for a broken range.
            '-' if in_class && (ends_with_class(&out) || starts_with_class(&rest[1..])) => (r"\-".to_owned(), 1),
            _ if in_class => (c.to_string(), c.len_utf8()),
            '(' if rest.starts_with("(?P<") || rest.starts_with("(?<") => ("(".to_owned(), rest.find('>')? + 1),
            '(' if rest.starts_with("(?") && !rest.starts_with("(?:") => return None,
            '^' | '$' if rest[1..].starts_with(['*', '+', '?', '{']) => return None,
            '{' if let Some(count) = count(rest) => (count.to_owned(), count.len()),
            '{' | '}' | ']' => (format!("\\{c}"), 1),
            '.' => (r"[^\n]".to_owned(), 1),
            _ => (c.to_string(), c.len_utf8()),
        };
        out += &new;
        rest = &rest[length..];
    }
    Some(out)
}

/// What follows a backslash, and the length of both.
fn escape(rest: &str, in_class: bool) -> Option<(String, usize)> {
    let c = rest.chars().next()?;
    let new = match c {
        'A' => "^".to_owned(),
        'z' => "$".to_owned(),
        'S' if !in_class => r"[^\t\n\f\r ]".to_owned(),
        'p' | 'P' => {
            let braced = rest[1..].strip_prefix('{').and_then(|it| it.split_once('}'));
            let (name, length) = braced.map_or((rest.get(1..2)?, 3), |(name, _)| (name, name.len() + 4));
            // The two spell the names of scripts differently.
            return (name.len() <= 2 && name != "Yi").then(|| (format!("\\{c}{{{name}}}"), length));
        }
        'x' if rest[1..].starts_with('{') => return None,
        '-' if in_class => r"\-".to_owned(),
        _ if r"dDwWsSbBfnrtvx^$\.*+?()[]{}|/".contains(c) => format!("\\{c}"),
        _ if c.is_ascii_alphanumeric() => return None,
        _ => c.to_string(),
    };
    Some((new, 1 + c.len_utf8()))
}

fn count(rest: &str) -> Option<&str> {
    let inner = &rest[1..rest.find('}')?];
    let is_count =
        inner.starts_with(|c: char| c.is_ascii_digit()) && inner.chars().all(|c| c.is_ascii_digit() || c == ',');
    is_count.then(|| &rest[..inner.len() + 2])
}

fn starts_with_class(text: &str) -> bool {
    matches!(text.as_bytes(), [b'\\', b'd' | b'D' | b'w' | b'W' | b's' | b'S' | b'p' | b'P', ..])
}

fn ends_with_class(text: &str) -> bool {
    matches!(text.as_bytes(), [.., b'\\', b'd' | b'D' | b'w' | b'W' | b's' | b'S'] | [.., b'}'])
}
