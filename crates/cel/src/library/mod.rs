//! What the functions do. Each library has one `call`, whose arguments are free of errors.

pub(crate) mod arithmetic;
pub(crate) mod convert;
pub(crate) mod formats;
pub(crate) mod lists;
pub(crate) mod network;
pub(crate) mod optional;
pub(crate) mod patterns;
pub(crate) mod printf;
pub(crate) mod quantity;
pub(crate) mod semver;
pub(crate) mod strings;
pub(crate) mod time;
pub(crate) mod url;
pub mod zones;

use std::cmp::Ordering;

use crate::error::brief;
use crate::eval::{Problem, Value};
use crate::functions::Function;

/// "`text` is not {wanted}".
fn is_not(text: &str, wanted: &str) -> Problem {
    format!("`{}` is not {wanted}", brief(text)).into()
}

/// The answer of `isLessThan`, `isGreaterThan` or `compareTo`.
fn compared<'a>(function: Function, order: Ordering) -> Value<'a> {
    match function {
        Function::IsLessThan => Value::Bool(order.is_lt()),
        Function::IsGreaterThan => Value::Bool(order.is_gt()),
        _ => Value::Int(order as i64),
    }
}
