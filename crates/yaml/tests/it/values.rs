//! Spans and facts that the comparison with kubectl (tests/live/yaml.test.mjs) cannot see.

use crdcheck_yaml::{Kind, NoticeKind, Span, Tree};
use serde_json::json;

use crate::invariants::value;
use crate::{at, parse};

#[test]
fn a_tree_can_be_shared_between_threads() {
    let tree: Tree = parse("a: \"b\\n\"");
    std::thread::scope(|scope| scope.spawn(|| assert_eq!(at(&tree, "a").as_str(), Some("b\n"))).join().unwrap());
}

#[test]
fn spans_leave_out_properties_comments_and_line_ends() {
    let tree = parse("\u{FEFF}a: &x !!str é # c\r\nb:\r\n- 'q'\r\n- |\r\n  text\r\n\r\nc: [1, {d: }]\r\ne:\r\n");
    let sources = ["a", "b", "b/1", "c/1", "e"].map(|path| at(&tree, path).source());
    assert_eq!(sources, ["é", "- 'q'\r\n- |\r\n  text", "|\r\n  text", "{d: }", ""]);
    assert_eq!(at(&tree, "c").key().unwrap().source(), "c");
}

#[test]
fn a_value_that_is_left_out_between_brackets_lies_right_after_its_tag_or_anchor() {
    let text = "[!!str # one\n, {a: &x # two\n}]";
    let tree = parse(text);
    let after = ["0", "1/a"].map(|path| &text[at(&tree, path).span().start as usize..][..6]);
    assert_eq!(after, [" # one", " # two"]);
}

#[test]
fn numbers_have_the_kind_that_the_server_sees() {
    let tree = parse("[1.0, 1e18, 1e19, 0644, 1.5, 9223372036854775808, 7:00]");
    let kinds: Vec<_> = at(&tree, "").items().map(|item| item.kind()).collect();
    assert_eq!(kinds, [Kind::Int, Kind::Int, Kind::Float, Kind::Int, Kind::Float, Kind::Float, Kind::String]);
}

#[test]
fn a_range_of_a_string_is_traced_to_its_source() {
    for (scalar, source) in [
        ("self.a ==\n  bad.b", "bad"),
        ("'it''s bad'", "bad"),
        ("\"\\t\\u00e9 b\\x61d\"", "b\\x61d"),
        ("\"b\\\n  ad\"", "b\\\n  ad"),
        (">-\n  one\n\n  two\n  bad", "bad"),
        ("|\r\n  one\r\n    bad\r\n", "bad"),
    ] {
        let tree = parse(&format!("rule: {scalar}"));
        let node = at(&tree, "rule");
        let start = node.as_str().unwrap().find("bad").unwrap();
        let span = node.source_span(start..start + 3);
        assert_eq!(&tree.text()[span.range()], source);
        assert_eq!(node.string_offset(span.start), Some(start));
    }
}

#[test]
fn an_alias_has_its_own_place_and_its_targets_value() {
    let tree = parse("a: &x {b: 1}\nc: *x\nd: {<<: *x, e: 2}\nf: &unused 3");
    assert_eq!(value(at(&tree, "d")), json!({ "b": 1, "e": 2 }));
    assert_eq!((at(&tree, "c").source(), at(&tree, "c").alias_target().unwrap().source()), ("*x", "{b: 1}"));
    assert_eq!(
        ["a/b", "c", "d/b", "d/e", "f"].map(|path| at(&tree, path).is_shared()),
        [true, true, true, false, false]
    );
    assert_eq!(at(&tree, "d").written_entries().iter().map(|entry| entry.name).collect::<Vec<_>>(), ["<<", "e"]);
}

#[test]
fn text_without_effect_is_noticed() {
    let notices =
        |text| parse(text).document(0).notices().iter().map(|notice| (notice.span, notice.kind)).collect::<Vec<_>>();
    assert_eq!(notices("on: 1\nyes: 2"), [(Span::new(6, 9), NoticeKind::RepeatedKey { first: Span::new(0, 2) })]);
    assert_eq!(notices(" a: 1\nb: 2"), [(Span::new(6, 10), NoticeKind::IgnoredText)]);
    assert_eq!(notices("a: 1\n...\n# fine"), []);
    assert_eq!(notices("<<: {a: 1}\na: 2"), []);
}

#[test]
fn braces_mark_a_template_only_outside_scalars_and_comments() {
    for text in
        ["a: {{ b }}", "{{- if a }}\nb: 1", "a: 1\n{{- end }}", "a:\n  {{- toYaml . | nindent 2 }}", "- a\n{{ b }}"]
    {
        assert!(parse(text).braces_outside_scalars().is_some(), "{text}");
    }
    assert_eq!(parse("a: '{{ b }}'\nc: d {{ e }}\nf: |\n  {{ g }}\n# {{\nh: {i: {}}").braces_outside_scalars(), None);
}
