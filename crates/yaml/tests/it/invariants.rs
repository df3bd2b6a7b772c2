//! What must hold for any text. The property tests and the fuzz target share it.

use crdcheck_yaml::{Edit, Fragment, Kind, Node, NoticeKind, Span, Tree, edit};
use serde_json::{Value, json};

pub fn value(node: Node) -> Value {
    value_with(node, None, &|_| {})
}

/// The value of `node`, with `change` applied to the value of `target`.
fn value_with(node: Node, target: Option<Node>, change: &dyn Fn(&mut Value)) -> Value {
    let mut value = match node.kind() {
        Kind::Null => Value::Null,
        Kind::Bool => json!(node.as_bool()),
        Kind::Int => json!(node.as_i64()),
        Kind::Float => json!(node.as_f64()),
        Kind::String => json!(node.as_str()),
        Kind::List => node.items().map(|item| value_with(item, target, change)).collect(),
        Kind::Map => node.entries().map(|entry| (entry.name, value_with(entry.value, target, change))).collect(),
    };
    if target.is_some_and(|target| target.id() == node.id()) {
        change(&mut value);
    }
    value
}

fn assert_in_text(text: &str, span: Span) {
    assert!(text.get(span.range()).is_some(), "{span:?} is not a range of {text:?}");
}

/// Every span is a range of the text, nodes nest, and every question about a position has an answer.
pub fn check_spans(tree: &Tree) {
    let text = tree.text();
    for document in tree.documents() {
        assert_in_text(text, document.span());
        for error in document.errors() {
            assert_in_text(text, error.span);
            assert!(!error.message.contains(char::is_control), "{:?}", error.message);
            error.fix.iter().flat_map(|fix| &fix.1).for_each(|edit| assert_in_text(text, edit.span));
        }
        document.notices().iter().for_each(|notice| assert_in_text(text, notice.span));
        let mut last_start = 0;
        for node in document.root().into_iter().flat_map(|root| [root].into_iter().chain(root.descendants())) {
            let span = node.span();
            assert_in_text(text, span);
            assert!(
                std::mem::replace(&mut last_start, span.start) <= span.start,
                "{node:?} is out of order in {text:?}"
            );
            assert!(
                node.parent().is_none_or(|parent| parent.span().cover(span) == parent.span()),
                "{node:?} in {text:?}"
            );
            let is_empty = node.is_empty_str();
            let Some(string) = node.as_str() else { continue };
            assert_eq!(is_empty, string.is_empty(), "{node:?} in {text:?}");
            for (index, character) in string.char_indices().take(40) {
                let source = node.source_span(index..index + character.len_utf8());
                assert_in_text(text, source);
                assert_eq!(span.cover(source), span);
                assert!(node.string_offset(source.start).is_none_or(|offset| string.is_char_boundary(offset)));
            }
        }
    }
    for offset in 0..=text.len().min(300) as u32 {
        assert!(tree.node_at(offset).is_none_or(|node| node.span().contains(offset)));
        tree.slot_at(offset);
    }
}

fn samples<'a>() -> Vec<(Fragment<'a>, Value)> {
    let text = |text: &str| Fragment::Str(text.to_owned());
    let nested = Fragment::List(vec![Fragment::Map(vec![("on".into(), text("a\n b\n"))]), Fragment::List(vec![])]);
    vec![
        (Fragment::Int(7), json!(7)),
        (text("no"), json!("no")),
        (text("it's: [a]"), json!("it's: [a]")),
        (text("one\n\ntwo"), json!("one\n\ntwo")),
        (Fragment::List(vec![Fragment::Null, text("b")]), json!([null, "b"])),
        (Fragment::Map(vec![("p".into(), nested)]), json!({ "p": [{ "on": "a\n b\n" }, []] })),
    ]
}

/// A collection with `new` added somewhere, and some of its members dropped or changed, as the digits of `choice` say.
fn reshape<'a>(node: Node<'a>, mut choice: usize, new: &Fragment<'a>, new_value: &Value) -> (Fragment<'a>, Value) {
    let place = choice % (node.len() + 1);
    let members = node.entries().map(|entry| (entry.name, entry.value)).chain(node.items().map(|item| ("", item)));
    let mut kept = Vec::new();
    for (name, member) in members {
        choice /= 3;
        match choice % 4 {
            0 => {}
            1 if member.is_empty() || member.get("new").is_some() => {
                kept.push((name, (new.clone(), new_value.clone())))
            }
            1 => kept.push((name, reshape(member, choice, new, new_value))),
            _ => kept.push((name, (Fragment::Copy(member), value(member)))),
        }
    }
    kept.insert(place.min(kept.len()), ("new", (new.clone(), new_value.clone())));
    let (fragments, values): (Vec<_>, Vec<_>) =
        kept.into_iter().map(|(name, (fragment, value))| ((name.to_owned(), fragment), (name, value))).unzip();
    if node.kind() == Kind::Map {
        (Fragment::Map(fragments), values.into_iter().collect())
    } else {
        (
            Fragment::List(fragments.into_iter().map(|pair| pair.1).collect()),
            values.into_iter().map(|pair| pair.1).collect(),
        )
    }
}

