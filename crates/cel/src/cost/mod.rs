//! The static estimate: an upper bound on the cost of one evaluation, to the same number as the server.

mod calls;
mod loops;
mod trail;

use bumpalo::Bump;

use trail::{Step, Trail, Trails};

use crate::check::{Checker, declared_in};
use crate::names::is_reserved;
use crate::syntax::{Element, Expr, Literal, Meaning, Selection, Syntax};
use crate::types::{Form, Type};
use crate::{Quirk, Span};

pub(crate) const NEW_LIST: u64 = 10;
pub(crate) const NEW_MAP: u64 = 30;
pub(crate) const NEW_MESSAGE: u64 = 40;

/// `size × factor`, rounded up in floating point as the server does. It saturates.
pub(crate) fn scaled(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

/// The cost of reading a string once.
pub(crate) fn scan(size: u64) -> u64 {
    scaled(size, 0.1)
}

pub(crate) fn regex_search(text: u64, pattern: u64) -> u64 {
    scan(text.saturating_add(1)).saturating_mul(scaled(pattern, 0.25))
}

fn total<const N: usize>(costs: [u64; N]) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}

#[derive(Clone, Copy, Debug)]
struct Size {
    min: u64,
    max: u64,
}

impl Size {
    const UNKNOWN: Size = Size::up_to(u64::MAX);

    const fn exactly(size: u64) -> Size {
        Size { min: size, max: size }
    }

    const fn up_to(max: u64) -> Size {
        Size { min: 0, max }
    }

    fn either(self, other: Size) -> Size {
        Size { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn plus(self, other: Size) -> Size {
        Size { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }

    fn times(self, other: Size) -> Size {
        Size { min: self.min.saturating_mul(other.min), max: self.max.saturating_mul(other.max) }
    }
}

/// The sizes of what a list or map that the rule itself builds holds.
#[derive(Clone, Copy)]
struct Contents {
    is_list: bool,
    keys: Size,
    values: Size,
}

impl Contents {
    fn either(left: Option<Contents>, right: Option<Contents>) -> Option<Contents> {
        let (left, right) = (left?, right?);
        Some(Contents { keys: left.keys.either(right.keys), values: left.values.either(right.values), ..left })
    }
}

/// What the estimate knows of one subexpression.
#[derive(Clone, Copy, Default)]
struct Facts {
    cost: u64,
    trail: Trail,
    size: Option<Size>,
    /// A loop variable's size, if neither its trail nor its type gives one.
    fallback: Option<Size>,
    contents: Option<Contents>,
}

#[derive(Clone, Copy, Default)]
struct LoopVariable<'a> {
    facts: Facts,
    /// A step that each mention adds to the trail anew.
    step: Option<Step<'a>>,
}

/// Why the estimate has no bound, whatever the declared sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownSize {
    Value(Span),
    /// A field named by a reserved word. The type checker knows it by that name, and the estimate only escaped.
    Unescaped(Span),
}

pub(crate) struct Estimate {
    pub cost: u64,
    /// The first value whose size the estimate needed and could not bound.
    pub unknown_size: Option<UnknownSize>,
}

struct Estimator<'a, 'c> {
    checker: &'c mut Checker<'a>,
    arena: &'a Bump,
    trails: Trails<'a>,
    /// The loop variables, from the outermost.
    variables: Vec<LoopVariable<'a>>,
    unknown_size: Option<UnknownSize>,
}

pub(crate) fn estimate<'a>(root: Expr<'a>, checker: &mut Checker<'a>, arena: &'a Bump) -> Estimate {
    let mut estimator =
        Estimator { checker, arena, trails: Trails::default(), variables: Vec::new(), unknown_size: None };
    Estimate { cost: estimator.visit(root).cost, unknown_size: estimator.unknown_size }
}

/// Only an unknown size leads to a cost this high.
const BOUNDLESS: u64 = u64::MAX / 100;

