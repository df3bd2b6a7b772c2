//! `apiVersion` and `kind`, in pairs that belong together.

use crdcheck_core::{Manifest, Workspace};
use crdcheck_model::text_of;
use crdcheck_order::Order;
use crdcheck_yaml::Node;

use super::item::{Completion, CompletionKind, Completions};
use super::probe::Probe;
use super::snippet;
use super::whole::{self, Choice};
use crate::glossary::{self, Topic};
use crate::skeleton;

/// Reading the schemas of more kinds would take longer than a keystroke.
const MAX_SCHEMAS_READ: usize = 24;

/// In a document whose schema is not known, which may not be meant for Kubernetes at all.
pub fn at_top(workspace: &Workspace, file: &Manifest, probe: &Probe) -> Completions {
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
        items.extend(new_objects(workspace, file, probe));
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
    let is_whole = match entry.name {
        // Until its `apiVersion` is known, any word may be a kind, and the file need not be for Kubernetes at all.
        "kind" => !is_other_known || is_whole_kind(typed, &items),
        _ => (!other.is_empty() && !is_other_known) || is_whole_api_version(typed, &items),
    };
    probe.offer(items, is_whole)
}

fn is_whole_kind(typed: &str, items: &[Completion]) -> bool {
    // The name of a kind starts with a capital. Even `v1` has some without a schema, such as a kubeconfig's `Config`.
    let choice = if typed.starts_with(|c: char| c.is_ascii_uppercase()) { Choice::Names } else { Choice::Closed };
    typed.ends_with("List") || whole::is_whole_value(typed, items, choice)
}

fn is_whole_api_version(typed: &str, items: &[Completion]) -> bool {
    let version = typed.rsplit('/').next().unwrap_or_default();
    (version.starts_with('v') && version.ends_with(|c: char| c.is_ascii_digit()))
        || whole::is_whole_value(typed, items, Choice::Closed)
}

/// A skeleton of each kind. Among many custom kinds, those that fit the typed word best are the ones to get a `spec`.
fn new_objects(workspace: &Workspace, file: &Manifest, probe: &Probe) -> Vec<Completion> {
    let kinds = workspace.kinds_for(file.name());
    let typed = probe.typed().to_ascii_lowercase();
    let custom = kinds.iter().filter(|(api_version, kind)| !skeleton::has_template(api_version, kind));
    let mut likeliest: Vec<_> = custom.filter_map(|pair| Some((distance(&typed, &pair.1)?, pair))).collect();
    likeliest.order_by_key(|(distance, _)| *distance);
    likeliest.truncate(MAX_SCHEMAS_READ);

    let new_object = |pair: &(String, String)| {
        let (api_version, kind) = pair;
        let is_likely = likeliest.iter().any(|(_, likely)| *likely == pair);
        let attempts = if is_likely { skeleton::MAX_ATTEMPTS / likeliest.len() } else { 0 };
        let fields = skeleton::of_kind(workspace, file, api_version, kind, attempts);
        let line = probe.new_line(0);
        let text = format!("apiVersion: {}{line}kind: {}{line}", probe.spell(api_version), probe.spell(kind));
        let mut item = Completion::new(CompletionKind::Snippet, kind, text);
        snippet::write(probe, &mut item, &fields, 0);
        Completion { detail: api_version.clone(), ..item }
    };
    kinds.iter().map(new_object).collect()
}

/// How far into `kind` one has to read to meet the typed letters in their order, and how much is left then.
fn distance(typed: &str, kind: &str) -> Option<(usize, usize)> {
    let mut letters = kind.bytes();
    let has_all = typed.bytes().all(|typed| letters.any(|letter| letter.to_ascii_lowercase() == typed));
    has_all.then(|| (kind.len() - letters.len(), letters.len()))
}
