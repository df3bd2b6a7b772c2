//! Enum values, booleans, and the names that a CRD's keywords choose from.

use crdcheck_diagnostics::wording::shorten;
use crdcheck_formats::Format;
use crdcheck_model::{KubernetesVersion, Schema, Type, changes};
use crdcheck_yaml::{Fragment, Kind, Node};

use super::item::{Completion, CompletionKind};
use super::probe::Probe;
use super::whole::Choice;
use crate::card;
use crate::focus::Focus;
use crate::model::{self, Model};

pub fn at(probe: &Probe, focus: &Focus, value: Node, version: KubernetesVersion) -> Vec<Completion> {
    let named = |name: &str| Completion::new(CompletionKind::Value, name, probe.spell(name));
    if let Some(object) = focus.named_object() {
        let is_item = value.key().is_none();
        let taken = listed_beside(value);
        let is_key_list = focus.name() != "required";
        let fits = |field: &Schema| !is_key_list || !matches!(field.ty, Type::Object | Type::Array);
        let fields = object.properties().filter(|(name, field)| is_item && fits(field) && !taken.contains(name));
        let item = |(name, field)| {
            let field = Model::of(field);
            Completion { detail: field.type_name(), documentation: card::description(field, &[]), ..named(name) }
        };
        return fields.map(item).collect();
    }
    match focus.keywords() {
        Some((written, ["type"])) if written.is_root || written.is_metadata => return vec![named("object")],
        Some((_, ["type"])) => return Type::NAMES.map(named).into(),
        Some((written, ["format"])) => {
            return match written.structural.unwrap_or(written.schema).ty {
                Type::Integer => ["int32", "int64"].map(named).into(),
                Type::Number => ["float", "double"].map(named).into(),
                _ => Format::names()
                    .filter(|name| Format::named(name).is_enforced() || version.has(changes::NAME_FORMATS))
                    .map(|name| Completion { documentation: Format::named(name).meaning().to_owned(), ..named(name) })
                    .collect(),
            };
        }
        _ => {}
    }

    let Some(model) = focus.model else { return Vec::new() };
    let mut values = model.values();
    if let Some((_, ["x-kubernetes-preserve-unknown-fields"])) = focus.keywords() {
        values.truncate(1);
    }
    let default = model.schema().and_then(Schema::default_value).and_then(|node| spell(probe, &Fragment::Copy(node)));
    let spelt = values.iter().filter_map(|value| spell(probe, value));
    // In `default` itself, the default is the word that is being typed.
    let is_own_default = |value: &(String, String)| focus.written.is_some() && Some(value) == default.as_ref();
    let items = spelt.filter(|value| !is_own_default(value)).map(|value| {
        let detail = if Some(&value) == default.as_ref() { "default" } else { "" };
        Completion { detail: detail.to_owned(), ..Completion::new(CompletionKind::Value, value.0, value.1) }
    });
    items.collect()
}

/// Whether what [`at`] offers is all that is valid.
pub fn choice(focus: &Focus) -> Choice {
    match focus.keywords() {
        Some((_, ["format"])) => Choice::Names,
        _ if focus.named_object().is_some() => Choice::Names,
        _ if focus.model.is_some_and(Model::is_closed) => Choice::Closed,
        _ => Choice::Free,
    }
}

/// The label and the text of a value, unless it cannot stand here.
fn spell(probe: &Probe, value: &Fragment) -> Option<(String, String)> {
    let string = |text: &str| (if text.is_empty() { "\"\"".to_owned() } else { shorten(text, 80) }, probe.spell(text));
    let other = |text: String| (!probe.is_quoted()).then(|| (shorten(&text, 80), text));
    match value {
        Fragment::Str(text) => Some(string(text)),
        Fragment::Bool(value) => other(value.to_string()),
        Fragment::Copy(node) => node.as_str().map(string).or_else(|| other(model::json(*node))),
        _ => None,
    }
}

/// The strings of the list that a node is an item of.
fn listed_beside(item: Node<'_>) -> Vec<&str> {
    item.parent()
        .filter(|list| list.kind() == Kind::List)
        .into_iter()
        .flat_map(Node::items)
        .filter_map(Node::as_str)
        .collect()
}
