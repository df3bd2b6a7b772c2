//! Which item made a rule such as `self.all(x, …)` false. A second expression, made from the rule, asks for it.

use crdcheck_cel::Term;
use crdcheck_model::{Data, Value};

pub struct Question<'a> {
    /// Gives the index of the first item that fails as a string, or the key of such an entry.
    pub expression: String,
    collection: Value<'a>,
}

impl<'a> Question<'a> {
    /// `None` unless the rule ends in `all` over a field of `this`, alone or after `||`.
    pub fn about(rule: &str, this: Value<'a>) -> Option<Question<'a>> {
        if !rule.contains(".all(") {
            return None;
        }
        let whole = Term::parse(rule)?;
        let last = if let ("||", [.., last]) = whole.as_call() { last } else { &whole };
        let ("all", [range, _, _]) = last.as_call() else { return None };
        let collection = value_of(range, this)?;
        let mut tails = rule.match_indices("self").take(16).map(|(at, _)| rule[at..].trim_end());
        let (range, arguments) = tails.find(|tail| Term::parse(tail).as_ref() == Some(last))?.split_once(".all(")?;
        let (variable, condition) = arguments.strip_suffix(')')?.split_once(',')?;
        let expression = match collection.data {
            Data::List(_) => format!("string({range}.map({variable}, {condition}).indexOf(false))"),
            _ => format!("{range}.filter({variable}, !({condition}))[0]"),
        };
        Some(Question { expression, collection })
    }

    /// The value that the expression's result stands for.
    pub fn culprit(&self, result: &str) -> Option<Value<'a>> {
        self.collection.get(result).or_else(|| self.collection.items().get(result.parse::<usize>().ok()?).copied())
    }
}

fn value_of<'a>(term: &Term, this: Value<'a>) -> Option<Value<'a>> {
    match term {
        Term::Field(owner, name) => value_of(owner, this)?.get(name),
        _ => term.is_name("self").then_some(this),
    }
}
