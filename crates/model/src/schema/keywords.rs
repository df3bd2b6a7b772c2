//! What one schema says.

use std::sync::Arc;

use crdcheck_formats::Format;
use crdcheck_regex::Regex;
use crdcheck_yaml::NodeId;
use rustc_hash::FxHashSet;

use super::id::SchemaId;
use super::properties::Properties;

/// The keyword that holds CEL rules.
pub const VALIDATIONS: &str = "x-kubernetes-validations";

/// The keyword of [`crate::Feature::PropertyNames`].
pub const PROPERTY_NAMES: &str = "x-kubernetes-property-names";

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
    /// The strings in that list, where a scan of it would be slow.
    pub allowed_strings: Option<Box<FxHashSet<Box<str>>>>,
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
