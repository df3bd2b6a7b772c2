//! One schema model for CRDs, OpenAPI documents and built-in kinds.
//!
//! A [`SchemaSet`] is an arena of [`Keywords`] over the text that they were read from. Reading never fails:
//! a keyword of the wrong type counts as absent, and the checks of a CRD look at the text for the rest.

mod field_path;
mod properties;
mod read;

use std::ops::Deref;
use std::sync::Arc;

use crdcheck_regex::Regex;
use crdcheck_yaml::{Node, NodeId};

pub use field_path::{FieldStep, resolve_field_path};
pub use properties::{Properties, Property};
pub use read::{Reader, Resolver};

use crate::formats::Format;
use crate::{Source, rules};

/// The keyword of [`crate::Feature::PropertyNames`].
pub const PROPERTY_NAMES: &str = "x-kubernetes-property-names";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SchemaId(u32);

impl SchemaId {
    /// From 0 up to [`SchemaSet::count`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Unset,
    String,
    Integer,
    Number,
    Boolean,
    Array,
    Object,
    /// Written, but none of the six.
    Invalid,
}

impl Type {
    pub const NAMES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];

    pub fn named(name: &str) -> Type {
        match name {
            "" => Type::Unset,
            "string" => Type::String,
            "integer" => Type::Integer,
            "number" => Type::Number,
            "boolean" => Type::Boolean,
            "array" => Type::Array,
            "object" => Type::Object,
            _ => Type::Invalid,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Type::Unset | Type::Invalid => "",
            known => Type::NAMES[known as usize - 1],
        }
    }

    /// For a message: "a string".
    pub fn with_article(self) -> &'static str {
        ["a value", "a string", "an integer", "a number", "a boolean", "a list", "an object", "a value"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ListType {
    #[default]
    Unset,
    Atomic,
    Set,
    Map,
    Invalid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MapType {
    #[default]
    Unset,
    Atomic,
    Granular,
    Invalid,
}

/// `additionalProperties`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Additional {
    #[default]
    Unset,
    Allowed,
    Refused,
    Schema(SchemaId),
}

pub type Pattern = Result<Regex, crdcheck_regex::Error>;

/// What one schema says. Values (`default`, `enum`, descriptions) stay in the text until they are needed.
#[derive(Default)]
pub struct Keywords {
    /// Where the schema is written.
    pub node: Option<NodeId>,
    pub ty: Type,
    /// `Format::Unset` if there is none.
    pub format: Format,
    pub nullable: bool,
    pub int_or_string: bool,
    pub preserve_unknown: bool,
    pub embedded_resource: bool,
    pub list_type: ListType,
    pub map_type: MapType,
    pub list_map_keys: Box<[Box<str>]>,
    pub description: Option<NodeId>,
    /// Never a null.
    pub default: Option<NodeId>,
    /// The `enum` list, unless it is empty.
    pub allowed: Option<NodeId>,
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    pub exclusive_minimum: bool,
    pub exclusive_maximum: bool,
    pub multiple_of: Option<f64>,
    pub min_length: Option<i64>,
    pub max_length: Option<i64>,
    pub min_items: Option<i64>,
    pub max_items: Option<i64>,
    pub min_properties: Option<i64>,
    pub max_properties: Option<i64>,
    pub pattern: Option<Arc<Pattern>>,
    pub required: Box<[Box<str>]>,
    pub properties: Properties,
    pub additional: Additional,
    pub items: Option<SchemaId>,
    /// `x-kubernetes-property-names`; it counts only with its feature.
    pub property_names: Option<SchemaId>,
    pub junctors: Option<Box<Junctors>>,
    /// The `x-kubernetes-validations` list, unless it is empty.
    pub rules: Option<NodeId>,
    /// This schema or one below it, junctors aside, has rules.
    pub has_rules_within: bool,
    /// The same for set and map lists.
    pub has_unique_lists_within: bool,
    /// The same for embedded resources.
    pub has_embedded_within: bool,
    /// It has a keyword that is not kept above, such as `$ref` or `uniqueItems`.
    pub has_other_keywords: bool,
}

#[derive(Default)]
pub struct Junctors {
    pub all_of: Vec<SchemaId>,
    pub any_of: Vec<SchemaId>,
    pub one_of: Vec<SchemaId>,
    pub not: Option<SchemaId>,
}

pub struct SchemaSet {
    pub source: Arc<Source>,
    schemas: Vec<Keywords>,
    root: SchemaId,
    /// CEL programs, compiled on first use.
    pub compiled: rules::Compiled,
}

impl SchemaSet {
    /// Reads a schema that has no references, as in a CRD.
    pub fn read(source: &Arc<Source>, node: Node) -> SchemaSet {
        let mut reader = Reader::new(source, None);
        let root = reader.read(source.tree.node(node.id()));
        reader.finish(root)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junctor {
    AllOf,
    AnyOf,
    OneOf,
    Not,
}

impl Junctor {
    pub const ALL: [Junctor; 4] = [Junctor::AllOf, Junctor::AnyOf, Junctor::OneOf, Junctor::Not];

    pub fn keyword(self) -> &'static str {
        ["allOf", "anyOf", "oneOf", "not"][self as usize]
    }
}
