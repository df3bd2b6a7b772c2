//! Whether two pieces of text decode to the same value.

use bumpalo::Bump;
use crdcheck_yaml::{Kind, Node};
use rustc_hash::FxHashMap;

use super::Shape;
use crate::value::Value;

/// The server's semantic equality: unknown fields do not count, and empty is the same as absent.
pub fn same(a: Option<Node>, b: Option<Node>, shape: &'static Shape) -> bool {
    let (a, b) = (a.filter(|node| shape.has_content(*node)), b.filter(|node| shape.has_content(*node)));
    match (a, b, shape) {
        (None, None, _) => true,
        (Some(a), Some(b), _) if is_same_text(a, b) => true,
        (_, _, Shape::Struct(fields)) => {
            let field = |node, name| Option::and_then(node, |node: Node| node.get(name));
            fields.iter().all(|(name, shape)| same(field(a, name), field(b, name), shape))
        }
        (Some(a), Some(b), _) => same_present(a, b, shape),
        _ => false,
    }
}

fn same_present(a: Node, b: Node, shape: &'static Shape) -> bool {
    match (shape, a.kind(), shape.items()) {
        _ if a.kind() != b.kind() => false,
        (Shape::Optional(shape), ..) | (Shape::Union(shape, _), Kind::Map, _) => same(Some(a), Some(b), shape),
        (_, Kind::List, Some(items)) => {
            a.len() == b.len() && a.items().zip(b.items()).all(|(a, b)| same(Some(a), Some(b), items))
        }
        (Shape::Map(values), Kind::Map, _) => {
            let others: FxHashMap<_, _> = b.entries().map(|entry| (entry.name, entry.value)).collect();
            let has_twin = |name, value| others.get(name).is_some_and(|&other| same(Some(value), Some(other), values));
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
