//! `int(…)`, `string(…)` and the other conversions, which follow Go's `strconv`.

use crdcheck_formats::time::go_duration;

use super::arithmetic::as_double;
use super::is_not;
use super::time::{Timestamp, duration_text};
use crate::eval::{Answer, Machine, Problem, Value, no_overload};
use crate::functions::Function;
use crate::{Kind, error::brief};

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, value: Value<'a>) -> Answer<'a> {
    use Function as F;
    let out_of_range = || format!("{} is out of range for `{}`", text(value).unwrap_or_default(), function.name());
    Ok(match (function, value) {
        (F::ToType, Value::Data(data)) if data.kind == Kind::Untyped => return Err(no_overload(function, &[value])),
        (F::ToType, _) => Value::Type(value.type_name()),
        (F::ToDyn, _)
        | (F::ToBool, Value::Bool(_))
        | (F::ToBytes, Value::Bytes(_))
        | (F::ToString, Value::String(_))
        | (F::ToDuration, Value::Duration(_))
        | (F::ToTimestamp, Value::Timestamp(_)) => value,
        (F::ToString, Value::Null | Value::Type(_)) => return Err(no_overload(function, &[value])),
        (F::ToString, _) => return machine.string(&text(value)?),
        (_, Value::String(text)) => return parse(function, text),
        (F::ToDouble, _) if let Some(number) = as_double(value) => Value::Double(number),
        (F::ToInt, Value::Duration(nanos)) => Value::Int(nanos),
        (F::ToInt, Value::Timestamp(time)) => Value::Int(time.seconds),
        (F::ToInt, Value::Int(_) | Value::Uint(_) | Value::Double(_)) => {
            Value::Int(truncated(value).and_then(|whole| whole.try_into().ok()).ok_or_else(out_of_range)?)
        }
        (F::ToUint, Value::Double(number)) if number < 0.0 => return Err(out_of_range().into()),
        (F::ToUint, Value::Int(_) | Value::Uint(_) | Value::Double(_)) => {
            Value::Uint(truncated(value).and_then(|whole| whole.try_into().ok()).ok_or_else(out_of_range)?)
        }
        (F::ToTimestamp, Value::Int(seconds)) => Value::Timestamp(Timestamp::from_unix(seconds)?),
        _ => return Err(no_overload(function, &[value])),
    })
}

fn truncated(value: Value) -> Option<i128> {
    match value {
        Value::Int(number) => Some(number.into()),
        Value::Uint(number) => Some(number.into()),
        // The server excludes the least int, and NaN fails the test too.
        Value::Double(number) if number > i64::MIN as f64 => Some(number as i128),
        _ => None,
    }
}

/// The value of a number that has no fraction.
pub(crate) fn whole_number(value: Value) -> Option<i128> {
    if matches!(value, Value::Double(number) if number.fract() != 0.0) { None } else { truncated(value) }
}

fn parse<'a>(function: Function, text: &'a str) -> Answer<'a> {
    let (value, wanted) = match function {
        Function::ToBytes => return Ok(Value::Bytes(text.as_bytes())),
        Function::ToInt => (text.parse().ok().map(Value::Int), "an int"),
        Function::ToUint if text.starts_with('+') => (None, "a uint"),
        Function::ToUint => (text.parse().ok().map(Value::Uint), "a uint"),
        Function::ToDouble => (parse_double(text).map(Value::Double), "a double"),
        Function::ToDuration => {
            (go_duration(text).map(Value::Duration), "a duration like `1h30m` (the units are ns, us, ms, s, m and h)")
        }
        Function::ToTimestamp => {
            let time = Timestamp::parse(text).filter(|time| Timestamp::from_unix(time.seconds).is_ok());
            (time.map(Value::Timestamp), "a time like `2006-01-02T15:04:05Z`")
        }
        _ => match text {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => return Ok(Value::Bool(true)),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => return Ok(Value::Bool(false)),
            _ => (None, "a bool"),
        },
    };
    value.ok_or_else(|| is_not(text, wanted))
}

fn parse_double(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_word = unsigned.starts_with(|first: char| first.is_ascii_alphabetic());
    let number = match unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) {
        Some(hex) => {
            parse_hex_double(&without_separators(&format!("0{hex}"), 16)?[1..])?
                * if text.starts_with('-') { -1.0 } else { 1.0 }
        }
        None => without_separators(text, 10)?.parse().ok()?,
    };
    (if number.is_nan() { unsigned == text } else { is_word || number.is_finite() }).then_some(number)
}

/// An underscore may stand between two digits.
fn without_separators(text: &str, radix: u32) -> Option<String> {
    let is_between_digits = |(at, _): (usize, &str)| {
        text[..at].ends_with(|it: char| it.is_digit(radix)) && text[at + 1..].starts_with(|it: char| it.is_digit(radix))
    };
    text.match_indices('_').all(is_between_digits).then(|| text.replace('_', ""))
}

fn parse_hex_double(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole.chars().chain(fraction.chars()).peekable();
    digits.peek()?;
    let value = digits.try_fold(0.0, |sum, digit| Some(sum * 16.0 + f64::from(digit.to_digit(16)?)))?;
    let power = exponent.parse::<i32>().ok()?.saturating_sub(fraction.len().min(1000) as i32 * 4).clamp(-2000, 2000);
    Some(value * 2f64.powi(power / 2) * 2f64.powi(power - power / 2))
}

/// A scalar as `string(…)` gives it.
pub(crate) fn text(value: Value) -> Result<String, Problem> {
    Ok(match value {
        Value::Null => "null".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Uint(value) => value.to_string(),
        Value::Double(value) => double_text(value),
        Value::String(text) => text.to_owned(),
        Value::Type(name) => name.to_owned(),
        Value::Bytes(bytes) => String::from_utf8(bytes.to_vec())
            .map_err(|_| format!("`{}` is not UTF-8", brief(&bytes.escape_ascii().to_string())))?,
        Value::Duration(nanos) => duration_text(nanos),
        Value::Timestamp(time) => time.to_string(),
        Value::Ip(address) => address.to_string(),
        Value::Cidr(cidr) => format!("{}/{}", cidr.address, cidr.bits),
        _ => return Err(no_overload(Function::ToString, &[value])),
    })
}

/// The mantissa and the exponent of what `{:e}` prints.
pub(crate) fn split_exponent(scientific: &str) -> (&str, i32) {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    (mantissa, exponent.parse().unwrap_or(0))
}

/// Go's `%g`.
pub(crate) fn double_text(value: f64) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "+Inf" } else { "-Inf" }.to_owned();
    }
    match split_exponent(&format!("{value:e}")) {
        (_, -4..6) => value.to_string(),
        (mantissa, exponent) => format!("{mantissa}e{exponent:+03}"),
    }
}
