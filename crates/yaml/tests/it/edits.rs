//! The exact text that edits leave. That they keep the meaning on any text is in `invariants`.

use crdcheck_yaml::{Edit, Fragment, Node, edit};

use crate::{at, parse};

#[track_caller]
fn check(before: &str, path: &str, make: impl Fn(Node) -> Vec<Edit>, after: &str) {
    for newline in ["\n", "\r\n"].into_iter().filter(|newline| *newline == "\n" || before.contains('\n')) {
        let tree = parse(&before.replace('\n', newline));
        assert_eq!(edit::apply(tree.text(), &make(at(&tree, path))), after.replace('\n', newline));
    }
}

fn list<'a>() -> Fragment<'a> {
    Fragment::List(vec![Fragment::Str("x".into()), Fragment::Str("no".into())])
}

#[test]
fn replacing_follows_the_style_around() {
    let with_list = |node: Node| edit::replace(node, &list());
    check("a: 1 # c\nb:\n- 2\n", "a", with_list, "a:\n- x\n- \"no\" # c\nb:\n- 2\n");
    check("a:\nb:\n    - 2\n", "a", with_list, "a:\n    - x\n    - \"no\"\nb:\n    - 2\n");
    check("{!a }", "", |map| with_list(map.entries().next().unwrap().value), "{!a : [x, \"no\"] }");
    check("a: [1]\n", "a", with_list, "a: [x, \"no\"]\n");
    check("{\"a\": 1}", "a", with_list, "{\"a\": [\"x\", \"no\"]}");
    check("{\n\t\"a\": 1\n}\n", "a", with_list, "{\n\t\"a\": [\n\t\t\"x\",\n\t\t\"no\"\n\t]\n}\n");
    check("a: 'b'\n", "a", |node| edit::replace(node, &Fragment::Str("c".into())), "a: 'c'\n");
    check("a: # c\n  - 1\n", "a", |node| edit::replace(node, &Fragment::Int(2)), "a: 2 # c\n");
}

#[test]
fn a_copy_keeps_its_comments_and_spelling() {
    let hoist = |node: Node| {
        let inner = node.item(0).unwrap().entries();
        let entries: Vec<_> = inner.map(|entry| (entry.name.to_owned(), Fragment::Copy(entry.value))).collect();
        edit::replace_entry(node.as_entry().unwrap(), &entries)
    };
    let before = "allOf:\n- a: 0x10\n  b:\n    c: 'd' # e\n    f: |\n      g\n\n       h\nz: 1\n";
    check(before, "allOf", hoist, "a: 0x10\nb:\n  c: 'd' # e\n  f: |\n    g\n\n     h\nz: 1\n");
}

#[test]
fn removing_takes_the_line_or_the_comma() {
    let entry = |node: Node| edit::remove_entry(node.as_entry().unwrap());
    check("# keep\na: 1 # goes\nb: 2\n", "a", entry, "# keep\nb: 2\n");
    check("a: 1\nb: 2", "b", entry, "a: 1");
    check("- a: 1\n  b: 2\n", "0/a", entry, "- b: 2\n");
    check("x:\n  a: 1\n", "x/a", entry, "x: {}\n");
    check("{a: 1, b: 2}", "a", entry, "{b: 2}");
    check("{\n  \"a\": 1,\n  \"b\": 2\n}\n", "b", entry, "{\n  \"a\": 1\n}\n");
    check("a:\n- 1\n- 2\n", "a/1", edit::remove_item, "a:\n- 1\n");
    check("a: &x 1\nb: *x\n", "a", entry, "a: &x 1\nb: *x\n");
}

#[test]
fn inserting_goes_last() {
    let insert = |node: Node| edit::insert_entry(node, "new", &Fragment::Bool(true));
    check("a:\n  b: 1 # c\nd: 2\n", "a", insert, "a:\n  b: 1 # c\n  new: true\nd: 2\n");
    check("{a:}", "", insert, "{a:, new: true}");
    check("{a: }", "", insert, "{a: , new: true }");
    check("a: {}\n", "a", insert, "a: {new: true}\n");
    check("{\"a\": {}}", "a", insert, "{\"a\": {\"new\": true}}");
    check("{\n  \"a\": 1\n}\n", "", insert, "{\n  \"a\": 1,\n  \"new\": true\n}\n");
}

