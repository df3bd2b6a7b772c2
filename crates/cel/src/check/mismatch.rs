//! Messages for names that are unknown and for arguments that fit no signature.

use super::Checker;
use crate::error::brief;
use crate::functions::Function;
use crate::syntax::{Expr, Literal, MACROS, Syntax};
use crate::types::{Form, Type};
use crate::{Error, ErrorKind, Library};

/// What other languages call a function, and its name in CEL.
const HABITS: &[(&str, &str)] = &[
    ("len", "size"),
    ("length", "size"),
    ("count", "size"),
    ("any", "exists"),
    ("some", "exists"),
    ("every", "all"),
    ("existsOne", "exists_one"),
    ("includes", "contains"),
    ("lower", "lowerAscii"),
    ("toLowerCase", "lowerAscii"),
    ("upper", "upperAscii"),
    ("toUpperCase", "upperAscii"),
    ("strip", "trim"),
    ("str", "string"),
    ("float", "double"),
];

fn habit(name: &str) -> Option<&'static str> {
    HABITS.iter().find(|habit| habit.0 == name).map(|habit| habit.1)
}

impl<'a> Checker<'a> {
    #[cold]
    pub(super) fn unknown_variable(&mut self, node: Expr, name: &'a str) -> Type {
        let variables = self.scope.iter().map(|variable| variable.name);
        let known = variables.chain(["true", "false", "null"]).map(str::to_owned).collect();
        let error = Error::new(ErrorKind::UnknownName(known), node.token, format!("unknown name `{}`", brief(name)));
        let field =
            super::declared_in(name, self.arena).and_then(|name| self.survey.field(self.survey.variable(0)?, name));
        if field.is_none() {
            return self.report(error);
        }
        let meant = format!("{}.{name}", self.scope[0].name);
        self.report(error.help(format!("write `{meant}`")).replacement(meant))
    }

    /// Reports a call such as `sets.contain(…)` or `math.abs(…)` as one unknown function.
    #[cold]
    pub(super) fn is_unknown_namespace(&mut self, node: Expr, name: &str, is_method: bool, args: &[Expr]) -> bool {
        let Some(namespace) = super::calls::namespace_of(is_method, args) else {
            return false;
        };
        let is_library = ["optional", "sets", "strings", "ip", "format", "lists", "math", "cel", "base64", "jsonpatch"];
        if !is_library.contains(&namespace) || self.scope.iter().any(|variable| variable.name == namespace) {
            return false;
        }
        let members = self.offered().filter_map(|function| function.name().strip_prefix(namespace)?.strip_prefix('.'));
        let known: Vec<String> = members.map(str::to_owned).collect();
        let help = known.is_empty().then(|| format!("Kubernetes does not enable `{namespace}` here"));
        let message = format!("unknown function `{namespace}.{}`", brief(name));
        self.report(Error { help, ..Error::new(ErrorKind::UnknownName(known), node.token, message) });
        true
    }

    #[cold]
    pub(super) fn unavailable(&mut self, node: Expr, function: &'static str, library: Library) -> Type {
        let kind = ErrorKind::Unavailable { function, library };
        self.report(Error::new(kind, node.token, format!("`{function}` is not available here")))
    }

    /// The functions that an author may want.
    pub(crate) fn offered(&self) -> impl Iterator<Item = Function> + use<> {
        let language = self.language;
        Function::all().filter(move |function| language.has(function.library()))
    }

    #[cold]
    pub(super) fn unknown_function(&mut self, node: Expr, name: &str, receiver: Option<Expr>, count: usize) -> Type {
        if let Some(function) = Function::named(name) {
            return self.unavailable(node, function.name(), function.library());
        }
        let forms: Vec<String> = MACROS
            .iter()
            .filter(|form| form.name == name)
            .map(|form| format!("`.{name}({})`", form.parameters.join(", ")))
            .collect();
        if name == "has" || (!forms.is_empty() && (name, count) != ("existsOne", 2)) {
            let usage = if name == "has" { "`has(self.field)`".to_owned() } else { forms.join(" or ") };
            return self.report(Error::new(ErrorKind::Type, node.token, format!("`{name}` is written {usage}")));
        }
        let known: Vec<&str> = match receiver {
            Some(receiver) => self.methods(receiver.ty.get()).into_iter().map(|method| method.name).collect(),
            None => self.globals().into_iter().map(|function| function.name).collect(),
        };
        let meant = habit(name).filter(|meant| known.contains(meant));
        let kind = ErrorKind::UnknownName(known.into_iter().map(str::to_owned).collect());
        let error = Error::new(kind, node.token, format!("unknown function `{}`", brief(name)));
        self.report(match meant {
            Some(meant) => error.help(format!("did you mean `{meant}`?")).replacement(meant),
            None => error,
        })
    }

