//! The kinds of each version. Only the default version's are stored whole. Those of any other are a JSON merge patch
//! (RFC 7396) of its neighbour on the way to the default. `scripts/generate-built-ins.mjs` writes them all.

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{Kind, Node};
use rustc_hash::FxHashMap;

use crate::kubernetes_version::KubernetesVersion;

const OF_DEFAULT: &str = include_str!("kinds.json");

/// Each list starts beside the default version and leads away from it.
const OLDER: [(u8, &str); 5] = [
    (33, include_str!("differences/1.33.json")),
    (32, include_str!("differences/1.32.json")),
    (31, include_str!("differences/1.31.json")),
    (30, include_str!("differences/1.30.json")),
    (29, include_str!("differences/1.29.json")),
];
const NEWER: [(u8, &str); 2] =
    [(35, include_str!("differences/1.35.json")), (36, include_str!("differences/1.36.json"))];

/// An OpenAPI v2 document.
pub fn kinds_of(version: KubernetesVersion) -> String {
    let older = OLDER.iter().filter(|(minor, _)| KubernetesVersion::minor(*minor) >= version);
    let newer = NEWER.iter().filter(|(minor, _)| KubernetesVersion::minor(*minor) <= version);
    let mut text = OF_DEFAULT.to_owned();
    for (_, patch) in older.chain(newer) {
        let (old, patch) = (Source::parse("", std::mem::take(&mut text)), Source::parse("", (*patch).to_owned()));
        if let Some((old, patch)) = old.first_root().zip(patch.first_root()) {
            write_patched(old, patch, &mut text);
        }
    }
    text
}

/// Whether the default or a newer version might have a kind, told without unpacking anything.
pub fn may_be_newer(kind: &str) -> bool {
    let written = format!("\"kind\":\"{kind}\"");
    NEWER.iter().map(|(_, patch)| patch).chain([&OF_DEFAULT]).any(|text| text.contains(&written))
}

fn write_patched(old: Node, patch: Node, text: &mut String) {
    if old.kind() != Kind::Map || patch.kind() != Kind::Map {
        return text.push_str(patch.source());
    }
    let mut changes: FxHashMap<&str, Node> = patch.entries().map(|entry| (entry.name, entry.value)).collect();
    text.push('{');
    for entry in old.entries() {
        match changes.remove(entry.name) {
            Some(change) if change.is_null() => {}
            Some(change) => write_patched(entry.value, change, start_entry(entry.key, text)),
            None => start_entry(entry.key, text).push_str(entry.value.source()),
        }
    }
    for added in patch.entries().filter(|entry| changes.contains_key(entry.name)) {
        start_entry(added.key, text).push_str(added.value.source());
    }
    text.push('}');
}

fn start_entry<'t>(key: Node, text: &'t mut String) -> &'t mut String {
    let comma = if text.ends_with('{') { "" } else { "," };
    text.extend([comma, key.source(), ":"]);
    text
}
