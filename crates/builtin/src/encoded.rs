//! Plain text in a map of base64, which has a twin that takes the text as it is.

use crdcheck_diagnostics::{Finding, Fix, wording};
use crdcheck_model::{Path, text_of};
use crdcheck_yaml::{Edit, Fragment, Kind, Node, edit};

/// A move takes time in proportion to the maps.
const MAX_ENTRIES: usize = 200;

/// For a value that is not base64: if it is in a Secret or a ConfigMap, the first fix moves it to the map for plain text.
pub fn offer_plain_map(mut finding: Finding, path: &Path) -> Finding {
    let Some(map) = path.parent.and_then(Path::node).and_then(Node::as_entry) else { return finding };
    let (Some(object), Some(value)) = (map.key.parent(), path.node()) else { return finding };
    let plain = match (text_of(object, "kind"), map.name) {
        _ if matches!(value.kind(), Kind::List | Kind::Map) => return finding,
        ("Secret", "data") => "stringData",
        ("ConfigMap", "binaryData") => "data",
        _ => return finding,
    };
    if let Some(edits) = moved(object, map.name, plain, value).filter(|edits| !edits.is_empty()) {
        finding.fixes.insert(0, Fix { title: format!("Move it to {}", wording::code(plain)), safe: false, edits });
    }
    finding.help(format!("plain text belongs under {}", wording::code(plain)))
}

fn moved(object: Node, from: &str, to: &str, value: Node) -> Option<Vec<Edit>> {
    let (name, source, target) = (value.as_entry()?.name, object.get(from)?, object.get(to));
    let is_usable = |map: Node| map.len() <= MAX_ENTRIES && !map.is_shared();
    let has_room =
        |map: Node| is_usable(map) && matches!(map.kind(), Kind::Map | Kind::Null) && map.get(name).is_none();
    if !is_usable(source) || !is_usable(object) || !target.is_none_or(has_room) {
        return None;
    }
    let text = match value.kind() {
        Kind::String => Fragment::Copy(value),
        _ => Fragment::Str(value.resolved().source().to_owned()),
    };
    let (mut left, mut joined) = (copies(source), target.map_or(Vec::new(), copies));
    left.retain(|(other, _)| other != name);
    joined.push((name.to_owned(), text));

    let mut fields = copies(object);
    let at = fields.iter().position(|(field, _)| field == from)?;
    match fields.iter_mut().find(|(field, _)| field == to) {
        Some((_, old)) => *old = Fragment::Map(joined),
        None => fields.insert(at + 1, (to.to_owned(), Fragment::Map(joined))),
    }
    if left.is_empty() {
        fields.remove(at);
    } else {
        fields[at].1 = Fragment::Map(left);
    }
    Some(edit::update(object, &Fragment::Map(fields)))
}

fn copies(map: Node<'_>) -> Vec<(String, Fragment<'_>)> {
    map.entries().map(|entry| (entry.name.to_owned(), Fragment::Copy(entry.value))).collect()
}
