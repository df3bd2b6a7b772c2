//! Dates, times and durations.

use crate::{is_digits, is_space};

const SECOND: u64 = 1_000_000_000;

/// `2006-01-02`, a day that exists.
pub fn is_date(text: &str) -> bool {
    let Some([year, month, day]) = numbers(text, '-', [4, 2, 2]) else { return false };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=12).contains(&month) && (1..=days).contains(&day)
}

/// `format: date-time`. Case does not matter, any offset passes, any character may start the fraction, and
/// whatever follows a second `T` is ignored.
pub fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['t', 'T']);
    let (Some(date), Some((clock, rest))) = (parts.next(), parts.next().and_then(|time| time.split_at_checked(8)))
    else {
        return false;
    };
    let fraction = rest.strip_suffix(['z', 'Z']).or_else(|| split_offset(rest).map(|(fraction, _)| fraction));
    let is_fraction = |text: &str| text.is_empty() || text.strip_prefix(|c| c != '\n').is_some_and(is_digits);
    is_date(date) && is_clock(numbers(clock, ':', [2; 3])) && fraction.is_some_and(is_fraction)
}

/// What Go's `time.Parse` takes as RFC 3339, as in `creationTimestamp`.
pub fn is_rfc3339(text: &str) -> bool {
    let Some((date, time)) = text.split_once('T') else { return false };
    let with_offset = || split_offset(time).filter(|(_, [hours, minutes])| *hours <= 24 && *minutes <= 60);
    let Some(time) = time.strip_suffix('Z').or_else(|| with_offset().map(|(time, _)| time)) else { return false };
    let (clock, fraction) = time.split_once(['.', ',']).unwrap_or((time, "0"));
    is_date(date) && is_digits(fraction) && is_clock(numbers(clock, ':', [2; 3]).or(numbers(clock, ':', [1, 2, 2])))
}

fn is_clock(parts: Option<[u32; 3]>) -> bool {
    parts.is_some_and(|[hour, minute, second]| hour < 24 && minute < 60 && second < 60)
}

fn split_offset(text: &str) -> Option<(&str, [u32; 2])> {
    let (rest, offset) = text.split_at_checked(text.len().checked_sub(6)?)?;
    Some((rest, numbers(offset.strip_prefix(['+', '-'])?, ':', [2, 2])?))
}

fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[u32; N]> {
    let mut parts = text.split(separator);
    let mut values = [0; N];
    for (value, width) in values.iter_mut().zip(widths) {
        *value = parts.next().filter(|part| part.len() == width && is_digits(part))?.parse().ok()?;
    }
    parts.next().is_none().then_some(values)
}

/// Nanoseconds of Go's syntax: `1h30m`, `-1.5s`.
pub fn go_duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(rest, "" | "0") {
        return (rest == "0").then_some(0);
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut total: i128 = 0;
    while !rest.is_empty() {
        let number = take(&mut rest, is_numeric);
        let unit = match take(&mut rest, |c| !is_numeric(c)) {
            "ns" => 1,
            "us" | "µs" | "μs" => 1_000,
            "ms" => 1_000_000,
            "s" => SECOND,
            "m" => 60 * SECOND,
            "h" => 3600 * SECOND,
            _ => return None,
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if fraction.contains('.') || (whole.is_empty() && fraction.is_empty()) {
            return None;
        }
        let whole = if whole.is_empty() { 0 } else { whole.parse::<u64>().ok()? };
        let fraction = &fraction[..fraction.len().min(18)];
        let part =
            fraction.parse::<u64>().unwrap_or(0) as f64 * (unit as f64 / 10_u64.pow(fraction.len() as u32) as f64);
        total = total.checked_add(i128::from(whole) * i128::from(unit) + part as i128)?;
    }
    i64::try_from(if text.starts_with('-') { -total } else { total }).ok()
}

/// Nanoseconds of `format: duration`: Go's syntax, or any text that holds a number and a known unit.
pub fn loose_duration(text: &str) -> Option<i64> {
    /// Short spellings, the start of the long ones, and the length.
    const UNITS: [(&[&str], &str, u64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    go_duration(text).or_else(|| {
        let (mut rest, mut total) = (text, None);
        while !rest.is_empty() {
            take(&mut rest, |c| !c.is_ascii_digit());
            let digits = take(&mut rest, |c| c.is_ascii_digit());
            take(&mut rest, is_space);
            let word = take(&mut rest, |c| c.is_ascii_alphabetic() || c == 'µ').to_ascii_lowercase();
            let count: i64 = if word.is_empty() { continue } else { digits.parse().ok()? };
            if let Some((.., unit)) =
                UNITS.iter().find(|(short, long, _)| short.contains(&&*word) || word.starts_with(long))
            {
                total = Some(count.wrapping_mul(*unit as i64).wrapping_add(total.unwrap_or(0)));
            }
        }
        total
    })
}

fn take<'t>(rest: &mut &'t str, wanted: impl Fn(char) -> bool) -> &'t str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    taken
}
