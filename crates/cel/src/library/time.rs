//! Timestamps, durations and time zones.

use std::fmt;

use crdcheck_formats::time::{is_date, is_rfc3339};

use super::is_not;
use crate::eval::{Answer, Problem, Value, no_overload};
use crate::functions::Function;

const NANOS: i64 = 1_000_000_000;
const DAY: i64 = 86_400;
/// The years 1 to 9999.
pub(super) const FIRST_SECOND: i64 = -62_135_596_800;
const LAST_SECOND: i64 = 253_402_300_799;

#[derive(Clone, Copy)]
pub(crate) struct Timestamp {
    /// Since 1970, in UTC.
    pub seconds: i64,
    pub nanos: u32,
    /// Seconds east of UTC, as written. Only `string(…)` shows it.
    offset: i32,
}

/// Days from 1970 to the first of January.
fn year_start(year: i64) -> i64 {
    let before = year - 1;
    before * 365 + before.div_euclid(4) - before.div_euclid(100) + before.div_euclid(400) + FIRST_SECOND / DAY
}

/// Days from the start of the year to the first of a month, counted from 0.
fn month_start(year: i64, month: usize) -> i64 {
    let leap_day = if month >= 2 { year_start(year + 1) - year_start(year) - 365 } else { 0 };
    [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334][month] + leap_day
}

/// A time as a calendar and a clock show it. Months and days count from 0.
struct Civil {
    year: i64,
    day_of_year: i64,
    month: i64,
    day: i64,
    weekday: i64,
    second_of_day: i64,
}

impl Civil {
    fn at(seconds: i64) -> Civil {
        let days = seconds.div_euclid(DAY);
        let guess = 1970 + (days * 400).div_euclid(146_097);
        let year = (guess - 1..=guess + 1).rfind(|&year| year_start(year) <= days).unwrap_or(guess);
        let day_of_year = days - year_start(year);
        let month = (0..12).rfind(|&month| month_start(year, month) <= day_of_year).unwrap_or(0);
        let (day, weekday) = (day_of_year - month_start(year, month), (days + 4).rem_euclid(7));
        Civil { year, day_of_year, month: month as i64, day, weekday, second_of_day: seconds.rem_euclid(DAY) }
    }
}

impl Timestamp {
    pub fn from_unix(seconds: i64) -> Result<Timestamp, Problem> {
        if !(FIRST_SECOND..=LAST_SECOND).contains(&seconds) {
            return Err("the time is outside the years 1 to 9999".into());
        }
        Ok(Timestamp { seconds, nanos: 0, offset: 0 })
    }

    pub fn from_date(text: &str) -> Option<Timestamp> {
        is_date(text).then(|| Timestamp::parse(&format!("{text}T00:00:00Z")))?
    }

    /// A field with `format: date-time`, which may lack its zone or be empty.
    pub fn from_field(text: &str) -> Option<Timestamp> {
        if text.is_empty() {
            return Timestamp::from_unix(0).ok();
        }
        Timestamp::parse(text).or_else(|| Timestamp::parse(&format!("{text}Z")))
    }

    pub fn parse(text: &str) -> Option<Timestamp> {
        if !is_rfc3339(text) {
            return None;
        }
        let (local, zone) = text.split_at(text.len() - if text.ends_with('Z') { 1 } else { 6 });
        let (clock, fraction) = local.split_once(['.', ',']).unwrap_or((local, ""));
        let mut parts = clock.split(['-', 'T', ':']).map(|part| part.parse::<i64>().unwrap_or(0));
        let [year, month, day, hour, minute, second] = [(); 6].map(|()| parts.next().unwrap_or(0));
        let days = year_start(year) + month_start(year, month as usize - 1) + day - 1;
        let offset = fixed_offset(zone).unwrap_or(0);
        let digits = fraction.bytes().chain([b'0'; 9]).take(9);
        Some(Timestamp {
            seconds: days * DAY + hour * 3600 + minute * 60 + second - offset,
            nanos: digits.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')),
            offset: offset as i32,
        })
    }

