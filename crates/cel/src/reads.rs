//! Which fields an expression reads without ever asking whether they are there.

use crate::functions::Function;
use crate::syntax::{Expr, Origin, Selection, Syntax};
use crate::types::{Form, Types};
use crate::{PlaceId, Span};

/// A read of an object's field that fails if the field is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    pub place: PlaceId,
    /// The field is in `oldSelf`.
    pub is_old: bool,
    /// The field's name.
    pub token: Span,
    /// The selection, such as `self.spec.name`.
    pub span: Span,
    /// Other conditions decide whether it is reached, or can outvote its failure.
    pub is_conditional: bool,
}

#[derive(Debug, Default)]
pub struct Reads {
    /// The first read of each field that the expression does not test with `has` or `?` anywhere.
    pub unguarded: Vec<Read>,
    /// The fields of `self` without which the expression is false, as in `has(self.a) && …`.
    pub demanded: Vec<PlaceId>,
}

struct Collector<'t> {
    types: &'t Types,
    reads: Vec<Read>,
    tested: Vec<Origin>,
}

pub(crate) fn collect(root: Expr, types: &Types) -> Reads {
    let mut collector = Collector { types, reads: Vec::new(), tested: Vec::new() };
    collector.visit(root, false);
    let Collector { mut reads, tested, .. } = collector;
    reads.retain(|read| !tested.contains(&Origin { place: read.place, is_old: read.is_old }));
    let terms = if let Syntax::Logic { decisive: false, terms } = root.syntax { terms } else { &[root] };
    let tests = terms.iter().filter(|term| matches!(term.syntax, Syntax::Select { mode: Selection::Presence, .. }));
    let demanded = tests.filter_map(|test| test.origin.get()).filter(|origin| !origin.is_old);
    Reads { unguarded: reads, demanded: demanded.map(|origin| origin.place).collect() }
}

impl Collector<'_> {
    fn visit(&mut self, node: Expr, is_conditional: bool) {
        match node.syntax {
            Syntax::Logic { decisive: true, terms } => terms.iter().for_each(|term| self.visit(term, true)),
            Syntax::Operator { function: Function::Choose, args } => {
                args.iter().enumerate().for_each(|(index, arg)| self.visit(arg, is_conditional || index > 0));
            }
            _ => node.each_child(&mut |child| self.visit(child, is_conditional)),
        }
        let (Syntax::Select { operand, mode, .. }, Some(origin)) = (node.syntax, node.origin.get()) else { return };
        match (mode, self.types.form(operand.ty.get())) {
            (Selection::Plain, Form::Object(_)) => {
                let Origin { place, is_old } = origin;
                match self.reads.iter_mut().find(|read| (read.place, read.is_old) == (place, is_old)) {
                    Some(earlier) => earlier.is_conditional &= is_conditional,
                    None => self.reads.push(Read { place, is_old, token: node.token, span: node.span, is_conditional }),
                }
            }
            (Selection::Plain, Form::Map(..)) => {}
            _ if self.tested.contains(&origin) => {}
            _ => self.tested.push(origin),
        }
    }
}
