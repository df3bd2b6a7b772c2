//! Reading a schema's keywords.

use crdcheck_yaml::{Kind, Node};
use serde_json::{Value, json};

pub const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
/// The fields that every resource has, whether or not its schema declares them.
pub const IDENTITY: [&str; 3] = ["apiVersion", "kind", "metadata"];

pub fn is_set(schema: Node, flag: &str) -> bool {
    schema.get(flag).and_then(Node::as_bool) == Some(true)
}

pub fn text<'a>(schema: Node<'a>, keyword: &str) -> &'a str {
    schema.get(keyword).and_then(Node::as_str).unwrap_or_default()
}

pub fn list<'a>(schema: Node<'a>, keyword: &str) -> Vec<Node<'a>> {
    schema.get(keyword).map_or_else(Vec::new, |list| list.items().collect())
}

pub fn subschema<'a>(schema: Node<'a>, keyword: &str) -> Option<Node<'a>> {
    schema.get(keyword).filter(|inner| inner.kind() == Kind::Map)
}

pub fn fields(schema: Node<'_>) -> Vec<(&str, Node<'_>)> {
    schema.get("properties").into_iter().flat_map(Node::entries).map(|entry| (entry.name, entry.value)).collect()
}

pub fn field<'a>(schema: Node<'a>, name: &str) -> Option<Node<'a>> {
    schema.get("properties")?.get(name)
}

pub fn required(schema: Node<'_>) -> Vec<&str> {
    let mut seen = std::collections::BTreeSet::new();
    list(schema, "required").into_iter().filter_map(Node::as_str).filter(|name| seen.insert(*name)).collect()
}

pub fn default(schema: Node<'_>) -> Option<Node<'_>> {
    schema.get("default").filter(|value| !value.is_null())
}

/// Whether whoever writes an object must give the field. The server adds defaults before it looks.
pub fn must_be_written(object: Node, name: &str) -> bool {
    required(object).contains(&name) && field(object, name).and_then(default).is_none()
}

/// The server refuses null under a plain `enum`, even if the schema is nullable.
pub fn takes_null(schema: Node) -> bool {
    is_set(schema, "nullable") && list(schema, "enum").is_empty()
}

/// The only values that pass, null aside, if the schema or its branches list them.
pub fn members(schema: Node<'_>) -> Option<Vec<Node<'_>>> {
    let own = list(schema, "enum");
    if !own.is_empty() {
        return Some(own.into_iter().filter(|member| !member.is_null()).collect());
    }
    let of_union = |junctor| {
        let each: Vec<_> = list(schema, junctor).into_iter().map(members).collect::<Option<_>>()?;
        (!each.is_empty()).then(|| each.concat())
    };
    list(schema, "allOf").into_iter().find_map(members).or_else(|| of_union("oneOf")).or_else(|| of_union("anyOf"))
}

pub fn to_json(node: Node) -> Value {
    match node.kind() {
        Kind::Null => Value::Null,
        Kind::Bool => json!(node.as_bool()),
        Kind::Int => json!(node.as_i64()),
        Kind::Float => json!(node.as_f64()),
        Kind::String => json!(node.as_str()),
        Kind::List => node.items().map(to_json).collect(),
        Kind::Map => node.entries().map(|entry| (entry.name, to_json(entry.value))).collect(),
    }
}
