//! Calls that are syntax: `has`, and those that bind variables.
//!
//! The server expands each into a general fold. Here each stays one node, and the checker, the estimate and the
//! evaluator account for what the expansion would do.

use super::parser::Parser;
use super::{Expr, Loop, Selection, Syntax};
use crate::{Error, ErrorKind, Library, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    /// `map` and `transformList`.
    Map,
    TransformMap,
    TransformMapEntry,
    OptMap,
    OptFlatMap,
    SortBy,
}

pub(crate) struct MacroForm {
    pub name: &'static str,
    pub kind: Macro,
    pub variables: usize,
    /// As shown to the author. One more than the variables and the body means that there is a filter.
    pub parameters: &'static [&'static str],
    pub summary: &'static str,
}

impl MacroForm {
    pub fn library(&self) -> Library {
        match self.kind {
            Macro::SortBy => Library::ListExtensions,
            _ if self.variables == 2 => Library::TwoVariableLoops,
            _ => Library::Standard,
        }
    }
}

const fn form(
    name: &'static str,
    kind: Macro,
    variables: usize,
    parameters: &'static [&'static str],
    summary: &'static str,
) -> MacroForm {
    MacroForm { name, kind, variables, parameters, summary }
}

const ONE_TEST: &[&str] = &["x", "condition"];
const TWO_TEST: &[&str] = &["key", "value", "condition"];
const ONE_RESULT: &[&str] = &["x", "result"];
const TWO_RESULT: &[&str] = &["key", "value", "result"];
const TWO_FILTERED: &[&str] = &["key", "value", "condition", "result"];

/// Only the first form of a name has a summary.
pub(crate) static MACROS: &[MacroForm] = &[
    form("all", Macro::All, 1, ONE_TEST, "Whether the condition holds for every item or key."),
    form("all", Macro::All, 2, TWO_TEST, ""),
    form("exists", Macro::Exists, 1, ONE_TEST, "Whether the condition holds for some item or key."),
    form("exists", Macro::Exists, 2, TWO_TEST, ""),
    form("exists_one", Macro::ExistsOne, 1, ONE_TEST, "Whether the condition holds for exactly one item or key."),
    form("exists_one", Macro::ExistsOne, 2, TWO_TEST, ""),
    form("existsOne", Macro::ExistsOne, 2, TWO_TEST, "Whether the condition holds for exactly one entry."),
    form("filter", Macro::Filter, 1, ONE_TEST, "The items or keys for which the condition holds."),
    form("map", Macro::Map, 1, ONE_RESULT, "A list with a result for each item or key."),
    form("map", Macro::Map, 1, &["x", "condition", "result"], ""),
    form("transformList", Macro::Map, 2, TWO_RESULT, "A list with a result for each entry."),
    form("transformList", Macro::Map, 2, TWO_FILTERED, ""),
    form("transformMap", Macro::TransformMap, 2, TWO_RESULT, "A map with the same keys and new values."),
    form("transformMap", Macro::TransformMap, 2, TWO_FILTERED, ""),
    form("transformMapEntry", Macro::TransformMapEntry, 2, TWO_RESULT, "The union of a map made for each entry."),
    form("transformMapEntry", Macro::TransformMapEntry, 2, TWO_FILTERED, ""),
    form("optMap", Macro::OptMap, 1, ONE_RESULT, "The result for the value, as an optional, if there is a value."),
    form("optFlatMap", Macro::OptFlatMap, 1, ONE_RESULT, "The optional result for the value, if there is a value."),
    form("sortBy", Macro::SortBy, 1, &["x", "key"], "The items in the order of their keys."),
];

impl<'a> Parser<'a> {
    /// `None` if the call is not a macro. `args` starts with the receiver of a method.
    pub fn expand_macro(
        &mut self,
        name: &str,
        is_method: bool,
        args: &'a [Expr<'a>],
        span: Span,
        token: Span,
    ) -> Option<Expr<'a>> {
        if !is_method {
            return (name == "has" && args.len() == 1).then(|| self.presence_test(args[0], span));
        }
        let (range, args) = args.split_first()?;
        let form = MACROS.iter().find(|form| form.parameters.len() == args.len() && form.name == name)?;
        let (variables, rest) = args.split_at(form.variables);
        let variables = &*self.arena.alloc_slice_fill_iter(variables.iter().map(|variable| self.declared(variable)));
        for (index, variable) in variables.iter().enumerate() {
            let problem = match variable.name() {
                None => "expected a name for the loop variable",
                Some("__result__") if !matches!(form.kind, Macro::OptMap | Macro::OptFlatMap) => {
                    "`__result__` cannot be a loop variable"
                }
                name if index == 1 && name == variables[0].name() => "the two loop variables need different names",
                _ => continue,
            };
            let usage = format!("write `{name}({})`", form.parameters.join(", "));
            self.report(Error::new(ErrorKind::Syntax, variable.span, problem).help(usage));
        }
        let (body, filter) = rest.split_last()?;
        let each = self.arena.alloc(Loop { kind: form.kind, range, variables, filter: filter.first().copied(), body });
        Some(self.node(Syntax::Loop(each), span, token))
    }

    /// A leading dot stays in a variable's name, so that nothing can refer to it.
    fn declared(&mut self, variable: Expr<'a>) -> Expr<'a> {
        let written = &self.text[variable.span.range()];
        if variable.name().is_none() || !written.trim_start_matches(['(', ' ']).starts_with('.') {
            return variable;
        }
        self.node(Syntax::Name(written), variable.span, variable.token)
    }

    fn presence_test(&mut self, argument: Expr<'a>, span: Span) -> Expr<'a> {
        if let Syntax::Select { operand, field, mode: Selection::Plain | Selection::Presence } = argument.syntax {
            return self.node(Syntax::Select { operand, field, mode: Selection::Presence }, span, argument.token);
        }
        let error = Error::new(ErrorKind::Syntax, argument.span, "`has` takes a field, as in `has(self.name)`");
        self.report(match argument.syntax {
            Syntax::Operator { .. } => error.help("to look for a key in a map, write `key in map`"),
            Syntax::Select { .. } => error.help("leave out the last `?`, or call `.hasValue()` instead"),
            _ => error,
        });
        argument
    }
}
