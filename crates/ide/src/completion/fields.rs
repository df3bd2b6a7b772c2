//! The fields that a map lacks, and a skeleton of the required ones.

use crdcheck_order::Order;
use crdcheck_yaml::Node;
use rustc_hash::FxHashSet;

use super::item::{Completion, CompletionKind};
use super::probe::Probe;
use super::{keywords, snippet};
use crate::card;
use crate::focus::Focus;
use crate::model::{Form, Model};
use crate::skeleton::Skeletons;

pub fn at(probe: &Probe, focus: &Focus, map: Node, skeletons: Skeletons) -> Vec<Completion> {
    let features = skeletons.governed.features;
    let Some(model) = focus.model else { return Vec::new() };
    let present: FxHashSet<&str> = map.entries().map(|entry| entry.name).collect();
    let mut offers: Vec<(&str, bool)> = match focus.keywords() {
        Some((written, [])) if model.is_keywords() => keywords::legal(written, features),
        // A branch may only restrict the properties that are declared outside it.
        Some((written, ["properties"])) if written.in_junctor => written
            .structural
            .into_iter()
            .flat_map(|schema| schema.properties())
            .map(|(name, _)| (name, false))
            .collect(),
        Some((written, ["properties"])) if written.is_metadata => vec![("name", false), ("generateName", false)],
        Some((written, ["properties"])) => {
            written.schema.keywords.required.iter().map(|name| (&**name, true)).collect()
        }
        _ => {
            let keys = model
                .schema()
                .and_then(|schema| schema.property_names())
                .into_iter()
                .flat_map(|keys| keys.enum_values());
            let names = model.field_names().into_iter().chain(keys.filter_map(Node::as_str));
            names.map(|name| (name, model.requires(focus.name(), name))).collect()
        }
    };
    offers.retain(|(name, _)| !present.contains(name) && model.lacks(name, features.version()).is_none());
    offers.order_by_key(|(_, is_required)| !is_required);

    let mut items: Vec<_> =
        offers.iter().map(|&(name, is_required)| field(probe, focus, model, name, is_required)).collect();
    let required: Vec<&str> = offers.iter().filter(|(_, is_required)| *is_required).map(|(name, _)| *name).collect();
    if probe.has_room() {
        let is_header = |name: &str| model.is_object() && matches!(name, "apiVersion" | "kind" | "metadata");
        let is_blank = map.entries().all(|entry| is_header(entry.name) || entry.key.id() == probe.node().id());
        let mut fields = if is_blank {
            skeletons.for_blank(focus, model, &required)
        } else {
            skeletons.named(focus, model, &required)
        };
        fields.retain(|field| !present.contains(&*field.name));
        let mut skeleton = Completion::new(CompletionKind::Snippet, "required fields", "");
        snippet::write(probe, &mut skeleton, &fields, 0);
        if skeleton.text.contains('\n') {
            skeleton.detail = fields.iter().map(|field| &*field.name).collect::<Vec<_>>().join(", ");
            items.insert(required.len(), skeleton);
        }
    }
    items
}

/// A list's first item, where its dash is still missing.
pub fn first_item(probe: &Probe, focus: &Focus, skeletons: Skeletons) -> Option<Completion> {
    if !probe.has_room() {
        return None;
    }
    let items = focus.model?.items()?;
    let mut item = Completion::new(CompletionKind::Snippet, "- item", "- ");
    let fields = skeletons.for_blank(focus, items, &items.required_names(focus.name()));
    snippet::write(probe, &mut item, &fields, 2);
    Some(Completion { detail: items.type_name(), continues: item.stops.is_empty(), ..item })
}

fn field(probe: &Probe, focus: &Focus, parent: Model, name: &str, is_required: bool) -> Completion {
    let model = parent.field(name);
    let mut item = Completion::new(CompletionKind::Field, name, probe.spell(name));
    if let Some(model) = model {
        item.detail = model.type_name() + if is_required { ", required" } else { "" };
        if parent.explains(name) {
            item.documentation = card::description(model, &[focus.name(), name]);
        }
    }
    if probe.has_colon || probe.is_quoted() {
        return item;
    }
    let has_fields = model.is_some_and(|model| !model.field_names().is_empty());
    match model.map(Model::form) {
        _ if !probe.has_room() => item.text += ": ",
        // Its presence is all that it says.
        Some(Form::Fields) if (focus.name(), name) == ("subresources", "status") && !has_fields => item.text += ": {}",
        Some(Form::Fields) => item.text += &format!(":{}", probe.new_line(2)),
        Some(Form::List) => item.text += &format!(":{}- ", probe.new_line(2)),
        _ => item.text += ": ",
    }
    item.continues = model.is_some_and(|model| {
        let next = if model.form() == Form::List { model.items().unwrap_or(model) } else { model };
        !next.values().is_empty() || (probe.has_room() && !next.field_names().is_empty())
    });
    item
}
