//! The type checker. It carries on after an error, giving the faulty part a type that fits anywhere.

mod calls;
mod literals;
mod loops;
mod mismatch;
mod well_known;

use bumpalo::Bump;

pub(crate) use well_known::{Message, type_name};

use crate::error::brief;
use crate::names::{declared, is_reserved};
use crate::places::Survey;
use crate::syntax::{Expr, Literal, Meaning, Origin, Selection, Syntax};
use crate::types::{Form, Type, Types};
use crate::{Environment, Error, ErrorKind, Kind, PlaceId, Span};

const MAX_ERRORS: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Variable<'a> {
    pub name: &'a str,
    pub ty: Type,
    pub origin: Option<Origin>,
}

pub(crate) struct Checker<'a> {
    pub types: Types,
    pub survey: Survey<'a>,
    pub errors: Vec<Error>,
    /// The first mention of `oldSelf`.
    pub old_self: Option<Span>,
    /// The editor's cursor, and the variables in scope there once it has been passed.
    pub probe: Option<(usize, Vec<Variable<'a>>)>,
    arena: &'a Bump,
    is_stored: bool,
    scope: Vec<Variable<'a>>,
    /// Lists, maps and `format` calls, to be looked at when all types are known.
    literals: Vec<Expr<'a>>,
    /// How many calls of `format` are around the current node. Lists may mix types there.
    formats_open: u32,
}

