//! The ways to vary a value where a rule or a junctor looks.

use std::ops::ControlFlow;

use crdcheck_model::{Schema, Type};
use serde_json::{Map, json};

use super::hints::Hints;
use super::samples::Samples;
use super::scalars::scalars;
use crate::data::{self, FieldPath, Json, Step, below, field};
use crate::shape;

const MAX_SLOTS: usize = 48;
/// How many fields to vary in an object that a rule uses as a whole.
const MAX_UNNAMED_FIELDS: usize = 8;
const MAX_HINTED_SIZE: f64 = 2_000.0;

/// A place, and what to try there. `None` takes the value away.
pub struct Slot {
    pub place: FieldPath,
    pub options: Vec<Option<Json>>,
}

pub struct Variants<'s, 'a> {
    samples: &'s Samples<'a>,
    schema: Schema<'a>,
    hints: &'s Hints,
    /// A place comes before those within it.
    pub slots: Vec<Slot>,
    is_cut: bool,
}

impl<'s, 'a> Variants<'s, 'a> {
    /// `current` is the value that is to be varied.
    pub fn new(samples: &'s Samples<'a>, schema: Schema<'a>, hints: &'s Hints, current: &Json) -> Self {
        let mut variants = Variants { samples, schema, hints, slots: Vec::new(), is_cut: hints.is_cut };
        variants.add(schema, Vec::new(), Some(current), false);
        variants
    }

    fn add(&mut self, schema: Schema<'a>, place: FieldPath, current: Option<&Json>, is_optional: bool) {
        if self.slots.len() == MAX_SLOTS || self.samples.is_spent() {
            self.is_cut = true;
            return;
        }
        let mut options = scalars(schema, self.hints);
        if !place.is_empty() {
            options.retain(|value| self.samples.accepts(schema, value));
        }
        let has_parts = |ty| schema.allowed.is_none() && shape::allows(schema, ty);
        if has_parts(Type::Array) {
            options.extend(self.lists(schema, current));
        }
        if has_parts(Type::Object) {
            options.extend(self.objects(schema, current));
        }
        if schema.nullable && !place.is_empty() {
            options.push(Json::Null);
        }
        let mut options: Vec<Option<Json>> = options.into_iter().map(Some).chain(is_optional.then_some(None)).collect();
        options.retain(|option| option.as_ref() != current);
        self.slots.push(Slot { place: place.clone(), options });

        for (step, child, is_optional) in self.children(schema, &place) {
            let current = current.and_then(|current| data::get(current, std::slice::from_ref(&step)));
            self.add(child, below(&place, step), current, is_optional);
        }
    }

    fn children(&self, schema: Schema<'a>, place: &[Step]) -> Vec<(Step, Schema<'a>, bool)> {
        let mut children = Vec::new();
        if let Some(items) = schema.items() {
            let count = if self.hints.is_broad && !place.contains(&Step::Index(0)) { 2 } else { 1 };
            children.extend((0..count).map(|index| (Step::Index(index), items, false)));
        }
        children.extend(schema.values().map(|values| (Step::Entry, values, false)));
        let is_field =
            |name: &&str| schema.property(name).is_some() || (*name == "metadata" && shape::is_resource(schema));
        let mut names: Vec<&str> = self.hints.names.iter().map(String::as_str).filter(is_field).collect();
        if names.is_empty() && self.hints.is_broad && place.len() < 2 {
            names.extend(schema.properties().map(|(name, _)| name).take(MAX_UNNAMED_FIELDS));
        }
        names.retain(|name| *name == "metadata" || !shape::is_identity(schema, name));
        for name in names {
            let Some(child) = shape::child(schema, &field(name)) else { continue };
            let is_needed = shape::is_identity(schema, name) || (schema.requires(name) && child.default.is_none());
            children.push((field(name), child, !is_needed));
        }
        children
    }

