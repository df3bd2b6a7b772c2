//! Strings, numbers and booleans to try. They come near to meeting a schema; the validator has the last word.

use std::ops::RangeInclusive;

use crdcheck_formats::SAMPLES;
use crdcheck_model::{Junctor, Schema, Type};
use crdcheck_regex::{Regex, Sought};
use rustc_hash::FxHashSet;

use super::hints::{Hints, escaped};
use crate::data::{self, Json};
use crate::shape;

const MAX_LENGTH: usize = 300_000;
/// Of this many patterns, every mix of matching and not matching is tried.
const MAX_COMBINED: usize = 4;

/// What tells apart the bounds, formats and CEL functions that the usual samples all pass.
const ODD_SAMPLES: [&str; 13] = [
    "http://example.com/a?b=c",
    "an example!",
    "1999-01-02T15:04:05.123456789+01:00",
    "0s",
    "1000h",
    "1",
    "1Ti",
    "1.0.0",
    "999.999.999.999",
    "2001:db8::/32",
    "AAAAAAAA000040008000000000000000",
    "é",
    "-",
];

/// The most natural come first.
pub fn scalars(schema: Schema, hints: &Hints) -> Vec<Json> {
    if schema.allowed.is_some() {
        return schema.enum_values().filter(|member| !member.is_null()).map(data::from_node).collect();
    }
    let mut hints = hints.clone();
    hints.add_rules(schema);
    hints.add_junctors(schema);
    let mut values = Vec::new();
    for ty in shape::types(schema) {
        match ty {
            Type::String => values.extend(texts(schema, &hints).into_iter().map(Json::from)),
            Type::Integer => values.extend(integers(schema, &hints).into_iter().map(data::number)),
            Type::Number => values.extend(fractions(schema, &hints).into_iter().map(data::number)),
            Type::Boolean => values.extend([Json::from(true), Json::from(false)]),
            _ => {}
        }
    }
    let mut seen = FxHashSet::default();
    values.retain(|value| seen.insert(value.to_string()));
    values
}

fn landmarks(schema: Schema, hints: &Hints) -> Vec<f64> {
    let own = [schema.minimum, schema.maximum].into_iter().flatten();
    [1.0].into_iter().chain(hints.numbers.iter().copied()).chain(own).collect()
}

fn is_in_range(schema: Schema, number: f64) -> bool {
    number.abs() < 9e18
        && schema.minimum.is_none_or(|least| number >= least.min(least.trunc()))
        && schema.maximum.is_none_or(|most| number <= most.max(most.trunc()))
}

fn integers(schema: Schema, hints: &Hints) -> Vec<f64> {
    let step = schema.multiple_of.unwrap_or(1.0).trunc().max(1.0);
    let around = |mark: f64| [0.0, 1.0, -1.0].map(|offset| ((mark / step).floor() + offset) * step);
    let mut numbers: Vec<f64> = landmarks(schema, hints).into_iter().flat_map(around).collect();
    // Beyond 2^53, adding one changes nothing.
    let huge = landmarks(schema, hints).into_iter().filter(|mark| *mark + 1.0 == *mark || *mark - 1.0 == *mark);
    numbers.extend(huge.flat_map(|mark| [mark * 1.001, mark * 0.999]).flat_map(around));
    if hints.is_broad {
        numbers.extend([3.0, -1.0, 10.0, 100.0, 1e6, -1e6].map(|count| count * step));
    }
    numbers.retain(|number| is_in_range(schema, *number));
    numbers
}

