//! Matching calls and operators to signatures.

use super::Checker;
use crate::functions::{Function, Overload};
use crate::syntax::{Expr, Meaning};
use crate::types::Type;

const MAX_PARAMETERS: usize = 4;

impl<'a> Checker<'a> {
    pub(super) fn operator(&mut self, node: Expr<'a>, function: Function, args: &'a [Expr<'a>]) -> Type {
        for arg in args {
            self.check(arg);
        }
        self.apply(node, function, false, args, 0)
    }

    pub(super) fn call(&mut self, node: Expr<'a>, name: &str, is_method: bool, args: &'a [Expr<'a>]) -> Type {
        // `sets.contains` is the function even where a variable is called `sets`.
        let namespace = namespace_of(is_method, args);
        let qualified = namespace.and_then(|namespace| Function::within(namespace, name));
        if let Some(function) = qualified
            && !self.knows(function)
            && self.scope.iter().all(|variable| Some(variable.name) != namespace)
        {
            return self.unavailable(node, function.name(), function.library());
        }
        let qualified = qualified.filter(|function| self.knows(*function));
        let function = qualified.or_else(|| Function::named(name)).filter(|function| self.knows(*function));
        if function.is_none() && self.is_unknown_namespace(node, name, is_method, args) {
            return Type::ERROR;
        }
        let formats = u32::from(function == Some(Function::Format));
        self.formats_open += formats;
        let (receiver, rest) = args.split_at(is_method.into());
        // The receiver comes last, as it does on the server. The arguments of a misspelt macro would only add noise.
        if function.is_some() {
            for arg in rest {
                self.check(arg);
            }
        }
        if let ([receiver], None) = (receiver, qualified) {
            self.check(receiver);
        }
        self.formats_open -= formats;
        match function {
            Some(function) if qualified.is_some() => self.apply(node, function, false, rest, 1),
            Some(function) => self.apply(node, function, is_method, args, 0),
            None => self.unknown_function(node, name, receiver.first().copied(), rest.len()),
        }
    }

    pub(crate) fn knows(&self, function: Function) -> bool {
        self.language.has(function.library())
    }

    fn apply(&mut self, node: Expr<'a>, function: Function, is_method: bool, args: &[Expr<'a>], skipped: u8) -> Type {
        let mut given = [Type::ERROR; MAX_PARAMETERS + 1];
        given.iter_mut().zip(args).for_each(|(ty, arg)| *ty = arg.ty.get());
        let given = &given[..args.len().min(MAX_PARAMETERS + 1)];
        let (mut result, mut overloads) = (None, 0);
        for (index, overload) in function.overloads().iter().enumerate() {
            if overload.is_method == is_method
                && overload.parameters.len() == given.len()
                && let Some(ty) = self.try_overload(overload, given)
            {
                overloads |= 1 << index;
                let is_undecided = result.is_some_and(|earlier| !self.types.same(earlier, ty));
                result = Some(if is_undecided { Type::DYN } else { result.unwrap_or(ty) });
            }
        }
        node.meaning.set(Meaning::Call { function, overloads, skipped });
        match function {
            Function::Format => self.literals.push(node),
            Function::Index | Function::OptionalIndex | Function::First | Function::Last if result.is_some() => {
                node.origin.set(self.element_origin(args[0]));
            }
            Function::Value | Function::OrValue if result.is_some() => node.origin.set(args[0].origin.get()),
            _ => {}
        }
        match result {
            Some(Type::DYN) | None if given.contains(&Type::ERROR) => Type::ERROR,
            Some(ty) => ty,
            None => self.no_overload(node, function, is_method, args),
        }
    }

    /// The result's type, if the arguments fit. Fewer arguments than parameters are matched as far as they go.
    pub(crate) fn try_overload(&mut self, overload: &Overload, given: &[Type]) -> Option<Type> {
        if given.iter().zip(overload.parameters).any(|(&ty, pattern)| self.types.cannot_fit(ty, pattern)) {
            return None;
        }
        let (mut variables, mut wanted) = ([None; 2], [Type::DYN; MAX_PARAMETERS]);
        for (ty, pattern) in wanted.iter_mut().zip(overload.parameters) {
            *ty = self.types.instantiate(pattern, &mut variables);
        }
        self.types.fit_all(given, &wanted).then(|| {
            let result = self.types.instantiate(&overload.result, &mut variables);
            self.types.resolve(result)
        })
    }
}

/// The bare name before a call's dot, as in `sets.contains(…)`.
pub(super) fn namespace_of<'a>(is_method: bool, args: &[Expr<'a>]) -> Option<&'a str> {
    if is_method { args.first()?.name() } else { None }
}
