//! Calls: the order of evaluation, and which library answers.

use super::{Answer, Machine, Value};
use crate::functions::Function;
use crate::library::{
    arithmetic, convert, formats, lists, network, optional, patterns, printf, quantity, semver, strings, time, url,
};
use crate::plan::Call;

impl<'a> Machine<'a> {
    pub(super) fn call(&mut self, call: &'a Call) -> Value<'a> {
        let mut args = [Value::Null; 4];
        let stops_early = call.args.len() > 2 || call.pattern.is_some();
        for (index, op) in call.args.iter().enumerate() {
            args[index] = self.eval(op);
            match (call.function, args[index]) {
                (Function::Or | Function::OrValue, value) if index == 1 => return value,
                (Function::Or | Function::OrValue, Value::Optional(None)) => {}
                (Function::OrValue, Value::Optional(Some(inner))) => return *inner,
                (Function::Or | Function::OrValue, value) => return value,
                // With one or two arguments, the server evaluates all of them before it looks for errors.
                // It charges for a call once it has evaluated them all.
                (_, error @ Value::Error(_)) if stops_early && index + 1 < call.args.len() => return error,
                _ => {}
            }
        }
        self.apply(call, &args[..call.args.len()])
    }

    #[inline(never)]
    fn apply(&mut self, call: &'a Call, args: &[Value<'a>]) -> Value<'a> {
        let cost = match (call.function, args) {
            (Function::Not | Function::Size, _) => 1,
            (Function::Equal | Function::NotEqual, [left, right]) => self.equality_cost(call.function, *left, *right),
            _ => self.call_cost(call, args),
        };
        self.charge(cost);
        if let Some(error) = args.iter().find(|arg| arg.is_error()) {
            return *error;
        }
        if self.is_over() {
            return Value::Null;
        }
        let answer = self.answer(call, args);
        self.at(call.span, answer)
    }

    fn answer(&mut self, call: &'a Call, args: &[Value<'a>]) -> Answer<'a> {
        use Function as F;
        let function = call.function;
        match (function, args) {
            (F::Equal, &[left, right]) => self.equal(left, right).map(Value::Bool),
            (F::NotEqual, &[left, right]) => Ok(Value::Bool(self.equal(left, right) != Ok(true))),
            (F::Not, &[Value::Bool(value)]) => Ok(Value::Bool(!value)),
            (F::In, &[Value::Bytes(_), _]) if call.is_lookup => Err(self.abort("bytes cannot be looked up in a list")),
            (F::In, &[item, container]) => self.contains(container, item),
            (F::Size, &[value]) if let Some(size) = value.size() => Ok(Value::Int(size as i64)),
            (F::Plus, &[left, right]) if left.list_len().is_some() && right.list_len().is_some() => {
                self.concatenate(left, right)
            }
            (F::IndexOf | F::LastIndexOf, [Value::String(_), ..]) => strings::call(self, function, args),
            (F::IndexOf | F::LastIndexOf, _) => lists::call(self, call, args),
            (F::Matches | F::Find | F::FindAll, _) => patterns::call(self, call, args),
            (F::Format, _) => printf::call(self, args),
            (F::IsGreaterThan | F::IsLessThan | F::CompareTo, [Value::Semver(_), _]) => {
                semver::call(self, function, args)
            }
            // The functions of one library are declared together.
            _ if function < F::ToType => arithmetic::call(self, function, args),
            _ if function < F::Contains => convert::call(self, function, args[0]),
            _ if function < F::GetFullYear => strings::call(self, function, args),
            _ if function < F::OptionalOf => time::call(function, args),
            _ if function < F::First => optional::call(self, function, args),
            _ if function < F::ToUrl => lists::call(self, call, args),
            _ if function < F::ToQuantity => url::call(self, function, args),
            _ if function < F::ToIp => quantity::call(self, function, args),
            _ if function < F::ToSemver => network::call(self, function, args),
            _ if function < F::Validate => semver::call(self, function, args),
            _ if function < F::Slice => formats::call(self, function, args),
            _ => lists::call(self, call, args),
        }
    }
}
