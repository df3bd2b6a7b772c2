//! The types of macros that bind variables.

use super::{Binding, Checker};
use crate::Library;
use crate::functions::Function;
use crate::syntax::{Expr, Loop, Macro, Meaning, Origin, Syntax};
use crate::types::{Form, Type};

impl<'a> Checker<'a> {
    pub(super) fn each(&mut self, node: Expr<'a>, each: &'a Loop<'a>) -> Type {
        if each.variables.len() == 2 && !self.language.has(Library::TwoVariableLoops) {
            return self.unavailable(node, "a loop with two variables", Library::TwoVariableLoops);
        }
        let outer = self.scope.len();
        self.check(each.range);
        if matches!(each.kind, Macro::OptMap | Macro::OptFlatMap)
            && !self.language.has(Library::OptMapOfInferredTypes)
            && has_inferred_part(each.range)
        {
            self.unavailable(node, "optMap", Library::OptMapOfInferredTypes);
        }
        let first = self.declare(each);
        if let Some(filter) = each.filter {
            self.expect_bool(filter);
        }
        match each.kind {
            Macro::All | Macro::Exists | Macro::ExistsOne | Macro::Filter => self.expect_bool(each.body),
            _ => drop(self.check(each.body)),
        }
        self.scope.truncate(outer);
        self.loop_result(node, each, first)
    }

    /// Brings the loop's variables into scope, and gives the type of the first.
    fn declare(&mut self, each: &Loop<'a>) -> Type {
        let range = self.types.resolve(each.range.ty.get());
        let none: Option<Origin> = None;
        let (key, value) = match self.types.form(range) {
            _ if matches!(each.kind, Macro::OptMap | Macro::OptFlatMap) => {
                let inner = self.inside_optional(each.range, "expected an optional");
                ((inner, each.range.origin.get()), (Type::ERROR, none))
            }
            Form::List(item) if each.variables.len() == 1 => ((item, self.element_origin(each.range)), (item, none)),
            Form::List(item) => ((Type::INT, none), (item, self.element_origin(each.range))),
            Form::Map(key, value) => ((key, none), (value, self.element_origin(each.range))),
            _ if range == Type::ERROR => ((range, none), (range, none)),
            form if range == Type::DYN || matches!(form, Form::Variable(_)) => {
                self.types.fits(Type::DYN, range);
                ((Type::DYN, none), (Type::DYN, none))
            }
            _ => {
                self.wrong_type(each.range.span, "expected a list or a map to loop over", range);
                ((Type::ERROR, none), (Type::ERROR, none))
            }
        };
        for (variable, (ty, origin)) in each.variables.iter().zip([key, value]) {
            variable.ty.set(ty);
            variable.origin.set(origin);
            variable.meaning.set(Meaning::Variable(self.scope.len() as u32));
            self.scope.push(Binding { name: variable.name().unwrap_or_default(), ty, origin });
        }
        key.0
    }

    fn inside_optional(&mut self, node: Expr, complaint: &str) -> Type {
        let inner = self.types.variable();
        let optional = self.types.add(Form::Optional(inner));
        if self.types.fits(node.ty.get(), optional) {
            self.types.resolve(inner)
        } else {
            self.wrong_type(node.span, complaint, node.ty.get())
        }
    }

    fn loop_result(&mut self, node: Expr<'a>, each: &Loop<'a>, first: Type) -> Type {
        let body = each.body.ty.get();
        let form = match each.kind {
            Macro::All | Macro::Exists | Macro::ExistsOne => return Type::BOOL,
            Macro::Filter => {
                // The server's expansion names the variable once more.
                let variable = each.variables[0];
                self.note_mention(variable.name().unwrap_or_default(), variable.token);
                node.origin.set(each.variables[0].origin.get().and(each.range.origin.get()));
                Form::List(first)
            }
            Macro::Map => Form::List(body),
            Macro::TransformMap => Form::Map(first, body),
            Macro::TransformMapEntry => {
                let form = Form::Map(self.types.variable(), self.types.variable());
                let map = self.types.add(form);
                if !self.types.fits(body, map) {
                    return self.wrong_type(each.body.span, "expected a map of the new entries", body);
                }
                form
            }
            Macro::OptMap => Form::Optional(body),
            Macro::OptFlatMap => {
                // The expansion is `range.hasValue() ? body : optional.none()`.
                let inner = self.types.variable();
                let none = self.types.add(Form::Optional(inner));
                let either = self.types.variable();
                if !self.types.fit_all(&[body, none], &[either, either]) {
                    return self.wrong_type(each.body.span, "expected an optional", body);
                }
                return self.types.resolve(either);
            }
            Macro::SortBy => return self.sorted(node, each),
        };
        let ty = self.types.add(form);
        self.types.resolve(ty)
    }

    fn sorted(&mut self, node: Expr<'a>, each: &Loop<'a>) -> Type {
        if !self.language.has(Library::ListExtensions) {
            return self.unavailable(node, "sortBy", Library::ListExtensions);
        }
        let keys = self.types.add(Form::List(each.body.ty.get()));
        if Function::Sort.overloads().iter().all(|overload| self.try_overload(overload, &[keys]).is_none()) {
            return self.wrong_type(each.body.span, "expected a key that can be ordered", each.body.ty.get());
        }
        self.try_overload(&Function::Reverse.overloads()[0], &[each.range.ty.get()])
            .unwrap_or_else(|| self.wrong_type(each.range.span, "expected a list", each.range.ty.get()))
    }
}

/// An older server checks the receiver of `optMap` twice, and takes a type that it infers anew for another type.
fn has_inferred_part(node: Expr) -> bool {
    let mut is_found = match node.syntax {
        Syntax::List(elements) | Syntax::Map(elements) => elements.is_empty(),
        // The others start from an empty list or map.
        Syntax::Loop(each) => !matches!(each.kind, Macro::All | Macro::Exists | Macro::ExistsOne),
        _ => matches!(node.call(), Some((Function::OptionalNone, ..))),
    };
    node.each_child(&mut |child| is_found = is_found || has_inferred_part(child));
    is_found
}
