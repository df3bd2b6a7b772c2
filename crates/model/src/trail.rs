//! The way from an object's root to one of its values, so that the same place can be found in a patch.

use crdcheck_yaml::{Kind, Node};

/// The lists of built-in kinds that a strategic merge patch merges, each with the field that identifies an item.
const MERGE_KEYS: [(&str, &str); 11] = [
    ("containers", "name"),
    ("initContainers", "name"),
    ("ephemeralContainers", "name"),
    ("env", "name"),
    ("volumes", "name"),
    ("imagePullSecrets", "name"),
    ("webhooks", "name"),
    ("volumeMounts", "mountPath"),
    ("hostAliases", "ip"),
    ("ports", "containerPort"),
    ("ports", "port"),
];

#[derive(Clone, Copy)]
pub enum Turn<'a> {
    Field(&'a str),
    Item(Node<'a>),
}

/// For a value inside an anchor, this is the way to where it is written.
pub fn trail<'a>(root: Node, node: Node<'a>) -> Vec<Turn<'a>> {
    let inside = node.ancestors().take_while(|node| node.id() != root.id());
    let mut turns: Vec<Turn> = inside
        .filter_map(|node| match node.parent()?.kind() {
            Kind::List => Some(Turn::Item(node)),
            _ => Some(Turn::Field(node.as_entry()?.name)),
        })
        .collect();
    turns.reverse();
    turns
}

impl<'a> Turn<'a> {
    /// The field's name, or `""`.
    pub fn name(self) -> &'a str {
        if let Turn::Field(name) = self { name } else { "" }
    }

    /// Whether a step of a written path may mean this turn. Patches reorder lists, so any index may be any item.
    pub fn may_be(self, step: &str) -> bool {
        match self {
            Turn::Field(name) => name == step || step == "*",
            Turn::Item(item) => match step.split_once('=') {
                Some((field, value)) => item.get(field).and_then(Node::as_str).is_none_or(|own| own == value),
                None => true,
            },
        }
    }
}

/// The field by which a patch finds this item, and its value, if the item's list is one that is merged.
pub fn merge_key(item: Node<'_>) -> Option<(&'static str, Node<'_>)> {
    let list = item.parent()?.as_entry()?.name;
    MERGE_KEYS.iter().filter(|(name, _)| *name == list).find_map(|&(_, key)| Some((key, item.get(key)?)))
}

/// Whether two scalars are the same, however each is quoted.
pub fn is_same_scalar(a: Node, b: Node) -> bool {
    match (a.kind(), b.kind()) {
        (Kind::Map | Kind::List, _) | (_, Kind::Map | Kind::List) => false,
        (Kind::Int, Kind::Int) | (Kind::Float, Kind::Float) => a.as_f64() == b.as_f64(),
        (Kind::Bool, Kind::Bool) => a.as_bool() == b.as_bool(),
        _ => scalar_text(a) == scalar_text(b),
    }
}

pub fn scalar_text(node: Node<'_>) -> &str {
    node.as_str().unwrap_or_else(|| node.resolved().source())
}
