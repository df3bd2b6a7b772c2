//! A field that does not exist where it is written: misspelt, at the wrong depth, or from elsewhere.

use crdcheck_diagnostics::{Absence, Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{Change, Feature, GoType, KubernetesVersion, OBJECT_META, Path, Schema, Step};
use crdcheck_order::Order;
use crdcheck_yaml::{Edit, Entry, Fragment, Kind, Node, edit};
use rustc_hash::FxHashSet;

use crate::newer;

pub static UNKNOWN_FIELD: Code = Code {
    name: "unknown-field",
    severity: Severity::Error,
    summary: "The schema has no field of this name here.",
    explanation: "kubectl asks the server to refuse unknown fields; other clients have them dropped without a word. \
        Names are case-sensitive. The usual causes are a misspelling and wrong indentation, and each has a fix.",
    example: Example::Resource {
        schema: "type: object\nproperties:\n  replicas: {type: integer}",
        bad: "replcias: 3",
        good: "replicas: 3",
    },
};

pub static IGNORED_KEYWORD: Code = Code {
    name: "ignored-keyword",
    severity: Severity::Warning,
    summary: "The server drops this keyword without a word.",
    explanation: "Anywhere below `items` or `additionalProperties`, the server does not refuse an unknown keyword \
        as it does elsewhere. The CRD is accepted, and the constraint is not there. Likewise, Kubernetes 1.29 drops \
        `optionalOldSelf`, and 1.30 drops `selectableFields`.",
    example: Example::Schema {
        bad: "type: array\nitems:\n  type: string\n  maxLenght: 10",
        good: "type: array\nitems:\n  type: string\n  maxLength: 10",
    },
};

pub static FEATURE_OFF: Code = Code {
    name: "feature-off",
    severity: Severity::Error,
    summary: "The keyword belongs to a feature that is not turned on.",
    explanation: "`x-kubernetes-property-names` (KEP-5667) is in no release of Kubernetes. On a real cluster, \
        check the keys with a CEL rule on the map, such as `self.all(key, size(key) <= 32)`. The `property-names` \
        feature is for a server that was built with the keyword. Below `items` or `additionalProperties` the server \
        drops the keyword, so there this is a warning.",
    example: Example::Schema {
        bad: "type: object\nx-kubernetes-property-names: {type: string, maxLength: 32}\nadditionalProperties: {type: string}",
        good: "type: object\nadditionalProperties: {type: string}",
    },
};

/// Suggestions take time in proportion to the map, so a huge one gets none.
const MAX_SIBLINGS: usize = 500;

/// Says which fields a map may have.
#[derive(Clone, Copy)]
pub enum Declared<'a> {
    Schema(Schema<'a>),
    /// A whole object, which has `metadata` whatever its schema says.
    Resource(Schema<'a>),
    GoType(&'static GoType),
}

impl<'a> Declared<'a> {
    fn of(schema: Schema<'a>) -> Declared<'a> {
        if schema.embedded_resource { Declared::Resource(schema) } else { Declared::Schema(schema) }
    }

    fn names(self) -> Vec<&'a str> {
        let declared = |schema: Schema<'a>| schema.properties().take(MAX_SIBLINGS).map(|(name, _)| name);
        match self {
            Declared::Schema(schema) => declared(schema).collect(),
            Declared::Resource(schema) => declared(schema).chain(["apiVersion", "kind", "metadata"]).collect(),
            Declared::GoType(go_type) => go_type.fields().iter().map(|(name, _)| *name).collect(),
        }
    }

    fn declares(self, name: &str) -> bool {
        self.names().contains(&name)
    }

    fn step(self, step: Step) -> Option<Declared<'a>> {
        match (self, step) {
            (_, Step::Root) => Some(self),
            (Declared::Resource(_), Step::Field("metadata")) => Some(Declared::GoType(&OBJECT_META)),
            (Declared::GoType(go_type), Step::Field(name) | Step::Key(name)) => {
                go_type.field(name).map(Declared::GoType)
            }
            (Declared::GoType(go_type), Step::Index(_)) => go_type.items().map(Declared::GoType),
            (Declared::Schema(schema) | Declared::Resource(schema), Step::Field(name) | Step::Key(name)) => {
                schema.field(name).map(Declared::of)
            }
            (Declared::Schema(schema) | Declared::Resource(schema), Step::Index(_)) => schema.items().map(Declared::of),
        }
    }
}

/// A layout, and the path that it describes. It is only consulted when a field below is unknown.
#[derive(Clone, Copy)]
pub struct KnownFields<'a> {
    layout: Declared<'a>,
    depth: usize,
}

impl<'a> KnownFields<'a> {
    pub fn new(layout: Declared<'a>, path: &Path) -> KnownFields<'a> {
        KnownFields { layout, depth: std::iter::successors(path.parent, |path| path.parent).count() }
    }

    /// The maps around the field at `path`, innermost first; empty if the layout does not reach that far.
    fn maps_around<'p>(self, path: &'p Path<'p>) -> Vec<(&'p Path<'p>, Node<'p>, Declared<'a>)> {
        let chain = path.chain();
        let (mut maps, mut layout) = (Vec::new(), Some(self.layout));
        for pair in chain[self.depth..].windows(2) {
            let Some(current) = layout else { return Vec::new() };
            maps.extend(pair[0].node().filter(|node| node.kind() == Kind::Map).map(|node| (pair[0], node, current)));
            layout = current.step(pair[1].step);
        }
        maps.reverse();
        maps
    }
}

/// The finding for the field at `path`.
pub fn unknown_field(path: &Path, known_fields: KnownFields) -> Finding {
    let place = match path.parent {
        Some(parent) if parent.parent.is_some() => format!("in {}", parent.label()),
        _ => "at the top level".to_owned(),
    };
    let message = format!("unknown field {} {place}", path.label());
    suggest(path.key_error(&UNKNOWN_FIELD, Reason::UnknownField, message), path, known_fields)
}

pub(super) fn ignored_keyword(path: &Path, known_fields: KnownFields) -> Finding {
    let message = format!("unknown keyword {}; the server drops it silently here", path.label());
    suggest(path.finding(&IGNORED_KEYWORD, message).at(path.key_span()), path, known_fields)
}

/// The field at `path` is unknown, and works from `change` on.
pub(super) fn too_new(path: &Path, change: Change) -> Finding {
    path.offer_removal(path.key_error(&UNKNOWN_FIELD, Reason::UnknownField, newer::needs(&path.label(), change)))
}

pub(super) fn dropped(path: &Path, change: Change, version: KubernetesVersion) -> Finding {
    let message = format!("{}; {version} drops it silently", newer::needs(&path.label(), change));
    path.finding(&IGNORED_KEYWORD, message).at(path.key_span())
}

pub(super) fn feature_off(path: &Path, feature: Feature, is_refused: bool) -> Finding {
    let fate = if is_refused { "refuses it" } else { "drops it silently here" };
    let message = format!("{} is in no release of Kubernetes, so the server {fate}", path.label());
    path.key_error(&FEATURE_OFF, Reason::UnknownField, message)
        .severity(if is_refused { Severity::Error } else { Severity::Warning })
        .help(format!(
            "check the keys with a CEL rule; the `{}` feature is for a server built with the keyword",
            feature.name()
        ))
}

fn suggest(finding: Finding, path: &Path, known_fields: KnownFields) -> Finding {
    let maps = known_fields.maps_around(path);
    let (Step::Field(name) | Step::Key(name), Some(&(_, map, layout))) = (path.step, maps.first()) else {
        return finding;
    };
    let Some(entry) = (map.len() <= MAX_SIBLINGS).then(|| map.entry(name)).flatten() else { return finding };
    let explaining = |finding, map: Node, name: &str| Finding {
        absence: Some(Absence::Explains { map: map.id(), name: name.to_owned() }),
        ..finding
    };

    let written = entry.key.source();
    if written != name && layout.declares(written) && map.get(written).is_none() {
        return super::offer_quotes(explaining(finding, map, written), entry.key);
    }

    // If it is nearest to a field that is set, the next nearest may well be the opposite: `maxitems`, `minItems`.
    let siblings: FxHashSet<&str> = map.entries().map(|sibling| sibling.name).collect();
    let (set, unset): (Vec<_>, Vec<_>) = layout.names().into_iter().partition(|known| siblings.contains(known));
    let nearest = wording::nearest(name, [unset, set].concat()).filter(|known| !siblings.contains(known));
    let differs_in_case = nearest.is_some_and(|nearest| nearest.eq_ignore_ascii_case(name));
    let home = || home_below(map, layout, entry).or_else(|| home_above(&maps[1..], entry));
    match (if differs_in_case { None } else { home() }, nearest) {
        (Some(Home { label, map, edits }), _) => {
            let finding = finding.help(format!("it belongs {label}")).fix(format!("Move it {label}"), false, edits);
            map.into_iter().fold(finding, |finding, (map, name)| explaining(finding, map, name))
        }
        (None, Some(nearest)) => explaining(finding, map, nearest)
            .help(format!("did you mean {}?", wording::code(nearest)))
            .fix(format!("Change to {}", wording::code(nearest)), false, edit::rename_key(entry, nearest)),
        (None, None) => finding,
    }
}

/// Where a misplaced field belongs.
struct Home<'a> {
    label: String,
    /// The map that lacks a field until it is moved, and that field.
    map: Option<(Node<'a>, &'a str)>,
    edits: Vec<Edit>,
}

