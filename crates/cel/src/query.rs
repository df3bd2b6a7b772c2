//! What an editor asks about an expression, which is usually half typed.

use bumpalo::Bump;

use crate::check::{Checker, REQUEST_RESOURCE, declared_in};
use crate::functions::{Function, Overload};
use crate::names::{escape, is_reserved};
use crate::syntax::{Expr, MACROS, Macro, Selection, Syntax, parse};
use crate::types::{Form, Type};
use crate::{Environment, Language, Library, ShapeId, Span, Step};

/// A function or a macro, as shown to an author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionInfo {
    /// What to type: `split`, or `sets.contains`.
    pub name: &'static str,
    pub summary: &'static str,
    /// Such as `string.split(string) -> list(string)`.
    pub signatures: Vec<String>,
    /// False if the parentheses are always empty.
    pub takes_arguments: bool,
}

/// A field or a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameInfo {
    /// What to type, with escapes.
    pub name: String,
    pub type_name: String,
    pub shape: Option<ShapeId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The part of a name that is already there; empty at the cursor if there is none.
    pub replace: Span,
    /// The type of what stands before the dot, if the cursor follows one.
    pub receiver: Option<String>,
    /// The receiver's fields; without a receiver, the variables in scope.
    pub names: Vec<NameInfo>,
    pub functions: Vec<FunctionInfo>,
}

/// The innermost expression at an offset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The whole expression, such as `self.ports.size()`.
    pub span: Span,
    /// Its own name or operator, such as `size`.
    pub token: Span,
    pub type_name: String,
    /// Where in a variable its value comes from, and the shape there.
    pub origin: Option<(Vec<Step>, ShapeId)>,
    /// What it calls.
    pub function: Option<FunctionInfo>,
}

fn info<'a>(function: Function, name: &'static str, overloads: impl Iterator<Item = &'a Overload>) -> FunctionInfo {
    let mut info = FunctionInfo { name, summary: function.summary(), signatures: Vec::new(), takes_arguments: false };
    for overload in overloads {
        info.signatures.push(overload.signature(function.name()));
        info.takes_arguments |= overload.parameters.len() > overload.is_method.into();
    }
    info
}

fn macro_info(name: &str, language: Language) -> Option<FunctionInfo> {
    let forms = MACROS.iter().filter(|form| form.name == name && language.has(form.library()));
    let first = forms.clone().next()?;
    let signatures = forms.map(|form| format!("{name}({})", form.parameters.join(", "))).collect();
    Some(FunctionInfo { name: first.name, summary: first.summary, signatures, takes_arguments: true })
}

fn has_info() -> FunctionInfo {
    let signatures = vec!["has(object.field) -> bool".to_owned()];
    FunctionInfo { name: "has", summary: "Whether the field is set.", signatures, takes_arguments: true }
}

impl Checker<'_> {
    pub(crate) fn methods(&mut self, receiver: Type) -> Vec<FunctionInfo> {
        let receiver = self.types.settle(receiver);
        let mut found = Vec::new();
        let is_unknown = receiver == Type::DYN || receiver == Type::ERROR;
        for function in self.offered() {
            // Data is never an authorizer.
            if is_unknown && matches!(function.library(), Library::Authorizer | Library::AuthorizerSelectors) {
                continue;
            }
            let overloads = function.overloads().iter();
            let fitting = overloads.filter(|it| it.is_method && self.try_overload(it, &[receiver]).is_some());
            found.push(info(function, function.name(), fitting));
        }
        found.retain(|info| !info.signatures.is_empty());
        let applies = |kind| match (kind, self.types.form(receiver)) {
            _ if is_unknown => true,
            (Macro::SortBy, form) => matches!(form, Form::List(_)),
            (Macro::OptMap | Macro::OptFlatMap, form) => matches!(form, Form::Optional(_)),
            (_, form) => matches!(form, Form::List(_) | Form::Map(..)),
        };
        let macros = MACROS.iter().filter(|form| !form.summary.is_empty() && applies(form.kind));
        found.extend(macros.filter_map(|form| macro_info(form.name, self.language)));
        found
    }

    pub(crate) fn globals(&self) -> Vec<FunctionInfo> {
        let global = |function: Function| {
            info(function, function.name(), function.overloads().iter().filter(|overload| !overload.is_method))
        };
        self.offered().map(global).filter(|info| !info.signatures.is_empty()).chain([has_info()]).collect()
    }
}

fn innermost<'a>(root: Expr<'a>, wanted: &dyn Fn(Expr) -> bool) -> Option<Expr<'a>> {
    let (mut found, mut pending) = (None::<Expr>, vec![root]);
    let width = |node: Expr| node.token.end - node.token.start;
    while let Some(node) = pending.pop() {
        if wanted(node) && found.is_none_or(|best| width(node) <= width(best)) {
            found = Some(node);
        }
        node.each_child(&mut |child| pending.push(child));
    }
    found
}

