//! One mistake gives one error, on its spot, and the rest of the file is still read.

use crdcheck_yaml::edit;
use serde_json::json;

use crate::invariants::value;
use crate::{at, parse};

/// Puts `lines` in a map between other entries. `fixed` is what the error's fix makes of them.
#[track_caller]
fn mistake(lines: &str, marked: &str, message: &str, fixed: Option<&str>) {
    let file = |lines| format!("spec:\n  before: 1\n{lines}\n  after: \"2\"\nlast: [3]\n---\nnext: 4\n");
    let tree = parse(&file(lines));
    let [error] = tree.document(0).errors() else { panic!("{:#?}", tree.document(0).errors()) };
    assert_eq!(&tree.text()[error.span.range()], marked);
    assert!(error.message.contains(message), "{}", error.message);
    assert_eq!(["spec/after", "last"].map(|path| value(at(&tree, path))), [json!("2"), json!([3])]);
    assert!(tree.document(1).errors().is_empty() && tree.document(1).root().is_some());
    let after = error.fix.as_ref().map(|fix| edit::apply(tree.text(), &fix.1));
    assert_eq!(after, fixed.map(file));
    assert!(after.is_none_or(|text| parse(&text).document(0).errors().is_empty()));
}

#[test]
fn half_typed_keys() {
    mistake("  repl", "repl", "expected `:` after `repl`", Some("  repl:"));
    mistake("  a\n    b: 1\n    c: 2", "a", "expected `:`", Some("  a:\n    b: 1\n    c: 2"));
    mistake("  a:\n    b\n    c: 2", "b", "expected `:`", Some("  a:\n    b:\n    c: 2"));
    mistake("  a:\n  - b\n    c: 2", "b", "expected `:`", Some("  a:\n  - b:\n    c: 2"));
    mistake("  a:1", "a:1", "needs a space", Some("  a: 1"));
    mistake("  a 1", "a 1", "expected `:` after `a`", Some("  a: 1"));
    mistake("  : 1", ": 1", "key is missing", None);
}

#[test]
fn a_colon_is_not_added_where_it_would_not_help() {
    let fix = |text| crate::parse(text).document(0).errors()[0].fix.clone().map(|(title, _)| title);
    assert_eq!(fix("a: &b c\n*b:d\n").as_deref(), Some("Add a space"));
    assert_eq!(fix("a: 1\n'b\n c'\n"), None);
}

#[test]
fn indentation() {
    mistake("   a: 1", "a", "already has a value", Some("  a: 1"));
    mistake(" a: 1", "a: 1", "indented by 1", Some("  a: 1"));
    mistake("  a:\n     b: 1\n    c: 2", "c: 2", "indented by 4", Some("  a:\n     b: 1\n     c: 2"));
    mistake("  - a\n  - b", "- a", "expected a key", None);
    mistake("  a:\n    - b\n    -c", "-c", "needs a space", Some("  a:\n    - b\n    - c"));
}

#[test]
fn unusual_characters() {
    mistake("  a: \0b\u{1}c\0", "\0", "control character", Some("  a: bc"));
    mistake("\ta:\n\t\tb: 1", "\t", "tab", Some("  a:\n    b: 1"));
    mistake("  a:\n  -\tb", "\t", "tab", Some("  a:\n  - b"));
    mistake("  a: |\n    \tb", "\t", "tab", Some("  a: |\n      b"));
    mistake("  a:\u{A0}1", "\u{A0}", "non-breaking space", Some("  a: 1"));
    mistake("  a: b\u{1B}", "\u{1B}", "U+001B", Some("  a: b"));
    mistake("  a: \u{7F}_é\t\u{9F}b\u{FFFF}", "\u{7F}", "U+007F", Some("  a: _é\tb"));
}

#[test]
fn quotes() {
    mistake("  a: \"b", "\"b", "not closed", Some("  a: \"b\""));
    mistake("  a: 'b", "'b", "not closed", Some("  a: 'b'"));
    mistake("  a: \"\\d+\"", "\\d", "not a valid escape", Some("  a: \"\\\\d+\""));
    mistake("  a: \"\\/\"", "\\/", "JSON", Some("  a: \"/\""));
    mistake("  a: 'x' in self", "in self", "after the end", Some("  a: \"'x' in self\""));
    mistake("  a: b ? c : d", ":", "needs quotes", Some("  a: \"b ? c : d\""));
    mistake("  a: *.example.com", "*.example.com", "alias", Some("  a: \"*.example.com\""));
    mistake("  a: @daily", "@", "needs quotes", Some("  a: \"@daily\""));
    mistake("  a: ```yaml", "```yaml", "Markdown code fence", None);
    mistake("  a: >= 1", "= 1", "cannot follow", None);
}

#[test]
fn brackets() {
    mistake("  a: [!b]", "[", "not closed", Some("  a: [!b] ]"));
    mistake("  a: {!b\n  # c", "{", "not closed", Some("  a: {!b }\n  # c"));
    mistake("  a: [&b # c", "[", "not closed", Some("  a: [&b ] # c"));
    mistake("  a: {b: # c", "{", "not closed", Some("  a: {b: } # c"));
    mistake("  a: [1, 2", "[", "not closed", Some("  a: [1, 2]"));
    mistake("  a: {b: [1}", "[", "not closed", Some("  a: {b: [1]}"));
    mistake("  a: {\n    b: 1\n    c: 2\n  }", "c", "expected `,`", Some("  a: {\n    b: 1,\n    c: 2\n  }"));
    mistake("  a: [1,, 2]", ",", "no value", Some("  a: [1, 2]"));
    mistake("  a: {{ b }}", "{ b }", "cannot be a key", None);
}

#[test]
fn values_that_cannot_be_sent() {
    mistake("  a: *b", "*b", "no anchor", None);
    mistake("  <<: *b", "*b", "no anchor", None);
    mistake("  a: .inf", ".inf", "JSON cannot hold", Some("  a: \".inf\""));
    mistake("  null: 1", "null", "cannot be null", Some("  \"null\": 1"));
}

#[test]
fn half_typed_json_keeps_its_tree() {
    let tree = parse("{\n  \"a\": \"\\/\",\n  \"b\": {\n    \"c\n  },\n  \"d\": 1\n}\n");
    let marked: Vec<_> = tree.document(0).errors().iter().map(|error| &tree.text()[error.span.range()]).collect();
    assert_eq!(marked, ["\"c"]);
    assert_eq!(value(at(&tree, "")), json!({ "a": "/", "b": { "c": null }, "d": 1 }));
}

#[test]
fn separate_mistakes_each_get_an_error() {
    assert_eq!(parse("a\nb: 1\nc: [\nd: 2\ne: \"\nf: 3").document(0).errors().len(), 3);
}

#[test]
fn indenting_with_non_breaking_spaces_is_named_when_it_breaks_the_syntax() {
    let tree = parse("a:\n  b: 1\n\u{A0}\u{A0}- c\n");
    assert!(tree.document(0).errors()[0].message.contains("non-breaking space"));
}

#[test]
fn a_comment_above_json_is_named() {
    let tree = parse("// A map.\n{\n  \"a\": 1\n}\n");
    let error = &tree.document(0).errors()[0];
    assert_eq!(&tree.text()[error.span.range()], "// A map.");
    assert!(error.message.contains("comment"), "{}", error.message);
}