fn fractions(schema: Schema, hints: &Hints) -> Vec<f64> {
    let mut marks = landmarks(schema, hints);
    let mut numbers = Vec::new();
    for &mark in &marks {
        match schema.multiple_of {
            Some(step) => numbers.extend([0.0, 1.0, -1.0].map(|offset| ((mark / step).round() + offset) * step)),
            None => numbers.extend([mark, mark + 0.5, mark - 0.5]),
        }
    }
    marks.sort_by(f64::total_cmp);
    numbers.extend(marks.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    numbers.retain(|number| number.fract() != 0.0 && is_in_range(schema, *number));
    numbers
}

fn texts(schema: Schema, hints: &Hints) -> Vec<String> {
    let mut texts = vec!["example".to_owned()];
    let samples = SAMPLES.iter().chain(&ODD_SAMPLES).map(|sample| (*sample).to_owned());
    if schema.format.is_enforced() {
        texts.extend(samples.clone());
    }
    let mut seek = |matching: &[&Regex], avoiding: &[&Regex], lengths| {
        if let Sought::Found(found) = text(schema, matching, avoiding, lengths) {
            texts.push(found);
        }
    };
    seek(&[], &[], 1..=usize::MAX);
    seek(&[], &[], 0..=0);
    if let Some(named) = exactly(hints.texts.iter().map(String::as_str)) {
        seek(&[], &[&named], 1..=usize::MAX);
    }
    for pattern in &hints.patterns {
        seek(&[pattern], &[], 1..=usize::MAX);
        seek(&[], &[pattern], 1..=usize::MAX);
    }
    let together: Vec<&Regex> = hints.patterns.iter().take(MAX_COMBINED).collect();
    if together.len() > 1 {
        for choice in 0..1_usize << together.len() {
            let chosen = |is_matched| {
                let numbered =
                    together.iter().enumerate().filter(|(index, _)| (choice >> index & 1 == 0) == is_matched);
                numbered.map(|(_, pattern)| *pattern).collect::<Vec<_>>()
            };
            seek(&chosen(true), &chosen(false), 1..=usize::MAX);
        }
    }
    let lengths = hints.numbers.iter().filter(|number| (0.0..MAX_LENGTH as f64).contains(number));
    for length in lengths.map(|number| *number as usize) {
        for lengths in [length + 1..=usize::MAX, length..=length, length.saturating_sub(1)..=length] {
            seek(&[], &[], lengths.clone());
            if !together.is_empty() {
                seek(&together, &[], lengths);
            }
        }
    }
    texts.extend(hints.texts.iter().cloned());
    if hints.is_broad {
        for piece in &hints.texts {
            texts.extend([format!("{piece}a"), format!("a{piece}"), format!("a{piece}a")]);
            texts.extend(neighbours(piece));
        }
        texts.extend(["other".to_owned()].into_iter().chain(samples));
        let longest = hints.numbers.iter().fold(0.0_f64, |most, number| most.max(*number)).min(4096.0) as usize;
        let filler = "a".repeat(longest.next_multiple_of(4));
        let labels = "a.".repeat(longest / 2);
        texts.extend([format!("/{filler}a"), format!("{filler}@example.com"), format!("{labels}com"), filler + "aaaa"]);
    }
    texts.retain(|text| fits(schema, text));
    texts
}

/// A quick test of a string's own keywords.
pub fn fits(schema: Schema, text: &str) -> bool {
    (shape::size(schema.min_length, 0)..=shape::size(schema.max_length, usize::MAX)).contains(&text.chars().count())
        && shape::pattern(schema).is_none_or(|pattern| pattern.is_match(text))
        && (!schema.format.is_enforced() || schema.format.accepts(text))
}

/// A little more and a little less than a duration, a quantity or a version.
fn neighbours(text: &str) -> Vec<String> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let Ok(count) = digits.parse::<u32>().map(u64::from) else { return Vec::new() };
    vec![format!("{}{rest}", count + 1), format!("{}{rest}", count.saturating_sub(1))]
}

/// A shortest string that meets the schema's lengths and patterns, and these besides.
pub fn text(schema: Schema, matching: &[&Regex], avoiding: &[&Regex], lengths: RangeInclusive<usize>) -> Sought {
    let (mut shortest, mut longest) = lengths.into_inner();
    let mut matching = matching.to_vec();
    for schema in [schema].into_iter().chain(schema.branches(Junctor::AllOf)) {
        shortest = shortest.max(shape::size(schema.min_length, 0));
        longest = longest.min(shape::size(schema.max_length, usize::MAX));
        matching.extend(shape::pattern(schema));
    }
    if shortest > longest {
        Sought::Impossible
    } else if shortest > MAX_LENGTH {
        Sought::GaveUp
    } else if matching.is_empty() && avoiding.is_empty() {
        Sought::Found("a".repeat(shortest))
    } else {
        Regex::seek(&matching, avoiding, shortest, longest)
    }
}

/// A pattern for just these strings, if there are any.
pub fn exactly<'t>(texts: impl Iterator<Item = &'t str>) -> Option<Regex> {
    let choices: Vec<String> = texts.map(escaped).collect();
    if choices.is_empty() {
        return None;
    }
    Regex::new(&format!("^(?:{})$", choices.join("|"))).ok()
}

/// Values like this one, for the items of a set and the keys of a map list.
pub fn others_like(schema: Schema, value: &Json) -> Box<dyn Iterator<Item = Json>> {
    match value {
        _ if schema.allowed.is_some() => Box::new(std::iter::empty()),
        Json::Number(number) => {
            let (start, step) = (number.as_f64().unwrap_or_default(), schema.multiple_of.unwrap_or(1.0));
            let counts = (1..50_000).flat_map(|count| [count, -count]);
            Box::new(counts.map(move |count| data::number(start + f64::from(count) * step)))
        }
        Json::String(text) => {
            let stem = text.clone();
            let numbered = move |number| format!("{stem}{number}");
            let longer =
                (1..26 * 26).scan(format!("{text}aa"), |text, _| Some(std::mem::replace(text, successor(text))));
            let same_length = (0..2_000).scan(text.clone(), |text, _| {
                *text = successor(text);
                Some(text.clone())
            });
            let texts =
                (2..100).map(numbered.clone()).chain(same_length).chain(longer).chain((100..50_000).map(numbered));
            Box::new(texts.map(Json::from))
        }
        _ => Box::new(std::iter::empty()),
    }
}

/// Counts up like an odometer, in which a digit stays a digit and a letter a letter of its case.
fn successor(text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for character in characters.iter_mut().rev().filter(|character| character.is_ascii_alphanumeric()) {
        *character = match *character {
            '9' => '0',
            'z' => 'a',
            'Z' => 'A',
            other => {
                *character = char::from(other as u8 + 1);
                break;
            }
        };
    }
    characters.into_iter().collect()
}
