//! The estimate for macros: what their expansions on the server would cost.

use super::calls::sorting;
use super::trail::Step;
use super::{Contents, Estimator, Facts, LoopVariable, NEW_LIST, NEW_MAP, Size, total};
use crate::Quirk;
use crate::syntax::{Expr, Loop, Macro};
use crate::types::{Form, Type};

impl<'a> Estimator<'a, '_> {
    pub(super) fn each(&mut self, node: Expr<'a>, each: &'a Loop<'a>) -> Facts {
        match each.kind {
            Macro::OptMap | Macro::OptFlatMap => self.optional_map(node, each),
            Macro::SortBy => self.sort_by(each),
            _ => {
                let range = self.visit(each.range);
                self.fold(each, range)
            }
        }
    }

    fn declare(&mut self, each: &Loop<'a>, range: &Facts) {
        let is_list = match range.contents {
            Some(contents) => contents.is_list,
            None => matches!(self.form(each.range), Form::List(_)),
        };
        let keys = (if is_list { Step::Indexes } else { Step::Keys }, range.contents.map(|contents| contents.keys));
        let values = (Step::Element, range.contents.map(|contents| contents.values));
        let first = usize::from(is_list && each.variables.len() == 1);
        for (step, fallback) in [keys, values].into_iter().skip(first).take(each.variables.len()) {
            let variable = if !self.has_quirk(Quirk::SizesByPathOnly) {
                let trail = self.trails.extend(range.trail, step);
                LoopVariable { facts: Facts { trail, fallback, ..Facts::default() }, step: None }
            } else if matches!(self.form(each.range), Form::List(_) | Form::Map(..)) {
                LoopVariable { facts: Facts { trail: range.trail, ..Facts::default() }, step: Some(step) }
            } else {
                LoopVariable::default()
            };
            self.variables.push(variable);
        }
    }

    fn fold(&mut self, each: &'a Loop<'a>, mut range: Facts) -> Facts {
        let outer = self.variables.len();
        self.declare(each, &range);
        let filter = each.filter.map_or(0, |filter| self.visit(filter).cost);
        let body = self.measured(each.body);
        let item = if each.kind == Macro::Filter { self.measured(each.variables[0]).size } else { body.size };
        self.variables.truncate(outer);
        self.fold_result(each, &mut range, body.cost.saturating_add(filter), item)
    }

    fn fold_result(&mut self, each: &Loop<'a>, range: &mut Facts, step: u64, item: Option<Size>) -> Facts {
        let (once, per_item) = match each.kind {
            Macro::All => (1, 3),
            Macro::Exists => (1, 4),
            Macro::ExistsOne => (2, 2),
            Macro::Filter => (NEW_LIST + 1, NEW_LIST + 3),
            Macro::TransformMap => (NEW_MAP + 1, 3),
            Macro::TransformMapEntry => (NEW_MAP + 1, 2),
            _ => (NEW_LIST + 1, NEW_LIST + 2),
        };
        let count = self.measure(each.range, range);
        let loop_cost = count.unwrap_or(Size::UNKNOWN).max.saturating_mul(step.saturating_add(per_item));
        self.blame(loop_cost, each.range, count);
        let cost = total([range.cost, once, loop_cost]);
        let size = count.or(Some(Size::UNKNOWN));
        match each.kind {
            _ if self.has_quirk(Quirk::UnsizedLoopResults) => Facts { cost, ..Facts::default() },
            // Even a bool takes the size of the range.
            _ if self.has_quirk(Quirk::SizesByPathOnly) => Facts { cost, size, ..Facts::default() },
            Macro::All | Macro::Exists | Macro::ExistsOne => Facts { cost, ..Facts::default() },
            Macro::TransformMap | Macro::TransformMapEntry => Facts { cost, size, ..Facts::default() },
            _ => {
                let values = Size::up_to(item.unwrap_or(Size::UNKNOWN).max);
                let contents = Some(Contents { is_list: true, keys: Size::exactly(1), values });
                Facts { cost, size, contents, ..Facts::default() }
            }
        }
    }

    /// `range.hasValue() ? optional.of(body with range.value()) : optional.none()`, so the range counts twice.
    fn optional_map(&mut self, node: Expr<'a>, each: &'a Loop<'a>) -> Facts {
        let range = self.visit(each.range).cost.saturating_add(1);
        // By its path, the variable is one like `self`.
        let step = self.has_quirk(Quirk::SizesByPathOnly).then_some(Step::Element);
        self.variables.push(LoopVariable { step, ..LoopVariable::default() });
        let body = self.measured(each.body);
        self.variables.pop();
        let is_flat = each.kind == Macro::OptFlatMap;
        let ty = self.ty(node);
        let none = if self.has_fixed_size(ty) { Size::exactly(1) } else { Size::UNKNOWN };
        let size = if is_flat { body.size.unwrap_or(Size::UNKNOWN).either(none) } else { none };
        let cost = total([range, range, NEW_LIST, body.cost, u64::from(!is_flat)]);
        Facts { cost, size: Some(size), ..Facts::default() }
    }

    /// The list is bound to a variable, mapped to its keys, and sorted by them.
    fn sort_by(&mut self, each: &'a Loop<'a>) -> Facts {
        let input = self.measured(each.range);
        let keys = self.fold(each, Facts { cost: 1, ..input });
        let key = self.ty(each.body);
        let is_text = matches!(key, Type::STRING | Type::BYTES | Type::DYN);
        let (cost, size) = sorting(keys.size.unwrap_or(Size::UNKNOWN), is_text);
        Facts { cost: total([NEW_LIST, input.cost, 1, keys.cost, cost]), size, ..Facts::default() }
    }
}
