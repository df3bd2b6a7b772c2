//! Sets and keyed lists from the data, and `+` on any list from the data.
//!
//! The server works on the JSON here, not on CEL values: `2` is not the member `2.0`, and what is appended is read
//! back through the list's own schema.

use rustc_hash::{FxHashMap, FxHashSet};

use super::equality::Equality;
use super::{Answer, Data, Identity, Machine, Problem, Value};
use crate::names::escape;
use crate::{Json, Kind, View};

/// What `+` has added to the sets that variables hold. The server remembers these as members of the original.
#[derive(Default)]
pub(super) struct Additions(FxHashMap<usize, Vec<Member>>);

enum Member {
    String(Box<str>),
    Other(View<'static>),
}

struct Joined<'a>(&'a [&'a dyn Json]);

impl Json for Joined<'_> {
    fn view(&self) -> View<'_> {
        View::List(self.0.len())
    }

    fn child(&self, index: usize) -> (&str, &dyn Json) {
        ("", self.0[index])
    }

    fn field(&self, _: &str) -> Option<&dyn Json> {
        None
    }
}

/// The values of an item's key fields. `None` for an item that is not an object from the data.
type ItemKey<'a> = Option<Vec<Option<Identity<'a>>>>;

fn address(json: &dyn Json) -> usize {
    std::ptr::from_ref(json).addr()
}

const UNHASHABLE: &str = "the server cannot compare or join sets of lists, objects or bytes";

impl<'a> Machine<'a> {
    /// `None` if the value has no JSON form that the server would recognise.
    pub(super) fn as_json(&self, value: Value<'a>) -> Option<&'a dyn Json> {
        let view = match value {
            Value::Data(data) => return Some(data.json),
            Value::Bool(value) => View::Bool(value),
            Value::Int(value) => View::Int(value),
            Value::Double(value) => View::Float(value),
            Value::String(text) => View::Str(text),
            _ => return None,
        };
        Some(self.arena.alloc(view))
    }

    fn members(&mut self, set: Data<'a>) -> Result<FxHashSet<Identity<'a>>, Problem> {
        let mut members = FxHashSet::default();
        for view in (0..set.len()).map(|index| set.json.child(index).1.view()).filter(|view| *view != View::Foreign) {
            members.insert(Identity::of(view).ok_or_else(|| self.abort(UNHASHABLE))?);
        }
        let additions = self.additions.borrow();
        members.extend(additions.0.get(&address(set.json)).into_iter().flatten().filter_map(|member| match member {
            Member::String(text) => Some(Identity::String(self.arena.alloc_str(text))),
            Member::Other(view) => Identity::of(*view),
        }));
        Ok(members)
    }

    /// `None` for a value that equals no member.
    fn member(&mut self, value: Value<'a>) -> Result<Option<Identity<'a>>, Problem> {
        match value {
            Value::List(_) | Value::Map(_) | Value::Data(_) | Value::Bytes(_) => Err(self.abort(UNHASHABLE)),
            Value::Null => Ok(None),
            _ => Ok(value.identity()),
        }
    }

    pub(super) fn sets_match(&mut self, set: Data<'a>, other: Value<'a>) -> Equality {
        let members = self.members(set)?;
        for index in 0..set.len() {
            if !self.member(self.item(other, index))?.is_some_and(|member| members.contains(&member)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The server looks key fields up by their escaped names, and so never finds one that needs escaping.
    fn item_key(&self, list: Data, item: Option<&'a dyn Json>) -> ItemKey<'a> {
        let item = item.filter(|item| matches!(item.view(), View::Object(_)))?;
        let key = |name: &str| match item.field(escape(name).as_deref().unwrap_or(name)) {
            Some(value) => Identity::of(value.view()),
            None => Some(Identity::Null),
        };
        Some(self.shapes.list_keys(list.shape).iter().map(|name| key(name)).collect())
    }

    fn positions(&self, list: Data<'a>) -> FxHashMap<ItemKey<'a>, usize> {
        let keys = (0..list.len()).map(|index| (self.item_key(list, Some(list.json.child(index).1)), index));
        keys.filter(|(key, _)| key.is_some()).collect()
    }

    pub(super) fn keyed_lists_match(&mut self, list: Data<'a>, other: Value<'a>) -> Equality {
        let positions = self.positions(list);
        for index in 0..list.len() {
            let theirs = self.item(other, index);
            let Some(&position) = positions.get(&self.item_key(list, self.as_json(theirs))) else { return Ok(false) };
            if !self.matches(self.item(Value::Data(list), position), theirs)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn concatenate(&mut self, left: Value<'a>, right: Value<'a>) -> Answer<'a> {
        match left {
            Value::Data(list) if !list.is_raw() => self.append(list, right),
            _ if left.list_len() == Some(0) => Ok(right),
            _ => {
                let items = [self.items(left)?, self.items(right)?];
                self.reserve(size_of_val(items[0]) + size_of_val(items[1]))?;
                Ok(Value::List(self.arena.alloc_slice_copy(&items.concat())))
            }
        }
    }

    fn append(&mut self, list: Data<'a>, more: Value<'a>) -> Answer<'a> {
        let added = self.items(more)?;
        self.reserve((list.len() + added.len()) * 2 * size_of::<Value>())?;
        let mut items: Vec<&'a dyn Json> = (0..list.len()).map(|index| list.json.child(index).1).collect();
        let mut members = if list.kind == Kind::Set { Some(self.members(list)?) } else { None };
        let positions = (list.kind == Kind::KeyedList).then(|| self.positions(list));
        for &value in added {
            let json = self.as_json(value);
            if let Some(members) = &mut members
                && self.member(value)?.is_some_and(|member| !members.insert(member))
            {
                continue;
            }
            match positions.as_ref().and_then(|positions| positions.get(&self.item_key(list, json))) {
                Some(&position) => items[position] = json.unwrap_or(&View::Foreign),
                None => items.push(json.unwrap_or(&View::Foreign)),
            }
        }
        if members.is_some() {
            self.remember(list, &items[list.len()..]);
        }
        let json = self.arena.alloc(Joined(self.arena.alloc_slice_copy(&items)));
        Ok(Value::Data(Data { json, ..list }))
    }

    /// A set that is read from a field is made anew each time. Only the environment's variables outlast an operation.
    fn remember(&mut self, set: Data<'a>, added: &[&'a dyn Json]) {
        let is_held = |value: &Value| matches!(value, Value::Data(data) if address(data.json) == address(set.json));
        if self.variables.iter().take(self.declared).any(is_held) {
            let members = added.iter().map(|json| match json.view() {
                View::Str(text) => Member::String(text.into()),
                View::Bool(value) => Member::Other(View::Bool(value)),
                View::Int(value) => Member::Other(View::Int(value)),
                View::Float(value) => Member::Other(View::Float(value)),
                _ => Member::Other(View::Foreign),
            });
            self.additions.borrow_mut().0.entry(address(set.json)).or_default().extend(members);
        }
    }
}
