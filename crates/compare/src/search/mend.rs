//! Changing a value, near its faults, until it is accepted.

use crdcheck_model::Schema;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hints::Hints;
use super::samples::Samples;
use super::variants::Variants;
use crate::data::{self, Json, Step};
use crate::server::Fault;
use crate::{logic, shape};

const MAX_TRIALS: usize = 600;
const MAX_ROUNDS: usize = 24;

struct Draft {
    value: Json,
    faults: Vec<Fault>,
}

/// `faults_of` judges a value. Only values that `keeps` holds for are considered.
pub fn mend<'a>(
    samples: &Samples<'a>,
    schema: Schema<'a>,
    value: Json,
    faults_of: &dyn Fn(&Json) -> Vec<Fault>,
    keeps: &dyn Fn(&Json) -> bool,
) -> Option<Json> {
    let faults = faults_of(&value);
    if faults.is_empty() {
        return Some(value);
    }
    let mut seen = FxHashSet::from_iter([value.to_string()]);
    let mut drafts = vec![Draft { value, faults }];
    let mut attempts: FxHashMap<String, usize> = FxHashMap::default();
    for _ in 0..MAX_ROUNDS {
        // One fault often has to be traded for another, as when a union's `type` then wants its member.
        let rank = |draft: &Draft| badness(&draft.faults) + attempts.get(&signature(&draft.faults[0])).unwrap_or(&0);
        let (best, _) = drafts.iter().enumerate().min_by_key(|(_, draft)| rank(draft))?;
        let draft = drafts.remove(best);
        *attempts.entry(signature(&draft.faults[0])).or_default() += 1;

        let Some((place, culprit, hints)) = blame(schema, &draft) else { continue };
        let Some(current) = data::get(&draft.value, place) else { continue };
        let variants = Variants::new(samples, culprit, &hints, current);
        let changes = variants.slots.iter().flat_map(|slot| slot.options.iter().map(move |option| (slot, option)));
        for (slot, option) in changes {
            if seen.len() > MAX_TRIALS || samples.is_spent() {
                return None;
            }
            let mut value = draft.value.clone();
            samples.put(schema, &mut value, &[place, &slot.place].concat(), option.as_ref());
            if !keeps(&value) || !seen.insert(value.to_string()) {
                continue;
            }
            let faults = faults_of(&value);
            if faults.is_empty() {
                return Some(value);
            }
            let is_progress = badness(&faults) < badness(&draft.faults);
            drafts.push(Draft { value, faults });
            if is_progress {
                break;
            }
        }
    }
    None
}

/// Other faults keep the server from running rules, so they count for more.
fn badness(faults: &[Fault]) -> usize {
    faults.iter().map(|fault| if fault.rule.is_some() { 2 } else { 5 }).sum()
}

fn signature(fault: &Fault) -> String {
    format!("{} {:?} {:?}", fault.code, fault.rule, fault.place)
}

/// The value whose rule or keyword the draft's first fault comes from, and what that looks at.
fn blame<'d, 'a>(top: Schema<'a>, draft: &'d Draft) -> Option<(&'d [Step], Schema<'a>, Hints)> {
    let fault = &draft.faults[0];
    let places = (0..=fault.place.len()).rev().map(|length| &fault.place[..length]);
    let mut around = places.filter_map(|place| Some((place, shape::at(top, place)?)));
    let mut hints = Hints::default();
    let (place, schema) = if fault.rule.is_some() {
        let (place, schema) = around.find(|(_, schema)| schema.rules().any(|entry| fault.is_from(entry)))?;
        hints.add_rule(&logic::term_of(schema.rules().find(|entry| fault.is_from(*entry))?)?);
        (place, schema)
    } else {
        let nearest = around.clone().next()?;
        let (place, schema) = around.find(|(_, schema)| schema.junctors.is_some()).unwrap_or(nearest);
        hints.add_keywords(schema);
        hints.add_junctors(schema);
        fault.missing.iter().for_each(|name| hints.add_name(name));
        if schema.min_properties.is_some() || schema.max_properties.is_some() {
            schema.properties().for_each(|(name, _)| hints.add_name(name));
        }
        (place, schema)
    };
    if hints.is_broad {
        add_related_values(&mut hints, data::get(&draft.value, place)?);
    }
    Some((place, schema, hints))
}

/// A rule may want one field to equal another, its size, or the sum of two.
fn add_related_values(hints: &mut Hints, value: &Json) {
    let mut pending = vec![value];
    let mut numbers = Vec::new();
    while let Some(value) = pending.pop() {
        hints.add_value(value);
        numbers.extend(value.as_f64().or(value.as_array().map(|items| items.len() as f64)));
        pending.extend(value.as_array().into_iter().flatten().take(2));
        pending.extend(hints.names.iter().filter_map(|name| value.get(name)));
    }
    numbers.extend(hints.numbers.iter().take(2));
    numbers.truncate(5);
    for (index, a) in numbers.iter().enumerate() {
        hints.add_number(*a);
        for b in &numbers[..index] {
            [a + b, (a - b).abs(), a * b].into_iter().for_each(|number| hints.add_number(number));
        }
    }
}
