//! How an expression reads its fields: which without asking whether they are there, and which to compare with a string.

use crate::functions::Function;
use crate::syntax::{Expr, Literal, Macro, Origin, Selection, Syntax};
use crate::types::{Form, Types};
use crate::{DependencyId, Span};

/// A read of an object's field that fails if the field is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    pub dependency: DependencyId,
    /// The index of the variable that it is read from.
    pub variable: u8,
    /// The field's name.
    pub token: Span,
    /// The selection, such as `self.spec.name`.
    pub span: Span,
}

/// A part of the first variable that is compared with a literal string, by `==`, `!=` or `in`.
#[derive(Debug)]
pub struct Comparison {
    pub dependency: DependencyId,
    pub string: Box<str>,
    /// Of the literal.
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Reads {
    /// The first read of each field that the expression neither tests with `has` or `?`, nor refuses when empty.
    pub unguarded: Vec<Read>,
    /// The fields of the first variable without which the expression is false, as in `has(self.a) && …`.
    pub demanded: Vec<DependencyId>,
    pub compared: Vec<Comparison>,
}

struct Collector<'t> {
    types: &'t Types,
    reads: Vec<Read>,
    tested: Vec<Origin>,
    compared: Vec<Comparison>,
}

pub(crate) fn collect(root: Expr, types: &Types) -> Reads {
    let mut collector = Collector { types, reads: Vec::new(), tested: Vec::new(), compared: Vec::new() };
    collector.visit(root, true);
    let Collector { mut reads, tested, compared, .. } = collector;
    reads.retain(|read| !tested.contains(&Origin { dependency: read.dependency, variable: read.variable }));
    let terms = if let Syntax::Logic { decisive: false, terms } = root.syntax { terms } else { &[root] };
    let tests = terms.iter().filter(|term| matches!(term.syntax, Syntax::Select { mode: Selection::Presence, .. }));
    let demanded = tests.filter_map(|test| test.origin.get()).filter(|origin| origin.variable == 0);
    Reads { unguarded: reads, demanded: demanded.map(|origin| origin.dependency).collect(), compared }
}

/// The value that a condition wants filled, as in `size(a) > 0` or `a != ''`.
fn wanted_filled<'a>(condition: Expr<'a>) -> Option<Expr<'a>> {
    use Function as F;
    let (function, _, &[left, right]) = condition.call()? else { return None };
    let sized = || if let (F::Size, _, &[value]) = left.call()? { Some(value) } else { None };
    match (function, right.literal()?) {
        (F::NotEqual, Literal::String("")) => Some(left),
        (F::Greater, Literal::Int(0..)) | (F::NotEqual, Literal::Int(0)) => sized(),
        (F::GreaterEqual | F::Equal, Literal::Int(1..)) => sized(),
        _ => None,
    }
}

/// The result of `orValue` or `?:` may be another value than its origin names.
fn is_direct(node: Expr) -> bool {
    match node.syntax {
        Syntax::Name(_) => node.origin.get().is_some(),
        Syntax::Select { operand, mode: Selection::Plain, .. } => is_direct(operand),
        Syntax::Loop(each) => each.kind == Macro::Filter && is_direct(each.range),
        _ => matches!(node.call(), Some((Function::Index, _, &[list, _])) if is_direct(list)),
    }
}

impl Collector<'_> {
    /// With `is_asserted`, the rule treats an error in this node as it does `false`.
    fn visit(&mut self, node: Expr, is_asserted: bool) {
        let compared_before = self.compared.len();
        match node.syntax {
            Syntax::Logic { terms, .. } => terms.iter().for_each(|term| self.visit(term, is_asserted)),
            Syntax::Operator { function: Function::Choose, args } => {
                args.iter().enumerate().for_each(|(index, arg)| self.visit(arg, is_asserted && index > 0));
            }
            Syntax::Loop(each) if matches!(each.kind, Macro::All | Macro::Exists) => {
                self.visit(each.range, false);
                self.visit(each.body, is_asserted);
            }
            _ => node.each_child(&mut |child| self.visit(child, false)),
        }
        if matches!(node.syntax, Syntax::Loop(each) if !is_direct(each.range)) {
            self.compared.truncate(compared_before);
        }
        match node.call() {
            Some((Function::Equal | Function::NotEqual, _, &[left, right])) => {
                self.compare(left, right);
                self.compare(right, left);
            }
            Some((Function::In, _, &[subject, list])) if let Syntax::List(members) = list.syntax => {
                members.iter().for_each(|member| self.compare(subject, member.value));
            }
            _ => {}
        }
        if is_asserted && let Some(origin) = wanted_filled(node).and_then(|value| value.origin.get()) {
            self.test(origin);
        }
        let (Syntax::Select { operand, mode, .. }, Some(origin)) = (node.syntax, node.origin.get()) else { return };
        match (mode, self.types.form(operand.ty.get())) {
            (Selection::Plain, Form::Object(_)) => {
                let Origin { dependency, variable } = origin;
                if !self.reads.iter().any(|read| (read.dependency, read.variable) == (dependency, variable)) {
                    self.reads.push(Read { dependency, variable, token: node.token, span: node.span });
                }
            }
            (Selection::Plain, Form::Map(..)) => {}
            _ => self.test(origin),
        }
    }

    fn compare(&mut self, subject: Expr, other: Expr) {
        if let Some(Literal::String(string)) = other.literal()
            && is_direct(subject)
            && let Some(Origin { dependency, variable: 0 }) = subject.origin.get()
        {
            self.compared.push(Comparison { dependency, string: string.into(), span: other.span });
        }
    }

    fn test(&mut self, origin: Origin) {
        if !self.tested.contains(&origin) {
            self.tested.push(origin);
        }
    }
}
