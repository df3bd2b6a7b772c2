//! The fields that a map lacks, and a skeleton of the required ones.

use crdcheck_core::Features;
use crdcheck_order::Order;
use crdcheck_yaml::Node;
use rustc_hash::FxHashSet;

use super::item::{Completion, CompletionKind};
use super::probe::Probe;
use super::{keywords, values};
use crate::card;
use crate::focus::Focus;
use crate::model::{Form, Model};

/// A built-in kind may require itself.
const MAX_SKELETON_DEPTH: usize = 8;
const MAX_SKELETON_BYTES: usize = 8000;

pub fn at(probe: &Probe, focus: &Focus, map: Node, features: Features) -> Vec<Completion> {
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
        let mut skeleton = Completion::new(CompletionKind::Snippet, "required fields", "");
        write_fields(probe, &mut skeleton, model, &required, 0);
        if skeleton.text.contains('\n') {
            skeleton.detail = required.join(", ");
            items.insert(required.len(), skeleton);
        }
    }
    items
}

/// A list's first item, where its dash is still missing.
pub fn first_item(probe: &Probe, focus: &Focus) -> Option<Completion> {
    if !probe.has_room() {
        return None;
    }
    let items = focus.model?.items()?;
    let mut item = Completion::new(CompletionKind::Snippet, "- item", "- ");
    write_fields(probe, &mut item, items, &required_of(items, focus.name()), 2);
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

fn required_of<'a>(model: Model<'a>, own_name: &str) -> Vec<&'a str> {
    model.field_names().into_iter().filter(|name| model.requires(own_name, name)).collect()
}

/// The first field continues the current line; the others start `indent` columns right of the word.
pub fn write_fields(probe: &Probe, item: &mut Completion, parent: Model, names: &[&str], indent: usize) {
    for (index, name) in names.iter().enumerate() {
        if index > 0 {
            item.text += &probe.new_line(indent);
        }
        item.text += &probe.spell(name);
        item.text += ":";
        let model = parent.field(name);
        let (dash, inner) = match model.map(|model| (model.form(), model)) {
            Some((Form::List, list)) => ("- ", list.items()),
            _ => ("", model),
        };
        let has_space = indent < MAX_SKELETON_DEPTH * 2 && item.text.len() < MAX_SKELETON_BYTES;
        let below = match inner {
            Some(inner) if has_space => required_of(inner, name),
            _ => Vec::new(),
        };
        if dash.is_empty() && below.is_empty() {
            item.text += " ";
        } else {
            item.text += &(probe.new_line(indent + 2) + dash);
        }
        match inner {
            Some(inner) if !below.is_empty() => write_fields(probe, item, inner, &below, indent + 2 + dash.len()),
            _ => {
                let start = item.text.len();
                item.text += &placeholder(probe, inner, name, parent);
                item.stops.push(start..item.text.len());
            }
        }
    }
}

fn placeholder(probe: &Probe, model: Option<Model>, name: &str, parent: Model) -> String {
    match model {
        _ if parent.is_keywords() && name == "type" => "object".to_owned(),
        Some(model) if model.form() == Form::Fields => "{}".to_owned(),
        Some(model) => model
            .values()
            .first()
            .and_then(|value| values::spell(probe, value))
            .map(|(_, text)| text)
            .unwrap_or_default(),
        None => String::new(),
    }
}
