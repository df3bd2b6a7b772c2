//! Functions of lists, and lists as sets.

use std::cmp::Ordering;

use super::arithmetic::{self, order};
use crate::eval::{Answer, Machine, Problem, Value, no_overload};
use crate::functions::{self, Function, Pattern};
use crate::plan::Call;

pub(crate) fn call<'a>(machine: &mut Machine<'a>, call: &Call, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    let (function, list) = (call.function, args[0]);
    let length = match (function, list, list.list_len()) {
        (F::Range, Value::Int(length), _) => return machine.list(&(0..length).map(Value::Int).collect::<Vec<_>>()),
        (_, _, Some(length)) if function != F::Range => length,
        _ => return Err(no_overload(function, args)),
    };
    match (function, &args[1..]) {
        (F::First | F::Last, _) if length == 0 => Ok(Value::Optional(None)),
        (F::First, _) => Ok(machine.some(machine.item(list, 0))),
        (F::Last, _) => Ok(machine.some(machine.item(list, length - 1))),
        (F::IndexOf | F::LastIndexOf, &[wanted]) => {
            machine.work(length)?;
            let mut is_wanted = |&index: &usize| machine.matches(machine.item(list, index), wanted) == Ok(true);
            let found =
                if function == F::IndexOf { (0..length).find(&mut is_wanted) } else { (0..length).rfind(is_wanted) };
            Ok(Value::Int(found.map_or(-1, |index| index as i64)))
        }
        (F::SetsContains | F::SetsEquivalent | F::SetsIntersects, &[other]) if other.list_len().is_some() => {
            compare_sets(machine, function, list, other)
        }
        (F::Slice, &[Value::Int(start), Value::Int(end)]) => {
            let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
            let items = machine.items(list)?;
            let part = range.and_then(|(start, end)| items.get(start..end));
            let part = part.ok_or_else(|| format!("cannot take items {start} to {end} of a list of {length}"))?;
            machine.charge(part.len() as u64);
            Ok(Value::List(part))
        }
        (F::Flatten, [] | [Value::Int(0..)]) => {
            let mut flat = Vec::new();
            flatten(machine, list, if let Some(Value::Int(depth)) = args.get(1) { *depth } else { 1 }, &mut flat)?;
            machine.list(&flat)
        }
        (_, []) => {
            let items = machine.items(list)?;
            of_items(machine, call, list, items)
        }
        _ => Err(no_overload(function, args)),
    }
}

fn is_ordered(value: &Value) -> bool {
    matches!(value, Value::Double(_)) || order(*value, *value).is_some()
}

/// The server picks, or checks, the overload by the first item.
fn admits(pattern: Pattern, first: Option<&Value>) -> bool {
    let Some(first) = first else { return true };
    let Pattern::List(item) = pattern else { return true };
    matches!(
        (*item, first),
        (Pattern::Any(_), _)
            | (functions::INT, Value::Int(_))
            | (functions::UINT, Value::Uint(_))
            | (functions::DOUBLE, Value::Double(_))
            | (functions::BOOL, Value::Bool(_))
            | (functions::STRING, Value::String(_))
            | (functions::BYTES, Value::Bytes(_))
            | (functions::DURATION, Value::Duration(_))
            | (functions::TIMESTAMP, Value::Timestamp(_))
    )
}

fn unfit(function: Function, item: &Value) -> Problem {
    match item.fault() {
        Some(fault) => fault.message.to_owned().into(),
        None => format!("`{}` cannot be applied to a list that holds {}", function.name(), item.type_name()).into(),
    }
}