    #[cold]
    pub(super) fn has_no_fields(&mut self, node: Expr, holder: Type, field: &str) -> Type {
        let message = format!("a value of type {} has no field `{}`", self.types.name(holder), brief(field));
        let error = Error::new(ErrorKind::Type, node.token, message);
        let meant = habit(field).unwrap_or(field);
        let method = self.methods(holder).into_iter().find(|method| method.name == meant);
        self.report(match method {
            Some(method) if method.takes_arguments => error.help(format!("`{meant}` is a function")),
            Some(_) => error.help(format!("call `{meant}()`")).replacement(format!("{meant}()")),
            None if matches!(self.types.form(holder), Form::List(_)) => {
                error.help(format!("to look at each item, write `.all(item, item.{} …)`", brief(field)))
            }
            None => error,
        })
    }

    pub(super) fn conversion_hint(&mut self, found: Type) -> Option<String> {
        let found = self.types.resolve(found);
        matches!(self.types.form(found), Form::Optional(_))
            .then(|| "take the value out of the optional with `.orValue(…)` or `.value()`".to_owned())
    }

    #[cold]
    pub(super) fn no_overload(&mut self, node: Expr, function: Function, is_method: bool, args: &[Expr]) -> Type {
        let types: Vec<Type> = args.iter().take(6).map(|arg| self.types.settle(arg.ty.get())).collect();
        let names: Vec<String> = types.iter().map(|&ty| self.types.name(ty)).collect();
        let name = function.name();
        let message = match (function, names.as_slice()) {
            (Function::Choose, [condition, ..]) if !self.types.fits(types[0], Type::BOOL) => {
                let message = format!("expected a condition (a bool), found {condition}");
                return self.report(Error::new(ErrorKind::Type, args[0].span, message));
            }
            (Function::Choose, [_, then, otherwise]) => format!("the branches differ in type: {then} and {otherwise}"),
            (Function::Index | Function::OptionalIndex, [holder, index]) => format!("cannot index {holder} by {index}"),
            (Function::Equal | Function::NotEqual, [left, right]) => format!("cannot compare {left} with {right}"),
            (Function::In, [item, holder]) => format!("cannot look for {item} in {holder}"),
            _ if function < Function::Size => format!("`{name}` cannot be applied to {}", names.join(" and ")),
            (_, [receiver, rest @ ..]) if is_method => format!("there is no `{receiver}.{name}({})`", rest.join(", ")),
            _ => format!("there is no `{name}({})`", names.join(", ")),
        };
        let mut error = Error::new(ErrorKind::Type, node.token, message);
        if let Some(whole) = args.iter().find(|arg| matches!(arg.literal(), Some(Literal::Int(_))))
            && function < Function::Index
            && types.iter().any(|&ty| self.types.unwrapped(ty) == Type::DOUBLE)
            && let Syntax::Literal(Literal::Int(value)) = whole.syntax
        {
            error.span = whole.token;
            return self.report(error.help(format!("write `{value}.0`")).replacement(format!("{value}.0")));
        }
        error.help = self.advice(function, &types);
        self.report(error)
    }

    fn advice(&mut self, function: Function, types: &[Type]) -> Option<String> {
        let forms: Vec<Form> = types.iter().map(|&ty| self.types.form(ty)).collect();
        let is_number = |ty: &Type| matches!(*ty, Type::INT | Type::UINT | Type::DOUBLE);
        let is_about_optionals = (Function::OptionalOf..=Function::OrValue).contains(&function);
        if !is_about_optionals && let Some(hint) = types.iter().find_map(|&ty| self.conversion_hint(ty)) {
            return Some(hint);
        }
        let advice = match (function, forms.as_slice()) {
            (Function::Equal | Function::NotEqual, _) if types.contains(&Type::NULL) => {
                "to test whether a field is set, use `has(self.field)`"
            }
            (Function::Equal | Function::NotEqual, [Form::Object(_), Form::Object(_)]) => {
                "objects at different places have different types; compare their fields"
            }
            (Function::Index, [Form::Object(_), _]) => "read an object's fields with a dot",
            (Function::In, [_, Form::Object(_)]) => "to test whether a field is set, use `has(self.field)`",
            (Function::In, _) if types[1] == Type::STRING => "to look for text in a string, use `.contains(…)`",
            (Function::Contains, [Form::List(_) | Form::Map(..), _]) => "write `item in list`, or `key in map`",
            (Function::Plus, _) if types.contains(&Type::STRING) => "convert the other value with `string(…)`",
            _ if function.is_ordering() && types.iter().any(|ty| matches!(*ty, Type::QUANTITY | Type::SEMVER)) => {
                "use `.isLessThan(…)`, `.isGreaterThan(…)` or `.compareTo(…)`"
            }
            _ if function < Function::Size && types.len() > 1 && types.iter().all(is_number) => {
                "convert one side with `int(…)` or `double(…)`"
            }
            _ if function < Function::Size => return None,
            _ => {
                let signatures = function.overloads().iter().map(|it| format!("`{}`", it.signature(function.name())));
                let more = if signatures.len() > 4 { ", …" } else { "" };
                return Some(format!("there is {}{more}", signatures.take(4).collect::<Vec<_>>().join(", ")));
            }
        };
        Some(advice.to_owned())
    }
}
