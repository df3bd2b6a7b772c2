//! From a checked tree to its shortcut.

use crdcheck_regex::Regex;

use super::{Each, FieldChain, Integer, LOOP_COST, MAX_VARIABLES, QUANTIFIER_COST, Shortcut, Step, Test, Text};
use crate::check::Checker;
use crate::functions::Function as F;
use crate::names::unescape;
use crate::syntax::{Expr, Literal, Loop, Macro, Meaning, Selection, Syntax};
use crate::types::{Form, Type};
use crate::{DependencyId, Kind};

impl Shortcut {
    pub fn new(root: Expr, checker: &mut Checker) -> Shortcut {
        Shortcut { root: Builder(checker).test(root), cost: LOOP_COST + cost_of(root) }
    }
}

/// Loops and strings aside, an operation costs less than the characters that spell it.
fn cost_of(node: Expr) -> u64 {
    (node.span.end - node.span.start) as u64
}

fn string(node: Expr<'_>) -> Option<&str> {
    if let Literal::String(text) = node.literal()? { Some(text) } else { None }
}

struct Builder<'c, 'a>(&'c mut Checker<'a>);

impl Builder<'_, '_> {
    fn test(&mut self, node: Expr) -> Test {
        self.supported_test(node).unwrap_or(Test::Unsupported)
    }

    fn supported_test(&mut self, node: Expr) -> Option<Test> {
        Some(match node.syntax {
            Syntax::Literal(Literal::Bool(value)) => Test::Constant(value),
            Syntax::Select { operand, field, mode: Selection::Presence } => {
                let (holder, name) = (self.path_to(operand, Kind::Object)?, unescape(field)?);
                Test::Has(holder, name.into(), self.0.survey.kind(node.origin.get()?.dependency))
            }
            Syntax::Logic { decisive, terms } => {
                Test::Logic { decisive, terms: terms.iter().map(|term| self.test(term)).collect() }
            }
            Syntax::Loop(each) => match each.kind {
                Macro::All | Macro::Exists => {
                    Test::Quantify { decisive: each.kind == Macro::Exists, each: self.each(each)? }
                }
                Macro::ExistsOne => {
                    Test::Integers(F::Equal, Box::new([Integer::Count(self.each(each)?), Integer::Constant(1)]))
                }
                _ => return None,
            },
            _ => match node.call() {
                Some((function, _, args)) if function != F::Index => self.call(function, args)?,
                _ => Test::Read(self.path_to(node, Kind::Bool)?),
            },
        })
    }

    fn call(&mut self, function: F, args: &[Expr]) -> Option<Test> {
        let is_equality = matches!(function, F::Equal | F::NotEqual);
        let is_order = matches!(function, F::Less | F::LessEqual | F::Greater | F::GreaterEqual);
        let is_search = matches!(function, F::Contains | F::StartsWith | F::EndsWith);
        Some(match (function, self.0.types.settle(args.first()?.ty.get()), args) {
            (F::Not, _, [inner]) => Test::Not(Box::new(self.test(inner))),
            (F::Choose, _, &[a, b, c]) => Test::Choose(Box::new([self.test(a), self.test(b), self.test(c)])),
            (_, Type::BOOL, &[a, b]) if is_equality => {
                let same = Test::Same(Box::new([self.test(a), self.test(b)]));
                if function == F::Equal { same } else { Test::Not(Box::new(same)) }
            }
            (_, Type::INT, &[a, b]) if is_equality || is_order => {
                Test::Integers(function, Box::new([self.integer(a)?, self.integer(b)?]))
            }
            (_, Type::STRING, &[a, b]) if is_equality || is_search => {
                Test::Strings(function, Box::new([self.text(a)?, self.text(b)?]))
            }
            (F::In, Type::STRING, &[item, list]) if let Syntax::List(elements) = list.syntax => {
                let members = elements.iter().map(|element| string(element.value).map(Box::from));
                Test::Among(self.text(item)?, members.collect::<Option<_>>()?)
            }
            (F::Matches, Type::STRING, &[text, pattern]) => {
                let pattern = string(pattern)?;
                Test::Matches(self.text(text)?, Box::new(Regex::new(pattern).ok()?), pattern.len())
            }
            _ => return None,
        })
    }

    fn integer(&mut self, node: Expr) -> Option<Integer> {
        Some(match (node.literal(), node.call()) {
            (Some(Literal::Int(value)), _) => Integer::Constant(value),
            (_, Some((F::Plus, _, &[a, b]))) => Integer::Sum(Box::new([self.integer(a)?, self.integer(b)?])),
            (_, Some((F::Choose, _, &[condition, a, b]))) => {
                Integer::Choose(Box::new((self.test(condition), [self.integer(a)?, self.integer(b)?])))
            }
            (_, Some((F::Size, _, &[sized]))) => match sized.syntax {
                Syntax::Loop(each) if each.kind == Macro::Filter => Integer::Count(self.each(each)?),
                _ => self.path(sized).map(|(path, dependency)| Integer::Size(path, self.0.survey.kind(dependency)))?,
            },
            _ => Integer::Read(self.path_to(node, Kind::Int)?),
        })
    }

    fn text(&mut self, node: Expr) -> Option<Text> {
        string(node)
            .map(|text| Text::Constant(text.into()))
            .or_else(|| self.path_to(node, Kind::String).map(Text::Read))
    }

    fn each(&mut self, each: &Loop) -> Option<Box<Each>> {
        let (list, _) = self.path(each.range).filter(|(_, dependency)| self.0.survey.kind(*dependency).is_list())?;
        let &[variable] = each.variables else { return None };
        Some(Box::new(Each {
            list,
            slot: self.slot_of(variable)?,
            body: self.test(each.body),
            cost: cost_of(each.body)
                + if matches!(each.kind, Macro::All | Macro::Exists) { QUANTIFIER_COST } else { LOOP_COST },
        }))
    }

    /// Of the environment's variables, a shortcut is given only the first.
    fn slot_of(&self, variable: Expr) -> Option<usize> {
        let Meaning::Variable(slot) = variable.meaning.get() else { return None };
        let is_optional = matches!(self.0.types.form(variable.ty.get()), Form::Optional(_));
        let is_given = slot >= self.0.declared() || (slot == 0 && !is_optional);
        (is_given && (slot as usize) < MAX_VARIABLES).then_some(slot as usize)
    }

    fn path_to(&mut self, node: Expr, kind: Kind) -> Option<FieldChain> {
        self.path(node).filter(|(_, dependency)| self.0.survey.kind(*dependency) == kind).map(|(path, _)| path)
    }

    fn path(&mut self, node: Expr) -> Option<(FieldChain, DependencyId)> {
        let origin = || node.origin.get().map(|origin| origin.dependency);
        let (mut path, step, dependency) = match (node.syntax, node.call()) {
            (Syntax::Name(_), _) => {
                return Some((FieldChain { slot: self.slot_of(node)?, steps: Vec::new() }, origin()?));
            }
            (Syntax::Select { operand, field, mode: Selection::Plain }, _) => {
                (self.path_to(operand, Kind::Object)?, Step::Field(unescape(field)?.into()), origin()?)
            }
            (_, Some((F::Index, _, &[list, index]))) if let Some(Literal::Int(index)) = index.literal() => {
                let (path, dependency) =
                    self.path(list).filter(|(_, dependency)| self.0.survey.kind(*dependency).is_list())?;
                (path, Step::Item(index.try_into().ok()?), self.0.survey.element(dependency)?)
            }
            _ => return None,
        };
        path.steps.push(step);
        Some((path, dependency))
    }
}
