//! The estimate for each function, and the size of its result.

use super::trail::Step;
use super::{Contents, Estimator, Facts, NEW_LIST, Size, regex_search, scaled, scan};
use crate::Quirk;
use crate::functions::{self, Function, Overload, Pattern};
use crate::syntax::{Expr, Literal};
use crate::types::{Form, Type};

/// The cost of the call itself, and the size of its result if the function has a rule for that.
type Charge = (u64, Option<Size>);

struct Call<'a, 'f> {
    function: Function,
    args: &'a [Expr<'a>],
    facts: &'f [Facts],
}

impl Call<'_, '_> {
    fn size(&self, index: usize) -> Size {
        self.facts[index].size.unwrap_or(Size::UNKNOWN)
    }

    fn max(&self, index: usize) -> u64 {
        self.size(index).max
    }

    fn int(&self, index: usize) -> Option<i64> {
        if let Literal::Int(value) = self.args.get(index)?.literal()? { Some(value) } else { None }
    }

    fn count(&self, index: usize, otherwise: u64) -> u64 {
        self.int(index).map_or(otherwise, |value| value.max(0) as u64)
    }
}

impl<'a> Estimator<'a, '_> {
    pub(super) fn call(&mut self, node: Expr<'a>) -> Facts {
        let Some((function, overloads, args)) = node.call() else { return Facts::default() };
        let facts = self.arena.alloc_slice_fill_copy(args.len(), Facts::default());
        let is_late = self.has_quirk(Quirk::SizesByPathOnly);
        // The server comes to a method's receiver last.
        let receivers = usize::from(function.chosen(overloads).any(|overload| overload.is_method));
        for index in (receivers..args.len()).chain(0..receivers) {
            facts[index] = if is_late { self.visit(args[index]) } else { self.measured(args[index]) };
        }
        if is_late {
            for (arg, facts) in args.iter().zip(&mut *facts) {
                facts.size = self.measure(arg, facts);
            }
        }
        self.apply(node, &Call { function, args, facts }, overloads)
    }

    fn apply(&mut self, node: Expr<'a>, call: &Call<'a, '_>, overloads: u16) -> Facts {
        let operands = call.facts.iter().fold(0, |sum: u64, facts| sum.saturating_add(facts.cost));
        match (call.function, call.facts) {
            (Function::ToDyn, [inner]) if !self.has_quirk(Quirk::SizesByPathOnly) => {
                return Facts {
                    cost: operands.saturating_add(1),
                    size: inner.size,
                    contents: inner.contents,
                    ..Facts::default()
                };
            }
            (Function::Choose, [condition, then, otherwise]) => {
                return Facts {
                    cost: condition.cost.saturating_add(then.cost.max(otherwise.cost)),
                    size: Some(call.size(1).either(call.size(2))),
                    contents: Contents::either(then.contents, otherwise.contents),
                    ..Facts::default()
                };
            }
            _ => {}
        }
        let (mut result, mut dearest, mut size) = (Facts::default(), 0, None::<Size>);
        for overload in call.function.chosen(overloads) {
            let (cost, result_size) = self.charge(call, overload);
            dearest = dearest.max(cost);
            size = result_size.map(|new| size.map_or(new, |size| size.either(new))).or(size);
            match (call.function, overload.parameters) {
                (Function::Index, [Pattern::List(_) | Pattern::Map(..), _]) => {
                    size = call.facts[0].contents.map(|contents| contents.values);
                    result.trail = self.trails.extend(call.facts[0].trail, Step::Element);
                }
                (Function::Plus, _) if result_size.is_some() => {
                    result.contents = Contents::either(call.facts[0].contents, call.facts[1].contents);
                }
                _ => {}
            }
            if !self.has_quirk(Quirk::SizesByPathOnly) {
                size = size.or_else(|| self.measure(node, &mut result));
            }
        }
        // A named format has no size, and needs none.
        for (arg, facts) in call.args.iter().zip(call.facts).skip(usize::from(call.function == Function::Validate)) {
            self.blame(dearest, arg, facts.size);
        }
        if let Some(receiver) = call.args.first() {
            // All that is left are the items of a list.
            self.blame(dearest, receiver, None);
        }
        Facts { cost: operands.saturating_add(dearest), size, ..result }
    }

    /// The type and size of the receiver's items. The server takes any type's first parameter for them.
    fn items(&mut self, call: &Call) -> Option<(Type, Size)> {
        let Form::List(item) = self.form(call.args[0]) else { return None };
        let size = self.trails.size(call.facts[0].trail, true, &mut self.checker.survey);
        Some((self.checker.types.unwrapped(item), size.map_or(Size::UNKNOWN, Size::up_to)))
    }

    fn charge(&mut self, call: &Call, overload: &Overload) -> Charge {
        use Function as F;
        let first = overload.parameters.first().copied().unwrap_or(functions::DYN);
        let is_text = first == functions::STRING || first == functions::BYTES;
        let parses_second = || if overload.parameters[1] == functions::STRING { scan(call.max(1)) } else { 0 };
        let cost = match call.function {
            F::Equal | F::NotEqual => self.equality(call),
            F::Less | F::LessEqual | F::Greater | F::GreaterEqual if is_text => scan(call.max(0).min(call.max(1))),
            F::In if overload.parameters[1] == functions::LIST => scaled(call.max(1), 1.0),
            F::Plus if is_text || first == functions::LIST => {
                let size = call.size(0).plus(call.size(1));
                return (if is_text { scan(size.max) } else { 1 }, Some(size));
            }
            // The server lets these sizes wrap around.
            F::ToBytes if first == functions::STRING => {
                return (scan(call.max(0)), Some(Size { max: call.max(0).wrapping_mul(4), ..call.size(0) }));
            }
            F::Quote => {
                let (min, max) = (call.size(0).min.wrapping_add(2), call.max(0).wrapping_mul(2).wrapping_add(2));
                return (scan(call.max(0)), Some(Size { min, max }));
            }
            F::ToString if first == functions::BYTES => {
                return (scan(call.max(0)), Some(Size { min: call.size(0).min / 4, max: call.max(0) }));
            }
            F::StartsWith | F::EndsWith => scan(call.max(1)),
            F::Contains => scan(call.max(0)).saturating_mul(scan(call.max(1))),
            F::Matches if overload.is_method => regex_search(call.max(0), call.max(1)),
            F::Find | F::FindAll => return (regex_search(call.max(0), call.max(1)), Some(Size::up_to(call.max(0)))),
            F::ToUrl if self.has_quirk(Quirk::CostlyLibraryEquality) => scan(call.max(0)),
            F::ToUrl | F::LowerAscii | F::UpperAscii | F::Substring | F::Trim => {
                return (scan(call.max(0)), Some(call.size(0)));
            }
            F::Replace => return (scaled(call.max(0), 0.2), Some(replaced(call.size(0), call.size(1), call.size(2)))),
            F::Split => {
                let parts = call.int(2).map_or(call.max(0), |limit| limit as u64);
                return (scaled(call.max(0), 0.2), Some(Size::up_to(parts)));
            }
            F::Join => return self.join(call),
            F::IsSorted | F::Sum | F::Min | F::Max | F::IndexOf | F::LastIndexOf => match self.items(call) {
                Some((Type::STRING | Type::BYTES, item)) => call.max(0).saturating_mul(scan(item.max) + 1),
                Some(_) => call.max(0),
                None => scan(call.max(0)),
            },
            F::SetsContains | F::SetsIntersects | F::SetsEquivalent => {
                let passes = if call.function == F::SetsEquivalent { 2.0 } else { 1.0 };
                scaled(call.max(0).saturating_mul(call.max(1)), passes).saturating_add(1)
            }
            F::ToIp if overload.is_method => 1,
            F::Format | F::ToIp | F::IsIp | F::ToCidr | F::IsCidr => scan(call.max(0)),
            F::ToQuantity | F::IsQuantity if self.has_quirk(Quirk::FlatQuantityCost) => 1,
            F::ToQuantity | F::IsQuantity | F::ToSemver | F::IsSemver => scan(call.max(0)),
            F::IsCanonical => scaled(call.max(0), 0.2),
            F::ContainsIp => 4 + parses_second(),
            F::ContainsCidr => 7 + parses_second(),
            F::Validate => scaled(scan(call.max(1)), 32.0),
            F::Check => 350_000,
            F::FieldSelector | F::LabelSelector => {
                (NEW_LIST + scan(call.max(1))).saturating_add(scaled(scaled(call.max(1), 0.5), 50.0))
            }
            F::Slice => {
                return new_list(Size::exactly(call.count(2, call.max(0)).wrapping_sub(call.count(1, 0))), 1.0);
            }
            F::Range => return new_list(Size::exactly(call.count(0, u64::MAX)), 1.0),
            F::Reverse => return new_list(call.size(0), 1.0),
            F::Flatten => {
                let depth = if call.args.len() == 1 { 1 } else { call.count(1, u64::MAX) };
                return new_list(call.size(0), depth as f64);
            }
            F::Distinct => return sorting(call.size(0), false),
            F::Sort => {
                let is_text = matches!(first, Pattern::List(&functions::STRING | &functions::BYTES));
                return sorting(call.size(0), is_text);
            }
            _ => 1,
        };
        (cost, None)
    }

    fn equality(&mut self, call: &Call) -> u64 {
        let (left, right) = (self.ty(call.args[0]), self.ty(call.args[1]));
        match left {
            _ if call.function == Function::NotEqual || left != right => {}
            _ if self.has_quirk(Quirk::CostlyLibraryEquality) => {}
            Type::FORMAT => return scan(64),
            Type::URL => return scan(call.facts[1].size.map_or(1, |size| size.max)),
            Type::IP | Type::CIDR => return 1,
            _ if left != Type::EMPTY && self.checker.types.is_object(left) && !left.simple_name().is_empty() => {
                return 1;
            }
            _ => {}
        }
        scan(call.max(0).min(call.max(1)))
    }

    fn join(&mut self, call: &Call) -> Charge {
        let count = call.size(0);
        let mut size = self.items(call).map_or(Size::exactly(0), |(_, item)| count.times(item));
        if call.args.len() > 1 {
            let gaps = Size { min: count.min.saturating_sub(1), max: count.max.saturating_sub(1) };
            size = size.plus(call.size(1).times(gaps));
        }
        (scan(size.max), Some(size))
    }
}

/// The size of `text.replace(old, new)`. Each bound assumes the size of `old` that pushes it furthest.
fn replaced(text: Size, old: Size, new: Size) -> Size {
    let bound = |text: u64, old: u64, new: u64, stays: bool| match old {
        0 => text.saturating_add(1).saturating_mul(new).saturating_add(text),
        _ if stays => text,
        _ => ((text as f64 / old as f64).ceil() as u64).saturating_mul(new),
    };
    Size {
        min: bound(text.min, old.max, new.min, old.max <= new.min),
        max: bound(text.max, old.min, new.max, new.max <= old.min),
    }
}

fn new_list(size: Size, per_item: f64) -> Charge {
    (scaled(size.max, per_item).saturating_add(NEW_LIST + 1), Some(size))
}

/// The server gives the result the number of comparisons as its size.
pub(super) fn sorting(size: Size, is_text: bool) -> Charge {
    new_list(size.times(size), if is_text { 2.1 } else { 2.0 })
}
