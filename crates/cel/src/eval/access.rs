//! Chains of selections and indexes.

use super::value::RAW;
use super::{Data, Machine, Value};
use crate::Kind;
use crate::error::brief;
use crate::library::convert::{self, whole_number};
use crate::plan::{Access, Base, Key, Op, Step};

impl<'a> Machine<'a> {
    pub(super) fn access(&mut self, access: &'a Access) -> Value<'a> {
        let base = match &access.base {
            Base::Variable(slot) => {
                let owed = std::mem::take(&mut self.owed[*slot as usize]);
                self.charge(owed);
                self.variables[*slot as usize]
            }
            Base::Op(op) => self.eval(op),
        };
        let value = self.follow(access, base);
        self.cost = self.cost.saturating_add_signed(access.toll.into());
        match value {
            Value::Optional(found) if access.is_test && !access.is_bare => Value::Bool(found.is_some()),
            _ => value,
        }
    }

    fn follow(&mut self, access: &'a Access, base: Value<'a>) -> Value<'a> {
        let (mut value, mut is_optional) = match base {
            Value::Error(_) | Value::Optional(None) => return base,
            // The steps continue the chain in the branch that was taken.
            Value::Optional(Some(inner)) if matches!(access.base, Base::Op(Op::Choose(_))) => (*inner, true),
            Value::Optional(Some(inner)) => (self.stripped(*inner), true),
            _ => (base, false),
        };
        for (index, step) in access.steps.iter().enumerate() {
            let is_test = access.is_test && index + 1 == access.steps.len();
            is_optional |= step.is_optional;
            let (key, found) = self.step(value, step);
            self.charge(u64::from(is_test || !is_optional || found.is_some_and(|found| !found.is_error())));
            value = match found {
                Some(error @ Value::Error(_)) => return self.at(step.span, Ok(error)),
                _ if is_test && !is_optional => return Value::Bool(found.is_some()),
                Some(found) => found,
                None if is_optional => return Value::Optional(None),
                None => return self.absent(value, key, step),
            };
        }
        if is_optional { self.some(value) } else { value }
    }

    fn step(&mut self, holder: Value<'a>, step: &'a Step) -> (Value<'a>, Option<Value<'a>>) {
        let key = match (&step.key, holder) {
            (Key::Name(name), Value::Data(data)) if data.kind == Kind::Object => {
                let found = self.field(data, name.unescaped.as_ref().unwrap_or(&name.written));
                return (Value::String(&name.written), found);
            }
            (Key::Name(name), _) => Value::String(&name.written),
            (Key::Op(op), _) => self.eval(op),
        };
        (key, self.look_up(holder, key))
    }

    fn look_up(&mut self, holder: Value<'a>, key: Value<'a>) -> Option<Value<'a>> {
        if let Some(error) = [key, holder].into_iter().find(|value| value.is_error()) {
            return Some(error);
        }
        match (holder.list_len(), whole_number(key).and_then(|index| i64::try_from(index).ok())) {
            (Some(length), Some(index)) => {
                usize::try_from(index).ok().filter(|&index| index < length).map(|index| self.item(holder, index))
            }
            (None, _) if key.is_index() => holder.map_len().and_then(|_| self.find(holder, key)),
            _ => Some(self.error(&format!("cannot index {} by {}", holder.type_name(), key.type_name()))),
        }
    }

    #[cold]
    fn absent(&mut self, holder: Value<'a>, key: Value<'a>, step: &Step) -> Value<'a> {
        let key = brief(&convert::text(key).unwrap_or_default());
        let message = match (holder, holder.list_len()) {
            (_, Some(length)) => format!("there is no item {key} in a list of {length}"),
            (Value::Data(data), _) if data.kind == Kind::Object => format!("`{key}` is not set"),
            _ if holder.map_len().is_some() => format!("there is no key `{key}`"),
            (Value::Null, _) => format!("cannot read `{key}` of null"),
            _ => format!("cannot read `{key}` of {}", holder.type_name()),
        };
        self.fault(&message, Some(step.span), holder.map_len().is_some())
    }

    /// The server turns an optional's value into plain Go data and back whenever a chain starts at the optional,
    /// even a chain of no steps. Declared types and the Kubernetes libraries' values do not survive that.
    pub(super) fn stripped(&self, mut value: Value<'a>) -> Value<'a> {
        while let Value::Optional(inner) = value {
            value = inner.copied().unwrap_or(Value::Null);
        }
        match value {
            Value::Data(data) if data.kind == Kind::Untyped => self.read(data.json, RAW),
            Value::Data(data) => {
                Value::Data(Data { shape: RAW, kind: if data.kind.is_list() { Kind::List } else { Kind::Map }, ..data })
            }
            Value::Type(name) => Value::String(name),
            Value::Url(_) | Value::Quantity { .. } | Value::Ip(_) | Value::Cidr(_) | Value::Semver(_) => {
                self.error(&format!("the server cannot pass a {} through this optional", value.type_name()))
            }
            _ => value,
        }
    }

    pub(super) fn stripped_optional(&self, value: Value<'a>) -> Value<'a> {
        if let Value::Optional(Some(inner)) = value { self.some(self.stripped(*inner)) } else { value }
    }
}
