//! The schemas of one kind, and a handle for each.

use std::ops::Deref;
use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{Node, NodeId};

use super::id::SchemaId;
use super::keywords::{Additional, Junctor, Keywords};

pub struct SchemaSet {
    pub source: Arc<Source>,
    schemas: Vec<Keywords>,
    root: SchemaId,
    /// The keywords that were passed over, in a schema that is not from a CRD.
    pub mistyped: Vec<Mistyped>,
}

/// A keyword's value that is of the wrong type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mistyped {
    pub value: NodeId,
    /// For a message: "a number".
    pub expected: &'static str,
}

impl SchemaSet {
    pub(super) fn new(source: Arc<Source>, schemas: Vec<Keywords>, root: SchemaId) -> SchemaSet {
        SchemaSet { source, schemas, root, mistyped: Vec::new() }
    }

    pub fn root(&self) -> Schema<'_> {
        self.get(self.root)
    }

    #[inline]
    pub fn get(&self, id: SchemaId) -> Schema<'_> {
        Schema { set: self, id, keywords: &self.schemas[id.index()] }
    }

    /// The schema whose id has this [`SchemaId::index`].
    #[inline]
    pub fn at(&self, index: usize) -> Option<Schema<'_>> {
        self.schemas.get(index).map(|keywords| Schema { set: self, id: SchemaId(index as u32), keywords })
    }

    pub fn count(&self) -> usize {
        self.schemas.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Schema<'_>> {
        (0..self.schemas.len() as u32).map(|index| self.get(SchemaId(index)))
    }
}

/// A schema in its set.
#[derive(Clone, Copy)]
pub struct Schema<'a> {
    pub set: &'a SchemaSet,
    pub id: SchemaId,
    pub keywords: &'a Keywords,
}

impl Deref for Schema<'_> {
    type Target = Keywords;

    #[inline]
    fn deref(&self) -> &Keywords {
        self.keywords
    }
}

impl<'a> Schema<'a> {
    #[inline]
    fn text(self, id: Option<NodeId>) -> Option<Node<'a>> {
        id.map(|id| self.set.source.tree.node(id))
    }

    pub fn node(self) -> Option<Node<'a>> {
        self.text(self.node)
    }

    /// A keyword as it is written.
    pub fn keyword(self, name: &str) -> Option<Node<'a>> {
        self.node()?.get(name).filter(|value| !value.is_null())
    }

    pub fn description(self) -> Option<&'a str> {
        self.text(self.description)?.as_str()
    }

    #[inline]
    pub fn default_value(self) -> Option<Node<'a>> {
        self.text(self.default)
    }

    pub fn enum_values(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.text(self.allowed).into_iter().flat_map(|list| list.items())
    }

    pub fn enum_len(self) -> usize {
        self.text(self.allowed).map_or(0, |list| list.len())
    }

    /// The entries of `x-kubernetes-validations`.
    pub fn rules(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.text(self.rules).into_iter().flat_map(|list| list.items())
    }

    #[inline]
    pub fn property(self, name: &str) -> Option<Schema<'a>> {
        self.properties.get(name).map(|property| self.set.get(property.schema))
    }

    /// In the order written.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Schema<'a>)> + Clone {
        self.keywords.properties.iter().map(move |property| (&*property.name, self.set.get(property.schema)))
    }

    /// The schema of a map's values.
    #[inline]
    pub fn values(self) -> Option<Schema<'a>> {
        if let Additional::Schema(id) = self.additional { Some(self.set.get(id)) } else { None }
    }

    /// The schema of a field, declared or a map's entry.
    #[inline]
    pub fn field(self, name: &str) -> Option<Schema<'a>> {
        self.property(name).or_else(|| self.values())
    }

    #[inline]
    pub fn items(self) -> Option<Schema<'a>> {
        self.items.map(|id| self.set.get(id))
    }

    pub fn property_names(self) -> Option<Schema<'a>> {
        self.property_names.map(|id| self.set.get(id))
    }

    pub fn requires(self, name: &str) -> bool {
        self.required.iter().any(|required| &**required == name)
    }

    pub fn branches(self, junctor: Junctor) -> impl ExactSizeIterator<Item = Schema<'a>> + Clone {
        let ids: &[SchemaId] = match (self.keywords.junctors.as_deref(), junctor) {
            (None, _) => &[],
            (Some(junctors), Junctor::AllOf) => &junctors.all_of,
            (Some(junctors), Junctor::AnyOf) => &junctors.any_of,
            (Some(junctors), Junctor::OneOf) => &junctors.one_of,
            (Some(junctors), Junctor::Not) => junctors.not.as_slice(),
        };
        ids.iter().map(move |&id| self.set.get(id))
    }
}
