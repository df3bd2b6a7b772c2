//! Keywords whose value is of the wrong type. No server publishes one, but a file that was edited may have any.

use crdcheck_yaml::{Entry, Kind, Node};

use crate::schema::{Mistyped, PROPERTY_NAMES, Type, VALIDATIONS};

/// Those among one schema's own keywords, or the schema itself if it is none.
pub fn find<'a>(schema: Node<'a>) -> impl Iterator<Item = Mistyped> + 'a {
    let itself = (!is_schema(schema) && !schema.is_null()).then_some((schema, "a schema"));
    let keywords = schema.entries().filter_map(|entry| Some((entry.value, expectation(&entry)?)));
    itself.into_iter().chain(keywords).map(|(value, expected)| Mistyped { value: value.id(), expected })
}

/// Without a keyword that widens a schema or says what is in it, a sound value could be refused.
pub fn leaves_shape_unknown(schema: Node) -> bool {
    const OF_SHAPE: [&str; 10] = [
        "$ref",
        "type",
        "nullable",
        "properties",
        "additionalProperties",
        "items",
        "x-kubernetes-int-or-string",
        "x-kubernetes-embedded-resource",
        "x-kubernetes-preserve-unknown-fields",
        "x-kubernetes-list-map-keys",
    ];
    !is_schema(schema) || schema.entries().any(|entry| OF_SHAPE.contains(&entry.name) && expectation(&entry).is_some())
}

/// What the value should have been, if it is not. The forms of any draft of JSON Schema are right.
fn expectation(entry: &Entry) -> Option<&'static str> {
    let (value, kind) = (entry.value, entry.value.kind());
    let is_list_of = |is_item: fn(Node) -> bool| kind == Kind::List && value.items().all(is_item);
    let is_one_of = |names: &[&str]| value.as_str().is_some_and(|name| names.contains(&name));
    let is_number = matches!(kind, Kind::Int | Kind::Float);
    let (is_right, expected) = match entry.name {
        _ if kind == Kind::Null => return None,
        "minimum" | "maximum" | "multipleOf" => (is_number, "a number"),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
            (value.as_i64().is_some(), "an integer")
        }
        "exclusiveMinimum" | "exclusiveMaximum" => (kind == Kind::Bool || is_number, "a boolean or a number"),
        "nullable"
        | "x-kubernetes-int-or-string"
        | "x-kubernetes-embedded-resource"
        | "x-kubernetes-preserve-unknown-fields" => (kind == Kind::Bool, "a boolean"),
        "$ref" | "format" | "pattern" => (kind == Kind::String, "a string"),
        "type" => (is_type_name(value) || is_list_of(is_type_name), "the name of a type"),
        "enum" => (kind == Kind::List, "a list"),
        "required" | "x-kubernetes-list-map-keys" => {
            (is_list_of(|name| name.kind() == Kind::String), "a list of names")
        }
        "properties" => (kind == Kind::Map, "a map of schemas"),
        "additionalProperties" | "not" | PROPERTY_NAMES => (is_schema(value), "a schema"),
        "items" => (is_schema(value) || is_list_of(is_schema), "a schema"),
        "allOf" | "anyOf" | "oneOf" => (is_list_of(is_schema), "a list of schemas"),
        "x-kubernetes-list-type" => (is_one_of(&["atomic", "set", "map"]), "`atomic`, `set` or `map`"),
        "x-kubernetes-map-type" => (is_one_of(&["atomic", "granular"]), "`atomic` or `granular`"),
        VALIDATIONS => (is_list_of(is_rule), "a list of rules"),
        _ => return None,
    };
    if is_right { None } else { Some(expected) }
}

fn is_schema(node: Node) -> bool {
    matches!(node.kind(), Kind::Map | Kind::Bool)
}

fn is_type_name(node: Node) -> bool {
    node.as_str().is_some_and(|name| name == "null" || Type::named(name) != Type::Invalid)
}

fn is_rule(node: Node) -> bool {
    node.get("rule").is_some_and(|rule| rule.kind() == Kind::String)
}
