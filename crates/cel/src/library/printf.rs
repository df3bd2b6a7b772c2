//! `'%d of %s'.format([…])`. The server's version prints numbers for an American reader: `1,234.500000`.

use std::fmt::Write;
use std::sync::LazyLock;

use crdcheck_order::Order;
use crdcheck_regex::Regex;

use super::convert::{self, split_exponent};
use super::strings::escape_letter;
use crate::Quirk;
use crate::eval::{Answer, Machine, Problem, Value, no_overload};
use crate::functions::Function;

pub(crate) enum Piece<'a> {
    Text(&'a str),
    Clause { precision: Option<usize>, verb: u8 },
}

/// The pieces of a format string.
pub(crate) struct Pieces<'a>(pub &'a str);

impl<'a> Iterator for Pieces<'a> {
    type Item = Result<Piece<'a>, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = std::mem::take(&mut self.0);
        let Some(clause) = text.strip_prefix('%') else {
            let plain;
            (plain, self.0) = text.split_at(text.find('%').unwrap_or(text.len()));
            return (!plain.is_empty()).then_some(Ok(Piece::Text(plain)));
        };
        if let Some(rest) = clause.strip_prefix('%') {
            self.0 = rest;
            return Some(Ok(Piece::Text("%")));
        }
        let digits = clause.strip_prefix('.').map(|rest| &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()]);
        let rest = &clause[digits.map_or(0, |digits| digits.len() + 1)..];
        Some(match (digits.map(str::parse::<i64>).transpose(), rest.bytes().next()) {
            (Ok(precision), Some(verb)) if b"sdfebxXo".contains(&verb) => {
                self.0 = &rest[1..];
                Ok(Piece::Clause { precision: precision.map(|digits| digits.min(1 << 20) as usize), verb })
            }
            _ => Err("a `%` must be followed by one of `s d f e b x X o %`, or by a precision such as `.2f`".into()),
        })
    }
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, args: &[Value<'a>]) -> Answer<'a> {
    let (&[Value::String(template), values], Some(count)) = (args, args[1].list_len()) else {
        return Err(no_overload(Function::Format, args));
    };
    let (mut out, mut unused) = (String::new(), 0..count);
    for piece in Pieces(template) {
        let text = match piece? {
            Piece::Text(text) => text.to_owned(),
            Piece::Clause { precision, verb } => {
                let index = unused.next().ok_or("the format needs more values than it was given")?;
                clause(machine, verb, precision.unwrap_or(6), machine.item(values, index))?
            }
        };
        machine.reserve(text.len())?;
        out += &text;
    }
    machine.string(&out)
}

fn clause<'a>(machine: &mut Machine<'a>, verb: u8, precision: usize, value: Value<'a>) -> Result<String, Problem> {
    let integer = |magnitude: u64| match verb {
        b'd' => magnitude.to_string(),
        b'b' => format!("{magnitude:b}"),
        b'o' => format!("{magnitude:o}"),
        _ => format!("{magnitude:x}"),
    };
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let times = if machine.language.has_quirk(Quirk::SpacedScientificNotation) { "\u{202f}×\u{202f}" } else { "×" };
    let text = match (verb, value) {
        (b's', Value::List(_) | Value::Map(_) | Value::Data(_)) => {
            let mut out = String::new();
            nested(machine, value, &mut out)?;
            out
        }
        (b's', _) => scalar(value)?,
        (b'f' | b'e', Value::Double(number)) => localized(verb, precision, times, number),
        (b'f' | b'e', Value::String(word @ ("NaN" | "Infinity" | "-Infinity"))) => {
            localized(verb, precision, times, word.parse().unwrap_or(f64::NAN))
        }
        (b'f' | b'e', _) => return Err(format!("`%{}` takes a double", verb as char).into()),
        (_, Value::Int(number)) => if number < 0 { "-" } else { "" }.to_owned() + &integer(number.unsigned_abs()),
        (_, Value::Uint(number)) => integer(number),
        (b'b', Value::Bool(value)) => integer(value.into()),
        (b'x' | b'X', Value::String(text)) => hex(text.as_bytes()),
        (b'x' | b'X', Value::Bytes(bytes)) => hex(bytes),
        _ => return Err(format!("`%{}` cannot print {}", verb as char, value.type_name()).into()),
    };
    Ok(if verb == b'X' { text.to_ascii_uppercase() } else { text })
}

fn unprintable(value: Value) -> Problem {
    format!("`%s` cannot print this {}", value.type_name()).into()
}

