//! Optionals. `or` and `orValue` are lazy, and so belong to the evaluator.

use super::time::FIRST_SECOND;
use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    Ok(match (function, args) {
        (F::OptionalNone, _) => Value::Optional(None),
        (F::OptionalOfNonZero, &[value]) if is_zero(value) => Value::Optional(None),
        (F::OptionalOf | F::OptionalOfNonZero, &[value]) => machine.some(value),
        (F::HasValue, [Value::Optional(inner)]) => Value::Bool(inner.is_some()),
        (F::Value, [Value::Optional(inner)]) => *inner.ok_or("the optional has no value")?,
        (F::Unwrap | F::UnwrapOpt, &[list]) if list.list_len().is_some() => {
            let (items, mut values) = (machine.items(list)?, Vec::new());
            machine.work(items.len())?;
            for item in items {
                let Value::Optional(inner) = item else { return Err("expected a list of optionals".into()) };
                values.extend(inner.copied());
            }
            return machine.list(&values);
        }
        _ => return Err(no_overload(function, args)),
    })
}

/// An empty list or map in the data does not count.
fn is_zero(value: Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Int(0) | Value::Uint(0) | Value::Duration(0) => true,
        Value::String("") | Value::Bytes([]) | Value::List([]) | Value::Map([]) => true,
        Value::Double(number) => number == 0.0,
        Value::Timestamp(time) => (time.seconds, time.nanos) == (FIRST_SECOND, 0),
        Value::Data(data) => data.is_raw() && data.len() == 0,
        _ => false,
    }
}
