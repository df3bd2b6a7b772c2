//! Kubernetes quantities: `100m`, `1.5Gi`, `12e6`.

use std::cmp::Ordering;
use std::fmt;

use super::{compared, is_not};
use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;

/// A parsed quantity, `digits × 10^exponent`, exact to 37 significant digits.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    digits: i128,
    exponent: i64,
    /// The server holds this one in 64 bits. Only such a quantity can count as an integer.
    narrow: bool,
}

/// Why a text is not a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuantityError {
    /// It is not a number followed by an optional suffix.
    Malformed,
    /// The number is fine and the suffix is not one that Kubernetes knows.
    UnknownSuffix,
}

impl fmt::Display for QuantityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "expected a number with an optional suffix, such as `250m` or `1.5Gi`",
            Self::UnknownSuffix => "the suffix must be one of n, u, m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi, Ei",
        })
    }
}

impl std::error::Error for QuantityError {}

enum Scale {
    PowerOfTen(i64),
    PowerOfTwo(u32),
}

const SMALLEST_EXPONENT: i64 = -9;
const MAX_DIGITS: usize = 37;

fn scale_of(suffix: &str) -> Option<Scale> {
    match suffix.as_bytes() {
        [] => Some(Scale::PowerOfTen(0)),
        [letter] => b"num kMGTPE"
            .iter()
            .position(|known| known == letter && *known != b' ')
            .map(|step| Scale::PowerOfTen(step as i64 * 3 - 9)),
        [letter, b'i'] => {
            b"KMGTPE".iter().position(|known| known == letter).map(|step| Scale::PowerOfTwo(step as u32 * 10 + 10))
        }
        // The server reads 64 bits of exponent and keeps 32.
        [b'e' | b'E', ..] => suffix[1..].parse::<i64>().ok().map(|power| Scale::PowerOfTen(i64::from(power as i32))),
        _ => None,
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

impl Quantity {
    /// Reads a quantity as the API server does. Surrounding blanks are an error.
    pub fn parse(text: &str) -> Result<Self, QuantityError> {
        if text.is_empty() {
            return Err(QuantityError::Malformed);
        }
        let (written_whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let has_digits = !written_whole.is_empty() || !fraction.is_empty();
        let scale = scale_of(suffix).ok_or(if has_digits && suffix.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            QuantityError::UnknownSuffix
        } else {
            QuantityError::Malformed
        })?;
        let whole = written_whole.trim_start_matches('0');
        let width = whole.len().max(1) + fraction.len();
        let (power, bits) = match scale {
            Scale::PowerOfTen(power) => (power, 0),
            Scale::PowerOfTwo(bits) => (0, bits),
        };
        let exponent = power - fraction.len() as i64;
        let narrow = match bits {
            0 => width <= 18 && exponent >= SMALLEST_EXPONENT,
            _ => fraction.is_empty() && width + bits as usize * 3 / 10 <= 14,
        };
        let written = whole.bytes().chain(fraction.bytes()).map(|byte| byte - b'0');
        let mut quantity = if narrow {
            let digits = written.fold(0, |sum, digit| sum * 10 + i128::from(digit));
            Self { digits: digits << bits, exponent, narrow }
        } else if has_digits {
            Self::wide(written.collect(), exponent, bits)
        } else {
            return Err(QuantityError::Malformed);
        };
        if text.starts_with('-') {
            quantity.digits = -quantity.digits;
        }
        Ok(quantity)
    }

    /// `decimal × 2^bits × 10^exponent`, rounded up to a whole number of nanos.
    fn wide(mut decimal: Vec<u8>, mut exponent: i64, bits: u32) -> Self {
        decimal.reverse();
        let mut carry = 0u64;
        for digit in &mut decimal {
            carry += u64::from(*digit) << bits;
            *digit = (carry % 10) as u8;
            carry /= 10;
        }
        while carry > 0 {
            decimal.push((carry % 10) as u8);
            carry /= 10;
        }
        while decimal.pop_if(|digit| *digit == 0).is_some() {}
        if decimal.is_empty() {
            return Self { digits: 0, exponent: 0, narrow: false };
        }
        let excess = (SMALLEST_EXPONENT - exponent).max(decimal.len().saturating_sub(MAX_DIGITS) as i64);
        let (dropped, kept) = decimal.split_at(excess.min(decimal.len() as i64) as usize);
        exponent += excess;
        let digits = kept.iter().rev().fold(0, |sum, digit| sum * 10 + i128::from(*digit))
            + i128::from(dropped.iter().any(|digit| *digit != 0));
        let quantity = Self { digits, exponent, narrow: false }.lowered_to(SMALLEST_EXPONENT);
        let cap = Self { narrow: false, ..Self::from(i64::MAX) };
        if bits > 0 && quantity.compare(&cap).is_gt() { cap } else { quantity }
    }

    /// The same number with its exponent as near `exponent` as the digits allow.
    fn lowered_to(mut self, exponent: i64) -> Self {
        if self.digits == 0 {
            self.exponent = exponent;
        }
        while self.exponent > exponent && self.digits.abs() < 10i128.pow(MAX_DIGITS as u32 - 1) {
            self.digits *= 10;
            self.exponent -= 1;
        }
        self
    }

    /// Orders two quantities by value.
    pub fn compare(&self, other: &Self) -> Ordering {
        if self.digits == 0 || other.digits == 0 {
            return self.sign().cmp(&other.sign());
        }
        let (left, right) = (self.lowered_to(other.exponent), other.lowered_to(self.exponent));
        // One that cannot be lowered to the other's exponent dwarfs it.
        match left.exponent.cmp(&right.exponent) {
            Ordering::Equal => left.digits.cmp(&right.digits),
            Ordering::Greater => left.digits.cmp(&0),
            Ordering::Less => 0.cmp(&right.digits),
        }
    }

    /// The value in thousandths, rounded away from zero as the server rounds a resource. It saturates.
    pub fn thousandths(&self) -> i128 {
        let shift = self.exponent.saturating_add(3);
        let unit = 10u128.saturating_pow(shift.unsigned_abs().min(40) as u32);
        let digits = self.digits.unsigned_abs();
        let size = if shift < 0 { digits.div_ceil(unit) } else { digits.saturating_mul(unit) };
        i128::try_from(size).unwrap_or(i128::MAX) * self.digits.signum()
    }

    /// -1, 0 or 1.
    pub fn sign(&self) -> i64 {
        self.digits.signum() as i64
    }

    /// The value, if the server regards it as an integer. That follows the spelling: `1000m` and `1.0` are not.
    pub fn as_integer(&self) -> Option<i64> {
        let whole = self.lowered_to(0);
        (self.narrow && self.exponent >= 0 && whole.exponent == 0).then(|| i64::try_from(whole.digits).ok())?
    }

    /// The value as a float, with the server's rounding.
    pub fn as_float(&self) -> f64 {
        let power = |exponent: i64| format!("1e{exponent}").parse().unwrap_or(f64::NAN);
        let (high, low) = (self.exponent / 32 * 32, self.exponent % 32);
        let factor = if self.exponent < 0 { power(high) / power(-low) } else { power(high) * power(low) };
        self.digits as f64 * factor
    }

    fn minus(self, other: Self) -> Self {
        // In 64 bits the least integer is its own negation, and the server does not notice.
        let wrapped = (other.digits == i64::MIN.into()).then(|| self.plus(other)).filter(|sum| sum.narrow);
        wrapped.unwrap_or_else(|| self.plus(Self { digits: -other.digits, ..other }))
    }

    fn plus(self, other: Self) -> Self {
        let narrow = self.narrow && other.narrow;
        if other.digits == 0 || self.digits == 0 {
            return Self { narrow, ..if other.digits == 0 { self } else { other } };
        }
        let (mut left, mut right) = (self.lowered_to(other.exponent), other.lowered_to(self.exponent));
        if left.exponent < right.exponent {
            std::mem::swap(&mut left, &mut right);
        }
        let lost = u32::try_from(left.exponent - right.exponent).ok().and_then(|gap| 10i128.checked_pow(gap));
        // An addend too small to be held still moves the last digit, so that the sum compares correctly.
        let addend = lost.map(|unit| right.digits / unit).filter(|kept| *kept != 0).unwrap_or(right.digits.signum());
        let digits = left.digits.saturating_add(addend).clamp(-i128::MAX, i128::MAX);
        let narrow = narrow && [left.digits, right.digits, digits].iter().all(|part| i64::try_from(*part).is_ok());
        Self { digits, exponent: left.exponent, narrow }
    }
}

impl From<i64> for Quantity {
    fn from(value: i64) -> Self {
        Self { digits: value.into(), exponent: 0, narrow: true }
    }
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    let made = |quantity, is_computed| Value::Quantity { quantity: machine.arena.alloc(quantity), is_computed };
    let (quantity, other) = match (function, args) {
        (F::IsQuantity, [Value::String(text)]) => return Ok(Value::Bool(Quantity::parse(text).is_ok())),
        (F::ToQuantity, [Value::String(text)]) => {
            return Ok(made(Quantity::parse(text).map_err(|_| is_not(text, "a quantity"))?, false));
        }
        (_, &[Value::Quantity { quantity, .. }]) => (*quantity, *quantity),
        (_, &[Value::Quantity { quantity, .. }, Value::Quantity { quantity: other, .. }]) => (*quantity, *other),
        (F::Add | F::Sub, &[Value::Quantity { quantity, .. }, Value::Int(other)]) => (*quantity, other.into()),
        _ => return Err(no_overload(function, args)),
    };
    Ok(match function {
        F::Sign => Value::Int(quantity.sign()),
        F::AsApproximateFloat => Value::Double(quantity.as_float()),
        F::AsInteger => Value::Int(quantity.as_integer().ok_or("the quantity is not written as a 64-bit integer")?),
        F::IsInteger => Value::Bool(quantity.as_integer().is_some()),
        F::Add => made(quantity.plus(other), true),
        F::Sub => made(quantity.minus(other), true),
        F::IsLessThan | F::IsGreaterThan | F::CompareTo => compared(function, quantity.compare(&other)),
        _ => return Err(no_overload(function, args)),
    })
}