/// Each kind of edit, on the node that `choice` picks, gives valid text with just the intended change.
/// Returns how many edits were made.
pub fn check_edits(tree: &Tree, choice: usize) -> usize {
    let document = tree.document(0);
    let is_clean = tree.documents().len() == 1 && document.errors().is_empty() && document.notices().is_empty();
    let Some(root) = document.root().filter(|root| is_clean && root.kind() == Kind::Map) else { return 0 };
    let nodes: Vec<Node> = root.descendants().filter(|node| !node.is_key()).collect();
    // With these, one change in the text is more than one change in the value.
    if nodes.is_empty() || root.descendants().any(|node| node.is_alias() || node.as_str() == Some("<<")) {
        return 0;
    }
    let node = nodes[choice % nodes.len()];
    let other = nodes[choice / 7 % nodes.len()];
    let parent = node.parent().unwrap();
    let mut made = 0;
    let mut check = |what: &str, edits: Vec<Edit>, target: Node, change: &dyn Fn(&mut Value)| {
        if edits.is_empty() {
            return;
        }
        made += 1;
        let after = Tree::parse(edit::apply(tree.text(), &edits));
        let result = after.document(0);
        let is_whole = result.notices().iter().all(|notice| notice.kind != NoticeKind::IgnoredText);
        let found = if result.errors().is_empty() && is_whole { result.root().map(value) } else { None };
        let context = format!("{what} at {node:?}\n{:?}\n{:?}", tree.text(), after.text());
        assert_eq!(found, Some(value_with(root, Some(target), change)), "{context}");
        if what == "update" {
            let is_kept = |comment: &Span| after.text().contains(&tree.text()[comment.range()]);
            assert!(edit::comments(root).iter().all(is_kept), "a comment is lost: {context}");
        }
    };
    for (fragment, new) in samples().into_iter().chain([(Fragment::Copy(other), value(other))]) {
        check("replace", edit::replace(node, &fragment), node, &|old| *old = new.clone());
        if parent.kind() == Kind::Map && parent.get("new").is_none() && parent.get("+").is_none() {
            check("insert", edit::insert_entry(parent, "new", &fragment), parent, &|map| map["new"] = new.clone());
            let entry = node.as_entry().unwrap();
            let entries = [("+".to_owned(), Fragment::Copy(node)), ("new".to_owned(), fragment.clone())];
            check("replace entry", edit::replace_entry(entry, &entries), parent, &|map| {
                map["+"] = map.as_object_mut().unwrap().remove(entry.name).unwrap();
                map["new"] = new.clone();
            });
        }
        if parent.get("new").is_none() {
            let (reshaped, wanted) = reshape(parent, choice, &fragment, &new);
            check("update", edit::update(parent, &reshaped), parent, &|old| *old = wanted.clone());
        }
        let written = Tree::parse(edit::to_yaml(&Fragment::List(vec![fragment])));
        assert_eq!(written.document(0).root().map(value), Some(json!([new])), "{:?}", written.text());
    }
    if let Some(entry) = node.as_entry() {
        check("remove", edit::remove_entry(entry), parent, &|map| {
            drop(map.as_object_mut().unwrap().remove(entry.name))
        });
        if parent.get("off").is_none() {
            check("rename", edit::rename_key(entry, "off"), parent, &|map| {
                map["off"] = map.as_object_mut().unwrap().remove(entry.name).unwrap();
            });
        }
    } else {
        let index = parent.items().position(|item| item.id() == node.id()).unwrap();
        check("remove", edit::remove_item(node), parent, &|list| drop(list.as_array_mut().unwrap().remove(index)));
    }
    check("quote", edit::quote(node), node, &|old| *old = json!(node.as_str().unwrap_or(node.source())));
    if let Some(old) = node.as_str() {
        let start = old.floor_char_boundary(choice % (old.len() + 1));
        let end = old.ceil_char_boundary(start + 1);
        for new in ["x", "", "'\": #"] {
            let wanted = json!([&old[..start], new, &old[end..]].concat());
            check("splice", edit::replace_in_string(node, start..end, new), node, &|old| *old = wanted.clone());
        }
    }
    made
}
