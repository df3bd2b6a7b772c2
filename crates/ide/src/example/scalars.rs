//! Strings, numbers and enum values that meet a schema's keywords.

use crdcheck_formats::SAMPLES;
use crdcheck_model::{Schema, Type};
use crdcheck_order::Order;
use crdcheck_regex::Regex;
use crdcheck_yaml::{Fragment, Kind, Node};

const MAX_LENGTH: usize = 4096;
const MAX_LITERALS: usize = 16;

/// Never empty, and best first. Values of different `serial`s differ where the schema lets them.
pub fn candidates(schemas: &[Schema], ty: Type, serial: usize, literals: &[String]) -> Vec<Fragment<'static>> {
    let suggested = schemas.iter().flat_map(|schema| [schema.default_value(), schema.keyword("example")]).flatten();
    let mut values: Vec<_> = if serial == 0 { suggested.map(owned).collect() } else { Vec::new() };
    let literals = literals.iter().rev().take(MAX_LITERALS).map(String::as_str);
    if let Some(schema) = schemas.iter().rfind(|schema| schema.allowed.is_some()) {
        let mut allowed: Vec<_> = schema.enum_values().filter(|value| !value.is_null()).collect();
        allowed.order_by_key(|value| value.is_empty_str());
        let turn = serial % allowed.len().max(1);
        allowed.rotate_left(turn);
        values.extend(allowed.into_iter().map(owned));
    } else {
        match ty {
            Type::Boolean => values.extend([0, 1].map(|turn| Fragment::Bool((serial + turn).is_multiple_of(2)))),
            Type::Integer | Type::Number => values.extend(numbers(schemas, ty, serial, literals)),
            Type::Unset if !schemas.is_empty() => {
                values.extend(numbers(schemas, Type::Integer, serial, literals.clone()));
                values.extend(strings(schemas, serial, literals));
            }
            _ => values.extend(strings(schemas, serial, literals)),
        }
    }
    if values.is_empty() { vec![Fragment::Str("example".to_owned())] } else { values }
}

/// A copy that brings along none of the CRD's comments or anchors.
pub fn owned(node: Node) -> Fragment<'static> {
    match node.kind() {
        Kind::Null => Fragment::Null,
        Kind::Bool => Fragment::Bool(node.as_bool() == Some(true)),
        Kind::Int => Fragment::Int(node.as_i64().unwrap_or_default()),
        Kind::Float => Fragment::Float(node.as_f64().unwrap_or_default()),
        Kind::String => Fragment::Str(node.as_str().unwrap_or_default().to_owned()),
        Kind::List => Fragment::List(node.items().map(owned).collect()),
        Kind::Map => Fragment::Map(node.entries().map(|entry| (entry.name.to_owned(), owned(entry.value))).collect()),
    }
}

fn numbers<'a>(
    schemas: &[Schema],
    ty: Type,
    serial: usize,
    literals: impl Iterator<Item = &'a str>,
) -> Vec<Fragment<'static>> {
    let low = schemas.iter().filter_map(|schema| schema.minimum).reduce(f64::max);
    let high = schemas.iter().filter_map(|schema| schema.maximum).reduce(f64::min);
    let step = schemas.iter().find_map(|schema| schema.multiple_of).filter(|step| *step > 0.0).unwrap_or(1.0);
    let first = (low.unwrap_or(1.0).max(1.0).min(high.unwrap_or(f64::MAX)) / step).ceil();
    let steps =
        [serial as f64, serial as f64 + 1.0, -1.0 - serial as f64, 2.0, 0.0].map(|count| (first + count) * step);
    let middle = low.zip(high).map(|(low, high)| (low + high) / 2.0);
    let named = literals
        .filter_map(|literal| literal.parse::<f64>().ok())
        .flat_map(|number| [number, number + 1.0, number - 1.0]);
    let fits = |number: &f64| {
        let within = |schema: &Schema| {
            schema.minimum.is_none_or(|low| *number > low || (*number == low && !schema.exclusive_minimum))
                && schema.maximum.is_none_or(|high| *number < high || (*number == high && !schema.exclusive_maximum))
        };
        number.is_finite() && schemas.iter().all(within) && (ty == Type::Number || number.fract() == 0.0)
    };
    let numbers = distinct(steps.into_iter().chain(middle).chain(named).chain(high).filter(fits));
    let is_whole = |number: f64| number.fract() == 0.0 && number.abs() < 1e18;
    numbers
        .into_iter()
        .map(|number| if is_whole(number) { Fragment::Int(number as i64) } else { Fragment::Float(number) })
        .collect()
}

