//! Functions of strings. Indexes count code points.

use crate::cost::scan;
use crate::eval::{Answer, Machine, Problem, Value, no_overload};
use crate::functions::Function;
use crate::{Language, Quirk};

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    use Value::{Int, String as Str};
    let Some((&Str(text), rest)) = args.split_first() else {
        return match (function, args) {
            (F::Join, &[list]) if list.list_len().is_some() => join(machine, list, ""),
            (F::Join, &[list, Str(separator)]) if list.list_len().is_some() => join(machine, list, separator),
            _ => Err(no_overload(function, args)),
        };
    };
    if let Some(index) = refused_start(machine.language, function, text, rest) {
        return Err(out_of_range(index));
    }
    Ok(match (function, rest) {
        (F::Contains, &[Str(part)]) => Value::Bool(text.contains(part)),
        (F::StartsWith, &[Str(part)]) => Value::Bool(text.starts_with(part)),
        (F::EndsWith, &[Str(part)]) => Value::Bool(text.ends_with(part)),
        (F::CharAt, &[Int(index)]) => {
            machine.work(text.len().min(index as usize) / 16)?;
            let tail = &text[offset(text, index)?..];
            Str(&tail[..tail.ceil_char_boundary(1)])
        }
        (F::IndexOf | F::LastIndexOf, &[Str(""), Int(from)]) => Int(from),
        (F::IndexOf | F::LastIndexOf, &[Str(_), Int(from @ ..0)]) => return Err(out_of_range(from)),
        (F::IndexOf, &[Str(part)]) => position(text, text.find(part)),
        (F::IndexOf, &[Str(part), Int(from)]) => {
            position(text, offset(text, from).ok().and_then(|start| Some(start + text[start..].find(part)?)))
        }
        (F::LastIndexOf, &[Str(part)]) => position(text, text.rfind(part)),
        (F::LastIndexOf, &[Str(part), Int(from)]) => {
            let last_start = offset(text, from).ok().filter(|&start| start < text.len());
            position(
                text,
                last_start.and_then(|start| text[..text.floor_char_boundary(start + part.len())].rfind(part)),
            )
        }
        (F::LowerAscii, []) => return machine.string(&text.to_ascii_lowercase()),
        (F::UpperAscii, []) => return machine.string(&text.to_ascii_uppercase()),
        (F::Trim, []) => Str(text.trim()),
        (F::Replace, &[Str(old), Str(new)]) => return replace(machine, text, old, new, -1),
        (F::Replace, &[Str(old), Str(new), Int(limit)]) => return replace(machine, text, old, new, limit),
        (F::Split, &[Str(separator)]) => return split(machine, text, separator, -1),
        (F::Split, &[Str(separator), Int(limit)]) => return split(machine, text, separator, limit),
        (F::Substring, &[Int(start)]) => Str(&text[offset(text, start)?..]),
        (F::Substring, &[Int(start), Int(end)]) if start > end => {
            return Err(format!("a substring cannot start at {start} and end at {end}").into());
        }
        (F::Substring, &[Int(start), Int(end)]) => Str(&text[offset(text, start)?..offset(text, end)?]),
        (F::Quote, []) => return machine.string(&quoted(text)),
        _ => return Err(no_overload(function, args)),
    })
}

/// The index that a search starts from, if an older release fails on it where a newer one finds nothing.
fn refused_start(language: Language, function: Function, text: &str, args: &[Value]) -> Option<i64> {
    let (quirk, start) = match (function, args) {
        (Function::IndexOf | Function::LastIndexOf, [Value::String(""), ..]) => return None,
        (Function::IndexOf | Function::LastIndexOf, &[Value::String(_), Value::Int(start)]) => {
            (Quirk::SearchFailsPastTheEnd, start)
        }
        (Function::IndexOf, [Value::String(_)]) => (Quirk::SearchFailsPastTheEnd, 0),
        (Function::LastIndexOf, [Value::String(_)]) => (Quirk::BackwardSearchFailsOnEmpty, 0),
        _ => return None,
    };
    (language.has_quirk(quirk) && start >= text.chars().count() as i64).then_some(start)
}

fn out_of_range(index: i64) -> Problem {
    format!("index {index} is outside the string").into()
}

/// The byte offset of a code point, or of the end.
fn offset(text: &str, index: i64) -> Result<usize, Problem> {
    let mut offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    usize::try_from(index).ok().and_then(|index| offsets.nth(index)).ok_or_else(|| out_of_range(index))
}

fn position<'a>(text: &str, offset: Option<usize>) -> Value<'a> {
    Value::Int(offset.map_or(-1, |offset| text[..offset].chars().count() as i64))
}

/// A negative limit is none.
pub(super) fn at_most(limit: i64) -> usize {
    usize::try_from(limit).unwrap_or(usize::MAX)
}

fn replace<'a>(machine: &mut Machine<'a>, text: &str, old: &str, new: &str, limit: i64) -> Answer<'a> {
    machine.reserve(text.matches(old).take(at_most(limit)).count().saturating_mul(new.len()))?;
    machine.string(&text.replacen(old, new, at_most(limit)))
}

fn split<'a>(machine: &mut Machine<'a>, text: &'a str, separator: &str, limit: i64) -> Answer<'a> {
    let limit = at_most(limit);
    let parts: Vec<Value> = if separator.is_empty() {
        let part = |(number, (start, first)): (usize, (usize, char))| {
            Value::String(if number + 1 == limit { &text[start..] } else { &text[start..start + first.len_utf8()] })
        };
        text.char_indices().take(limit).enumerate().map(part).collect()
    } else {
        text.splitn(limit, separator).map(Value::String).collect()
    };
    machine.list(&parts)
}

fn join<'a>(machine: &mut Machine<'a>, list: Value<'a>, separator: &str) -> Answer<'a> {
    let mut joined = String::new();
    for index in 0..list.list_len().unwrap_or(0) {
        let item = machine.item(list, index);
        let Value::String(text) = item else { return Err(format!("cannot join {}", item.type_name()).into()) };
        machine.reserve(text.len() + separator.len() + 1)?;
        joined.extend([if index > 0 { separator } else { "" }, text]);
    }
    machine.charge(scan(2 * joined.chars().count() as u64));
    machine.string(&joined)
}

/// The letter that follows a backslash to stand for a character.
pub(super) fn escape_letter(character: char) -> Option<char> {
    "\x07\x08\x0c\n\r\t\x0b\\\"".find(character).map(|index| b"abfnrtv\\\""[index].into())
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match escape_letter(character) {
            Some(letter) => quoted.extend(['\\', letter]),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}