impl<'a> Home<'a> {
    fn existing(label: String, map: Node<'a>, entry: Entry<'a>) -> Option<Home<'a>> {
        if map.get(entry.name).is_some() {
            return None;
        }
        let edits = moved(entry, edit::insert_entry(map, entry.name, &Fragment::Copy(entry.value)));
        Some(Home { label, map: Some((map, entry.name)), edits })
    }
}

/// The edits that write an entry at its new place, with its removal from the old one.
fn moved(entry: Entry, insertion: Vec<Edit>) -> Vec<Edit> {
    let removal = edit::remove_entry(entry);
    if removal.is_empty() || insertion.is_empty() {
        return Vec::new();
    }
    let mut edits = [removal, insertion].concat();
    edits.order_by_key(|edit| edit.span);
    let edits = match &edits[..] {
        // The entry is the last thing in its new map, so the new line would follow the one that goes.
        [gone, new] if gone.span.end > new.span.start && new.span.is_empty() && gone.text.is_empty() => {
            let lines = new.text.trim_start_matches(['\r', '\n']);
            vec![Edit { span: gone.span, text: format!("{lines}{}", &new.text[..new.text.len() - lines.len()]) }]
        }
        _ if edits.windows(2).any(|pair| pair[0].span.end > pair[1].span.start) => Vec::new(),
        _ => edits,
    };
    edit::keeping_comments(entry.value, edits).unwrap_or_default()
}

