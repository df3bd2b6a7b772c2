//! `matches`, `find` and `findAll`.

use crdcheck_regex::Regex;

use super::strings::at_most;
use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;
use crate::plan::Call;

pub(crate) fn call<'a>(machine: &mut Machine<'a>, call: &Call, args: &[Value<'a>]) -> Answer<'a> {
    let (text, pattern, limit) = match *args {
        [Value::String(text), Value::String(pattern)] => (text, pattern, -1),
        [Value::String(text), Value::String(pattern), Value::Int(limit)] => (text, pattern, limit),
        _ => return Err(no_overload(call.function, args)),
    };
    // `matches(a, b)` costs 1 however long they are.
    machine.work(text.len() / 4)?;
    let computed;
    let regex = match &call.pattern {
        Some(regex) => regex,
        None => {
            machine.work(100 + pattern.len() * 10)?;
            computed = Regex::with_syntax(pattern, machine.language.patterns)
                .map_err(|error| format!("invalid pattern: {error}"))?;
            &computed
        }
    };
    match call.function {
        Function::Matches => Ok(Value::Bool(regex.is_match(text))),
        Function::Find => Ok(Value::String(&text[regex.find(text).unwrap_or_default()])),
        _ => {
            let found = regex.find_iter(text).take(at_most(limit)).map(|found| Value::String(&text[found]));
            machine.list(&found.collect::<Vec<_>>())
        }
    }
}