impl<'a> Checker<'a> {
    pub fn new(environment: &Environment<'a>, arena: &'a Bump) -> Checker<'a> {
        let mut checker = Checker {
            types: Types::default(),
            survey: Survey::new(environment.shapes, environment.root),
            errors: Vec::new(),
            old_self: None,
            probe: None,
            arena,
            is_stored: environment.is_stored,
            scope: Vec::with_capacity(6),
            literals: Vec::new(),
            formats_open: 0,
        };
        let ty = checker.type_of(PlaceId::ROOT);
        let old = if environment.optional_old_self { checker.types.add(Form::Optional(ty)) } else { ty };
        let origin = |is_old| Some(Origin { place: PlaceId::ROOT, is_old });
        checker.scope.push(Variable { name: "self", ty, origin: origin(false) });
        checker.scope.push(Variable { name: "oldSelf", ty: old, origin: origin(true) });
        checker
    }

    pub fn type_of(&mut self, place: PlaceId) -> Type {
        let kind = self.survey.kind(place);
        let element = self.survey.element(place).map_or(Type::DYN, |element| self.type_of(element));
        match kind {
            Kind::Bool => Type::BOOL,
            Kind::Int => Type::INT,
            Kind::Double => Type::DOUBLE,
            Kind::String => Type::STRING,
            Kind::Bytes => Type::BYTES,
            Kind::Duration => Type::DURATION,
            Kind::Date | Kind::DateTime => Type::TIMESTAMP,
            Kind::IntOrString | Kind::Untyped => Type::DYN,
            Kind::List | Kind::Set | Kind::KeyedList => self.types.add(Form::List(element)),
            Kind::Map => self.types.add(Form::Map(Type::STRING, element)),
            Kind::Object => self.types.add(Form::Object(place)),
        }
    }

    fn report(&mut self, error: Error) -> Type {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
        Type::ERROR
    }

    /// Reports `"{what}, found {type}"`.
    #[cold]
    fn wrong_type(&mut self, span: Span, what: &str, found: Type) -> Type {
        let message = format!("{what}, found {}", self.types.name(found));
        let help = self.conversion_hint(found);
        self.report(Error { help, ..Error::new(ErrorKind::Type, span, message) })
    }

    fn expect_bool(&mut self, node: Expr<'a>) {
        let ty = self.check(node);
        if !self.types.fits(ty, Type::BOOL) {
            self.wrong_type(node.span, "expected a condition (a bool)", ty);
        }
    }

    /// The server wants exactly this type of the whole expression: `dyn` will not do.
    pub fn expect_result(&mut self, root: Expr<'a>, wanted: Type) {
        let ty = self.types.settle(root.ty.get());
        if ty != wanted && self.errors.is_empty() {
            self.wrong_type(root.span, &format!("the result must be a {}", wanted.simple_name()), ty);
            if ty == Type::DYN {
                let help = format!("its type is known only at run time; convert it with `{}(…)`", wanted.simple_name());
                self.errors[0].help = Some(help);
            }
        }
    }

    pub fn check(&mut self, node: Expr<'a>) -> Type {
        let ty = match node.syntax {
            Syntax::Missing => {
                self.pass_probe(node);
                Type::ERROR
            }
            Syntax::Literal(literal) => literal_type(literal),
            Syntax::Name(name) => self.name(node, name),
            Syntax::Select { operand, field, mode } => self.select(node, operand, field, mode),
            Syntax::Call { name, is_method, args } => self.call(node, name, is_method, args),
            Syntax::Operator { function, args } => self.operator(node, function, args),
            Syntax::Logic { terms, .. } => {
                terms.iter().for_each(|term| self.expect_bool(term));
                Type::BOOL
            }
            Syntax::List(elements) | Syntax::Map(elements) => self.aggregate(node, elements),
            Syntax::Message { name, fields } => self.message(node, name, fields),
            Syntax::Loop(each) => self.each(node, each),
        };
        node.ty.set(ty);
        ty
    }

    fn pass_probe(&mut self, node: Expr) {
        if let Some((offset, scope)) = &mut self.probe
            && node.token.touches(*offset)
        {
            scope.clone_from(&self.scope);
        }
    }

    fn name(&mut self, node: Expr<'a>, name: &'a str) -> Type {
        self.pass_probe(node);
        // The server counts a loop variable of this name too.
        self.old_self = self.old_self.or((name == "oldSelf").then_some(node.token));
        if let Some(slot) = self.scope.iter().rposition(|variable| variable.name == name) {
            node.meaning.set(Meaning::Variable(slot as u32));
            node.origin.set(self.scope[slot].origin);
            return self.scope[slot].ty;
        }
        self.global(node, name).unwrap_or_else(|| self.unknown_variable(node, name))
    }

    fn select(&mut self, node: Expr<'a>, operand: Expr<'a>, field: &'a str, mode: Selection) -> Type {
        if let Some(ty) = self.qualified_global(node) {
            return ty;
        }
        let holder = self.check(operand);
        self.field(node, operand, holder, field, mode)
    }

    fn field(&mut self, node: Expr<'a>, operand: Expr<'a>, holder: Type, field: &'a str, mode: Selection) -> Type {
        let holder = self.types.resolve(holder);
        let (holder, is_optional) = match self.types.form(holder) {
            Form::Optional(inner) => (inner, true),
            _ => (holder, mode == Selection::Optional),
        };
        let ty = match self.types.form(holder) {
            _ if holder == Type::DYN || holder == Type::ERROR => holder,
            Form::Map(_, value) => {
                node.origin.set(self.element_origin(operand));
                value
            }
            Form::Object(object) => match self.field_place(object, field) {
                Some(place) => {
                    node.origin.set(Some(Origin { place, is_old: operand.origin.get().is_some_and(|it| it.is_old) }));
                    self.type_of(place)
                }
                None => {
                    let message = format!("unknown field `{}`", brief(field));
                    self.report(Error::new(ErrorKind::UnknownField(object), node.token, message))
                }
            },
            Form::Variable(_) => {
                self.types.fits(Type::DYN, holder);
                Type::DYN
            }
            _ => self.has_no_fields(node, holder, field),
        };
        match mode {
            Selection::Presence => Type::BOOL,
            _ if is_optional && ty != Type::ERROR => self.types.add(Form::Optional(ty)),
            _ => ty,
        }
    }

    fn field_place(&mut self, object: PlaceId, written: &'a str) -> Option<PlaceId> {
        let name = if is_reserved(written) { written } else { declared_in(written, self.arena)? };
        self.survey.field(object, name)
    }

    fn element_origin(&mut self, container: Expr) -> Option<Origin> {
        let origin = container.origin.get()?;
        Some(Origin { place: self.survey.element(origin.place)?, ..origin })
    }
}

/// The name in the data of the field that is officially spelt `written`.
pub(crate) fn declared_in<'a>(written: &'a str, arena: &'a Bump) -> Option<&'a str> {
    Some(match declared(written)? {
        std::borrow::Cow::Borrowed(name) => name,
        std::borrow::Cow::Owned(name) => arena.alloc_str(&name),
    })
}

fn literal_type(literal: Literal) -> Type {
    match literal {
        Literal::Null => Type::NULL,
        Literal::Bool(_) => Type::BOOL,
        Literal::Int(_) => Type::INT,
        Literal::Uint(_) => Type::UINT,
        Literal::Double(_) => Type::DOUBLE,
        Literal::String(_) => Type::STRING,
        Literal::Bytes(_) => Type::BYTES,
    }
}