/// Describes the name, literal or operator at a byte offset.
pub fn describe(text: &str, offset: usize, environment: &Environment) -> Option<Description> {
    let arena = Bump::new();
    let (root, _) = parse(text, environment.language, &arena);
    let mut checker = Checker::new(environment, &arena);
    checker.check(root);
    // The token of `has(a.b)` is its field.
    let is_on_has = |node: Expr| {
        matches!(node.syntax, Syntax::Select { mode: Selection::Presence, .. })
            && node.span.range().take("has".len()).any(|at| at == offset)
    };
    if let Some(node) = innermost(root, &is_on_has) {
        let (span, start) = (node.span, node.span.range().start);
        let (token, type_name) = (Span::new(start, start + "has".len()), checker.types.name(node.ty.get()));
        return Some(Description { span, token, type_name, origin: None, function: Some(has_info()) });
    }
    let node = innermost(root, &|node| node.token.range().contains(&offset))
        .or_else(|| innermost(root, &|node| node.token.touches(offset)))?;
    let function = match (node.syntax, node.call()) {
        (Syntax::Loop(_), _) => macro_info(&text[node.token.range()], environment.language),
        (Syntax::Call { .. }, Some((function, 0, _))) => {
            Some(info(function, function.name(), function.overloads().iter()))
        }
        (Syntax::Call { .. }, Some((function, chosen, _))) => {
            Some(info(function, function.name(), function.chosen(chosen)))
        }
        _ => None,
    };
    let origin = node.origin.get().and_then(|origin| {
        Some((checker.survey.dependencies().path(origin.dependency), checker.survey.shape(origin.dependency)?))
    });
    let (span, ty) = match (node.syntax, node.origin.get()) {
        // The cursor is on the field in `has(a.b)`.
        (Syntax::Select { operand, mode: Selection::Presence, .. }, Some(origin)) => {
            (operand.span.to(node.token), checker.type_of(origin.dependency))
        }
        _ => (node.span, node.ty.get()),
    };
    (ty != Type::ERROR || function.is_some()).then(|| Description {
        span,
        token: node.token,
        type_name: checker.types.name(ty),
        origin,
        function,
    })
}

/// What can be written at a byte offset. Only the text before it counts.
pub fn complete(text: &str, offset: usize, environment: &Environment) -> Completions {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let offset = text.floor_char_boundary(offset);
    let start = offset - text.as_bytes()[..offset].iter().rev().take_while(|byte| is_in_name(byte)).count();
    let end = offset + text.as_bytes()[offset..].iter().take_while(|byte| is_in_name(byte)).count();
    let mut completions = Completions { replace: Span::new(start, end), ..Completions::default() };
    if text.as_bytes()[start..end].first().is_some_and(u8::is_ascii_digit) {
        return completions;
    }
    // A stand-in for the name makes the text parse as far as the cursor, unless that is in a string or a comment.
    let (arena, probe) = (Bump::new(), format!("{}_", &text[..start]));
    let (root, _) = parse(&probe, environment.language, &arena);
    let mut checker = Checker::new(environment, &arena);
    checker.probe = Some((probe.len(), Vec::new()));
    checker.check(root);
    let Some(node) = innermost(root, &|node| node.token == Span::new(start, probe.len())) else {
        return completions;
    };
    if let Syntax::Select { operand, mode, .. } = node.syntax {
        complete_member(&mut checker, &arena, environment, operand, &mut completions);
        if mode == Selection::Optional {
            completions.functions.clear();
        }
    } else if let Some((_, scope)) = checker.probe.take().filter(|(_, scope)| !scope.is_empty()) {
        for variable in scope.iter().rev() {
            if completions.names.iter().all(|shadowing| shadowing.name != variable.name) {
                let shape = variable.origin.and_then(|origin| checker.survey.shape(origin.dependency));
                let type_name = checker.types.name(variable.ty);
                completions.names.push(NameInfo { name: variable.name.to_owned(), type_name, shape });
            }
        }
        completions.functions = checker.globals();
    }
    completions
}

fn complete_member<'a>(
    checker: &mut Checker<'a>,
    arena: &'a Bump,
    environment: &Environment<'a>,
    operand: Expr,
    completions: &mut Completions,
) {
    let receiver = checker.types.settle(operand.ty.get());
    if receiver == Type::ERROR {
        let namespace = operand.name().unwrap_or_default();
        let within = |info: FunctionInfo| {
            Some(FunctionInfo { name: info.name.strip_prefix(namespace)?.strip_prefix('.')?, ..info })
        };
        completions.functions = checker.globals().into_iter().filter_map(within).collect();
        return;
    }
    completions.receiver = Some(checker.types.name(receiver));
    completions.functions = checker.methods(receiver);
    if checker.is_the_authorizer(operand) {
        let type_name = checker.types.name(Type::RESOURCE_CHECK);
        completions.names.push(NameInfo { name: REQUEST_RESOURCE.to_owned(), type_name, shape: None });
    }
    let holder = if let Form::Optional(inner) = checker.types.form(receiver) { inner } else { receiver };
    let Form::Object(object) = checker.types.form(holder) else { return };
    for name in checker.survey.shape(object).map(|shape| environment.shapes.field_names(shape)).unwrap_or_default() {
        let Some(escaped) = escape(name) else { continue };
        let escaped = &*arena.alloc_str(&escaped);
        let Some(dependency) = declared_in(escaped, arena).and_then(|name| checker.survey.field(object, name)) else {
            continue;
        };
        let needs_no_escape = environment.language.has(Library::ReservedWordFields) || checker.survey.is_named(object);
        let may_stay = needs_no_escape && is_reserved(name) && !matches!(name, "in" | "true" | "false" | "null");
        let ty = checker.type_of(dependency);
        completions.names.push(NameInfo {
            name: if may_stay { name } else { escaped }.to_owned(),
            type_name: checker.types.name(ty),
            shape: checker.survey.shape(dependency),
        });
    }
}
