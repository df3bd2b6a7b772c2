//! `enum`, and the keywords for strings and numbers, written so that the server reads them as JSON Schema does.

use crdcheck_diagnostics::wording;
use crdcheck_yaml::{Fragment, Node};

use super::cel;
use super::checks::Checks;
use super::demand::Json;
use super::format::{self, Check};
use super::pattern;
use super::place::Place;
use super::type_set::TypeSet;
use crate::draft::string;

/// The server turns a bound into an `int64`, which overflows from here on.
pub const OVERFLOW: f64 = i64::MAX as f64;

/// The server converts a value to a member's type before comparing, so 65 passes for "A" and 1.75 for 1.
pub fn members<'a>(members: &[Json<'a>], types: TypeSet) -> Checks<'a> {
    let (mut plain, mut letters, mut integers) = (Vec::new(), Vec::new(), Vec::new());
    for &Json(member) in members.iter().filter(|member| types.meets(TypeSet::of(member.0))) {
        let is_letter = member.as_str().is_some_and(|text| text.chars().count() == 1);
        let group = match TypeSet::of(member) {
            TypeSet::STRING if is_letter && types.meets(TypeSet::INTEGER) => &mut letters,
            TypeSet::INTEGER if types.meets(TypeSet::FRACTION) => &mut integers,
            _ => &mut plain,
        };
        group.push(Fragment::Copy(member));
    }
    let groups = [
        (plain, Checks::default()),
        (letters, Checks::refusing(TypeSet::NUMBER)),
        (integers, Checks::keyword("multipleOf", Fragment::Int(1))),
    ];
    let groups = groups.into_iter().filter(|group| !group.0.is_empty());
    Checks::any(groups.map(|(members, guard)| Checks::keyword("enum", Fragment::List(members)).and(guard)).collect())
}

/// `types` are those that the value can have. `may_use_rule` says that a cheap rule is possible here.
pub fn limit<'a>(keyword: &str, value: Node<'a>, place: &Place, types: TypeSet, may_use_rule: bool) -> Checks<'a> {
    let as_rule = || {
        if !may_use_rule || types != TypeSet::NUMBER {
            return None;
        }
        let condition = cel::limit(keyword, value, "self", true)?;
        Some(Checks::rule(&condition.cel, &format!("must {}", condition.words)))
    };
    let number = value.as_f64().unwrap_or_default();
    match keyword {
        "pattern" => matching(value.as_str().unwrap_or_default(), place),
        "format" => having_format(value, place),
        "multipleOf" if number.fract() != 0.0 => as_rule().unwrap_or_else(|| fractional_multiple(value, place, types)),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
            bound(keyword, value, place, types, as_rule())
        }
        _ if number >= OVERFLOW => Checks::default(),
        _ => Checks::keyword(keyword, Fragment::Copy(value)),
    }
}

fn matching<'a>(pattern: &str, place: &Place) -> Checks<'a> {
    let (translation, mut checks) = (pattern::translate(pattern), Checks::default());
    for wanted in &translation.wanted {
        checks.add(Checks::keyword("pattern", string(wanted)));
    }
    if !translation.unwanted.is_empty() {
        let unwanted = translation.unwanted.iter().map(|it| Checks::keyword("pattern", string(it)));
        checks.add(for_strings(Checks::any(unwanted.collect()).negated(), place));
    }
    if !translation.is_exact {
        checks.add(Checks::lost(place, format!("Go cannot match all of the pattern {}", wording::code(pattern))));
    }
    checks
}

fn having_format<'a>(name: Node<'a>, place: &Place) -> Checks<'a> {
    let text = name.as_str().unwrap_or_default();
    match format::check(text) {
        Check::Same => for_strings(Checks::keyword("format", Fragment::Copy(name)), place),
        Check::Pattern(pattern) => Checks::keyword("pattern", string(pattern))
            .and(Checks::lost(place, format!("the format {} is checked by a simpler pattern", wording::code(text)))),
        Check::Lost => Checks::lost(place, format!("the format {} is not checked", wording::code(text))),
        Check::None => Checks::default(),
    }
}

/// For checks that would also refuse the values of other types.
fn for_strings<'a>(checks: Checks<'a>, place: &Place) -> Checks<'a> {
    if place.solid_types() == TypeSet::STRING {
        checks
    } else {
        Checks::any(vec![checks, Checks::refusing(TypeSet::STRING)])
    }
}

/// The server drops a bound's fraction before it checks a whole number.
fn bound<'a>(keyword: &str, value: Node<'a>, place: &Place, types: TypeSet, rule: Option<Checks<'a>>) -> Checks<'a> {
    let number = value.as_f64().unwrap_or_default();
    let (is_exclusive, is_lower) = (keyword.starts_with("exclusive"), keyword.ends_with("inimum"));
    let name = if is_lower { "minimum" } else { "maximum" };
    if number.abs() >= OVERFLOW {
        let is_implied = !types.meets(TypeSet::FRACTION) && is_lower == (number < 0.0);
        let lost = || Checks::lost(place, format!("`{keyword}` is too large for the server"));
        return if is_implied { Checks::default() } else { rule.unwrap_or_else(lost) };
    }
    let inclusive = Checks::keyword(name, Fragment::Copy(value));
    if number.fract() == 0.0 {
        return if is_exclusive { inclusive.and(Checks::keyword(keyword, Fragment::Bool(true))) } else { inclusive };
    }
    if !place.types.meets(TypeSet::FRACTION) {
        return Checks::keyword(name, Fragment::Int(if is_lower { number.ceil() } else { number.floor() } as i64));
    }
    let is_widened = is_lower == (number > 0.0);
    if !is_exclusive && !is_widened {
        return inclusive;
    }
    if let Some(rule) = rule {
        return inclusive.and(rule);
    }
    let mut checks = inclusive;
    if is_exclusive {
        checks.add(Checks::keyword("enum", Fragment::List(vec![Fragment::Copy(value)])).negated());
    }
    if is_widened {
        let flag = if is_lower { "exclusiveMinimum" } else { "exclusiveMaximum" };
        checks
            .add(Checks::keyword(name, Fragment::Int(number as i64)).and(Checks::keyword(flag, Fragment::Bool(true))));
    }
    checks
}

/// For a whole number the server drops the factor's fraction, so those get a whole factor of their own.
fn fractional_multiple<'a>(value: Node<'a>, place: &Place, types: TypeSet) -> Checks<'a> {
    let factor = value.as_f64().unwrap_or(1.0);
    let is_whole = |whole: &i64| (*whole as f64 / factor - (*whole as f64 / factor).round()).abs() < 1e-9;
    let Some(whole) = (1..=1000).find(is_whole) else { return Checks::lost(place, "`multipleOf` is not checked") };
    let of_whole = Checks::keyword("multipleOf", Fragment::Int(whole));
    if !types.meets(TypeSet::FRACTION) {
        return of_whole;
    }
    let is_fraction = Checks::keyword("multipleOf", Fragment::Int(1)).negated();
    Checks::any(vec![of_whole, Checks::keyword("multipleOf", Fragment::Copy(value)).and(is_fraction)])
}
