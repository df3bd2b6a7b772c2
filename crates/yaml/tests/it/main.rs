mod cursor;
mod edits;
mod invariants;
mod limits;
mod properties;
#[path = "../../../../tests/support/random.rs"]
mod random;
mod recovery;
mod values;

use crdcheck_yaml::{Node, Tree};

fn parse(text: &str) -> Tree {
    Tree::parse(text.to_owned())
}

/// The node at a path such as `a/0/b` in the first document.
fn at<'a>(tree: &'a Tree, path: &str) -> Node<'a> {
    let step = |node: Node<'a>, name: &str| node.get(name).or_else(|| node.item(name.parse().ok()?));
    let root = tree.document(0).root().unwrap();
    path.split('/').filter(|name| !name.is_empty()).try_fold(root, step).unwrap()
}
