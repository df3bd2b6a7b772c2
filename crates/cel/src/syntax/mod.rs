//! Text to tree. The tree lives in an arena, and the type checker writes its findings into the nodes.

mod lexer;
mod macros;
mod operands;
mod parser;

use std::cell::Cell;

pub(crate) use macros::{MACROS, Macro};
pub(crate) use parser::parse;
pub use parser::{MAX_DEPTH, MAX_LENGTH};

use crate::functions::Function;
use crate::types::Type;
use crate::{DependencyId, Span};

pub(crate) type Expr<'a> = &'a Node<'a>;

pub(crate) struct Node<'a> {
    pub syntax: Syntax<'a>,
    pub span: Span,
    /// The name or operator that stands for the node.
    pub token: Span,
    /// Nesting as the server counts it.
    pub height: u16,
    pub ty: Cell<Type>,
    pub meaning: Cell<Meaning>,
    /// Where in a variable the value comes from.
    pub origin: Cell<Option<Origin>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Syntax<'a> {
    /// Stands in for what is missing from a half-typed expression.
    Missing,
    Literal(Literal<'a>),
    Name(&'a str),
    Select {
        operand: Expr<'a>,
        field: &'a str,
        mode: Selection,
    },
    /// `args` starts with the receiver of a method.
    Call {
        name: &'a str,
        is_method: bool,
        args: &'a [Expr<'a>],
    },
    Operator {
        function: Function,
        args: &'a [Expr<'a>],
    },
    /// `&&`, which `false` decides, or `||`, which `true` decides.
    Logic {
        decisive: bool,
        terms: &'a [Expr<'a>],
    },
    List(&'a [Element<'a>]),
    Map(&'a [Element<'a>]),
    /// `google.protobuf.Duration{seconds: 1}`. The keys are names.
    Message {
        name: &'a str,
        fields: &'a [Element<'a>],
    },
    Loop(&'a Loop<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(&'a str),
    Bytes(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    /// `a.b`
    Plain,
    /// `a.?b`
    Optional,
    /// `has(a.b)`
    Presence,
}

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    pub key: Option<Expr<'a>>,
    pub value: Expr<'a>,
    /// Written with `?`.
    pub is_optional: bool,
}

/// A macro that binds variables, such as `range.map(first, filter, body)`.
pub(crate) struct Loop<'a> {
    pub kind: Macro,
    pub range: Expr<'a>,
    /// One or two names.
    pub variables: &'a [Expr<'a>],
    pub filter: Option<Expr<'a>>,
    pub body: Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Unresolved,
    /// The environment's variables, then loop variables from the outermost.
    Variable(u32),
    /// A name such as `int` or `google.protobuf.Duration`.
    TypeName(&'static str),
    /// `google.protobuf.NullValue.NULL_VALUE`.
    Zero,
    /// `overloads` has a bit for each that fits. `skipped` is 1 when the receiver is only a namespace, as in `sets`.
    Call {
        function: Function,
        overloads: u16,
        skipped: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub dependency: DependencyId,
    /// The index of the variable that it is read from.
    pub variable: u8,
}

impl<'a> Node<'a> {
    pub fn literal(&self) -> Option<Literal<'a>> {
        if let Syntax::Literal(literal) = self.syntax { Some(literal) } else { None }
    }

    pub fn name(&self) -> Option<&'a str> {
        if let Syntax::Name(name) = self.syntax { Some(name) } else { None }
    }

    /// The function that a checked call or operator stands for, its overloads that fit, and its arguments.
    pub fn call(&self) -> Option<(Function, u16, &'a [Expr<'a>])> {
        match (self.syntax, self.meaning.get()) {
            (
                Syntax::Call { args, .. } | Syntax::Operator { args, .. },
                Meaning::Call { function, overloads, skipped },
            ) => Some((function, overloads, &args[skipped as usize..])),
            _ => None,
        }
    }

    /// Visits the direct operands, in the order written.
    pub fn each_child(&self, visit: &mut dyn FnMut(Expr<'a>)) {
        match self.syntax {
            Syntax::Missing | Syntax::Literal(_) | Syntax::Name(_) => {}
            Syntax::Select { operand, .. } => visit(operand),
            Syntax::Call { args, .. } | Syntax::Operator { args, .. } | Syntax::Logic { terms: args, .. } => {
                args.iter().for_each(|arg| visit(arg));
            }
            Syntax::List(elements) | Syntax::Map(elements) | Syntax::Message { fields: elements, .. } => {
                for element in elements {
                    element.key.into_iter().for_each(&mut *visit);
                    visit(element.value);
                }
            }
            Syntax::Loop(each) => {
                visit(each.range);
                each.variables.iter().for_each(|variable| visit(variable));
                each.filter.into_iter().for_each(&mut *visit);
                visit(each.body);
            }
        }
    }
}
