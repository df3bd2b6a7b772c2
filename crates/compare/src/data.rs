//! Made-up objects are plain JSON values, and a [`FieldPath`] leads into one.

use bumpalo::Bump;
use crdcheck_model::{Data, Value};
use crdcheck_yaml::{Fragment, Node};
pub use serde_json::Value as Json;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Field(String),
    Index(usize),
    /// A map's first entry, whatever its key.
    Entry,
}

pub type FieldPath = Vec<Step>;

pub fn field(name: &str) -> Step {
    Step::Field(name.to_owned())
}

pub fn below(place: &[Step], step: Step) -> FieldPath {
    [place, &[step]].concat()
}

pub fn get<'v>(value: &'v Json, place: &[Step]) -> Option<&'v Json> {
    place.iter().try_fold(value, |value, step| match step {
        Step::Field(name) => value.get(name),
        Step::Index(index) => value.get(index),
        Step::Entry => value.as_object()?.values().next(),
    })
}

/// Where a node is within `top`.
pub fn place_of(node: Node, top: Node) -> FieldPath {
    let step = |node: Node| match node.as_entry() {
        Some(entry) => Some(field(entry.name)),
        None => node.parent()?.items().position(|item| item.id() == node.id()).map(Step::Index),
    };
    let mut place: FieldPath = node.ancestors().take_while(|node| node.id() != top.id()).filter_map(step).collect();
    place.reverse();
    place
}

/// For a message, with backticks: `` `spec.ports[].name` ``. A long one loses its beginning.
pub fn label(place: &[Step]) -> String {
    const MAX_LENGTH: usize = 48;
    let mut text = String::new();
    for step in place {
        match step {
            Step::Field(name) => text.extend([if text.is_empty() { "" } else { "." }, name]),
            Step::Index(_) => text.push_str("[]"),
            Step::Entry => text.push_str(".*"),
        }
    }
    let mut end = text.as_str();
    while let Some((_, rest)) = end.split_once('.')
        && end.len() > MAX_LENGTH
    {
        end = rest;
    }
    let ellipsis = if end.len() < text.len() { "…" } else { "" };
    if place.is_empty() {
        "the object".to_owned()
    } else {
        format!("`{ellipsis}{}`", crdcheck_core::wording::shorten(end, MAX_LENGTH))
    }
}

pub fn from_node(node: Node) -> Json {
    from_value(Value::read(node, &Bump::new()))
}

pub fn from_value(value: Value) -> Json {
    match value.data {
        Data::Null => Json::Null,
        Data::Bool(flag) => flag.into(),
        Data::Int(number) => number.into(),
        Data::Float(fraction) => number(fraction),
        Data::Str(text) => text.into(),
        Data::List(items) => items.iter().copied().map(from_value).collect(),
        Data::Object(fields) => fields.iter().map(|field| (field.name, from_value(field.value))).collect(),
    }
}

/// A whole number is an integer, as it is to the server once it has been through JSON.
pub fn number(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 9.2e18 { (value as i64).into() } else { value.into() }
}

pub fn to_yaml(value: &Json) -> String {
    crdcheck_yaml::edit::to_yaml(&to_fragment(value))
}

fn to_fragment(value: &Json) -> Fragment<'static> {
    match value {
        Json::Null => Fragment::Null,
        Json::Bool(flag) => Fragment::Bool(*flag),
        Json::Number(number) => number.as_i64().map_or(Fragment::Float(number.as_f64().unwrap_or(0.0)), Fragment::Int),
        Json::String(text) => Fragment::Str(text.clone()),
        Json::Array(items) => Fragment::List(items.iter().map(to_fragment).collect()),
        Json::Object(fields) => {
            Fragment::Map(fields.iter().map(|(name, value)| (name.clone(), to_fragment(value))).collect())
        }
    }
}
