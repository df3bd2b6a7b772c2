//! Lists and maps written in a rule, and the constant format strings that take them.

use super::Checker;
use crate::library::printf::{Piece, Pieces};
use crate::syntax::{Element, Expr, Literal, Syntax};
use crate::types::{Form, Type};
use crate::{Error, ErrorKind, Quirk};

impl<'a> Checker<'a> {
    pub(super) fn aggregate(&mut self, node: Expr<'a>, elements: &'a [Element<'a>]) -> Type {
        let (mut keys, mut values) = (None, None);
        for element in elements {
            if let Some(key) = element.key {
                let ty = self.check(key);
                keys = Some(self.join(keys, ty));
            }
            self.check(element.value);
            let ty = self.element_type(element);
            values = Some(self.join(values, ty));
        }
        if self.formats_open == 0 {
            self.literals.push(node);
        }
        let values = values.unwrap_or_else(|| self.types.variable());
        let form = match node.syntax {
            Syntax::Map(_) => Form::Map(keys.unwrap_or_else(|| self.types.variable()), values),
            _ => Form::List(values),
        };
        self.types.add(form)
    }

    pub(super) fn element_type(&mut self, element: &Element) -> Type {
        let ty = element.value.ty.get();
        match self.types.form(ty) {
            _ if !element.is_optional || ty == Type::DYN || ty == Type::ERROR => ty,
            Form::Optional(inner) => inner,
            _ => self.wrong_type(element.value.span, "expected an optional after `?`", ty),
        }
    }

    fn join(&mut self, earlier: Option<Type>, next: Type) -> Type {
        match earlier {
            None => next,
            Some(earlier) if self.types.fits(earlier, next) => self.types.wider(earlier, next),
            Some(_) => Type::DYN,
        }
    }

    /// The checks that need final types. Only for an expression without other errors.
    pub fn check_literals(&mut self) {
        for node in std::mem::take(&mut self.literals) {
            match node.syntax {
                Syntax::List(elements) | Syntax::Map(elements) => {
                    self.check_uniform(&mut elements.iter().filter_map(|element| Some((element.key?, false))));
                    self.check_uniform(&mut elements.iter().map(|element| (element.value, element.is_optional)));
                }
                Syntax::Call { args: [template, values], .. }
                    if !self.language.has_quirk(Quirk::UncheckedTemplates) =>
                {
                    if let (Some(Literal::String(text)), Syntax::List(values)) = (template.literal(), values.syntax) {
                        self.check_format(template, text, values);
                    }
                }
                _ => {}
            }
        }
    }

    fn check_uniform(&mut self, items: &mut dyn Iterator<Item = (Expr<'a>, bool)>) {
        let mut first = None;
        for (item, is_optional) in items {
            let mut ty = self.types.settle(item.ty.get());
            if is_optional {
                let Form::Optional(inner) = self.types.form(ty) else {
                    self.wrong_type(item.span, "expected an optional after `?`", ty);
                    return;
                };
                ty = inner;
            }
            let first = *first.get_or_insert(ty);
            if !self.types.same(first, ty) {
                let (first, found) = (self.types.name(first), self.types.name(ty));
                let found = if first == found { "one of another field".to_owned() } else { found };
                let message = format!("a list or map cannot mix types: expected {first}, found {found}");
                self.report(Error::new(ErrorKind::Type, item.span, message).help("wrap each item in `dyn(…)`"));
                return;
            }
        }
    }

    fn check_format(&mut self, template: Expr, text: &str, values: &[Element]) {
        let mut rest = values.iter();
        for piece in Pieces(text) {
            let problem = match piece {
                Ok(Piece::Text(_)) => continue,
                Ok(Piece::Clause { verb, .. }) => match rest.next() {
                    Some(element) => {
                        self.check_formatted(verb, element.value);
                        continue;
                    }
                    None => format!("the format needs more values than the {} given", values.len()).into(),
                },
                Err(problem) => problem,
            };
            self.report(Error::new(ErrorKind::Constant, template.span, problem));
            return;
        }
        if let Some(extra) = rest.next() {
            self.report(Error::new(ErrorKind::Constant, extra.value.span, "the format has no `%` for this value"));
        }
    }

    fn check_formatted(&mut self, verb: u8, value: Expr) {
        let ty = self.types.settle(value.ty.get());
        let simple = self.types.unwrapped(ty);
        let (is_allowed, wanted) = match verb {
            b'd' | b'o' => (matches!(simple, Type::INT | Type::UINT), "an integer"),
            b'f' | b'e' => (matches!(simple, Type::DOUBLE | Type::STRING), "a double"),
            b'b' => (matches!(simple, Type::INT | Type::UINT | Type::BOOL), "an integer or a bool"),
            b'x' | b'X' => {
                (matches!(simple, Type::INT | Type::UINT | Type::STRING | Type::BYTES), "an integer, a string or bytes")
            }
            _ => {
                if let Syntax::List(_) | Syntax::Map(_) = value.syntax {
                    value.each_child(&mut |part| self.check_formatted(verb, part));
                }
                let is_opaque = matches!(ty, Type::IP | Type::CIDR) || matches!(self.types.form(ty), Form::Optional(_));
                (!is_opaque && !self.types.is_object(ty), "a scalar, a list or a map")
            }
        };
        if !is_allowed && ty != Type::DYN {
            self.wrong_type(value.span, &format!("`%{}` takes {wanted}", verb as char), ty);
        }
    }
}
