//! What a JSON Schema demands of a value, free of its draft's spelling and of references.

use std::rc::Rc;

use crdcheck_yaml::{Fragment, Node};

use super::named::Named;
use super::type_set::TypeSet;
use crate::draft::same;

#[derive(Clone, PartialEq, Eq)]
pub enum Demand<'a> {
    Types(TypeSet),
    Members(Rc<[Json<'a>]>),
    /// A keyword that judges values of one type by itself, such as `maxLength`. An exclusive bound is a number.
    Limit(&'a str, Json<'a>),
    Required(Rc<[&'a str]>),
    Fields(Rc<Fields<'a>>),
    /// What each key of an object must be.
    Keys(Rc<Demand<'a>>),
    Items(Rc<Items<'a>>),
    /// How many items, at least and at most, meet a demand.
    Count(Rc<Demand<'a>>, i64, Option<i64>),
    AllOf(Rc<[Demand<'a>]>),
    AnyOf(Rc<[Demand<'a>]>),
    OneOf(Rc<[Demand<'a>]>),
    Not(Rc<Demand<'a>>),
    /// A keyword that only the schema outside the junctors can hold, such as `default`.
    Outer(&'a str, Json<'a>),
    /// The schema that the demands beside this one were read from.
    Written(Written<'a>),
    /// A level of a recursion that is not written out.
    Cut,
    /// Something that a CRD has no way to check, in words.
    Lost(&'static str),
}

#[derive(Default, PartialEq, Eq)]
pub struct Fields<'a> {
    pub named: Named<'a, Demand<'a>>,
    pub patterned: Vec<(&'a str, Demand<'a>)>,
    pub others: Option<Demand<'a>>,
}

#[derive(PartialEq, Eq)]
pub struct Items<'a> {
    pub first: Vec<Demand<'a>>,
    pub others: Demand<'a>,
}

/// A value that is compared as JSON.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub Node<'a>);

impl PartialEq for Json<'_> {
    fn eq(&self, other: &Self) -> bool {
        same(&Fragment::Copy(self.0), &Fragment::Copy(other.0))
    }
}

impl Eq for Json<'_> {}

/// All are equal, since where a demand stands and how it is described do not change it.
#[derive(Clone, Copy)]
pub struct Written<'a>(pub Node<'a>);

impl PartialEq for Written<'_> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Written<'_> {}

impl<'a> Demand<'a> {
    pub const ANYTHING: Self = Self::Types(TypeSet::ALL);
    pub const NOTHING: Self = Self::Types(TypeSet::NONE);

    pub fn all(parts: Vec<Self>) -> Self {
        Self::AllOf(parts.into())
    }

    pub fn any(branches: Vec<Self>) -> Self {
        Self::AnyOf(branches.into())
    }

    pub fn negated(self) -> Self {
        Self::Not(Rc::new(self))
    }

    /// The demands that must all hold, with `allOf` taken apart.
    pub fn parts(&self) -> Vec<Self> {
        match self {
            Self::AllOf(parts) => parts.iter().flat_map(Self::parts).collect(),
            other => vec![other.clone()],
        }
    }

    /// The types that a value can have if it passes.
    pub fn possible_types(&self) -> TypeSet {
        match self {
            Self::Types(types) => *types,
            Self::Members(members) => members.iter().fold(TypeSet::NONE, |types, it| types | TypeSet::of(it.0)),
            Self::AllOf(parts) => parts.iter().fold(TypeSet::ALL, |types, it| types & it.possible_types()),
            Self::AnyOf(all) | Self::OneOf(all) => {
                all.iter().fold(TypeSet::NONE, |types, it| types | it.possible_types())
            }
            Self::Not(inner) => TypeSet::ALL - inner.passing_types(),
            _ => TypeSet::ALL,
        }
    }

    /// The types whose every value passes.
    pub fn passing_types(&self) -> TypeSet {
        match self {
            Self::Types(types) => *types,
            Self::Members(_) => self.possible_types() & TypeSet::NULL,
            Self::AllOf(parts) => parts.iter().fold(TypeSet::ALL, |types, it| types & it.passing_types()),
            Self::AnyOf(all) => all.iter().fold(TypeSet::NONE, |types, it| types | it.passing_types()),
            Self::Not(inner) => TypeSet::ALL - inner.possible_types(),
            _ => TypeSet::ALL - self.judged_types(),
        }
    }

    /// The types that it has anything to say about.
    pub fn judged_types(&self) -> TypeSet {
        match self {
            Self::Limit(keyword, _) => TypeSet::judged_by(keyword),
            Self::Required(_) | Self::Fields(_) | Self::Keys(_) => TypeSet::OBJECT,
            Self::Items(_) | Self::Count(..) => TypeSet::ARRAY,
            Self::Outer(..) | Self::Written(_) => TypeSet::NONE,
            _ => TypeSet::ALL,
        }
    }

    pub fn is_anything(&self) -> bool {
        self.passing_types() == TypeSet::ALL
    }

    pub fn is_nothing(&self) -> bool {
        self.possible_types() == TypeSet::NONE
    }

    /// The values that pass, if it does nothing but list them.
    pub fn listed(&self) -> Option<Vec<Json<'a>>> {
        let mut listed: Option<Vec<Json>> = None;
        for part in self.parts() {
            match (&part, &mut listed) {
                (Self::Members(members), None) => listed = Some(members.to_vec()),
                (Self::Members(members), Some(listed)) => listed.retain(|it| members.contains(it)),
                (Self::Types(_) | Self::Written(_) | Self::Outer(..), _) => {}
                _ => return None,
            }
        }
        let types = self.possible_types();
        Some(listed?.into_iter().filter(|member| types.meets(TypeSet::of(member.0))).collect())
    }

    pub fn without_default(&self) -> Self {
        match self {
            Self::Outer("default", _) => Self::ANYTHING,
            Self::AllOf(parts) => Self::AllOf(parts.iter().map(Self::without_default).collect()),
            Self::AnyOf(all) => Self::AnyOf(all.iter().map(Self::without_default).collect()),
            Self::OneOf(all) => Self::OneOf(all.iter().map(Self::without_default).collect()),
            other => other.clone(),
        }
    }

    /// Calls `visit` for each demand on the value itself, in whichever junctor it stands.
    pub fn each(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        match self {
            Self::AllOf(all) | Self::AnyOf(all) | Self::OneOf(all) => all.iter().for_each(|it| it.each(visit)),
            Self::Not(inner) => inner.each(visit),
            _ => {}
        }
    }
}
