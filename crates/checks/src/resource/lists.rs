//! Repeats in a list that is a set or a map.

use std::hash::{Hash, Hasher};

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{Data, ListType, Path, Schema, Step, Type, Value};
use crdcheck_yaml::edit;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::decode;
use crate::ratchet::item_key;

pub static DUPLICATE_ITEM: Code = Code {
    name: "duplicate-item",
    severity: Severity::Error,
    summary: "A set holds a value twice, or a map list two items with the same keys.",
    explanation: "`x-kubernetes-list-type: set` allows each value once. With `map`, items must differ in the fields \
        that `x-kubernetes-list-map-keys` names, which are compared after defaults are applied.",
    example: Example::Resource {
        schema: "type: array\nx-kubernetes-list-type: set\nitems: {type: string}",
        bad: "[a, b, a]",
        good: "[a, b]",
    },
};

pub fn duplicates(root: Schema, value: Value, path: &Path) -> Vec<Finding> {
    let mut findings = Vec::new();
    visit(root, value, path, &mut findings);
    findings
}

fn visit(schema: Schema, value: Value, path: &Path, findings: &mut Vec<Finding>) {
    if !schema.has_unique_lists_within {
        return;
    }
    let items = value.items();
    let item_path = |index: usize| path.child(Step::Index(index), items[index].node);
    let stray = || items.iter().position(|item| !matches!(item.data, Data::Object(_) | Data::Null));
    let repeats = match schema.list_type {
        ListType::Map if let Some(index) = stray() => {
            let found = items[index].describe(path.tree);
            findings.push(decode::wrong_type(&item_path(index), &[Type::Object], &found, Reason::Invalid));
            Vec::new()
        }
        ListType::Map if may_repeat(schema, items) => repeats(items.iter().map(|&item| item_key(schema, item))),
        ListType::Set if may_repeat(schema, items) => repeats(items.iter()),
        _ => Vec::new(),
    };
    for (first, again) in repeats {
        let finding = duplicate(schema, items[again], path, &item_path(again));
        findings.push(finding.related(item_path(first).span(), "first here"));
    }
    value.for_each_nested(schema, path, |schema, value, path| visit(schema, value, path, findings));
}

/// False if the items' hashes all differ, which takes far less memory to see than a table of the items.
fn may_repeat(list: Schema, items: &[Value]) -> bool {
    if items.len() < 2 {
        return false;
    }
    let hash_of = |item: &Value| {
        let mut hasher = FxHasher::default();
        if list.list_type == ListType::Map {
            list.list_map_keys.iter().for_each(|name| item.get(name).hash(&mut hasher));
        } else {
            item.hash(&mut hasher);
        }
        hasher.finish() as usize
    };
    items.iter().map(hash_of).collect::<FxHashSet<usize>>().len() < items.len()
}

/// The first and second place of each key that has several; the server reports no third.
fn repeats<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<(usize, usize)> {
    let mut unreported = FxHashMap::default();
    let repeat =
        |(index, key)| Some((unreported.entry(key).or_insert(Some(index)).take_if(|first| *first != index)?, index));
    keys.enumerate().filter_map(repeat).collect()
}

fn duplicate(schema: Schema, item: Value, list: &Path, path: &Path) -> Finding {
    if schema.list_type == ListType::Set {
        let value =
            if matches!(item.data, Data::Object(_)) { "this object".to_owned() } else { item.describe(path.tree) };
        let message = format!("{} is a set and already has {value}", list.label());
        let finding = path.error(&DUPLICATE_ITEM, Reason::Duplicate, message);
        return finding.fix("Remove the repeat", false, path.node().map(edit::remove_item).unwrap_or_default());
    }
    let keys = schema.list_map_keys.iter().map(|name| match item.get(name) {
        Some(key) => wording::code(&format!("{name}: {}", key.describe(path.tree).trim_matches('`'))),
        None => format!("no {}", wording::code(name)),
    });
    let finding = path.error(
        &DUPLICATE_ITEM,
        Reason::Duplicate,
        format!("{} already has an item with {}", list.label(), wording::all(keys)),
    );
    let written = schema.list_map_keys.iter().map(|name| path.get(name)).find(|key| key.id.is_some());
    let lacks_a_key = schema.list_map_keys.iter().any(|name| item.get(name).is_none());
    Finding { span: written.map_or(finding.span, |key| key.span()), needs_whole: lacks_a_key, ..finding }
}