/// For `%e` the server takes the precision for a width.
fn localized(verb: u8, precision: usize, times: &str, number: f64) -> String {
    let sign = if number < 0.0 { "-" } else { "" };
    let text = if number.is_nan() {
        "NaN".to_owned()
    } else if number.is_infinite() {
        format!("{sign}∞")
    } else if verb == b'f' {
        let plain = format!("{:.*}", precision & 0xff, number.abs());
        let whole = plain.find('.').unwrap_or(plain.len());
        let mut grouped = sign.to_owned();
        for (index, digit) in plain.char_indices() {
            grouped.extend((index > 0 && index < whole && (whole - index).is_multiple_of(3)).then_some(','));
            grouped.push(digit);
        }
        grouped
    } else {
        let scientific = format!("{:.6e}", number.abs());
        let (mantissa, exponent) = split_exponent(&scientific);
        let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
        let power: String = format!("{:02}", exponent.abs()).bytes().filter_map(raised).collect();
        format!("{sign}{mantissa}{times}10{}{power}", if exponent < 0 { "⁻" } else { "" })
    };
    let padding = if verb == b'e' { precision.saturating_sub(text.chars().count()) } else { 0 };
    " ".repeat(padding) + &text
}

/// A value inside a list or a map, written much as a rule would write it.
fn nested<'a>(machine: &mut Machine<'a>, value: Value<'a>, out: &mut String) -> Result<(), Problem> {
    let before = out.len();
    match (value, value.list_len(), value.map_len()) {
        (_, Some(length), _) => {
            out.push('[');
            for index in 0..length {
                out.push_str(if index > 0 { ", " } else { "" });
                machine.nested(|machine| nested(machine, machine.item(value, index), out))?;
            }
            out.push(']');
            return machine.reserve(2 * length + 2);
        }
        (_, _, Some(length)) => return machine.nested(|machine| entries(machine, value, length, out)),
        (Value::String(text), ..) => quote(text, out),
        (Value::Bytes(_), ..) => {
            out.push('b');
            quote(&convert::text(value)?, out);
        }
        (Value::Double(number), ..) if number.is_finite() => *out += &format!("{number:.6}"),
        (Value::Double(_), ..) => quote(&convert::text(value)?, out),
        (Value::Duration(_), ..) => *out += &format!("duration(\"{}\")", convert::text(value)?),
        (Value::Timestamp(time), ..) => *out += &format!("timestamp(\"{time}\")"),
        _ => *out += &scalar(value)?,
    }
    machine.reserve(out.len() - before)
}

fn scalar(value: Value) -> Result<String, Problem> {
    if matches!(value, Value::Ip(_) | Value::Cidr(_)) {
        return Err(unprintable(value));
    }
    convert::text(value).map_err(|_| unprintable(value))
}

fn entries<'a>(machine: &mut Machine<'a>, map: Value<'a>, length: usize, out: &mut String) -> Result<(), Problem> {
    let mut pairs = Vec::new();
    for index in 0..length {
        let (key, value) = machine.entry(map, index);
        if !matches!(key, Value::String(_) | Value::Bool(_) | Value::Int(_) | Value::Uint(_)) {
            return Err(unprintable(key));
        }
        // The separator sorts first, so the pairs sort by their keys. It occurs nowhere else, as `quote` escapes it.
        let mut pair = String::new();
        nested(machine, key, &mut pair)?;
        pair.push('\0');
        nested(machine, value, &mut pair)?;
        pairs.push(pair);
    }
    pairs.order();
    out.extend(["{", &pairs.join(", ").replace('\0', ":"), "}"]);
    Ok(())
}

/// Go's `%q`.
fn quote(text: &str, out: &mut String) {
    static PRINTABLE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"[ \pL\pM\pN\pP\pS]").ok());
    let is_printable = |it: char| PRINTABLE.as_ref().is_some_and(|class| class.is_match(it.encode_utf8(&mut [0; 4])));
    out.push('"');
    for character in text.chars() {
        // Writing to a string cannot fail.
        let _ = match (escape_letter(character), character as u32) {
            (Some(letter), _) => write!(out, "\\{letter}"),
            _ if character.is_ascii_graphic() || is_printable(character) => out.write_char(character),
            (_, code @ ..0x80) => write!(out, "\\x{code:02x}"),
            (_, code @ ..0x10000) => write!(out, "\\u{code:04x}"),
            (_, code) => write!(out, "\\U{code:08x}"),
        };
    }
    out.push('"');
}
