//! `apiVersion` and `kind`, in pairs that belong together.

use crdcheck_core::Workspace;
use crdcheck_model::{CRD_KIND, text_of};
use crdcheck_order::Order;
use crdcheck_yaml::Node;

use super::fields;
use super::item::{Completion, CompletionKind, Completions};
use super::probe::Probe;
use super::whole::{self, Choice};
use crate::glossary::{self, Topic};
use crate::model::Model;

/// In a document whose schema is not known, which may not be meant for Kubernetes at all.
pub fn at_top(workspace: &Workspace, probe: &Probe) -> Completions {
    let node = probe.node();
    let Some(map) = node.parent() else { return Completions::default() };
    let is_list_item = |map: Node| {
        map.parent().and_then(Node::as_entry).is_some_and(|list| {
            list.name == "items" && list.key.parent().is_some_and(|root| text_of(root, "kind").ends_with("List"))
        })
    };
    let mut others = map.entries().filter(|entry| entry.key.id() != node.id());
    let is_identified = ["apiVersion", "kind"].iter().all(|name| map.get(name).is_some());
    let may_be_object =
        is_identified || others.all(|entry| matches!(entry.name, "apiVersion" | "kind" | "metadata" | "spec"));
    if !may_be_object || (map.parent().is_some() && !is_list_item(map)) {
        return Completions::default();
    }
    if !node.is_key() {
        return values(workspace, probe, node);
    }

    let missing = ["apiVersion", "kind", "metadata"].into_iter().filter(|name| map.get(name).is_none());
    let field = |name: &str| {
        let ending = match name {
            _ if probe.has_colon || probe.is_quoted() => String::new(),
            "metadata" if probe.has_room() => format!(":{}name: ", probe.new_line(2)),
            _ => ": ".to_owned(),
        };
        let item = Completion::new(CompletionKind::Field, name, probe.spell(name) + &ending);
        Completion {
            documentation: glossary::explain(Topic::Object, &[name]).to_owned(),
            continues: ending == ": ",
            ..item
        }
    };
    let mut items: Vec<_> = missing.map(field).collect();
    if map.len() == 1 && probe.has_room() {
        let kinds = workspace.kinds_for(probe.file.name());
        items.extend(kinds.into_iter().map(|(api_version, kind)| new_object(probe, api_version, kind)));
    }
    probe.offer(items, probe.is_before_word())
}

/// For the value of `apiVersion` or of `kind`. Where the other is missing, it is written too.
pub fn values(workspace: &Workspace, probe: &Probe, value: Node) -> Completions {
    let (Some(entry), Some(map)) = (value.as_entry(), value.parent()) else { return Completions::default() };
    let other_name = match entry.name {
        "apiVersion" => "kind",
        "kind" => "apiVersion",
        _ => return Completions::default(),
    };
    let turned = |(api_version, kind)| if entry.name == "kind" { (kind, api_version) } else { (api_version, kind) };
    let mut pairs: Vec<(String, String)> = workspace.kinds_for(probe.file.name()).into_iter().map(turned).collect();
    let other = text_of(map, other_name);
    let is_other_known = pairs.iter().any(|pair| pair.1 == other);
    if is_other_known {
        pairs.retain(|pair| pair.1 == other);
    }
    let writes_both = map.get(other_name).is_none() && probe.has_room() && !probe.is_alone;
    if !writes_both {
        pairs.order();
        pairs.dedup_by(|a, b| a.0 == b.0);
    }
    let text = map.tree().text();
    let key_start = entry.key.span().start as usize;
    let indentation = " ".repeat(
        key_start - text[..key_start].rfind(['\n', '\r', '\u{feff}']).map_or(0, |at| text.ceil_char_boundary(at + 1)),
    );
    let item = |(own, other): (String, String)| {
        let mut item = Completion::new(CompletionKind::Value, own.as_str(), probe.spell(&own));
        if writes_both {
            item.label = format!("{own} {other}");
            item.text += &format!("\n{indentation}{other_name}: {}", probe.spell(&other));
        }
        item
    };
    let items: Vec<_> = pairs.into_iter().map(item).collect();
    let typed = probe.typed();
    let is_whole = if !other.is_empty() && !is_other_known {
        // Every suggestion is for some other kind.
        true
    } else if entry.name == "kind" {
        is_whole_kind(typed, other, &items)
    } else {
        is_whole_api_version(typed, &items)
    };
    probe.offer(items, is_whole)
}

fn is_whole_kind(typed: &str, api_version: &str, items: &[Completion]) -> bool {
    // The group of a custom resource has a dot, and the name of a kind starts with a capital.
    let is_built_in = !api_version.is_empty() && !api_version.contains('.');
    let may_be_unknown = !is_built_in && typed.starts_with(|c: char| c.is_ascii_uppercase());
    typed.ends_with("List")
        || whole::is_whole_value(typed, items, if may_be_unknown { Choice::Names } else { Choice::Closed })
}

fn is_whole_api_version(typed: &str, items: &[Completion]) -> bool {
    let version = typed.rsplit('/').next().unwrap_or_default();
    (version.starts_with('v') && version.ends_with(|c: char| c.is_ascii_digit()))
        || whole::is_whole_value(typed, items, Choice::Closed)
}

fn new_object(probe: &Probe, api_version: String, kind: String) -> Completion {
    let line = probe.new_line(0);
    let text = format!("apiVersion: {}{line}kind: {}{line}", probe.spell(&api_version), probe.spell(&kind));
    let mut item = Completion::new(CompletionKind::Snippet, kind.as_str(), text);
    // Reading the schema of every kind would take longer than a keystroke; completion goes on from here.
    let names: &[&str] = if kind == CRD_KIND { &["metadata", "spec"] } else { &["metadata"] };
    fields::write_fields(probe, &mut item, Model::of_crd(), names, 0);
    Completion { detail: api_version, ..item }
}