fn strings<'a>(schemas: &[Schema], serial: usize, literals: impl Iterator<Item = &'a str>) -> Vec<Fragment<'static>> {
    let length = |bound: i64| bound.clamp(0, MAX_LENGTH as i64) as usize;
    let shortest = schemas.iter().filter_map(|schema| schema.min_length).max().map_or(0, length);
    let longest = schemas.iter().filter_map(|schema| schema.max_length).min().map_or(MAX_LENGTH, length);
    let patterns: Vec<&Regex> =
        schemas.iter().filter_map(|schema| schema.keywords.pattern.as_deref()?.as_ref().ok()).collect();
    let fits = |text: &String| {
        (shortest..=longest).contains(&text.chars().count())
            && patterns.iter().all(|pattern| pattern.is_match(text))
            && schemas.iter().all(|schema| !schema.format.is_enforced() || schema.format.accepts(text))
    };
    let sized = |text: &str| {
        let suffix = if serial > 0 { (serial + 1).to_string() } else { String::new() };
        let length = (text.chars().count() + suffix.len()).max(shortest).min(longest).saturating_sub(suffix.len());
        text.chars().chain(std::iter::repeat('0')).take(length).chain(suffix.chars()).collect::<String>()
    };
    let matching = |pattern: &Regex| {
        [shortest.max(1) + serial, shortest].into_iter().find_map(|least| pattern.example(least, longest))
    };

    let mut texts: Vec<String> = [sized("example")].into_iter().filter(fits).collect();
    let natural = ["example"].iter().chain(&SAMPLES).map(|sample| (*sample).to_owned()).filter(fits);
    let natural: Vec<_> = natural.take(serial + 1).collect();
    texts.extend(natural.get(serial).cloned());
    if texts.is_empty() {
        texts.extend(patterns.iter().filter_map(|pattern| matching(pattern)).chain(natural).filter(fits));
    }
    let named = literals.flat_map(|literal| {
        let as_pattern = Regex::new(literal).ok().and_then(|pattern| matching(&pattern));
        let as_length = literal.parse().ok().filter(|length| *length < 256).map(|length: usize| "x".repeat(length + 1));
        [
            Some(literal.to_owned()),
            as_pattern,
            Some(format!("{literal}example")),
            Some(format!("example{literal}")),
            as_length,
        ]
    });
    let others = ["other"].iter().chain(&SAMPLES[..14]).map(|sample| (*sample).to_owned());
    texts.extend(named.flatten().chain(others).chain([String::new()]).filter(fits));
    distinct(texts.into_iter()).into_iter().map(Fragment::Str).collect()
}

fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for value in values {
        if !kept.contains(&value) {
            kept.push(value);
        }
    }
    kept
}

/// The strings and the numbers that a CEL rule spells out.
pub fn literals(rule: &str) -> Vec<String> {
    let mut literals = Vec::new();
    let mut rest = rule;
    loop {
        let code_end = rest.find(['\'', '"']).unwrap_or(rest.len());
        let words = rest[..code_end].split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_');
        literals.extend(words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(str::to_owned));
        let Some((string, after)) =
            rest.get(code_end + 1..).and_then(|text| text.split_once(&rest[code_end..=code_end]))
        else {
            return literals;
        };
        literals.push(string.replace("\\\\", "\\"));
        rest = after;
    }
}