    pub fn plus(self, duration: i64) -> Result<Timestamp, Problem> {
        let nanos = i64::from(self.nanos) + duration % NANOS;
        let seconds = Timestamp::from_unix(self.seconds + duration / NANOS + nanos.div_euclid(NANOS))?.seconds;
        Ok(Timestamp { seconds, nanos: nanos.rem_euclid(NANOS) as u32, ..self })
    }

    pub fn since(self, earlier: Timestamp) -> Option<i64> {
        let whole = (self.seconds - earlier.seconds).checked_mul(NANOS)?;
        whole.checked_add(i64::from(self.nanos) - i64::from(earlier.nanos))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Civil { year, month, day, second_of_day: second, .. } = Civil::at(self.seconds + i64::from(self.offset));
        write!(f, "{year:04}-{:02}-{:02}T", month + 1, day + 1)?;
        write!(f, "{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60)?;
        f.write_str(format!(".{:09}", self.nanos).trim_end_matches('0').trim_end_matches('.'))?;
        match self.offset / 60 {
            0 => f.write_str("Z"),
            east => write!(f, "{}{:02}:{:02}", if east < 0 { '-' } else { '+' }, east.abs() / 60, east.abs() % 60),
        }
    }
}

/// A duration in some unit, with the rounding of Go's floating point.
fn in_units(nanos: i64, unit: i64) -> f64 {
    (nanos / unit) as f64 + (nanos % unit) as f64 / unit as f64
}

pub(super) fn duration_text(nanos: i64) -> String {
    format!("{}s", in_units(nanos, NANOS))
}

/// Seconds east of UTC for `+05:30`. Any two integers will do.
fn fixed_offset(zone: &str) -> Option<i64> {
    let (hours, minutes) = zone.split_once(':')?;
    let (hours, minutes) = (hours.parse::<i64>().ok()?, minutes.parse::<i64>().ok()?);
    let minutes =
        hours.wrapping_mul(60).wrapping_add(if zone.starts_with('-') { minutes.wrapping_neg() } else { minutes });
    Some(minutes.wrapping_mul(60 * NANOS) / NANOS)
}

fn zone_offset(zone: &str, seconds: i64) -> Option<i64> {
    match zone {
        // A server's local time is UTC unless it has been set up otherwise.
        "" | "UTC" | "Local" => Some(0),
        _ if zone.contains(':') => fixed_offset(zone),
        _ => super::zones::offset(zone, seconds),
    }
}

pub(crate) fn call<'a>(function: Function, args: &[Value]) -> Answer<'a> {
    use Function as F;
    let (time, zone) = match (function, args) {
        (_, &[Value::Timestamp(time)]) => (time, ""),
        (_, &[Value::Timestamp(time), Value::String(zone)]) => (time, zone),
        (F::GetHours, &[Value::Duration(nanos)]) => return Ok(Value::Int(in_units(nanos, 3600 * NANOS) as i64)),
        (F::GetMinutes, &[Value::Duration(nanos)]) => return Ok(Value::Int(in_units(nanos, 60 * NANOS) as i64)),
        (F::GetSeconds, &[Value::Duration(nanos)]) => return Ok(Value::Int(in_units(nanos, NANOS) as i64)),
        (F::GetMilliseconds, &[Value::Duration(nanos)]) => return Ok(Value::Int(nanos / 1_000_000)),
        _ => return Err(no_overload(function, args)),
    };
    let offset = zone_offset(zone, time.seconds).ok_or_else(|| is_not(zone, "a time zone"))?;
    let civil = Civil::at(time.seconds + offset);
    Ok(Value::Int(match function {
        F::GetFullYear => civil.year,
        F::GetMonth => civil.month,
        F::GetDayOfYear => civil.day_of_year,
        F::GetDayOfMonth => civil.day,
        F::GetDate => civil.day + 1,
        F::GetDayOfWeek => civil.weekday,
        F::GetHours => civil.second_of_day / 3600,
        F::GetMinutes => civil.second_of_day / 60 % 60,
        F::GetSeconds => civil.second_of_day % 60,
        _ => (time.nanos / 1_000_000).into(),
    }))
}
