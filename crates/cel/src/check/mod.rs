//! The type checker. It carries on after an error, giving the faulty part a type that fits anywhere.

mod calls;
mod literals;
mod loops;
mod mismatch;
mod well_known;

use bumpalo::Bump;

pub(crate) use well_known::{Message, type_name};

use crate::dependencies::Survey;
use crate::error::brief;
use crate::names::{declared, is_reserved};
use crate::syntax::{Expr, Literal, Meaning, Origin, Selection, Syntax};
use crate::types::{Form, Type, Types};
use crate::{DependencyId, Environment, Error, ErrorKind, Kind, Language, Library, Span};

pub(crate) const REQUEST_RESOURCE: &str = "requestResource";
const MAX_ERRORS: usize = 10;

/// A variable in scope: one of the environment, or of a loop.
#[derive(Clone, Copy)]
pub(crate) struct Binding<'a> {
    pub name: &'a str,
    pub ty: Type,
    pub origin: Option<Origin>,
}

pub(crate) struct Checker<'a> {
    pub types: Types,
    pub survey: Survey<'a>,
    pub errors: Vec<Error>,
    /// The first mention of each of the environment's variables.
    pub mentions: Vec<Option<Span>>,
    /// The editor's cursor, and the variables in scope there once it has been passed.
    pub probe: Option<(usize, Vec<Binding<'a>>)>,
    arena: &'a Bump,
    pub language: Language,
    scope: Vec<Binding<'a>>,
    /// Lists, maps and `format` calls, to be looked at when all types are known.
    literals: Vec<Expr<'a>>,
    /// How many calls of `format` are around the current node. Lists may mix types there.
    formats_open: u32,
}

impl<'a> Checker<'a> {
    pub fn new(environment: &Environment<'a>, arena: &'a Bump) -> Checker<'a> {
        let mut checker = Checker {
            types: Types::default(),
            survey: Survey::new(environment),
            errors: Vec::new(),
            mentions: vec![None; environment.variables.len()],
            probe: None,
            arena,
            language: environment.language,
            scope: Vec::with_capacity(6),
            literals: Vec::new(),
            formats_open: 0,
        };
        for (index, variable) in environment.variables.iter().enumerate() {
            let Some(dependency) = checker.survey.variable(index) else { continue };
            let plain = checker.type_of(dependency);
            let ty = if variable.is_optional { checker.types.add(Form::Optional(plain)) } else { plain };
            let origin = Some(Origin { dependency, variable: index as u8 });
            checker.scope.push(Binding { name: variable.name, ty, origin });
        }
        checker
    }

    /// How many variables the environment has.
    pub fn declared(&self) -> u32 {
        self.mentions.len() as u32
    }

    pub fn type_of(&mut self, dependency: DependencyId) -> Type {
        let kind = self.survey.kind(dependency);
        let element = self.survey.element(dependency).map_or(Type::DYN, |element| self.type_of(element));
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
            Kind::Object => self.types.add(Form::Object(self.survey.first_of_type(dependency))),
            Kind::Static => self.survey.static_type(dependency).add_to(&mut self.types),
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

    /// The server wants exactly one of these types of the whole expression: `dyn` will not do.
    pub fn expect_result(&mut self, root: Expr<'a>, wanted: &[Type]) {
        let ty = self.types.settle(root.ty.get());
        if !wanted.contains(&ty) && self.errors.is_empty() {
            let names: Vec<_> = wanted.iter().map(|ty| ty.simple_name()).collect();
            self.wrong_type(root.span, &format!("the result must be a {}", names.join(" or ")), ty);
            if ty == Type::DYN {
                let help = format!("its type is known only at run time; convert it with `{}(…)`", names[0]);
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

    /// The server counts a loop variable of the same name too.
    fn note_mention(&mut self, name: &str, token: Span) {
        if let Some((mention, _)) =
            self.mentions.iter_mut().zip(&self.scope).find(|(_, declared)| declared.name == name)
        {
            mention.get_or_insert(token);
        }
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
        self.note_mention(name, node.token);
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
        if mode == Selection::Plain && field == REQUEST_RESOURCE && self.is_the_authorizer(operand) {
            return Type::RESOURCE_CHECK;
        }
        self.field(node, operand, holder, field, mode)
    }

    /// The server declares `authorizer.requestResource` as one name, so no other authorizer has that field.
    pub fn is_the_authorizer(&self, node: Expr) -> bool {
        node.ty.get() == Type::AUTHORIZER && node.name() == Some("authorizer")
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
            Form::Object(object) => match self.field_dependency(object, field) {
                Some(dependency) => {
                    self.check_spelling(node, object, field);
                    node.origin
                        .set(Some(Origin { dependency, variable: operand.origin.get().map_or(0, |it| it.variable) }));
                    self.type_of(dependency)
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

    fn check_spelling(&mut self, node: Expr, object: DependencyId, field: &str) {
        if !self.language.has(Library::ReservedWordFields) && is_reserved(field) && !self.survey.is_named(object) {
            self.unavailable(node, "a reserved word", Library::ReservedWordFields);
        }
    }

    fn field_dependency(&mut self, object: DependencyId, written: &'a str) -> Option<DependencyId> {
        let name = if is_reserved(written) || self.survey.is_named(object) {
            written
        } else {
            declared_in(written, self.arena)?
        };
        self.survey.field(object, name)
    }

    fn element_origin(&mut self, container: Expr) -> Option<Origin> {
        let origin = container.origin.get()?;
        Some(Origin { dependency: self.survey.element(origin.dependency)?, ..origin })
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
