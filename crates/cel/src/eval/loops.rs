//! Macros, charged as their expansions on the server would be.

use bumpalo::collections::Vec;

use super::build::Entries;
use super::{Answer, Machine, Value};
use crate::cost::NEW_LIST;
use crate::language::Quirk;
use crate::library::lists;
use crate::plan::Loop;
use crate::syntax::Macro;

impl<'a> Machine<'a> {
    pub(super) fn each(&mut self, each: &'a Loop) -> Value<'a> {
        let before = self.cost;
        let range = self.eval(&each.range);
        let answer = match (each.kind, range.list_len().or_else(|| range.map_len())) {
            (Macro::OptMap | Macro::OptFlatMap, _) => self.optional_map(each, range, self.cost.saturating_sub(before)),
            _ if range.is_error() => return range,
            (_, None) => Err(not_a_range(range)),
            (Macro::All | Macro::Exists, Some(length)) => Ok(self.quantify(each, range, length)),
            (Macro::ExistsOne, Some(length)) => Ok(self.count_one(each, range, length)),
            (Macro::TransformMap | Macro::TransformMapEntry, Some(length)) => self.collect_map(each, range, length),
            (_, Some(length)) => self.collect_list(each, range, length),
        };
        self.at(each.span, answer)
    }

    /// Sets the variables for one round, and gives the first.
    fn bind(&mut self, each: &Loop, range: Value<'a>, index: usize) -> Value<'a> {
        let (key, value) = match range {
            Value::List(_) => (None, self.item(range, index)),
            Value::Data(data) if data.kind.is_list() => (None, self.item(range, index)),
            _ => {
                let (key, value) = self.entry(range, index);
                (Some(key), value)
            }
        };
        let first = key.unwrap_or(if each.has_two_variables { Value::Int(index as i64) } else { value });
        self.variables[each.first_slot as usize] = first;
        self.variables[each.first_slot as usize + 1] = value;
        first
    }

    fn quantify(&mut self, each: &'a Loop, range: Value<'a>, length: usize) -> Value<'a> {
        let decisive = each.kind == Macro::Exists;
        let test = 2 + u64::from(decisive);
        let mut result = Value::Bool(!decisive);
        self.charge(1);
        for index in 0..length {
            self.charge(test + 1);
            self.bind(each, range, index);
            match self.eval(&each.body) {
                _ if self.is_over() => break,
                Value::Bool(value) if value == decisive => {
                    self.charge(if index + 1 < length { test } else { 0 });
                    return Value::Bool(decisive);
                }
                Value::Bool(_) => {}
                _ if result.is_error() => {}
                other => result = self.not_a_condition(other),
            }
        }
        result
    }

    fn count_one(&mut self, each: &'a Loop, range: Value<'a>, length: usize) -> Value<'a> {
        let (mut count, mut error) = (0, None);
        for index in 0..length {
            self.bind(each, range, index);
            match self.eval(&each.body) {
                _ if self.is_over() || self.work(1).is_err() => break,
                Value::Bool(holds) => {
                    count += u64::from(holds);
                    self.charge(2 * u64::from(holds));
                }
                other => error = Some(self.not_a_condition(other)),
            }
        }
        self.charge(2);
        error.unwrap_or(Value::Bool(count == 1))
    }

    /// Whether this round's item passes the filter. A failure is kept in `error`, and the loop goes on.
    fn passes(&mut self, each: &'a Loop, error: &mut Option<Value<'a>>) -> bool {
        let filter = if each.kind == Macro::Filter { Some(&each.body) } else { each.filter.as_ref() };
        match filter.map_or(Value::Bool(true), |filter| self.eval(filter)) {
            Value::Bool(passes) => passes,
            other => {
                *error = Some(self.not_a_condition(other));
                false
            }
        }
    }

    fn collect_list(&mut self, each: &'a Loop, range: Value<'a>, length: usize) -> Answer<'a> {
        let (mut items, mut error) = (Vec::new_in(self.arena), None);
        for index in 0..length {
            let first = self.bind(each, range, index);
            self.work(1)?;
            if self.passes(each, &mut error) {
                let is_filter = each.kind == Macro::Filter;
                let item = if is_filter { self.stripped_optional(first) } else { self.eval(&each.body) };
                let is_free = !is_filter && each.body.is_constant();
                self.charge(2 + u64::from(is_filter) + if is_free { 0 } else { NEW_LIST });
                error = error.or(item.is_error().then_some(item));
                items.push(item);
            }
            if self.is_over() {
                break;
            }
        }
        self.charge(1);
        match error {
            Some(error) => Ok(error),
            None if each.kind == Macro::SortBy => {
                self.charge(2 + super::charge::sorting(items.len(), items.first().copied()));
                lists::sort_by(self, range, &items)
            }
            None => Ok(Value::List(items.into_bump_slice())),
        }
    }

    fn collect_map(&mut self, each: &'a Loop, range: Value<'a>, length: usize) -> Answer<'a> {
        let (mut entries, mut error) = (Entries::new(self), None);
        for index in 0..length {
            let first = self.bind(each, range, index);
            self.work(1)?;
            if self.passes(each, &mut error) && error.is_none() {
                let result = self.eval(&each.body);
                let added = match each.kind {
                    _ if result.is_error() => result,
                    Macro::TransformMap => Value::Map(self.arena.alloc([(first, result)])),
                    _ => result,
                };
                self.charge(2 + u64::from(each.kind == Macro::TransformMap));
                error = self.merge(&mut entries, added).unwrap_or_else(|problem| Some(self.error(&problem)));
            }
            if self.is_over() {
                break;
            }
        }
        self.charge(1);
        Ok(error.unwrap_or_else(|| Value::Map(entries.finish())))
    }

    /// Gives `added` back if it is an error.
    fn merge(&mut self, entries: &mut Entries<'a>, added: Value<'a>) -> Result<Option<Value<'a>>, super::Problem> {
        if added.is_error() {
            return Ok(Some(added));
        }
        for index in 0..added.map_len().ok_or("expected a map of the new entries")? {
            let (key, value) = self.entry(added, index);
            if entries.has(key) {
                return Err("two entries have the same key".into());
            }
            entries.set(self, key, value)?;
        }
        Ok(None)
    }

    /// The server evaluates the range again when the variable is first read, so its cost counts twice.
    fn optional_map(&mut self, each: &'a Loop, range: Value<'a>, range_cost: u64) -> Answer<'a> {
        self.charge(1);
        let inner = match range {
            Value::Optional(Some(inner)) => *inner,
            Value::Optional(None) => {
                self.charge(1);
                return Ok(range);
            }
            Value::Error(_) => return Ok(range),
            _ => return Err(format!("expected an optional, found {}", range.type_name()).into()),
        };
        let slot = each.first_slot as usize;
        (self.variables[slot], self.owed[slot]) = (inner, range_cost.saturating_add(1));
        if self.language.has_quirk(Quirk::EagerOptMap) {
            let owed = std::mem::take(&mut self.owed[slot]);
            self.charge(owed);
        }
        let result = self.eval(&each.body);
        self.owed[slot] = 0;
        self.charge((each.kind == Macro::OptMap).into());
        let is_wrapped = each.kind == Macro::OptMap && !result.is_error();
        Ok(self.stripped_optional(if is_wrapped { self.some(result) } else { result }))
    }
}

#[cold]
fn not_a_range(range: Value) -> super::Problem {
    format!("expected a list or a map to loop over, found {}", range.type_name()).into()
}
