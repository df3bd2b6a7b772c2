//! Whether two pieces of text decode to the same value.

use bumpalo::Bump;
use crdcheck_yaml::{Kind, Node};
use rustc_hash::FxHashMap;

use crate::go_type::GoType;
use crate::value::Value;

/// The server's semantic equality: unknown fields do not count, and empty is the same as absent.
pub fn decodes_alike(a: Option<Node>, b: Option<Node>, go_type: &'static GoType) -> bool {
    let (a, b) = (a.filter(|node| go_type.has_content(*node)), b.filter(|node| go_type.has_content(*node)));
    match (a, b, go_type) {
        (None, None, _) => true,
        (Some(a), Some(b), _) if is_same_text(a, b) => true,
        (_, _, GoType::Struct(fields)) => {
            let field = |node, name| Option::and_then(node, |node: Node| node.get(name));
            fields.iter().all(|(name, go_type)| decodes_alike(field(a, name), field(b, name), go_type))
        }
        (Some(a), Some(b), _) => present_alike(a, b, go_type),
        _ => false,
    }
}

fn present_alike(a: Node, b: Node, go_type: &'static GoType) -> bool {
    match (go_type, a.kind(), go_type.items()) {
        _ if a.kind() != b.kind() => false,
        (GoType::Optional(go_type), ..) | (GoType::Union(go_type, _), Kind::Map, _) => {
            decodes_alike(Some(a), Some(b), go_type)
        }
        (_, Kind::List, Some(items)) => {
            a.len() == b.len() && a.items().zip(b.items()).all(|(a, b)| decodes_alike(Some(a), Some(b), items))
        }
        (GoType::Map(values), Kind::Map, _) => {
            let others: FxHashMap<_, _> = b.entries().map(|entry| (entry.name, entry.value)).collect();
            let has_twin =
                |name, value| others.get(name).is_some_and(|&other| decodes_alike(Some(value), Some(other), values));
            a.len() == b.len() && a.entries().all(|entry| has_twin(entry.name, entry.value))
        }
        _ => {
            let arena = Bump::new();
            Value::read(a, &arena) == Value::read(b, &arena)
        }
    }
}

/// A CRD's versions often repeat a long schema letter for letter.
fn is_same_text(a: Node, b: Node) -> bool {
    // wasm's `memcmp` takes one byte at a time.
    let ((a_words, a_rest), (b_words, b_rest)) = (a.source().as_bytes().as_chunks(), b.source().as_bytes().as_chunks());
    // An alias means something else in another file.
    std::ptr::eq(a.tree(), b.tree())
        && a.span().len() == b.span().len()
        && a_words.iter().zip(b_words).all(|(a, b)| u128::from_ne_bytes(*a) == u128::from_ne_bytes(*b))
        && a_rest == b_rest
}
