//! What a call costs at run time.

use super::{Machine, Value};
use crate::Quirk;
use crate::cost::{NEW_LIST, regex_search, scaled, scan};
use crate::functions::{self, Function};
use crate::library::formats;
use crate::plan::Call;

fn size(mut value: Value) -> u64 {
    while let Value::Optional(Some(inner)) = value {
        value = *inner;
    }
    match value {
        Value::Ip(address) => {
            if address.is_ipv4() {
                4
            } else {
                16
            }
        }
        Value::Cidr(cidr) => cidr.bits.div_ceil(8).into(),
        _ => value.size().unwrap_or(1) as u64,
    }
}

pub(super) fn comparison(left: Value, right: Value) -> u64 {
    match (left, right) {
        // Up to ten characters cost 1, so short strings need not be counted.
        (Value::String(left), Value::String(right)) if left.len().min(right.len()) <= 10 => {
            u64::from(!left.is_empty() && !right.is_empty())
        }
        (Value::Int(_) | Value::Bool(_), Value::Int(_) | Value::Bool(_)) => 1,
        _ => scan(size(left).min(size(right))),
    }
}

pub(super) fn sorting(length: usize, first: Option<Value>) -> u64 {
    let per_pair = if matches!(first, Some(Value::String(_) | Value::Bytes(_))) { 2.1 } else { 2.0 };
    ((length as f64).powi(2) * per_pair) as u64 + NEW_LIST + 1
}

impl<'a> Machine<'a> {
    #[inline]
    pub(super) fn equality_cost(&self, function: Function, left: Value, right: Value) -> u64 {
        let has_quirk = |quirk| self.language.has_quirk(quirk);
        match (left, right) {
            (Value::Ip(_) | Value::Cidr(_), _)
                if function == Function::Equal && !has_quirk(Quirk::CostlyLibraryEquality) =>
            {
                1
            }
            (Value::Optional(_), other) | (other, Value::Optional(_)) if has_quirk(Quirk::SizesByPathOnly) => {
                u64::from(matches!(other, Value::Optional(_)) || size(other) > 0)
            }
            _ => comparison(left, right),
        }
    }

    /// `join` and `slice` are also charged for their results, where those are made.
    pub(super) fn call_cost(&mut self, call: &Call, args: &[Value<'a>]) -> u64 {
        use Function as F;
        let size = |index: usize| args.get(index).map_or(1, |arg| size(*arg));
        let takes = |index: usize, pattern| call.sole.is_some_and(|sole| sole.parameters[index] == pattern);
        let is_text = || takes(0, functions::STRING) || takes(0, functions::BYTES);
        let parses_second = || if takes(1, functions::STRING) { scan(size(1)) } else { 0 };
        match call.function {
            F::Less | F::LessEqual | F::Greater | F::GreaterEqual if is_text() => comparison(args[0], args[1]),
            F::In if call.is_lookup => 0,
            F::In if takes(1, functions::LIST) => size(1),
            F::Plus if is_text() => scan(size(0) + size(1)),
            F::ToBytes if takes(0, functions::STRING) => scan(size(0)),
            F::ToString if takes(0, functions::BYTES) => scan(size(0)),
            F::Contains => scan(size(0)) * scan(size(1)),
            F::Matches if call.sole.is_some_and(|sole| !sole.is_method) => 1,
            F::Matches | F::Find | F::FindAll => regex_search(size(0), size(1)),
            F::ToIp if takes(0, functions::CIDR) => 1,
            F::StartsWith | F::EndsWith | F::Quote | F::Format | F::LowerAscii | F::UpperAscii => scan(size(0)),
            F::Substring | F::Trim | F::ToUrl | F::ToIp | F::IsIp | F::ToCidr | F::IsCidr => scan(size(0)),
            F::ToQuantity | F::IsQuantity if self.language.has_quirk(Quirk::FlatQuantityCost) => 1,
            F::ToQuantity | F::IsQuantity | F::ToSemver | F::IsSemver => scan(size(0)),
            F::Replace | F::Split | F::IsCanonical => scan(2 * size(0)),
            // It is charged by its result, and an error has the size 1.
            F::Join => u64::from(args.iter().any(|arg| arg.is_error())),
            F::IsSorted | F::Sum | F::Min | F::Max | F::IndexOf | F::LastIndexOf => self.traversal(args[0]),
            F::SetsContains | F::SetsIntersects => 1 + size(0) * size(1),
            F::SetsEquivalent => 1 + 2 * size(0) * size(1),
            F::ContainsIp => scan(2 * size(0)) + parses_second(),
            F::ContainsCidr => scan(2 * size(0)) + scan(size(0)) + 1 + parses_second(),
            F::Validate if let Value::Format(format) = args[0] => regex_search(size(1), formats::weight(format)),
            F::Slice => NEW_LIST + 1,
            F::Range if let Value::Int(length) = args[0] => length.max(0) as u64 + NEW_LIST + 1,
            F::Reverse => size(0) + NEW_LIST + 1,
            F::Flatten => {
                let depth = if let Some(Value::Int(depth)) = args.get(1) { *depth } else { 1 };
                scaled(size(0), depth as f64).saturating_add(NEW_LIST + 1)
            }
            F::Sort | F::Distinct if call.sole.is_some() => {
                let length = args[0].list_len().unwrap_or(0);
                sorting(length, (length > 0).then(|| self.item(args[0], 0)))
            }
            _ => 1,
        }
    }

    /// Unlike the other charges, this one counts bytes and rounds down.
    fn traversal(&mut self, value: Value<'a>) -> u64 {
        let bytes = |length: usize| (length as f64 * 0.1) as u64;
        let walked = match (value, value.list_len(), value.map_len()) {
            (Value::String(text), ..) => return bytes(text.len()),
            (Value::Bytes(content), ..) => return bytes(content.len()),
            (_, Some(length), _) => self.nested(|machine| {
                machine.work(length)?;
                Ok((0..length).map(|index| machine.traversal(machine.item(value, index))).sum())
            }),
            (_, _, Some(length)) => self.nested(|machine| {
                machine.work(length)?;
                let entry = |index| {
                    let (key, value) = machine.entry(value, index);
                    machine.traversal(key) + machine.traversal(value)
                };
                Ok((0..length).map(entry).sum())
            }),
            _ => return 1,
        };
        walked.unwrap_or(0)
    }
}
