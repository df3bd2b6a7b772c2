//! Reading the host's data, and the items and entries of any list or map.

use crdcheck_formats::{base64, time::loose_duration};

use super::value::RAW;
use super::{Data, Identity, Machine, Problem, Value};
use crate::error::brief;
use crate::library::convert::whole_number;
use crate::library::time::Timestamp;
use crate::names::{escape, unescape};
use crate::{Json, Kind, ShapeId, View};

/// Above this many entries, keys are found through an index.
const LARGE: usize = 32;

fn data<'a>(json: &'a dyn Json, shape: ShapeId, kind: Kind, length: usize) -> Value<'a> {
    Value::Data(Data { json, shape, kind, is_large: length > LARGE })
}

impl<'a> Machine<'a> {
    pub(super) fn read(&self, json: &'a dyn Json, shape: ShapeId) -> Value<'a> {
        let view = json.view();
        if shape == RAW {
            return self.read_raw(json, view);
        }
        match (self.shapes.kind(shape), view) {
            (Kind::String | Kind::IntOrString, View::Str(text)) => Value::String(text),
            (Kind::Int | Kind::IntOrString, View::Int(value)) => Value::Int(value),
            (Kind::Bool, View::Bool(value)) => Value::Bool(value),
            (Kind::Double, View::Float(value)) => Value::Double(value),
            (Kind::Double, View::Int(value)) => Value::Double(value as f64),
            (kind @ (Kind::Object | Kind::Map), View::Object(length))
            | (kind @ (Kind::List | Kind::Set | Kind::KeyedList), View::List(length)) => {
                data(json, shape, kind, length)
            }
            (_, View::Null) if self.shapes.is_nullable(shape) => Value::Null,
            (_, View::Null) => self.error("a value is null, which its schema does not allow"),
            (Kind::Untyped, _) => data(json, shape, Kind::Untyped, 0),
            (kind @ (Kind::Bytes | Kind::Duration | Kind::Date | Kind::DateTime), View::Str(text)) => {
                self.read_formatted(kind, text)
            }
            _ => self.error("a value does not have the type that its schema declares"),
        }
    }

    fn read_raw(&self, json: &'a dyn Json, view: View<'a>) -> Value<'a> {
        match view {
            View::Null => Value::Null,
            View::Bool(value) => Value::Bool(value),
            View::Int(value) => Value::Int(value),
            View::Float(value) => Value::Double(value),
            View::Str(text) => Value::String(text),
            View::List(length) => data(json, RAW, Kind::List, length),
            View::Object(length) => data(json, RAW, Kind::Map, length),
            View::Foreign => self.error("a value does not have the type that its schema declares"),
        }
    }