#[test]
fn a_rescued_comment_does_not_land_inside_a_scalar() {
    let keep_a =
        |node: Node| edit::update(node, &Fragment::Map(vec![("a".into(), Fragment::Copy(node.get("a").unwrap()))]));
    check("a: b\n  c\nd: 1 # e", "", keep_a, "# e\na: b\n  c");
}

#[test]
fn a_copied_scalar_keeps_its_value_when_line_ends_were_converted_twice() {
    let tree = parse("a: b\r\r\n  c\r\r\n");
    let copy = edit::to_yaml(&Fragment::Map(vec![("d".into(), Fragment::Copy(at(&tree, "a")))]));
    assert_eq!(at(&parse(&copy), "d").as_str(), Some("b c"));
}

#[test]
fn no_edit_is_made_where_the_layout_misleads() {
    let replace = |node: Node| edit::replace(node, &Fragment::Int(7));
    let remove = |node: Node| edit::remove_entry(node.as_entry().unwrap());
    let insert = |node: Node| edit::insert_entry(node, "new", &Fragment::Int(7));
    check("? a\n:b: 1\n", "a", replace, "? a\n:b: 1\n");
    check("{a: 1, ? # c\n b: 2}", "b", remove, "{a: 1, ? # c\n b: 2}");
    check("\u{2028}a:\n", "", insert, "\u{2028}a:\n");
}

#[test]
fn a_comment_is_not_put_inside_a_copied_scalar() {
    let copy_a = |node: Node| edit::update(node, &Fragment::Copy(node.parent().unwrap().get("a").unwrap()));
    check("a: b\n  c\nd: # e\n- 1\n", "d", copy_a, "a: b\n  c\n# e\nd: b\n  c\n");
}

#[test]
fn a_splice_adds_quotes_only_when_it_must() {
    check("a: >-\n  b ==\n  c\n", "a", |node| edit::replace_in_string(node, 5..6, "'d'"), "a: >-\n  b ==\n  'd'\n");
    check("a: 'b c'\n", "a", |node| edit::replace_in_string(node, 2..3, "'d'"), "a: 'b ''d'''\n");
    check("a: !!timestamp 2001-02-03\n", "a", |node| edit::replace_in_string(node, 4..5, "x"), "a: 2001x02-03\n");
    check("a: b c\n", "a", |node| edit::replace_in_string(node, 0..1, "!b"), "a: \"!b c\"\n");
}

#[test]
fn lines_below_a_removed_entry_stay_out_of_a_new_block_scalar() {
    let update = |node: Node| edit::update(node, &Fragment::Map(vec![("a".into(), Fragment::Str("x\ny".into()))]));
    check("a: 1\nb:\n  c: 2\n    # d\n", "", update, "a: |-\n  x\n  y\n# d\n");
}

#[test]
fn no_edit_makes_a_cut_of_a_key_that_starts_with_dashes() {
    for text in ["\r---a:\n  b\n", "---#a: b\n"] {
        let tree = parse(text);
        let map = tree.document(0).root().unwrap();
        let old = map.entries().map(|entry| (entry.name.to_owned(), Fragment::Copy(entry.value)));
        let new = Fragment::Map([("new".to_owned(), Fragment::Int(7))].into_iter().chain(old).collect());
        assert!(!edit::apply(text, &edit::update(map, &new)).contains("\n---"), "{text:?}");
    }
}

#[test]
fn nothing_is_put_between_a_question_mark_and_its_key() {
    let tree = parse("a:\n  ? # why\n     b\n");
    assert!((0..60).map(|choice| crate::invariants::check_edits(&tree, choice)).sum::<usize>() > 0);
}