/// One level down, if only one field there can take it.
fn home_below<'a>(map: Node<'a>, layout: Declared<'a>, entry: Entry<'a>) -> Option<Home<'a>> {
    let takes = |name: &&str| layout.step(Step::Field(name)).is_some_and(|child| child.declares(entry.name));
    let mut owners: Vec<_> = layout.names().into_iter().filter(takes).collect();
    owners.dedup();
    if owners.len() > 1 {
        owners.retain(|owner| map.get(owner).is_some());
    }
    let [owner] = owners[..] else { return None };
    let label = format!("under {}", wording::code(owner));
    let nested = Fragment::Map(vec![(entry.name.to_owned(), Fragment::Copy(entry.value))]);
    match map.get(owner) {
        Some(child) if child.kind() == Kind::Map => Home::existing(label, child, entry),
        Some(child) if child.is_null() => {
            let edits = moved(entry, edit::replace(child, &nested));
            Some(Home { label, map: Some((map, owner)), edits })
        }
        Some(_) => None,
        None => Some(Home {
            label,
            map: Some((map, owner)),
            edits: edit::keeping_comments(entry.value, edit::replace_entry(entry, &[(owner.to_owned(), nested)]))?,
        }),
    }
}

/// Up to two maps further out.
fn home_above<'a>(maps: &[(&Path, Node<'a>, Declared)], entry: Entry<'a>) -> Option<Home<'a>> {
    maps.iter().take(2).filter(|(_, map, layout)| map.len() <= MAX_SIBLINGS && layout.declares(entry.name)).find_map(
        |(path, map, _)| {
            let label =
                if path.parent.is_some() { format!("under {}", path.label()) } else { "at the top level".to_owned() };
            Home::existing(label, *map, entry)
        },
    )
}