    fn read_formatted(&self, kind: Kind, text: &str) -> Value<'a> {
        let (value, wanted) = match kind {
            Kind::Duration => (loose_duration(text).map(Value::Duration), "a duration"),
            Kind::Date => (Timestamp::from_date(text).map(Value::Timestamp), "a date"),
            Kind::DateTime => (Timestamp::from_field(text).map(Value::Timestamp), "an RFC 3339 time"),
            _ => {
                // The schema wants the standard alphabet, and rules the URL-safe one.
                let standard = (!text.contains(['+', '/'])).then(|| text.replace('-', "+").replace('_', "/"));
                let bytes = standard.and_then(|text| base64::decode(&text));
                (bytes.map(|bytes| Value::Bytes(self.arena.alloc_slice_copy(&bytes))), "URL-safe base64")
            }
        };
        value.unwrap_or_else(|| self.error(&format!("rules cannot read `{}` as {wanted}", brief(text))))
    }

    pub(super) fn element_shape(&self, container: Data) -> ShapeId {
        if container.is_raw() { RAW } else { self.shapes.element(container.shape).unwrap_or(RAW) }
    }

    /// `None` for a field that the schema does not declare.
    pub(super) fn entry_shape(&self, container: Data, name: &str) -> Option<ShapeId> {
        match container.kind {
            Kind::Object => self.shapes.field(container.shape, name),
            _ => Some(self.element_shape(container)),
        }
    }

    /// `index` is below the list's length.
    pub fn item(&self, list: Value<'a>, index: usize) -> Value<'a> {
        match list {
            Value::List(items) => items[index],
            Value::Data(data) => self.read(data.json.child(index).1, self.element_shape(data)),
            _ => Value::Null,
        }
    }

    /// Empty unless it is a list.
    pub fn items(&mut self, list: Value<'a>) -> Result<&'a [Value<'a>], Problem> {
        if let Value::List(items) = list {
            return Ok(items);
        }
        let length = list.list_len().unwrap_or(0);
        self.reserve(length.saturating_mul(size_of::<Value>()))?;
        Ok(self.arena.alloc_slice_fill_with(length, |index| self.item(list, index)))
    }

    /// `index` is below the map's length.
    pub fn entry(&mut self, map: Value<'a>, index: usize) -> (Value<'a>, Value<'a>) {
        let Value::Data(data) = map else {
            return if let Value::Map(entries) = map { entries[index] } else { (Value::Null, Value::Null) };
        };
        let (name, json) = data.json.child(index);
        let Some(shape) = self.entry_shape(data, name) else {
            let error = self.error("an object with undeclared fields cannot be looped over");
            return (error, error);
        };
        if data.kind != Kind::Object {
            return (Value::String(name), self.read(json, shape));
        }
        let key = escape(name).map_or(name, |escaped| self.arena.alloc_str(&escaped));
        let is_null = matches!(json.view(), View::Null);
        (Value::String(key), if is_null { self.error("the field is null") } else { self.read(json, shape) })
    }

    pub(super) fn json_field(&mut self, data: Data<'a>, name: &str) -> Option<&'a dyn Json> {
        if !data.is_large {
            return data.json.field(name);
        }
        let index = self.indexes.entry(std::ptr::from_ref(data.json).addr()).or_insert_with(|| {
            (0..data.len()).map(|index| (Identity::String(data.json.child(index).0), index)).collect()
        });
        let index: &rustc_hash::FxHashMap<Identity, usize> = index;
        index.get(&Identity::String(name)).map(|&position| data.json.child(position).1)
    }

    /// An entry by its name in the data. An object's null field counts as absent.
    pub(super) fn field(&mut self, data: Data<'a>, name: &str) -> Option<Value<'a>> {
        let json = self.json_field(data, name)?;
        let value = self.read(json, self.entry_shape(data, name)?);
        let is_null = matches!(value, Value::Null | Value::Error(_)) && matches!(json.view(), View::Null);
        (!is_null || data.kind != Kind::Object).then_some(value)
    }

    /// The value for a key in a map or an object. It may be an error.
    pub fn find(&mut self, map: Value<'a>, key: Value<'a>) -> Option<Value<'a>> {
        match (map, key) {
            (Value::Data(data), Value::String(name)) if data.kind == Kind::Object => self.field(data, &unescape(name)?),
            (Value::Data(data), Value::String(name)) => self.field(data, name),
            (Value::Data(data), _) if !data.is_raw() => {
                Some(self.error(&format!("expected a string as the key, found {}", key.type_name())))
            }
            (Value::Map(entries), Value::Bytes(_)) if !entries.is_empty() => {
                self.abort("bytes cannot be the key of a map");
                None
            }
            (Value::Map(entries), _) => {
                spellings(key).into_iter().flatten().find_map(|key| self.position(entries, key)).map(|at| entries[at].1)
            }
            _ => None,
        }
    }

    fn position(&mut self, entries: &'a [(Value<'a>, Value<'a>)], key: Identity<'a>) -> Option<usize> {
        if entries.len() <= LARGE {
            return entries.iter().position(|entry| entry.0.identity() == Some(key));
        }
        let index = self.indexes.entry(entries.as_ptr().addr()).or_insert_with(|| {
            entries.iter().enumerate().filter_map(|(index, entry)| Some((entry.0.identity()?, index))).collect()
        });
        index.get(&key).copied()
    }
}

/// The keys that a look-up of `key` finds: itself, and the integers of the same value.
pub(super) fn spellings<'a>(key: Value<'a>) -> [Option<Identity<'a>>; 3] {
    let whole = whole_number(key);
    let int = whole.and_then(|whole| i64::try_from(whole).ok()).map(Identity::Int);
    [key.identity(), int, whole.and_then(|whole| u64::try_from(whole).ok()).map(Identity::Uint)]
}
