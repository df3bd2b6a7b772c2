//! Lists, maps and protobuf messages that a rule writes out.

use bumpalo::collections::Vec;
use rustc_hash::FxHashMap;

use super::{Answer, Identity, Machine, Problem, Value};
use crate::check::Message;
use crate::cost::{NEW_LIST, NEW_MAP, NEW_MESSAGE};
use crate::functions::{self, Pattern};
use crate::library::time::Timestamp;
use crate::plan::{Element, Op};

/// The entries of a map that is being built.
pub(super) struct Entries<'a> {
    entries: Vec<'a, (Value<'a>, Value<'a>)>,
    positions: FxHashMap<Identity<'a>, usize>,
}

impl<'a> Entries<'a> {
    pub fn new(machine: &Machine<'a>) -> Entries<'a> {
        Entries { entries: Vec::new_in(machine.arena), positions: FxHashMap::default() }
    }

    pub fn has(&self, key: Value<'a>) -> bool {
        super::data::spellings(key).iter().flatten().any(|key| self.positions.contains_key(key))
    }

    pub fn set(&mut self, machine: &mut Machine, key: Value<'a>, value: Value<'a>) -> Result<(), Problem> {
        if let Value::Bytes(_) = key {
            return Err(machine.abort("bytes cannot be the key of a map"));
        }
        machine.reserve(4 * size_of::<Value>())?;
        let end = self.entries.len();
        match key.identity().map_or(end, |key| *self.positions.entry(key).or_insert(end)) {
            position if position < end => self.entries[position].1 = value,
            _ => self.entries.push((key, value)),
        }
        Ok(())
    }

    fn remove(&mut self, key: Value<'a>) {
        let Some(position) = key.identity().and_then(|key| self.positions.remove(&key)) else { return };
        self.entries.swap_remove(position);
        if let Some(moved) = self.entries.get(position).and_then(|entry| entry.0.identity()) {
            self.positions.insert(moved, position);
        }
    }

    pub fn finish(self) -> &'a [(Value<'a>, Value<'a>)] {
        self.entries.into_bump_slice()
    }
}

impl<'a> Machine<'a> {
    pub(super) fn build(&mut self, op: &Op, elements: &'a [Element]) -> Value<'a> {
        let (cost, answer) = match op {
            Op::List(_) => (NEW_LIST, self.build_list(elements)),
            Op::Message(message, _) => (NEW_MESSAGE, self.build_map(elements).and_then(|map| to_message(message, map))),
            _ => (NEW_MAP, self.build_map(elements)),
        };
        self.charge(cost);
        answer.unwrap_or_else(|problem| self.error(&problem))
    }

    /// `None` for an optional element without a value.
    fn element(&mut self, element: &'a Element) -> Option<Value<'a>> {
        match self.eval(&element.value) {
            Value::Optional(inner) if element.is_optional => inner.copied(),
            value if element.is_optional && !value.is_error() => Some(self.error("expected an optional after `?`")),
            value => Some(value),
        }
    }

    fn build_list(&mut self, elements: &'a [Element]) -> Answer<'a> {
        self.reserve(elements.len() * size_of::<Value>())?;
        let mut items = Vec::with_capacity_in(elements.len(), self.arena);
        for element in elements {
            match self.element(element) {
                Some(error @ Value::Error(_)) => return Ok(error),
                item => items.extend(item),
            }
        }
        Ok(Value::List(items.into_bump_slice()))
    }

    fn build_map(&mut self, elements: &'a [Element]) -> Answer<'a> {
        let mut entries = Entries::new(self);
        for element in elements {
            let key = element.key.as_ref().map_or(Value::Null, |key| self.eval(key));
            if key.is_error() {
                return Ok(key);
            }
            match self.element(element) {
                Some(error @ Value::Error(_)) => return Ok(error),
                Some(value) => entries.set(self, key, value)?,
                None => entries.remove(key),
            }
        }
        Ok(Value::Map(entries.finish()))
    }
}

/// A well-known message is at once turned into the CEL value that it stands for.
fn to_message<'a>(message: &Message, fields: Value<'a>) -> Answer<'a> {
    let Value::Map(fields) = fields else { return Ok(fields) };
    let field = |name| fields.iter().find(|field| matches!(field.0, Value::String(it) if it == name)).map(|it| it.1);
    let int = |name| if let Some(Value::Int(value)) = field(name) { value } else { 0 };
    let zero = match message.value {
        functions::DURATION => {
            return Ok(Value::Duration(int("seconds").saturating_mul(1_000_000_000).saturating_add(int("nanos"))));
        }
        functions::TIMESTAMP => return Ok(Value::Timestamp(Timestamp::from_unix(int("seconds"))?.plus(int("nanos"))?)),
        functions::DYN if message.name.ends_with("Any") => return Err("an `Any` cannot be unpacked".into()),
        functions::DYN if field("null_value").is_some() => return Ok(Value::Null),
        functions::DYN => Value::Null,
        functions::BOOL => Value::Bool(false),
        functions::INT => Value::Int(0),
        functions::UINT => Value::Uint(0),
        functions::DOUBLE => Value::Double(0.0),
        functions::STRING => Value::String(""),
        functions::BYTES => Value::Bytes(&[]),
        Pattern::List(_) => Value::List(&[]),
        _ => Value::Map(&[]),
    };
    match fields.last().map_or(zero, |field| field.1) {
        value if message.value != functions::DYN && value.type_name() != zero.type_name() => {
            Err(format!("`{}` cannot hold {}", message.name, value.type_name()).into())
        }
        Value::Double(value) if message.name.ends_with("FloatValue") => Ok(Value::Double((value as f32).into())),
        Value::Int(value) if message.name.contains("32") && i32::try_from(value).is_err() => Err("overflow".into()),
        Value::Uint(value) if message.name.contains("32") && u32::try_from(value).is_err() => Err("overflow".into()),
        value => Ok(value),
    }
}
