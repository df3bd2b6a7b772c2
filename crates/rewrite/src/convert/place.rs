//! What the schema outside the junctors has settled about a value, which its branches need not repeat.

use super::demand::Demand;
use super::named::Named;
use super::type_set::TypeSet;

pub struct Place<'a> {
    /// As in `spec.ports[*].name`.
    pub path: String,
    pub types: TypeSet,
    /// They hold for every valid value.
    pub facts: Vec<Demand<'a>>,
    pub fields: Named<'a, Place<'a>>,
    /// The values of a map.
    pub values: Option<Box<Place<'a>>>,
    pub items: Option<Box<Place<'a>>>,
    /// Undeclared fields are kept.
    pub preserves: bool,
    /// Its list type refuses repeats.
    pub is_set: bool,
}

impl<'a> Place<'a> {
    /// A value that no schema declares, inside one that is preserved.
    pub fn free(path: String) -> Self {
        Self {
            path,
            types: TypeSet::ALL,
            facts: Vec::new(),
            fields: Named::default(),
            values: None,
            items: None,
            preserves: true,
            is_set: false,
        }
    }

    pub fn solid_types(&self) -> TypeSet {
        self.types - TypeSet::NULL
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.get(name).or(self.values.as_deref())
    }

    /// Whether rules can see the value.
    pub fn is_typed(&self) -> bool {
        self.types.is_declarable() && self.items.iter().chain(&self.values).all(|member| member.is_typed())
    }
}
