//! What an unquoted scalar means under go-yaml v2's reading of YAML 1.1.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Resolved {
    Null,
    Bool(bool),
    Int(i64),
    Unsigned(u64),
    Float(f64),
    Merge,
    String,
}

#[inline]
pub(crate) fn resolve(text: &str) -> Resolved {
    match text.as_bytes() {
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => number(text),
        [_, _, _, _, _, _, ..] => Resolved::String,
        b"" | b"~" | b"null" | b"Null" | b"NULL" => Resolved::Null,
        b"y" | b"Y" | b"yes" | b"Yes" | b"YES" | b"true" | b"True" | b"TRUE" | b"on" | b"On" | b"ON" => {
            Resolved::Bool(true)
        }
        b"n" | b"N" | b"no" | b"No" | b"NO" | b"false" | b"False" | b"FALSE" | b"off" | b"Off" | b"OFF" => {
            Resolved::Bool(false)
        }
        b"<<" => Resolved::Merge,
        _ => Resolved::String,
    }
}

/// It starts with a letter, and is none of the words that mean something else. False says nothing.
#[inline]
pub(super) fn is_surely_string(text: &[u8]) -> bool {
    match text {
        [b'n' | b'N', b'u' | b'U', _, _] | [b't' | b'T', b'r' | b'R', _, _] | [b'f' | b'F', b'a' | b'A', _, _, _] => {
            false
        }
        [first, _, _, _, ..] => first.is_ascii_alphabetic(),
        _ => false,
    }
}

/// A boolean that only YAML 1.1 has, such as `yes` or `off`.
pub(crate) fn is_boolean_word(text: &str) -> bool {
    text.len() <= 3 && matches!(resolve(text), Resolved::Bool(_))
}

fn number(text: &str) -> Resolved {
    match text {
        ".nan" | ".NaN" | ".NAN" => return Resolved::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => return Resolved::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => return Resolved::Float(f64::NEG_INFINITY),
        _ => {}
    }
    if !text.contains('_') {
        return integer(text).unwrap_or_else(|| float(text));
    }
    let digits = text.replace('_', "");
    if !text.starts_with('.') {
        return integer(&digits).unwrap_or_else(|| float(&digits));
    }
    // After a leading dot Go's own rule holds: an underscore stands between two digits.
    let is_between_digits = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    let fits = text.split('_').skip(1).all(is_between_digits)
        && text.rsplit('_').skip(1).all(|part| part.ends_with(|c: char| c.is_ascii_digit()));
    if fits { float(&digits) } else { Resolved::String }
}

fn integer(text: &str) -> Option<Resolved> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with(['+', '-']) {
        // go-yaml hands what follows `0b` to a parser that takes a sign.
        return i64::from_str_radix(text.strip_prefix("0b")?, 2).ok().map(Resolved::Int);
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    if text.starts_with('-') {
        return 0_i64.checked_sub_unsigned(magnitude).map(Resolved::Int);
    }
    match i64::try_from(magnitude) {
        Ok(value) => Some(Resolved::Int(value)),
        Err(_) => (!text.starts_with('+')).then_some(Resolved::Unsigned(magnitude)),
    }
}

fn float(text: &str) -> Resolved {
    // Rust also parses `inf` and `nan`, which are strings here, as is a number that overflows.
    text.parse().ok().filter(|value: &f64| value.is_finite()).map_or(Resolved::String, Resolved::Float)
}

/// The integer that the server reads when Go has written `value` as JSON, with its shortest digits.
pub(crate) fn as_sent_integer(value: f64) -> Option<i64> {
    const EXACT: f64 = (1_u64 << 53) as f64;
    if value.fract() != 0.0 || value.abs() > 1e19 {
        None
    } else if value.abs() < EXACT {
        Some(value as i64)
    } else {
        value.to_string().parse().ok()
    }
}

/// A float key as kubectl spells it: Go's `%g` at 32 bits.
pub(super) fn float_key(value: f64) -> String {
    let value = value as f32;
    if !value.is_finite() {
        return if value.is_nan() {
            ".nan"
        } else if value > 0.0 {
            ".inf"
        } else {
            "-.inf"
        }
        .to_owned();
    }
    let scientific = format!("{value:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !(-4..6).contains(&exponent) => format!("{digits}e{exponent:+03}"),
        _ => value.to_string(),
    }
}

/// Whether `!!timestamp` accepts the text: a date, alone or with a time.
pub(super) fn is_timestamp(text: &str) -> bool {
    fn field(text: &mut &str, widths: std::ops::RangeInclusive<usize>, then: &str) -> Option<u32> {
        let width = text.bytes().take(*widths.end()).take_while(u8::is_ascii_digit).count();
        if !widths.contains(&width) {
            return None;
        }
        let value = text[..width].parse().ok()?;
        *text = text[width..].strip_prefix(then)?;
        Some(value)
    }
    fn parse(mut text: &str) -> Option<bool> {
        let rest = &mut text;
        let (year, month, day) = (field(rest, 4..=4, "-")?, field(rest, 1..=2, "-")?, field(rest, 1..=2, "")?);
        let days = match month {
            2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        if !(1..=days).contains(&day) || rest.is_empty() {
            return Some((1..=days).contains(&day));
        }
        let has_zone = !rest.starts_with(' ');
        *rest = if has_zone { rest.strip_prefix(['T', 't'])? } else { rest.trim_start_matches(' ') };
        let fits = field(rest, 1..=2, ":")? < 24 && field(rest, 1..=2, ":")? < 60 && field(rest, 1..=2, "")? < 60;
        if let Some(fraction) = rest.strip_prefix(['.', ',']) {
            *rest = Some(fraction.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|r| *r != fraction)?;
        }
        if !has_zone || *rest == "Z" {
            return Some(fits && rest.is_empty() != has_zone);
        }
        *rest = rest.strip_prefix(['+', '-'])?;
        Some(fits && field(rest, 2..=2, ":")? <= 24 && field(rest, 2..=2, "")? <= 60 && rest.is_empty())
    }
    parse(text).unwrap_or(false)
}
