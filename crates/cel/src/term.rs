//! An expression as plain data, for hosts that reason about what it says. Spellings that mean the same are equal:
//! spaces, comments, quotes, brackets, the names of loop variables, and `size(a)` for `a.size()`.

use bumpalo::Bump;

use crate::functions::Function;
use crate::language::Language;
use crate::names::unescape;
use crate::syntax::{self, Expr, Literal, Macro, Selection, Syntax};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Bool(bool),
    Int(i64),
    Double(f64),
    String(String),
    /// A variable. Those of loops are `@0`, `@1` and so on, from the outermost.
    Name(String),
    /// The field has the name that it has in the data.
    Field(Box<Term>, String),
    /// A function, an operator or a macro as it is written, or `list` or `map` for a literal. A receiver comes first.
    /// A loop has its range, its variables and then its expressions.
    Call(String, Vec<Term>),
}

impl Term {
    /// `None` for a syntax error.
    pub fn parse(text: &str) -> Option<Term> {
        let arena = Bump::new();
        let (root, error) = syntax::parse(text, Language::NEWEST, &arena);
        error.is_none().then(|| Reader { text, variables: Vec::new() }.term(root))
    }

    pub fn call(name: &str, arguments: impl Into<Vec<Term>>) -> Term {
        Term::Call(name.to_owned(), arguments.into())
    }

    /// The name and the arguments of a call; an empty name for anything else.
    pub fn as_call(&self) -> (&str, &[Term]) {
        if let Term::Call(name, arguments) = self { (name, arguments) } else { ("", &[]) }
    }

    pub fn is_name(&self, name: &str) -> bool {
        matches!(self, Term::Name(own) if own == name)
    }

    /// Visits this term and all within it.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Term)) {
        visit(self);
        match self {
            Term::Field(operand, _) => operand.walk(visit),
            Term::Call(_, arguments) => arguments.iter().for_each(|argument| argument.walk(visit)),
            _ => {}
        }
    }

    pub fn mentions(&self, variable: &str) -> bool {
        let mut is_mentioned = false;
        self.walk(&mut |term| is_mentioned |= term.is_name(variable));
        is_mentioned
    }
}

struct Reader<'a> {
    text: &'a str,
    variables: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn terms(&mut self, nodes: impl IntoIterator<Item = Expr<'a>>) -> Vec<Term> {
        nodes.into_iter().map(|node| self.term(node)).collect()
    }

    fn term(&mut self, node: Expr<'a>) -> Term {
        let (written, token) = (&self.text[node.span.range()], &self.text[node.token.range()]);
        match node.syntax {
            Syntax::Literal(Literal::Bool(value)) => Term::Bool(value),
            Syntax::Literal(Literal::Int(value)) => Term::Int(value),
            Syntax::Literal(Literal::Double(value)) => Term::Double(value),
            Syntax::Literal(Literal::String(value)) => Term::String(value.to_owned()),
            Syntax::Missing | Syntax::Literal(_) => Term::call(written, []),
            Syntax::Name(name) => match self.variables.iter().rposition(|variable| *variable == name) {
                Some(index) => Term::Name(format!("@{index}")),
                None => Term::Name(name.to_owned()),
            },
            Syntax::Select { operand, field, mode } => {
                let name = unescape(field).map_or_else(|| field.to_owned(), String::from);
                let field = Term::Field(Box::new(self.term(operand)), name);
                match mode {
                    Selection::Plain => field,
                    Selection::Optional => Term::call(".?", [field]),
                    Selection::Presence => Term::call("has", [field]),
                }
            }
            Syntax::Call { name, args, .. } => Term::call(name, self.terms(args.iter().copied())),
            Syntax::Operator { function, args } => {
                let name = match function {
                    Function::Choose => "?:",
                    Function::Not => "!",
                    Function::Index => "[]",
                    Function::OptionalIndex => "[?]",
                    _ => token,
                };
                Term::call(name, self.terms(args.iter().copied()))
            }
            Syntax::Logic { decisive, terms } => {
                Term::call(if decisive { "||" } else { "&&" }, self.terms(terms.iter().copied()))
            }
            Syntax::List(elements) | Syntax::Map(elements) | Syntax::Message { fields: elements, .. } => {
                let mut parts = Vec::new();
                for element in elements {
                    parts.extend(self.terms(element.key));
                    let value = self.term(element.value);
                    parts.push(if element.is_optional { Term::call("?", [value]) } else { value });
                }
                match node.syntax {
                    Syntax::List(_) => Term::call("list", parts),
                    Syntax::Message { name, .. } => Term::call(name, parts),
                    _ => Term::call("map", parts),
                }
            }
            Syntax::Loop(each) => {
                let (mut parts, outer) = (vec![self.term(each.range)], self.variables.len());
                self.variables.extend(each.variables.iter().filter_map(|variable| variable.name()));
                parts.extend(self.terms(each.variables.iter().copied().chain(each.filter).chain([each.body])));
                self.variables.truncate(outer);
                Term::call(if each.kind == Macro::ExistsOne { "exists_one" } else { token }, parts)
            }
        }
    }
}
