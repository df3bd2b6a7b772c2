//! Keywords that only constrain a value, and so may stand in a branch.

use crdcheck_model::VALIDATIONS;
use crdcheck_yaml::Fragment;

use super::distinct::distinct;
use super::place::Place;
use super::type_set::TypeSet;
use crate::draft::{Draft, items, same, string};

/// They pass every value that their demand allows.
#[derive(Clone, Default)]
pub struct Checks<'a> {
    pub keywords: Draft<'a>,
    /// What they pass although the demand does not: its path, and why.
    pub losses: Vec<(String, String)>,
}

impl<'a> Checks<'a> {
    pub fn keyword(name: &str, value: Fragment<'a>) -> Self {
        Self { keywords: Draft::single(name, value), losses: Vec::new() }
    }

    pub fn lost(place: &Place, reason: impl Into<String>) -> Self {
        Self { keywords: Draft::default(), losses: vec![(place.path.clone(), reason.into())] }
    }

    pub fn rule(rule: &str, message: &str) -> Self {
        let mut entry = Draft::single("rule", string(rule));
        entry.set("message", string(&message.replace(['\n', '\r'], " ")));
        Self::keyword(VALIDATIONS, Fragment::List(vec![entry.into()]))
    }

    pub fn required(names: &[&str]) -> Self {
        if names.is_empty() {
            return Self::default();
        }
        Self::keyword("required", Fragment::List(names.iter().map(|name| string(name)).collect()))
    }

    pub fn never() -> Self {
        Self::keyword("not", Draft::default().into())
    }

    pub fn is_never(&self) -> bool {
        self.keywords.has("not") && self.keywords.map("not").is_empty()
    }

    /// Passes every value and loses nothing.
    pub fn is_trivial(&self) -> bool {
        self.keywords.is_empty() && self.losses.is_empty()
    }

    pub fn and(mut self, other: Self) -> Self {
        self.add(other);
        self
    }

    pub fn add(&mut self, other: Self) {
        self.losses.extend(other.losses);
        let own = &mut self.keywords;
        let is_bound = |name: &str| matches!(name, "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum");
        // A bound and its flag mean something only together.
        let bounds_clash = ["minimum", "maximum"].iter().any(|name| own.has(name) && other.keywords.has(name));
        let mut leftover = Draft::default();
        for (name, value) in other.keywords.entries {
            match own.get(&name) {
                _ if bounds_clash && is_bound(&name) => leftover.set(&name, value),
                None => own.set(&name, value),
                Some(old) if same(old, &value) => {}
                Some(old) if matches!(&*name, "required" | "allOf" | VALIDATIONS) => {
                    let mut all = items(old);
                    for new in items(&value) {
                        if !all.iter().any(|old| same(old, &new)) {
                            all.push(new);
                        }
                    }
                    own.set(&name, Fragment::List(all));
                }
                Some(_) => leftover.set(&name, value),
            }
        }
        if !leftover.is_empty() {
            own.append("", "allOf", leftover.into());
        }
    }

    pub fn any(mut branches: Vec<Self>) -> Self {
        branches.retain(|branch| !branch.is_never());
        if branches.iter().any(Self::is_trivial) {
            return Self::default();
        }
        let mut all: Vec<Fragment> = Vec::new();
        let (mut losses, is_open) = (Vec::new(), branches.iter().any(|branch| branch.keywords.is_empty()));
        for branch in branches {
            losses.extend(branch.losses);
            all.push(branch.keywords.into());
        }
        let distinct = distinct(all);
        let keywords = match &distinct[..] {
            _ if is_open => Draft::default(),
            [] => Self::never().keywords,
            [only] => Draft::of(only),
            _ => Draft::single("anyOf", Fragment::List(distinct)),
        };
        Self { keywords, losses }
    }

    /// Branches that pass too much could both pass a valid value, so then one of them has to do.
    pub fn one(mut branches: Vec<Self>) -> Self {
        branches.retain(|branch| !branch.is_never());
        if branches.len() < 2 || branches.iter().any(|branch| !branch.losses.is_empty()) {
            return Self::any(branches);
        }
        Self::keyword("oneOf", Fragment::List(branches.into_iter().map(|branch| branch.keywords.into()).collect()))
    }

    /// The opposite of what passes too much would refuse too much, so it is left out.
    pub fn negated(self) -> Self {
        if !self.losses.is_empty() {
            Self { keywords: Draft::default(), ..self }
        } else if self.keywords.entries.len() == 1 && self.keywords.has("not") {
            Self { keywords: self.keywords.map("not"), ..self }
        } else if self.is_never() {
            Self::default()
        } else {
            Self::keyword("not", self.keywords.into())
        }
    }

    /// Bounds that no value can meet refuse the one type that they judge.
    pub fn refusing(types: TypeSet) -> Self {
        let (least, most) = match types {
            TypeSet::STRING => ("minLength", "maxLength"),
            TypeSet::ARRAY => ("minItems", "maxItems"),
            TypeSet::OBJECT => ("minProperties", "maxProperties"),
            _ => ("minimum", "maximum"),
        };
        Self::keyword(least, Fragment::Int(1)).and(Self::keyword(most, Fragment::Int(0)))
    }

    /// A branch may not name a type, so this tests for one. The value is known to have one of `possible`.
    pub fn having_type(wanted: TypeSet, possible: TypeSet) -> Self {
        let (wanted, unwanted) = (wanted & possible, possible - wanted);
        let mut checks = Self::default();
        if wanted.meets(TypeSet::INTEGER) && unwanted.meets(TypeSet::FRACTION) {
            checks.add(Self::keyword("multipleOf", Fragment::Int(1)));
        }
        let test = |types: TypeSet| match types {
            TypeSet::BOOLEAN => {
                Self::keyword("enum", Fragment::List(vec![Fragment::Bool(true), Fragment::Bool(false)]))
            }
            _ => Self::refusing(types).negated(),
        };
        let kinds = [TypeSet::BOOLEAN, TypeSet::NUMBER, TypeSet::STRING, TypeSet::ARRAY, TypeSet::OBJECT];
        if kinds.iter().any(|kind| kind.meets(possible) && !kind.meets(wanted)) {
            checks.add(Self::any(kinds.into_iter().filter(|kind| kind.meets(wanted)).map(test).collect()));
        }
        checks
    }

    /// Moves keywords into `allOf`, which null skips, and where `properties` and `items` declare nothing.
    pub fn tuck_away(&mut self, names: &[&str]) {
        let mut branch = Draft::default();
        for name in names {
            branch.entries.extend(self.keywords.remove(name).map(|value| ((*name).to_owned(), value)));
        }
        if !branch.is_empty() {
            self.keywords.append("", "allOf", branch.into());
        }
    }
}
