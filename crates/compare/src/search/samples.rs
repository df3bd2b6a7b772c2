//! A smallest value for each schema, and lists and objects of a given size.

use std::cell::{Cell, RefCell};

use crdcheck_model::{Keywords, ListType, Schema, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, json};

use super::hints::Hints;
use super::scalars::{fits, others_like, scalars};
use crate::data::{Json, Step, field};
use crate::server::Endpoint;
use crate::shape;

/// The most items or fields in a made-up value.
const MAX_SIZE: usize = 20_000;
/// Lists that must be long can nest.
const MAX_BYTES: usize = 1 << 20;
/// How many values may be refused before the search for more distinct ones ends.
const MAX_MISSES: usize = 2_800;

/// Changes a value until the schema accepts it.
pub type Mender = for<'a> fn(&Samples<'a>, Schema<'a>, Json) -> Option<Json>;

pub struct Samples<'a> {
    pub endpoint: Endpoint<'a>,
    mender: Mender,
    known: RefCell<FxHashMap<*const Keywords, Json>>,
    /// Searches end when the endpoint has spent this much.
    pub limit: Cell<usize>,
    /// Some schema got no valid sample, so a search that finds nothing proves nothing.
    pub has_failed: Cell<bool>,
}

impl<'a> Samples<'a> {
    pub fn new(endpoint: Endpoint<'a>, mender: Mender) -> Samples<'a> {
        Samples { endpoint, mender, known: RefCell::default(), limit: Cell::new(0), has_failed: Cell::new(false) }
    }

    pub fn is_spent(&self) -> bool {
        self.endpoint.spent.get() >= self.limit.get()
    }

    pub fn accepts(&self, schema: Schema<'a>, value: &Json) -> bool {
        !self.is_spent() && self.endpoint.judge(schema, value, None).is_accepted()
    }

    pub fn of(&self, schema: Schema<'a>) -> Json {
        let key = std::ptr::from_ref(schema.keywords);
        if let Some(known) = self.known.borrow().get(&key) {
            return known.clone();
        }
        let skeleton = self.skeleton(schema);
        // Mending may ask for this very sample.
        self.known.borrow_mut().insert(key, skeleton.clone());
        let mended = (self.mender)(self, schema, skeleton.clone());
        self.has_failed.set(self.has_failed.get() || mended.is_none());
        let sample = mended.unwrap_or(skeleton);
        self.known.borrow_mut().insert(key, sample.clone());
        sample
    }

    fn skeleton(&self, schema: Schema<'a>) -> Json {
        match shape::types(schema)[0] {
            Type::Object if schema.allowed.is_none() => self.object(schema, shape::size(schema.min_properties, 0)),
            Type::Array if schema.allowed.is_none() => {
                self.list(schema, shape::size(schema.min_items, 0)).unwrap_or(json!([]))
            }
            _ => {
                let values = scalars(schema, &Hints::default());
                values.iter().find(|value| self.accepts(schema, value)).or(values.first()).cloned().unwrap_or(json!(""))
            }
        }
    }

    fn below(&self, schema: Schema<'a>, step: &Step) -> Json {
        self.of(shape::child(schema, step).unwrap_or(shape::anything()))
    }

    /// The required fields, and then others until there are `count`, if the schema has that many.
    pub fn object(&self, schema: Schema<'a>, count: usize) -> Json {
        let mut fields = Map::new();
        if shape::is_resource(schema) {
            let Endpoint { crd, version, .. } = self.endpoint;
            let (api_version, kind) = match schema.embedded_resource {
                true => ("v1".to_owned(), "ConfigMap"),
                false => (format!("{}/{}", crd.group, version.name), crd.kind.as_str()),
            };
            let name = shape::at(schema, &[field("metadata"), field("name")]).unwrap_or(shape::any_text());
            fields.insert("apiVersion".to_owned(), api_version.into());
            fields.insert("kind".to_owned(), kind.into());
            fields.insert("metadata".to_owned(), json!({ "name": self.of(name) }));
        }
        for name in &schema.required {
            fields.entry(&**name).or_insert_with(|| self.below(schema, &field(name)));
        }
        let open_count = if shape::is_open(schema) { count } else { 0 };
        let keys = (0..open_count).map(key);
        for name in schema.properties().map(|(name, _)| name.to_owned()).chain(keys) {
            if fields.len() >= count.min(MAX_SIZE) || self.is_spent() {
                break;
            }
            let value = self.below(schema, &field(&name));
            self.charge(&value, 1);
            fields.entry(name).or_insert(value);
        }
        fields.into()
    }

    /// Copies count as work, which keeps a value from outgrowing memory.
    fn charge(&self, value: &Json, copies: usize) -> usize {
        let bytes = value.to_string().len().saturating_mul(copies);
        self.endpoint.spent.set(self.endpoint.spent.get().saturating_add(bytes.min(MAX_BYTES)));
        bytes
    }

    /// The items differ as far as that is easy. `None` if they must and do not.
    pub fn list(&self, schema: Schema<'a>, count: usize) -> Option<Json> {
        if count == 0 {
            return Some(json!([]));
        }
        let item = shape::child(schema, &Step::Index(0))?;
        if count > MAX_SIZE || self.charge(&self.of(item), count) > MAX_BYTES {
            return None;
        }
        let is_unique = matches!(schema.list_type, ListType::Set | ListType::Map);
        let wanted = if is_unique || schema.rules.is_some() { count } else { 1 };
        let items = self.distinct(item, &schema.list_map_keys, wanted);
        (items.len() == count || !is_unique).then(|| items.into_iter().cycle().take(count).collect())
    }

    /// Up to `count` valid values. Objects differ in `keys`, if any are given.
    pub fn distinct(&self, schema: Schema<'a>, keys: &[Box<str>], count: usize) -> Vec<Json> {
        let sample = self.of(schema);
        if count == 1 {
            return vec![sample];
        }
        if !sample.is_object() || schema.allowed.is_some() {
            let lists = (1..=count).take_while(|_| sample.is_array()).map_while(|size| self.list(schema, size));
            let is_near = |value: &Json| value.as_str().is_none_or(|text| fits(schema, text));
            let others = others_like(schema, &sample).take(2 * count + MAX_MISSES).filter(is_near);
            let broad = Hints { is_broad: true, ..Hints::default() };
            let candidates = [sample.clone()].into_iter().chain(lists).chain(others).chain(scalars(schema, &broad));
            let mut seen = FxHashSet::default();
            let new = candidates.filter(|value| seen.insert(value.to_string()));
            return new.filter(|value| self.accepts(schema, value)).take(count).collect();
        }
        let mut names: Vec<&str> = keys.iter().map(|name| &**name).collect();
        if names.is_empty() {
            names.extend(schema.required.iter().map(|name| &**name));
            names.extend(schema.properties().map(|(name, _)| name).filter(|name| !schema.requires(name)));
            names.sort_by_key(|name| *name != "name");
        }
        let mut objects = vec![sample];
        for name in names {
            let Some(child) = schema.field(name) else { continue };
            let values = self.distinct(child, &[], count.div_ceil(objects.len()).max(2));
            let with = |object: &Json, value: &Json| {
                let mut object = object.clone();
                object[name] = value.clone();
                object
            };
            let all = values.iter().flat_map(|value| objects.iter().map(|object| with(object, value)));
            let valid: Vec<Json> = all.filter(|object| self.accepts(schema, object)).take(count).collect();
            if valid.len() > objects.len() {
                objects = valid;
            }
            if objects.len() >= count {
                break;
            }
        }
        objects
    }

    /// Sets or, for `None`, removes the value at a place. What is missing on the way there is filled with samples.
    pub fn put(&self, schema: Schema<'a>, target: &mut Json, place: &[Step], value: Option<&Json>) {
        let Some((step, rest)) = place.split_first() else {
            return value.into_iter().for_each(|value| target.clone_from(value));
        };
        if value.is_none() && crate::data::get(target, place).is_none() {
            return;
        }
        let child = shape::child(schema, step).unwrap_or(shape::anything());
        let is_removal = rest.is_empty() && value.is_none();
        let inner = if let Step::Index(index) = *step {
            if !target.is_array() {
                *target = json!([]);
            }
            let Json::Array(items) = target else { return };
            if is_removal {
                return drop(items.remove(index));
            }
            if items.len() <= index {
                let filler = self.distinct(child, &schema.list_map_keys, index + 1);
                items.extend(filler.into_iter().cycle().take(index + 1).skip(items.len()));
            }
            items.get_mut(index)
        } else {
            if !target.is_object() {
                *target = json!({});
            }
            let Json::Object(fields) = target else { return };
            let name = match step {
                Step::Field(name) => name.clone(),
                _ => fields.keys().next().cloned().unwrap_or_else(|| key(0)),
            };
            if is_removal {
                return drop(fields.remove(&name));
            }
            Some(fields.entry(name).or_insert_with(|| if rest.is_empty() { Json::Null } else { self.of(child) }))
        };
        inner.into_iter().for_each(|inner| self.put(child, inner, rest, value));
    }

    /// The schema's sample with one value set or removed.
    pub fn with(&self, schema: Schema<'a>, place: &[Step], value: Option<&Json>) -> Json {
        let mut sample = self.of(schema);
        self.put(schema, &mut sample, place, value);
        sample
    }
}

/// `a` to `z`, then `aa`: most rules for keys let these pass.
fn key(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", key(index / 26 - 1)) }
}
