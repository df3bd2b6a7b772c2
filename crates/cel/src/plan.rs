//! From a checked tree to the operations that the evaluator runs.
//!
//! Like the server, this evaluates constants and patterns ahead of time, so a bad one refuses the rule even in a
//! branch that is never taken. It also settles what each operation will be charged.

use crdcheck_regex::Regex;

use crate::check::{Message, type_name};
use crate::eval::{Value, with_constant};
use crate::functions::{self, Function, Overload};
use crate::names::unescape;
use crate::syntax::{self, Expr, Literal, Macro, Meaning, Selection, Syntax};
use crate::types::{Form, Types};
use crate::{Error, ErrorKind, Language, Quirk, Span};

pub(crate) struct Plan {
    pub root: Op,
    pub variables: u32,
    pub constants: u32,
    pub language: Language,
}

pub(crate) enum Op {
    Literal(Literal<'static>),
    String(Box<str>),
    Bytes(Box<[u8]>),
    Type(&'static str),
    /// Free of charge, and evaluated at most once.
    Constant(u32, Box<Op>),
    Access(Box<Access>),
    Logic {
        decisive: bool,
        terms: Box<[Op]>,
    },
    Choose(Box<[Op; 3]>),
    Call(Box<Call>),
    List(Box<[Element]>),
    Map(Box<[Element]>),
    Message(&'static Message, Box<[Element]>),
    Loop(Box<Loop>),
}

/// A chain of selections and indexes, such as `self.a[0].?b`.
pub(crate) struct Access {
    pub base: Base,
    pub steps: Vec<Step>,
    /// Charged besides the steps.
    pub toll: i8,
    /// The last step only asks whether the field is there.
    pub is_test: bool,
    /// As a branch of `?:` or as an index, the server runs only the chain, and not what it wraps around one.
    pub is_bare: bool,
}

pub(crate) enum Base {
    Variable(u32),
    Op(Op),
}

pub(crate) struct Step {
    pub key: Key,
    pub is_optional: bool,
    pub span: Span,
}

pub(crate) enum Key {
    Name(Name),
    Op(Op),
}

pub(crate) struct Name {
    /// A map takes this as the key.
    pub written: Box<str>,
    /// An object takes this, if the two differ. It is empty if the escapes are invalid.
    pub unescaped: Option<Box<str>>,
}

pub(crate) struct Call {
    pub function: Function,
    /// The overload, if only one fits. Most charges by size apply only then.
    pub sole: Option<&'static Overload>,
    pub args: Box<[Op]>,
    pub pattern: Option<Regex>,
    /// `in` with a constant list of scalars, which the server turns into a free look-up.
    pub is_lookup: bool,
    pub span: Span,
}

pub(crate) struct Element {
    pub key: Option<Op>,
    pub value: Op,
    pub is_optional: bool,
}

pub(crate) struct Loop {
    pub kind: Macro,
    pub range: Op,
    pub first_slot: u32,
    pub has_two_variables: bool,
    pub filter: Option<Op>,
    pub body: Op,
    pub span: Span,
}

impl Op {
    pub fn is_constant(&self) -> bool {
        matches!(self, Op::Literal(_) | Op::String(_) | Op::Bytes(_) | Op::Type(_) | Op::Constant(..))
    }
}

type Planned<T> = Result<T, Box<Error>>;

struct Planner<'t> {
    types: &'t mut Types,
    language: Language,
    variables: u32,
    constants: u32,
}

pub(crate) fn plan(root: Expr, declared_variables: u32, language: Language, types: &mut Types) -> Planned<Plan> {
    let mut planner = Planner { types, language, variables: declared_variables, constants: 0 };
    let root = planner.op(root)?;
    Ok(Plan { root, variables: planner.variables, constants: planner.constants, language })
}

fn refusal(span: Span, message: impl Into<String>) -> Box<Error> {
    Box::new(Error::new(ErrorKind::Instantiation, span, message))
}

/// The server looks at the literal argument of a few functions earlier, while it checks types.
fn found_early(mut error: Box<Error>, function: Function, argument: Expr, language: Language) -> Box<Error> {
    if matches!(function, Function::Matches | Function::ToDuration | Function::ToTimestamp)
        && argument.literal().is_some()
        && !language.has_quirk(Quirk::UncheckedLiterals)
    {
        error.kind = ErrorKind::Constant;
    }
    error
}

fn chain(base: Base, toll: i8) -> Box<Access> {
    Box::new(Access { base, steps: Vec::new(), toll, is_test: false, is_bare: false })
}

fn name_key(written: &str) -> Key {
    let unescaped = unescape(written).unwrap_or_default();
    Key::Name(Name { written: written.into(), unescaped: (unescaped != written).then(|| unescaped.into()) })
}

/// The operation as the server runs it in a branch of `?:` or as an index.
fn bare(op: Op) -> Op {
    match op {
        Op::Access(access) => Op::Access(Box::new(Access { toll: 0, is_bare: true, ..*access })),
        Op::Call(_) | Op::Loop(_) => Op::Access(chain(Base::Op(op), 0)),
        _ => op,
    }
}

fn literal(literal: Literal) -> Op {
    Op::Literal(match literal {
        Literal::String(text) => return Op::String(text.into()),
        Literal::Bytes(bytes) => return Op::Bytes(bytes.into()),
        Literal::Null => Literal::Null,
        Literal::Bool(value) => Literal::Bool(value),
        Literal::Int(value) => Literal::Int(value),
        Literal::Uint(value) => Literal::Uint(value),
        Literal::Double(value) => Literal::Double(value),
    })
}

impl Planner<'_> {
    fn op(&mut self, node: Expr) -> Planned<Op> {
        match (node.syntax, node.meaning.get()) {
            (Syntax::Literal(value), _) => Ok(literal(value)),
            (_, Meaning::Zero) => Ok(Op::Literal(Literal::Int(0))),
            (_, Meaning::TypeName(name)) => Ok(Op::Type(name)),
            (_, Meaning::Variable(slot)) => self.variable(node, slot),
            (Syntax::Select { operand, field, mode }, _) => self.select(node, operand, field, mode),
            (Syntax::Logic { decisive, terms }, _) => self.ops(terms).map(|terms| Op::Logic { decisive, terms }),
            (Syntax::List(elements) | Syntax::Map(elements) | Syntax::Message { fields: elements, .. }, _) => {
                self.aggregate(node, elements)
            }
            (Syntax::Loop(each), _) => self.each(node, each),
            _ => self.call(node),
        }
    }

    fn ops(&mut self, nodes: &[Expr]) -> Planned<Box<[Op]>> {
        let mut ops = Vec::with_capacity(nodes.len());
        for node in nodes {
            ops.push(self.op(node)?);
        }
        Ok(ops.into())
    }

    fn variable(&mut self, node: Expr, slot: u32) -> Planned<Op> {
        let ty = self.types.settle(node.ty.get());
        if let Form::Meta(_) = self.types.form(ty) {
            let name = node.name().and_then(type_name);
            return name.map(Op::Type).ok_or_else(|| refusal(node.span, "the server cannot keep a type in a variable"));
        }
        Ok(Op::Access(chain(Base::Variable(slot), 1)))
    }

    fn constant(&mut self, op: Op) -> Op {
        self.constants += 1;
        Op::Constant(self.constants - 1, Box::new(op))
    }

    fn select(&mut self, node: Expr, operand: Expr, field: &str, mode: Selection) -> Planned<Op> {
        let step = Step { key: name_key(field), is_optional: mode == Selection::Optional, span: node.token };
        let mut access = extended(self.op(operand)?, step);
        if mode == Selection::Presence {
            (access.is_test, access.toll) = (true, access.toll - 1);
        }
        Ok(Op::Access(access))
    }

    fn aggregate(&mut self, node: Expr, elements: &[syntax::Element]) -> Planned<Op> {
        let mut planned = Vec::with_capacity(elements.len());
        for element in elements {
            let key = match (element.key, node.syntax) {
                (Some(key), Syntax::Message { .. }) => Some(Op::String(key.name().unwrap_or_default().into())),
                (Some(key), _) => Some(self.op(key)?),
                (None, _) => None,
            };
            planned.push(Element { key, value: self.op(element.value)?, is_optional: element.is_optional });
        }
        self.finish_aggregate(node, planned.into())
    }

    fn finish_aggregate(&mut self, node: Expr, elements: Box<[Element]>) -> Planned<Op> {
        let is_constant = elements.iter().all(|it| it.value.is_constant() && it.key.iter().all(Op::is_constant));
        let is_bytes = |key: &Op| with_constant(key, |key| matches!(key, Value::Bytes(_)));
        let op = match node.syntax {
            Syntax::Message { name, .. } if let Some(message) = Message::named(name) => {
                return Ok(Op::Message(message, elements));
            }
            // The server builds a constant map at once, and Go panics on this key.
            Syntax::Map(_) if is_constant && elements.iter().flat_map(|it| &it.key).any(is_bytes) => {
                return Err(refusal(node.span, "bytes cannot be a map's key; the server drops the connection on this"));
            }
            Syntax::Map(_) => Op::Map(elements),
            _ => Op::List(elements),
        };
        Ok(if is_constant { self.constant(op) } else { op })
    }

    fn each(&mut self, node: Expr, each: &syntax::Loop) -> Planned<Op> {
        let range = self.op(each.range)?;
        let Meaning::Variable(first_slot) = each.variables[0].meaning.get() else { return Ok(range) };
        self.variables = self.variables.max(first_slot + 2);
        if each.kind == Macro::Filter {
            self.op(each.variables[0])?;
        }
        let filter = each.filter.map(|filter| self.op(filter)).transpose()?;
        let body = self.op(each.body)?;
        let has_two_variables = each.variables.len() == 2;
        let (kind, span) = (each.kind, node.token);
        Ok(Op::Loop(Box::new(Loop { kind, range, first_slot, has_two_variables, filter, body, span })))
    }

    fn call(&mut self, node: Expr) -> Planned<Op> {
        let Some((function, overloads, nodes)) = node.call() else { return Ok(Op::Literal(Literal::Null)) };
        let args = self.ops(nodes)?;
        let sole = if overloads.is_power_of_two() { function.chosen(overloads).next() } else { None };
        let call = Box::new(Call { function, sole, args, pattern: None, is_lookup: false, span: node.token });
        self.specialize(call, nodes)
    }

    fn specialize(&mut self, mut call: Box<Call>, nodes: &[Expr]) -> Planned<Op> {
        let language = self.language;
        match call.function {
            Function::Choose => {
                let Ok(branches) = <Box<[Op; 3]>>::try_from(call.args) else { return Ok(Op::Literal(Literal::Null)) };
                let [condition, then, otherwise] = *branches;
                return Ok(Op::Choose(Box::new([condition, bare(then), bare(otherwise)])));
            }
            Function::Index | Function::OptionalIndex => return index(*call, nodes[1].span),
            Function::In if call.sole.is_some_and(|sole| sole.parameters[1] == functions::LIST) => {
                let is_scalar = |item: &Value| {
                    matches!(
                        item,
                        Value::Bool(_) | Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::String(_)
                    )
                };
                let list = call.args[1].is_constant().then(|| {
                    with_constant(&call.args[1], |list| match list {
                        Value::List(items) => (items.is_empty(), items.iter().all(is_scalar)),
                        _ => (false, false),
                    })
                });
                match list {
                    Some((true, _)) => return Ok(Op::Literal(Literal::Bool(false))),
                    found => call.is_lookup = found.is_some_and(|found| found.1),
                }
            }
            Function::Matches | Function::Find | Function::FindAll => {
                let (function, is_global) = (call.function, call.sole.is_some_and(|sole| !sole.is_method));
                call.pattern = pattern(&call.args[1], nodes[1].span, language).map_err(|error| {
                    if is_global { error } else { found_early(error, function, nodes[1], language) }
                })?;
                // The server checks the first argument in parentheses, which in `matches(a, b)` is the text.
                if is_global && nodes[0].literal().is_some() && !language.has_quirk(Quirk::UncheckedLiterals) {
                    pattern(&call.args[0], nodes[0].span, language).map_err(|error| {
                        found_early(error, function, nodes[0], language)
                            .help("the server takes the first argument for the pattern; write `text.matches(pattern)`")
                    })?;
                }
            }
            function if function.is_conversion() && call.args[0].is_constant() => {
                let op = Op::Call(call);
                return match with_constant(&op, |value| value.fault().map(|fault| fault.message.to_owned())) {
                    Some(message) => Err(found_early(refusal(nodes[0].span, message), function, nodes[0], language)),
                    None => Ok(self.constant(op)),
                };
            }
            _ => {}
        }
        Ok(Op::Call(call))
    }
}

fn extended(operand: Op, step: Step) -> Box<Access> {
    let mut access = match operand {
        Op::Access(access) if !access.is_test => access,
        Op::Choose(_) => chain(Base::Op(operand), 0),
        Op::Loop(ref each) if matches!(each.kind, Macro::OptMap | Macro::OptFlatMap) => chain(Base::Op(operand), 0),
        _ => chain(Base::Op(operand), 1),
    };
    access.steps.push(step);
    access
}

fn index(call: Call, key_span: Span) -> Planned<Op> {
    let Ok(args) = <Box<[Op; 2]>>::try_from(call.args) else { return Ok(Op::Literal(Literal::Null)) };
    let [operand, key] = *args;
    if key.is_constant() && !with_constant(&key, |key| key.is_index()) {
        return Err(refusal(key_span, "an index must be a string, a number or a bool"));
    }
    let key = if let Op::String(name) = &key { name_key(name) } else { Key::Op(bare(key)) };
    let is_optional = call.function == Function::OptionalIndex;
    Ok(Op::Access(extended(operand, Step { key, is_optional, span: call.span })))
}

fn pattern(op: &Op, span: Span, language: Language) -> Planned<Option<Regex>> {
    let compile = |value: Value| {
        if let Value::String(text) = value { Some(Regex::with_syntax(text, language.patterns)) } else { None }
    };
    let compiled = op.is_constant().then(|| with_constant(op, compile)).flatten();
    compiled.transpose().map_err(|error| {
        let mut refusal = refusal(span, format!("invalid pattern: {error}"));
        refusal.too_new = error.too_new;
        refusal
    })
}
