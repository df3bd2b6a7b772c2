//! Semantic versions.

use std::cmp::Ordering;

use super::{compared, is_not};
use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;

pub(crate) struct Semver<'a> {
    numbers: [u64; 3],
    prerelease: Option<&'a str>,
}

fn is_numeric(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(text: &str) -> Option<u64> {
    if is_numeric(text) && (text == "0" || !text.starts_with('0')) { text.parse().ok() } else { None }
}

fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

fn split_off(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(head, tail)| (head, Some(tail)))
}

impl<'a> Semver<'a> {
    fn parse(text: &'a str) -> Option<Semver<'a>> {
        let (version, build) = split_off(text, '+');
        let (core, prerelease) = split_off(version, '-');
        let mut numbers = core.splitn(3, '.').map(number);
        let numbers = [numbers.next()??, numbers.next()??, numbers.next()??];
        let is_label = |label: &str| is_identifier(label) && (!is_numeric(label) || number(label).is_some());
        let is_sound = prerelease.is_none_or(|labels| labels.split('.').all(is_label))
            && build.is_none_or(|labels| labels.split('.').all(is_identifier));
        is_sound.then_some(Semver { numbers, prerelease })
    }

    pub fn compare(&self, other: &Semver) -> Ordering {
        // Numbers come before words.
        fn labels(prerelease: Option<&str>) -> impl Iterator<Item = Result<u64, &str>> {
            prerelease.unwrap_or_default().split('.').map(|label| number(label).ok_or(label))
        }
        let rank = |version: &Semver| (version.numbers, version.prerelease.is_none());
        rank(self).cmp(&rank(other)).then_with(|| labels(self.prerelease).cmp(labels(other.prerelease)))
    }
}

/// Drops a `v` and leading zeros, and fills in a missing minor or patch number.
fn normalized(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.strip_prefix('v').unwrap_or(text).splitn(3, '.') {
        let bare = part.trim_start_matches('0');
        parts.push(match part.len() {
            0 | 1 => part.to_owned(),
            _ if bare.starts_with(|first: char| first.is_ascii_digit()) => bare.to_owned(),
            _ => format!("0{bare}"),
        });
    }
    // A short version may not have a suffix; left short, it fails to parse.
    if !parts.last().is_some_and(|last| last.contains(['+', '-'])) {
        parts.resize(3, "0".to_owned());
    }
    parts.join(".")
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    let text = match (function, args) {
        (F::ToSemver | F::IsSemver, &[Value::String(text)] | &[Value::String(text), Value::Bool(false)]) => text,
        (F::ToSemver | F::IsSemver, [Value::String(text), Value::Bool(true)]) => {
            machine.arena.alloc_str(&normalized(text))
        }
        (F::Major | F::Minor | F::Patch, [Value::Semver(version)]) => {
            return Ok(Value::Int(version.numbers[function as usize - F::Major as usize] as i64));
        }
        (F::IsLessThan | F::IsGreaterThan | F::CompareTo, [Value::Semver(left), Value::Semver(right)]) => {
            return Ok(compared(function, left.compare(right)));
        }
        _ => return Err(no_overload(function, args)),
    };
    match Semver::parse(text) {
        parsed if function == F::IsSemver => Ok(Value::Bool(parsed.is_some())),
        Some(version) => Ok(Value::Semver(machine.arena.alloc(version))),
        None => Err(is_not(text, "a semantic version")),
    }
}
