//! Prints what each file named on the command line reads as, one line of JSON a file, to compare with kubectl.

use crdcheck_yaml::{Kind, Node, NoticeKind, Tree};
use serde_json::{Value, json};

fn value(node: Node) -> Value {
    match node.kind() {
        Kind::Null => Value::Null,
        Kind::Bool => json!(node.as_bool()),
        Kind::Int => json!(node.as_i64()),
        Kind::Float => json!(node.as_f64()),
        Kind::String => json!(node.as_str()),
        Kind::List => node.items().map(value).collect(),
        Kind::Map => node.entries().map(|entry| (entry.name, value(entry.value))).collect(),
    }
}

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        let tree = Tree::parse(std::fs::read_to_string(path)?);
        let errors: Vec<_> = tree.documents().flat_map(|document| document.errors()).map(|e| &e.message).collect();
        let documents: Vec<_> = tree.documents().filter_map(|document| document.root()).map(value).collect();
        let notices = tree.documents().flat_map(|document| document.notices());
        let ignores_text = notices.clone().any(|notice| notice.kind == NoticeKind::IgnoredText);
        let has_notices = notices.count() > 0;
        println!(
            "{}",
            json!({ "errors": errors, "documents": documents, "hasNotices": has_notices, "ignoresText": ignores_text })
        );
    }
    Ok(())
}