fn of_items<'a>(machine: &mut Machine<'a>, call: &Call, list: Value<'a>, items: &'a [Value<'a>]) -> Answer<'a> {
    let function = call.function;
    machine.work(items.len())?;
    let candidates = call.sole.map_or(function.overloads(), std::slice::from_ref);
    let Some(overload) = candidates.iter().find(|overload| admits(overload.parameters[0], items.first())) else {
        return Err(unfit(function, &items[0]));
    };
    match function {
        Function::Sum => {
            let zero = match overload.result {
                functions::UINT => Value::Uint(0),
                functions::DOUBLE => Value::Double(0.0),
                functions::DURATION => Value::Duration(0),
                _ => Value::Int(0),
            };
            items.iter().try_fold(zero, |sum, &item| arithmetic::call(machine, Function::Plus, &[sum, item]))
        }
        Function::IsSorted | Function::Min | Function::Max => extremes(function, items),
        Function::Sort => sort_by(machine, list, items),
        Function::Reverse => machine.list(&items.iter().rev().copied().collect::<Vec<_>>()),
        _ => {
            let mut distinct = Vec::new();
            for &item in items {
                if !distinct.iter().any(|&seen| machine.matches(item, seen) == Ok(true)) {
                    distinct.push(item);
                }
            }
            machine.list(&distinct)
        }
    }
}

/// Two items without an order between them, such as NaN and a number, count as being in order.
fn extremes<'a>(function: Function, items: &[Value<'a>]) -> Answer<'a> {
    let mut kept: Option<Value> = None;
    for item in items {
        if !is_ordered(item) {
            return Err(unfit(function, item));
        }
        kept = match (function, kept.map(|kept| order(kept, *item))) {
            (Function::IsSorted, Some(Some(Ordering::Greater))) => return Ok(Value::Bool(false)),
            (Function::IsSorted, _) | (_, None) => Some(*item),
            (Function::Min, Some(Some(Ordering::Greater))) | (Function::Max, Some(Some(Ordering::Less))) => Some(*item),
            _ => kept,
        };
    }
    match function {
        Function::IsSorted => Ok(Value::Bool(true)),
        _ => kept.ok_or_else(|| format!("`{}` needs a list with at least one item", function.name()).into()),
    }
}

fn compare_sets<'a>(machine: &mut Machine<'a>, function: Function, left: Value<'a>, right: Value<'a>) -> Answer<'a> {
    let passes: &[_] = match function {
        Function::SetsContains => &[(left, right)],
        Function::SetsIntersects => &[(right, left)],
        _ => &[(left, right), (right, left)],
    };
    let needs_all = function != Function::SetsIntersects;
    for &(holder, wanted) in passes {
        for index in 0..wanted.list_len().unwrap_or(0) {
            let found = machine.contains(holder, machine.item(wanted, index));
            if matches!(found, Ok(Value::Bool(true))) != needs_all {
                return found;
            }
        }
    }
    Ok(Value::Bool(needs_all))
}

fn flatten<'a>(
    machine: &mut Machine<'a>,
    list: Value<'a>,
    depth: i64,
    flat: &mut Vec<Value<'a>>,
) -> Result<(), Problem> {
    machine.nested(|machine| {
        for &item in machine.items(list)? {
            machine.reserve(size_of::<Value>())?;
            match item.list_len() {
                Some(_) if depth > 0 => flatten(machine, item, depth - 1, flat)?,
                _ => flat.push(item),
            }
        }
        Ok(())
    })
}

pub(crate) fn sort_by<'a>(machine: &mut Machine<'a>, list: Value<'a>, keys: &[Value<'a>]) -> Answer<'a> {
    let items = machine.items(list)?;
    if items.len() != keys.len() || machine.is_over() {
        return Err("only a list can be sorted".into());
    }
    if let Some(odd) = keys.iter().find(|key| !is_ordered(key) || key.type_name() != keys[0].type_name()) {
        return Err(unfit(Function::Sort, odd));
    }
    // Inserting one by one copes with NaN, and the cost limit keeps the list short.
    let mut positions: Vec<usize> = Vec::new();
    machine.work(keys.len().saturating_mul(keys.len()) / 64)?;
    for (index, &key) in keys.iter().enumerate() {
        let place = positions.partition_point(|&other| order(key, keys[other]) != Some(Ordering::Less));
        positions.insert(place, index);
    }
    machine.list(&positions.iter().map(|&index| items[index]).collect::<Vec<_>>())
}
