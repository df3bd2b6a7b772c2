//! The small JSONPath dialect of a rule's `fieldPath` and of `selectableFields`: `.name` and `['name']`.

use crdcheck_diagnostics::wording;

use super::keywords::Additional;
use super::set::Schema;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldStep {
    pub name: String,
    /// It selects a map's entry, not a declared property.
    pub is_key: bool,
}

/// The steps of a path and the schema that it ends on, or what is wrong with it.
pub fn resolve_field_path<'a>(
    path: &str,
    root: Schema<'a>,
    brackets_allowed: bool,
) -> Result<(Vec<FieldStep>, Option<Schema<'a>>), String> {
    let mut steps = Vec::new();
    let mut schema = Some(root);
    for name in field_names(path, brackets_allowed) {
        let name = name?;
        let unknown = || format!("the schema has no field {} there", wording::code(&name));
        let parent = schema.ok_or_else(unknown)?;
        let is_key = parent.properties.is_empty() && parent.additional != Additional::Unset;
        schema = if is_key { parent.values() } else { Some(parent.property(&name).ok_or_else(unknown)?) };
        steps.push(FieldStep { name, is_key });
    }
    Ok((steps, schema))
}

/// Each name in a path, or what is wrong with the syntax there.
pub fn field_names(mut path: &str, brackets_allowed: bool) -> impl Iterator<Item = Result<String, String>> {
    std::iter::from_fn(move || token(&mut path).map(|opening| name_after(opening, &mut path, brackets_allowed)))
}

fn name_after(opening: &str, rest: &mut &str, brackets_allowed: bool) -> Result<String, String> {
    match opening {
        "." => Ok(token(rest).ok_or("it ends in a dot")?.to_owned()),
        "[" if brackets_allowed => {
            let name = token(rest).and_then(unquote).ok_or("`[` must be followed by a name in single quotes")?;
            if token(rest) == Some("]") { Ok(name) } else { Err("a `]` is missing".to_owned()) }
        }
        "[" => Err("brackets are not allowed here".to_owned()),
        other => Err(format!("{} must follow a dot", wording::code(other))),
    }
}

fn token<'t>(rest: &mut &'t str) -> Option<&'t str> {
    let bytes = rest.as_bytes();
    let length = match *bytes.first()? {
        b'.' | b'[' | b']' => Some(1),
        b'\'' => bytes.windows(2).position(|pair| pair[1] == b'\'' && pair[0] != b'\\').map(|at| at + 2),
        _ => rest.find(['.', '[', ']']),
    };
    let (token, tail) = rest.split_at(length.unwrap_or(rest.len()));
    *rest = tail;
    Some(token)
}

fn unquote(token: &str) -> Option<String> {
    let mut chars = token.strip_prefix('\'')?.strip_suffix('\'')?.chars();
    let mut name = String::new();
    while let Some(c) = chars.next() {
        name.push(match (c, if c == '\\' { chars.next() } else { None }) {
            (plain, None) => plain,
            (_, Some(literal @ ('\'' | '\\'))) => literal,
            (_, Some(letter)) => char::from(b"\x07\x08\x0c\n\r\t\x0b"["abfnrtv".find(letter)?]),
        });
    }
    Some(name)
}
