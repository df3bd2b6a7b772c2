//! `==` and `in`.
//!
//! The left operand decides how two values are compared. Lists and maps from the data report a mismatch of types
//! as an error, while those that a rule builds take any error inside them for a match.

use super::{Answer, Data, Machine, Problem, Value};
use crate::library::arithmetic::order;
use crate::names::unescape;
use crate::{Json, Kind, Quirk, View};

pub(super) type Equality = Result<bool, Problem>;

#[cold]
pub(super) fn incomparable(left: Value, right: Value) -> Problem {
    match left.fault().or(right.fault()) {
        Some(fault) => fault.message.to_owned().into(),
        None => format!("cannot compare {} with {}", left.type_name(), right.type_name()).into(),
    }
}

impl<'a> Machine<'a> {
    /// `==`, for which anything may be compared with null.
    pub fn equal(&mut self, left: Value<'a>, right: Value<'a>) -> Equality {
        match (left, right) {
            (Value::String(left), Value::String(right)) => Ok(left == right),
            (_, Value::Null) => Ok(matches!(left, Value::Null)),
            _ => self.matches(left, right),
        }
    }

    /// The left value's own idea of equality.
    pub fn matches(&mut self, left: Value<'a>, right: Value<'a>) -> Equality {
        Ok(match (left, right) {
            (Value::Null, Value::Null) => true,
            (Value::String(left), Value::String(right)) => left == right,
            (Value::Int(left), Value::Int(right)) => left == right,
            (Value::Type(left), Value::Type(right)) => left == right,
            (Value::Optional(Some(left)), Value::Optional(Some(right))) => {
                return self.nested(|machine| machine.matches(*left, *right));
            }
            (Value::Optional(None), Value::Optional(None)) => true,
            (Value::Url(left), Value::Url(right)) => left.text == right.text,
            (Value::Ip(left), Value::Ip(right)) => left == right,
            (Value::Cidr(left), Value::Cidr(right)) => left == right,
            (Value::Format(left), Value::Format(right)) => left == right,
            (Value::Semver(left), Value::Semver(right)) => left.compare(right).is_eq(),
            (Value::Quantity { quantity, .. }, Value::Quantity { quantity: other, is_computed }) => {
                if is_computed {
                    return Err(
                        "the result of `add` or `sub` cannot stand on the right of `==`; use `compareTo`".into()
                    );
                }
                quantity.compare(other).is_eq()
            }
            (Value::List(_) | Value::Map(_) | Value::Data(_), _) => {
                return self.nested(|machine| machine.containers_match(left, right));
            }
            (Value::Error(_) | Value::Url(_) | Value::Ip(_) | Value::Cidr(_) | Value::Format(_), _)
            | (Value::Semver(_) | Value::Quantity { .. }, _) => return Err(incomparable(left, right)),
            _ => order(left, right).is_some_and(|order| order.is_eq()),
        })
    }

    fn containers_match(&mut self, left: Value<'a>, right: Value<'a>) -> Equality {
        let declared = if let Value::Data(data) = left { Some(data).filter(|data| !data.is_raw()) } else { None };
        let lengths = match left.list_len() {
            Some(length) => Some(length).zip(right.list_len()),
            None => left.map_len().zip(right.map_len()),
        };
        match (declared, lengths) {
            (Some(data), _) if data.kind == Kind::Untyped => match self.as_json(right) {
                Some(other) => self.json_equal(data.json, other),
                None => Ok(false),
            },
            (Some(_), None) => Err(incomparable(left, right)),
            (None, None) => Ok(false),
            (_, Some((length, other))) if length != other => Ok(false),
            (declared, Some((length, _))) => {
                self.work(length)?;
                match declared {
                    None => self.built_match(left, right, length),
                    Some(data) if data.kind == Kind::Set => self.sets_match(data, right),
                    Some(data) if data.kind == Kind::KeyedList => self.keyed_lists_match(data, right),
                    Some(data) if data.kind == Kind::List => self.lists_match(left, right, length),
                    Some(data) => self.objects_match(data, right),
                }
            }
        }
    }

    fn built_match(&mut self, left: Value<'a>, right: Value<'a>, length: usize) -> Equality {
        let is_list = left.list_len().is_some();
        for index in 0..length {
            let (ours, theirs) = if is_list {
                (self.item(left, index), Some(self.item(right, index)))
            } else {
                let (key, value) = self.entry(left, index);
                (value, self.find(right, key))
            };
            if theirs.is_none_or(|theirs| self.equal(ours, theirs) == Ok(false)) || self.is_over() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn lists_match(&mut self, left: Value<'a>, right: Value<'a>, length: usize) -> Equality {
        for index in 0..length {
            if !self.matches(self.item(left, index), self.item(right, index))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Only the left side's keys are looked at, and an undeclared one only if both sides have it.
    fn objects_match(&mut self, left: Data<'a>, right: Value<'a>) -> Equality {
        for index in 0..left.len() {
            let (name, json) = left.json.child(index);
            let is_same = if let Some(shape) = self.entry_shape(left, name) {
                let ours = match left.kind {
                    _ if self.language.has_quirk(Quirk::NullFieldsDiffer) => Some(self.read(json, shape)),
                    Kind::Object => unescape(name).and_then(|name| self.field(left, &name)),
                    _ => Some(self.read(json, self.element_shape(left))),
                };
                match (ours, self.find(right, Value::String(name))) {
                    (Some(ours), Some(theirs)) => self.matches(ours, theirs)?,
                    (ours, theirs) => ours.is_none() && theirs.is_none(),
                }
            } else if let Value::Data(other) = right
                && !other.is_raw()
            {
                self.json_field(other, name).map_or(Ok(true), |theirs| self.json_equal(json, theirs))?
            } else {
                return Err("an object with undeclared fields can be compared only with another object".into());
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn json_equal(&mut self, left: &'a dyn Json, right: &'a dyn Json) -> Equality {
        let (length, is_list) = match left.view() {
            view if view != right.view() => return Ok(false),
            View::List(length) => (length, true),
            View::Object(length) => (length, false),
            _ => return Ok(true),
        };
        let other = Data { json: right, shape: super::value::RAW, kind: Kind::Map, is_large: length > 32 };
        self.work(length)?;
        self.nested(|machine| {
            for index in 0..length {
                let (name, ours) = left.child(index);
                let theirs = if is_list { Some(right.child(index).1) } else { machine.json_field(other, name) };
                if !theirs.map_or(Ok(false), |theirs| machine.json_equal(ours, theirs))? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// `item in container`.
    pub fn contains(&mut self, container: Value<'a>, item: Value<'a>) -> Answer<'a> {
        let Some(length) = container.list_len() else {
            container.map_len().ok_or_else(|| format!("cannot look for a value in {}", container.type_name()))?;
            let found = self.find(container, item);
            let is_checked = matches!(container, Value::Data(_));
            return Ok(found.filter(|found| is_checked && found.is_error()).unwrap_or(Value::Bool(found.is_some())));
        };
        let is_declared = matches!(container, Value::Data(data) if !data.is_raw());
        let mut answer = Ok(Value::Bool(false));
        self.work(length)?;
        for index in 0..length {
            let candidate = self.item(container, index);
            match if is_declared { self.matches(candidate, item) } else { self.matches(item, candidate) } {
                Ok(true) => return Ok(Value::Bool(true)),
                Err(problem) if is_declared && answer.is_ok() => answer = Err(problem),
                _ => {}
            }
        }
        answer
    }
}
