//! Running a shortcut. `None` means that the evaluator has to decide.

use super::{Each, FieldChain, Integer, MAX_VARIABLES, Shortcut, Step, Test, Text};
use crate::functions::Function as F;
use crate::{COST_LIMIT, Kind, UniformJson, View};

/// Fields are found by a scan, which would be slow in a larger object.
const MAX_FIELDS: usize = 64;

impl Shortcut {
    pub fn passes(&self, value: &impl UniformJson) -> Option<u64> {
        let mut run = Run { variables: [value; MAX_VARIABLES], cost: self.cost };
        (run.test(&self.root)? && run.cost <= COST_LIMIT).then_some(run.cost)
    }
}

struct Run<'a, J> {
    variables: [&'a J; MAX_VARIABLES],
    /// At least what the evaluator would have charged.
    cost: u64,
}

#[inline]
fn scan(length: usize) -> u64 {
    length as u64 / 4 + 1
}

#[inline]
fn field<'a, J: UniformJson>(holder: &'a J, name: &str) -> Option<Option<&'a J>> {
    matches!(holder.view(), View::Object(..=MAX_FIELDS)).then(|| holder.entry(name))
}

#[inline]
fn is_set(kind: Kind, view: View) -> Option<bool> {
    match (kind, view) {
        (_, View::Null) => Some(false),
        (Kind::String | Kind::IntOrString, View::Str(_))
        | (Kind::Int | Kind::IntOrString | Kind::Double, View::Int(_))
        | (Kind::Double, View::Float(_))
        | (Kind::Bool, View::Bool(_))
        | (Kind::Object | Kind::Map, View::Object(_))
        | (Kind::List | Kind::Set | Kind::KeyedList, View::List(_)) => Some(true),
        _ => None,
    }
}

impl<'a, J: UniformJson> Run<'a, J> {
    #[inline]
    fn spend(&mut self, cost: u64) -> Option<()> {
        self.cost += cost;
        (self.cost <= COST_LIMIT).then_some(())
    }

    fn test(&mut self, test: &'a Test) -> Option<bool> {
        match test {
            Test::Unsupported => None,
            Test::Constant(value) => Some(*value),
            Test::Read(path) => match self.follow(path)?.view() {
                View::Bool(value) => Some(value),
                _ => None,
            },
            Test::Has(holder, name, kind) => {
                field(self.follow(holder)?, name)?.map_or(Some(false), |found| is_set(*kind, found.view()))
            }
            Test::Not(inner) => Some(!self.test(inner)?),
            Test::Logic { decisive, terms } => {
                for term in terms {
                    if self.test(term)? == *decisive {
                        return Some(*decisive);
                    }
                }
                Some(!decisive)
            }
            Test::Choose(parts) => {
                let branch = if self.test(&parts[0])? { 1 } else { 2 };
                self.test(&parts[branch])
            }
            Test::Same(pair) => Some(self.test(&pair[0])? == self.test(&pair[1])?),
            Test::Integers(function, pair) => {
                let (left, right) = (self.integer(&pair[0])?, self.integer(&pair[1])?);
                Some(match function {
                    F::Equal => left == right,
                    F::NotEqual => left != right,
                    F::Less => left < right,
                    F::LessEqual => left <= right,
                    F::Greater => left > right,
                    _ => left >= right,
                })
            }
            Test::Strings(function, pair) => self.strings(*function, pair),
            Test::Among(item, members) => {
                let item = self.text(item)?;
                Some(members.iter().any(|member| **member == *item))
            }
            Test::Matches(text, regex, length) => {
                let text = self.text(text)?;
                self.spend(scan(text.len()) * scan(*length))?;
                Some(regex.is_match(text))
            }
            Test::Quantify { decisive, each } => Some((self.count(each, *decisive, 1)? == 1) == *decisive),
        }
    }

    #[inline(never)]
    fn strings(&mut self, function: F, [text, other]: &'a [Text; 2]) -> Option<bool> {
        let (text, other) = (self.text(text)?, self.text(other)?);
        self.spend(scan(text.len()) * if function == F::Contains { scan(other.len()) } else { 1 })?;
        Some(match function {
            F::Equal => text == other,
            F::NotEqual => text != other,
            F::StartsWith => text.starts_with(other),
            F::EndsWith => text.ends_with(other),
            _ => text.contains(other),
        })
    }

    fn integer(&mut self, integer: &'a Integer) -> Option<i64> {
        match integer {
            Integer::Constant(value) => Some(*value),
            Integer::Read(path) => match self.follow(path)?.view() {
                View::Int(value) => Some(value),
                _ => None,
            },
            Integer::Size(path, kind) => match (kind, self.follow(path)?.view()) {
                (Kind::String, View::Str(text)) => self.spend(scan(text.len())).map(|()| text.chars().count() as i64),
                (Kind::List | Kind::Set | Kind::KeyedList, View::List(length)) | (Kind::Map, View::Object(length)) => {
                    Some(length as i64)
                }
                _ => None,
            },
            Integer::Sum(pair) => self.integer(&pair[0])?.checked_add(self.integer(&pair[1])?),
            Integer::Choose(parts) => {
                let branch = usize::from(!self.test(&parts.0)?);
                self.integer(&parts.1[branch])
            }
            Integer::Count(each) => self.count(each, true, i64::MAX),
        }
    }

    /// How many items give `wanted`, up to `enough`.
    #[inline(never)]
    fn count(&mut self, each: &'a Each, wanted: bool, enough: i64) -> Option<i64> {
        let list = self.follow(&each.list)?;
        let View::List(_) = list.view() else { return None };
        let mut count = 0;
        for item in list.list() {
            self.spend(each.cost)?;
            self.variables[each.slot] = item;
            count += i64::from(self.test(&each.body)? == wanted);
            if count == enough {
                break;
            }
        }
        Some(count)
    }

    #[inline]
    fn text(&self, text: &'a Text) -> Option<&'a str> {
        match text {
            Text::Constant(text) => Some(text),
            Text::Read(path) => match self.follow(path)?.view() {
                View::Str(text) => Some(text),
                _ => None,
            },
        }
    }

    #[inline]
    fn follow(&self, path: &FieldChain) -> Option<&'a J> {
        let mut value = self.variables[path.slot];
        for step in &path.steps {
            value = match *step {
                Step::Field(ref name) => field(value, name)??,
                Step::Item(index) => value.list().get(index)?,
            };
        }
        Some(value)
    }
}
