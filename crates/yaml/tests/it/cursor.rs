use crdcheck_yaml::{Node, Slot};

use crate::parse;

/// The slot at `$`, with the key that its node is under.
fn slot(marked: &str) -> String {
    let tree = parse(&marked.replace('$', ""));
    let name = |node: Node| node.ancestors().find_map(Node::key).map_or("root", Node::source).to_owned();
    match tree.slot_at(marked.find('$').unwrap() as u32) {
        None => "nothing".to_owned(),
        Some(Slot::Root) => "start".to_owned(),
        Some(Slot::Key { map, .. }) => format!("key of {}", name(map)),
        Some(Slot::Item { list }) => format!("item of {}", name(list)),
        Some(Slot::Value { node, may_be_key: false }) => format!("value of {}", name(node)),
        Some(Slot::Value { node, .. }) => format!("value or key of {}", name(node)),
    }
}

#[test]
fn the_column_picks_the_collection() {
    for (text, expected) in [
        ("a: 1\n---\n$", "start"),
        ("a:\n  b: 1\n  $\nc: 2", "key of a"),
        ("a:\n  b: 1\n$\nc: 2", "key of root"),
        ("a:\n  b: 1\n  re$\n  c: 2", "key of a"),
        ("a:\n  re$\n  c: 2", "key of a"),
        ("a:\n  $\nc: 2", "value or key of a"),
        ("a:\n  re$\nc: 2", "value or key of a"),
        ("a: $\nc: 2", "value of a"),
        ("a: b$\nc: 2", "value of a"),
        ("a:\n- $", "value or key of a"),
        ("a:\n- b: 1\n  $", "key of a"),
        ("a:\n  - 1\n  $", "item of a"),
        ("a:\n- 1\n$", "key of root"),
        ("a: [1, $]", "item of a"),
        ("a: {b: $}", "value of b"),
        ("a: {b: 1, $\nc: 2", "key of a"),
        ("a: [1\n$", "key of root"),
        ("{\n  \"a\": {\n    $\n  }\n}", "key of \"a\""),
        ("a: 1 # b$", "nothing"),
    ] {
        assert_eq!(slot(text), expected, "{text:?}");
    }
}