impl<'a> Estimator<'a, '_> {
    fn ty(&mut self, node: Expr) -> Type {
        self.checker.types.settle(node.ty.get())
    }

    fn form(&mut self, node: Expr) -> Form {
        let ty = self.ty(node);
        self.checker.types.form(ty)
    }

    fn has_quirk(&self, quirk: Quirk) -> bool {
        self.checker.language.has_quirk(quirk)
    }

    fn has_fixed_size(&self, mut ty: Type) -> bool {
        if self.has_quirk(Quirk::SizesByPathOnly) && matches!(self.checker.types.form(ty), Form::Optional(_)) {
            return false;
        }
        while let Form::Optional(inner) | Form::Wrapper(inner) = self.checker.types.form(ty) {
            ty = inner;
        }
        matches!(ty, Type::BOOL | Type::INT | Type::UINT | Type::DOUBLE | Type::DURATION | Type::TIMESTAMP)
    }

    /// A size is fixed when it is first asked for, which matters because a trail can change.
    fn measure(&mut self, node: Expr, facts: &mut Facts) -> Option<Size> {
        if facts.size.is_none() {
            facts.size = self.trails.size(facts.trail, false, &mut self.checker.survey).map(Size::up_to);
        }
        facts.size.or_else(|| {
            let ty = self.ty(node);
            self.has_fixed_size(ty).then_some(Size::exactly(1)).or(facts.fallback)
        })
    }

    /// Visits a node whose size is needed at once.
    fn measured(&mut self, node: Expr<'a>) -> Facts {
        let mut facts = self.visit(node);
        facts.size = self.measure(node, &mut facts);
        facts
    }

    fn blame(&mut self, cost: u64, node: Expr, size: Option<Size>) {
        if cost > BOUNDLESS && size.is_none_or(|size| size.max > BOUNDLESS) && self.unknown_size.is_none() {
            self.unknown_size =
                Some(self.unescaped_field(node).map_or(UnknownSize::Value(node.span), UnknownSize::Unescaped));
        }
    }

    fn unescaped_field(&mut self, node: Expr) -> Option<Span> {
        let Syntax::Select { operand, field, mode: Selection::Plain } = node.syntax else { return None };
        let is_unescaped = is_reserved(field) && matches!(self.form(operand), Form::Object(_));
        self.unescaped_field(operand).or(is_unescaped.then_some(node.token))
    }

    fn visit(&mut self, node: Expr<'a>) -> Facts {
        let mut facts = self.facts_of(node);
        if self.has_quirk(Quirk::SizesByPathOnly) {
            facts.contents = None;
        }
        facts
    }

    fn facts_of(&mut self, node: Expr<'a>) -> Facts {
        match (node.syntax, node.meaning.get()) {
            (Syntax::Literal(literal), _) => Facts { size: Some(literal_size(literal)), ..Facts::default() },
            (_, Meaning::Variable(slot)) if let Some(depth) = slot.checked_sub(self.checker.declared()) => {
                let LoopVariable { facts, step } = self.variables[depth as usize];
                let trail = step.map_or(facts.trail, |step| self.trails.extend(facts.trail, step));
                Facts { cost: 1, trail, ..facts }
            }
            (_, Meaning::Variable(_) | Meaning::TypeName(_) | Meaning::Zero) => {
                Facts { cost: 1, trail: self.trails.extend(Trail::default(), Step::Element), ..Facts::default() }
            }
            (_, Meaning::Call { .. }) => self.call(node),
            (Syntax::Select { operand, field, mode }, _) => self.select(operand, field, mode),
            (Syntax::Logic { terms, .. }, _) => {
                Facts { cost: self.sum(&mut terms.iter().copied()), ..Facts::default() }
            }
            (Syntax::List(elements), _) => self.aggregate(elements, true),
            (Syntax::Map(elements), _) => self.aggregate(elements, false),
            (Syntax::Message { fields, .. }, _) => {
                let cost = self.sum(&mut fields.iter().map(|field| field.value));
                Facts { cost: cost.saturating_add(NEW_MESSAGE), ..Facts::default() }
            }
            (Syntax::Loop(each), _) => self.each(node, each),
            _ => Facts::default(),
        }
    }

    fn sum(&mut self, nodes: &mut dyn Iterator<Item = Expr<'a>>) -> u64 {
        nodes.fold(0, |sum, node| sum.saturating_add(self.visit(node).cost))
    }

    fn select(&mut self, operand: Expr<'a>, field: &'a str, mode: Selection) -> Facts {
        let Facts { cost, trail, .. } = self.visit(operand);
        match mode {
            Selection::Presence => Facts { cost, ..Facts::default() },
            Selection::Optional => Facts { cost: cost.saturating_add(1), ..Facts::default() },
            Selection::Plain => {
                let is_charged = matches!(self.form(operand), Form::Map(..) | Form::Object(_));
                let trail = self.trails.extend(trail, Step::Field(declared_in(field, self.arena)));
                Facts { cost: cost.saturating_add(is_charged.into()), trail, ..Facts::default() }
            }
        }
    }

    fn aggregate(&mut self, elements: &'a [Element<'a>], is_list: bool) -> Facts {
        let mut cost = if is_list { NEW_LIST } else { NEW_MAP };
        let nothing = if elements.is_empty() { Size::exactly(0) } else { Size { min: u64::MAX, max: 0 } };
        let mut contents =
            Contents { is_list, keys: if is_list { Size::exactly(1) } else { nothing }, values: nothing };
        for element in elements {
            let key = element.key.map(|key| (key, self.visit(key)));
            let value = self.measured(element.value);
            contents.values = contents.values.either(value.size.unwrap_or(Size::UNKNOWN));
            cost = cost.saturating_add(value.cost);
            if let Some((key, mut facts)) = key {
                contents.keys = contents.keys.either(self.measure(key, &mut facts).unwrap_or(Size::UNKNOWN));
                cost = cost.saturating_add(facts.cost);
            }
        }
        Facts { cost, size: Some(Size::exactly(elements.len() as u64)), contents: Some(contents), ..Facts::default() }
    }
}

fn literal_size(literal: Literal) -> Size {
    Size::exactly(match literal {
        Literal::String(text) => text.chars().count() as u64,
        Literal::Bytes(bytes) => bytes.len() as u64,
        _ => 1,
    })
}