    fn sizes(&self, least: Option<i64>, most: Option<i64>) -> Vec<usize> {
        let hinted = self.hints.numbers.iter().filter(|number| (0.0..=MAX_HINTED_SIZE).contains(*number));
        let hinted = hinted.map(|number| *number as usize).flat_map(|size| [size.saturating_sub(1), size, size + 1]);
        let allowed = shape::size(least, 0)..=shape::size(most, usize::MAX);
        let mut sizes: Vec<usize> = [0, 1, 2, *allowed.start()].into_iter().chain(hinted).collect();
        sizes.retain(|size| allowed.contains(size));
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    fn lists(&self, schema: Schema<'a>, current: Option<&Json>) -> Vec<Json> {
        let sizes = self.sizes(schema.min_items, schema.max_items);
        let mut lists: Vec<Json> = sizes.into_iter().filter_map(|size| self.samples.list(schema, size)).collect();
        // The first item may be the one that the search is about, so some lists keep it.
        if let Some(first) = current.and_then(|list| list.get(0)) {
            let mut with_first = lists.clone();
            with_first.iter_mut().filter_map(|list| list.get_mut(0)).for_each(|item| item.clone_from(first));
            lists.extend(with_first);
        }
        if self.hints.is_broad {
            lists.extend(near_duplicates(self.samples, schema, &self.hints.names));
            lists.extend(self.shares(schema));
        }
        lists.dedup();
        lists
    }

    /// Lists of numbers that add up to a little more than a hinted one.
    fn shares(&self, schema: Schema<'a>) -> Vec<Json> {
        if !schema.items().is_some_and(|items| matches!(items.ty, Type::Integer | Type::Number)) {
            return Vec::new();
        }
        let counts = 2..=shape::size(schema.max_items, 8).min(8);
        let list = |total: f64, count: usize| vec![data::number((total / count as f64).floor() + 1.0); count].into();
        self.hints.numbers.iter().take(4).flat_map(|total| counts.clone().map(|count| list(*total, count))).collect()
    }

    fn objects(&self, schema: Schema<'a>, current: Option<&Json>) -> Vec<Json> {
        let mut objects = vec![self.samples.of(schema)];
        if !shape::is_open(schema) || shape::is_resource(schema) {
            return objects;
        }
        let sizes = self.sizes(schema.min_properties, schema.max_properties);
        objects.extend(sizes.into_iter().map(|size| self.samples.object(schema, size)));
        let current = current.and_then(Json::as_object).cloned().unwrap_or_default();
        let entry = shape::child(schema, &Step::Entry).unwrap_or(shape::anything());
        let value = current.values().next().cloned().unwrap_or_else(|| self.samples.of(entry));
        let texts = scalars(shape::any_text(), self.hints);
        for key in self.hints.names.iter().map(String::as_str).chain(texts.iter().filter_map(Json::as_str)) {
            let with_key = |others: Map<String, Json>| others.into_iter().chain([(key.to_owned(), value.clone())]);
            objects.push(with_key(current.clone().into_iter().skip(1).collect()).collect());
            objects.push(with_key(current.clone()).collect());
        }
        objects.dedup();
        objects
    }

    /// Visits `base`, then what differs from it in one slot, then in two, and so on. Says whether that was all.
    pub fn each(&self, base: &Json, visit: &mut dyn FnMut(&Json) -> ControlFlow<()>) -> bool {
        let is_finished = (0..=self.slots.len()).all(|count| self.vary(base, 0, count, visit).is_continue());
        is_finished && !self.is_cut
    }

    fn vary(
        &self,
        base: &Json,
        first: usize,
        count: usize,
        visit: &mut dyn FnMut(&Json) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.samples.is_spent() {
            return ControlFlow::Break(());
        } else if count == 0 {
            return visit(base);
        }
        let usable: Vec<&Slot> = self.slots.iter().filter(|slot| !slot.options.is_empty()).collect();
        for (index, slot) in usable.iter().enumerate().take((usable.len() + 1).saturating_sub(count)).skip(first) {
            for option in &slot.options {
                let mut varied = base.clone();
                self.samples.put(self.schema, &mut varied, &slot.place, option.as_ref());
                self.vary(&varied, index + 1, count - 1, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Lists that begin with two items that are the same, or differ in just one of these fields.
pub fn near_duplicates<'a>(samples: &Samples<'a>, list: Schema<'a>, names: &[String]) -> Vec<Json> {
    let Some(item) = shape::child(list, &Step::Index(0)) else { return Vec::new() };
    let sample = samples.of(item);
    let mut pairs = vec![vec![sample.clone(), sample]];
    for (name, child) in names.iter().filter_map(|name| Some((name, item.property(name)?))) {
        let values = samples.distinct(child, &[], 2);
        pairs.push(values.iter().map(|value| samples.with(item, &[field(name)], Some(value))).collect());
    }
    let filler = samples.list(list, shape::size(list.min_items, 0)).unwrap_or(json!([]));
    let rest = filler.as_array().into_iter().flatten().skip(2).cloned();
    pairs.into_iter().map(|pair| pair.into_iter().chain(rest.clone()).collect()).collect()
}
