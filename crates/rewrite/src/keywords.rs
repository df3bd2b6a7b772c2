//! Which keywords of JSON Schema hold other schemas.

use crdcheck_model::PROPERTY_NAMES;
use crdcheck_yaml::{Entry, Kind, Node};

pub const JUNCTORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

pub const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub const LIST_TYPE: &str = "x-kubernetes-list-type";
pub const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// Whether JSON Schema or OpenAPI has the keyword, and a CRD does not.
pub fn is_foreign(keyword: &str) -> bool {
    const FOREIGN: &str = "additionalItems const contains contentEncoding contentMediaType contentSchema definitions \
        dependencies dependentRequired dependentSchemas deprecated discriminator else examples if maxContains minContains \
        patternProperties prefixItems propertyNames readOnly then unevaluatedItems unevaluatedProperties writeOnly";
    keyword.starts_with('$') || FOREIGN.split(' ').any(|name| name == keyword)
}

/// How a keyword holds schemas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// As the values of a map.
    Named,
    /// One, or a list of them.
    Direct,
}

pub fn holds(keyword: &str) -> Option<Holds> {
    match keyword {
        "properties" | "patternProperties" | "dependencies" | "dependentSchemas" => Some(Holds::Named),
        "items"
        | "additionalProperties"
        | "allOf"
        | "anyOf"
        | "oneOf"
        | "not"
        | PROPERTY_NAMES
        | "propertyNames"
        | "additionalItems"
        | "prefixItems"
        | "contains"
        | "if"
        | "then"
        | "else" => Some(Holds::Direct),
        _ => None,
    }
}

/// The schemas that a keyword holds, each with its property name if it has one.
pub fn subschemas<'a>(keyword: Entry<'a>) -> impl Iterator<Item = (Option<&'a str>, Node<'a>)> {
    let (how, value) = (holds(keyword.name), keyword.value);
    let named = (how == Some(Holds::Named)).then(|| value.entries().map(|entry| (Some(entry.name), entry.value)));
    let direct = (how == Some(Holds::Direct)).then(|| value.items().chain([value]).map(|node| (None, node)));
    named.into_iter().flatten().chain(direct.into_iter().flatten()).filter(|(_, node)| node.kind() == Kind::Map)
}

/// Whether any schema that a keyword holds, at any depth, has `wanted`.
pub fn has_within(keyword: Entry, wanted: &str) -> bool {
    subschemas(keyword)
        .any(|(_, schema)| schema.entries().any(|entry| entry.name == wanted || has_within(entry, wanted)))
}

pub fn is_store(keyword: Entry) -> bool {
    matches!(keyword.name, "definitions" | "$defs") && keyword.value.kind() == Kind::Map
}
