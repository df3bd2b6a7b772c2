//! The skeletons of the built-in kinds.

use std::sync::LazyLock;

use crdcheck_yaml::{Kind, Node, Tree};

use super::shape::{Field, Skeleton};
use crate::example::owned;

static TEMPLATES: LazyLock<Tree> = LazyLock::new(|| Tree::parse(include_str!("templates.yaml").to_owned()));

#[derive(Clone, Copy)]
pub struct Template(Node<'static>);

/// What an object has written where its template has places.
#[derive(Default)]
struct Filled<'a> {
    /// Each place, in its angle brackets, with its text.
    places: Vec<(&'static str, &'a str)>,
    /// A selector, or the labels that one selects.
    labels: Option<Node<'a>>,
}

impl Template {
    pub fn of(api_version: &str, kind: &str) -> Option<Template> {
        TEMPLATES.document(0).root()?.get(api_version)?.get(kind).map(Template)
    }

    /// The part below some fields; lists add nothing. It agrees with what `object` has written in other places.
    pub fn part(self, names: &[&str], object: Option<Node>) -> Option<Skeleton> {
        let mut part = self.0;
        for &name in names {
            part = part.get(if name == "initContainers" { "containers" } else { name })?;
            part = part.item(0).unwrap_or(part);
        }
        let mut filled = Filled::default();
        if let Some(object) = object {
            find_filled(self.0, object, &mut filled);
        }
        Some(skeleton(part, &filled))
    }
}

/// Lists are left out, since a new item should not repeat an old one.
fn find_filled<'a>(template: Node<'static>, written: Node<'a>, filled: &mut Filled<'a>) {
    if is_labels(template) && written.kind() == Kind::Map && !written.is_empty() {
        filled.labels.get_or_insert(written);
        return;
    }
    for entry in template.entries() {
        if let Some(value) = written.get(entry.name) {
            find_filled(entry.value, value, filled);
        }
    }
    let is_name = |text: &&str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._/".contains(&byte));
    let Some(pattern) = template.as_str().filter(|pattern| pattern.starts_with('<')) else { return };
    let Some(text) = written.as_str().filter(is_name).filter(|text| !text.is_empty()) else { return };
    match (pattern.find(">.<"), text.split_once('.')) {
        (None, _) => filled.places.push((pattern, text)),
        (Some(at), Some((first, rest))) => filled.places.extend([(&pattern[..=at], first), (&pattern[at + 2..], rest)]),
        (Some(_), None) => {}
    }
}

fn skeleton(template: Node, filled: &Filled) -> Skeleton {
    if let Some(pattern) = template.as_str() {
        let fill = |pattern: String, (place, text): &(&str, &str)| pattern.replace(place, text);
        return Skeleton::Pattern(filled.places.iter().fold(pattern.to_owned(), fill));
    }
    match template.kind() {
        Kind::Map if let Some(labels) = filled.labels.filter(|_| is_labels(template)) => Skeleton::of(owned(labels)),
        Kind::Map => {
            let fields = template.entries().map(|entry| Field {
                is_named_freely: entry.name.starts_with('<'),
                ..Field::new(entry.name, skeleton(entry.value, filled))
            });
            Skeleton::Fields(fields.collect())
        }
        Kind::List => Skeleton::List(template.items().map(|item| skeleton(item, filled)).collect()),
        _ => Skeleton::Sample(owned(template)),
    }
}

fn is_labels(template: Node) -> bool {
    template.get("app").is_some()
}
