//! Arithmetic and ordering.

use std::cmp::Ordering;

use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;

/// `None` for values that have no order between them, NaN included.
pub(crate) fn order(left: Value, right: Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
        (Value::Uint(left), Value::Uint(right)) => Some(left.cmp(&right)),
        (Value::Int(left), Value::Uint(right)) => Some(i128::from(left).cmp(&right.into())),
        (Value::Uint(left), Value::Int(right)) => Some(i128::from(left).cmp(&right.into())),
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(&right)),
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        (Value::Bytes(left), Value::Bytes(right)) => Some(left.cmp(right)),
        (Value::Duration(left), Value::Duration(right)) => Some(left.cmp(&right)),
        (Value::Timestamp(left), Value::Timestamp(right)) => {
            Some((left.seconds, left.nanos).cmp(&(right.seconds, right.nanos)))
        }
        _ => as_double(left)?.partial_cmp(&as_double(right)?),
    }
}

pub(crate) fn as_double(value: Value) -> Option<f64> {
    match value {
        Value::Int(value) => Some(value as f64),
        Value::Uint(value) => Some(value as f64),
        Value::Double(value) => Some(value),
        _ => None,
    }
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    let result = match (function, args) {
        (_, &[left, right]) if function.is_ordering() => return compare(function, left, right),
        (F::Negate, &[Value::Int(value)]) => value.checked_neg().map(Value::Int),
        (F::Negate, &[Value::Double(value)]) => Some(Value::Double(-value)),
        (F::Negate, &[Value::Duration(value)]) => value.checked_neg().map(Value::Duration),
        (F::Divide | F::Remainder, [Value::Int(_), Value::Int(0)] | [Value::Uint(_), Value::Uint(0)]) => {
            return Err("division by zero".into());
        }
        (F::Remainder, [Value::Int(i64::MIN), Value::Int(-1)]) => None,
        (_, &[Value::Int(left), Value::Int(right)]) => {
            exact(function, left.into(), right.into()).and_then(|result| result.try_into().ok()).map(Value::Int)
        }
        (_, &[Value::Uint(left), Value::Uint(right)]) => {
            exact(function, left.into(), right.into()).and_then(|result| result.try_into().ok()).map(Value::Uint)
        }
        (F::Plus, &[Value::Double(left), Value::Double(right)]) => Some(Value::Double(left + right)),
        (F::Minus, &[Value::Double(left), Value::Double(right)]) => Some(Value::Double(left - right)),
        (F::Times, &[Value::Double(left), Value::Double(right)]) => Some(Value::Double(left * right)),
        (F::Divide, &[Value::Double(left), Value::Double(right)]) => Some(Value::Double(left / right)),
        (F::Plus, &[Value::String(left), Value::String(right)]) => return machine.string(&[left, right].concat()),
        (F::Plus, &[Value::Bytes(left), Value::Bytes(right)]) => {
            machine.reserve(left.len() + right.len())?;
            Some(Value::Bytes(machine.arena.alloc_slice_copy(&[left, right].concat())))
        }
        (F::Plus, &[Value::Duration(left), Value::Duration(right)]) => left.checked_add(right).map(Value::Duration),
        (F::Minus, &[Value::Duration(left), Value::Duration(right)]) => left.checked_sub(right).map(Value::Duration),
        (
            F::Plus,
            &[Value::Timestamp(time), Value::Duration(nanos)] | &[Value::Duration(nanos), Value::Timestamp(time)],
        ) => Some(Value::Timestamp(time.plus(nanos)?)),
        (F::Minus, &[Value::Timestamp(time), Value::Duration(nanos)]) => {
            nanos.checked_neg().map(|nanos| time.plus(nanos)).transpose()?.map(Value::Timestamp)
        }
        (F::Minus, &[Value::Timestamp(left), Value::Timestamp(right)]) => left.since(right).map(Value::Duration),
        _ => return Err(no_overload(function, args)),
    };
    result.ok_or("the result is out of range".into())
}

fn exact(function: Function, left: i128, right: i128) -> Option<i128> {
    match function {
        Function::Plus => Some(left + right),
        Function::Minus => Some(left - right),
        Function::Times => left.checked_mul(right),
        Function::Divide => left.checked_div(right),
        _ => left.checked_rem(right),
    }
}

fn compare<'a>(function: Function, left: Value, right: Value) -> Answer<'a> {
    let Some(order) = order(left, right) else {
        let are_numbers = as_double(left).and(as_double(right)).is_some();
        return Err(if are_numbers { "NaN has no order".into() } else { no_overload(function, &[left, right]) });
    };
    Ok(Value::Bool(match function {
        Function::Less => order.is_lt(),
        Function::LessEqual => order.is_le(),
        Function::Greater => order.is_gt(),
        _ => order.is_ge(),
    }))
}
