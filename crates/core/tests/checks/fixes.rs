//! The fixes for JSON Schema that a CRD cannot hold. `tests/live/fixes.test.mjs` has the server judge them.

use crdcheck_core::code::Example;
use crdcheck_core::yaml::{Kind, Node, Tree};
use crdcheck_core::{Feature, Safety};
use serde_json::{Value, json};

use crate::invariants::{check_each_fix, check_fixing};
use crate::support::{NOTHING, crd, examples, fixed, said, with_feature, workspace};

fn data(text: &str) -> Value {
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
    value(Tree::parse(text.to_owned()).document(0).root().unwrap())
}

/// The same data in flow style, with `line_end` after each member.
fn flow(node: Node, line_end: &str) -> String {
    let members = |members: Vec<String>| members.join(&format!(",{line_end}")) + line_end;
    match node.kind() {
        Kind::List => format!("[{}]", members(node.items().map(|item| flow(item, line_end)).collect())),
        Kind::Map => {
            let entries = node.entries().map(|entry| format!("{}: {}", entry.name, flow(entry.value, line_end)));
            format!("{{{}}}", members(entries.collect()))
        }
        Kind::String => json!(node.as_str()).to_string(),
        _ => node.source().to_owned(),
    }
}

fn json(node: Node, indent: Option<&str>) -> String {
    let inner = indent.map(|indent| format!("{indent}    "));
    let wrap = |[open, close]: [&str; 2], members: Vec<String>| match (indent, &inner) {
        (Some(indent), Some(inner)) => {
            format!("{open}\n{inner}{}\n{indent}{close}", members.join(&format!(",\n{inner}")))
        }
        _ => format!("{open}{}{close}", members.join(",")),
    };
    let member = |node| json(node, inner.as_deref());
    match node.kind() {
        Kind::List => wrap(["[", "]"], node.items().map(member).collect()),
        Kind::Map => {
            wrap(["{", "}"], node.entries().map(|it| format!("{}: {}", json!(it.name), member(it.value))).collect())
        }
        _ => flow(node, ""),
    }
}

fn numbered_comments(text: &str) -> String {
    text.lines().enumerate().map(|(number, line)| format!("{line} # ({number}) é\n  # [{number}]\n")).collect()
}

fn spellings(text: &str) -> [(&'static str, String); 7] {
    let tree = Tree::parse(text.to_owned());
    let root = tree.document(0).root().unwrap();
    [
        ("block", text.to_owned()),
        ("block with CRLF", text.replace('\n', "\r\n")),
        ("block with comments", numbered_comments(text)),
        ("flow", format!("# flow\n{}", flow(root, " "))),
        ("flow with comments", numbered_comments(&format!("# flow\n{}", flow(root, "\n ")))),
        ("JSON", json(root, None)),
        ("JSON with CRLF", json(root, Some("")).replace('\n', "\r\n")),
    ]
}

#[test]
fn each_example_is_fixed_alike_in_every_spelling() {
    for (name, text) in examples("fixable") {
        let safety = if text.contains("--unsafe-fixes") { Safety::Unsafe } else { Safety::Safe };
        let expected = data(&fixed(&workspace(&[(&name, &text)]), &name, safety));
        for (spelling, text) in spellings(&text) {
            let before = workspace(&[(&name, &text)]);
            let file = before.file(&name).unwrap();
            assert_ne!(check_each_fix(&before, file, usize::MAX), 0, "{name} as {spelling}");
            let result = check_fixing(&before, file, safety);
            let context = format!("{name} as {spelling}:\n{result}");
            assert_eq!(said(&workspace(&[(&name, &result)]), &name), NOTHING, "{context}");
            assert_eq!(data(&result), expected, "{context}");
            assert!(!spelling.contains("JSON") || serde_json::from_str::<Value>(&result).is_ok(), "{context}");
            let crlfs = if spelling.contains("CRLF") { result.matches('\n').count() } else { 0 };
            assert_eq!(result.matches("\r\n").count(), crlfs, "{context}");
            let mut comments = text.lines().filter_map(|line| Some(line.split_once("# ")?.1));
            assert_eq!(comments.find(|comment| !result.contains(comment)), None, "{context}");
        }
    }
}

#[test]
fn each_code_with_a_fix_has_an_example_that_raises_it() {
    let examples = examples("fixable");
    for code in crdcheck_rewrite::CODES.iter().filter(|code| code.name != "recursive-ref") {
        let (name, text) = examples.iter().find(|(name, _)| name.ends_with(&format!("/{}.yaml", code.name))).unwrap();
        assert!(said(&workspace(&[(name, text)]), name).contains(&format!("error {}", code.name)), "{name}");
    }
}

#[test]
fn fixing_a_codes_bad_example_gives_its_good_one() {
    for code in crdcheck_rewrite::CODES.iter().filter(|code| code.name != "recursive-ref") {
        let Example::Schema { bad, good } = code.example else { panic!("{} has no example", code.name) };
        let result = fixed(&workspace(&[("crd.yaml", &crd(bad))]), "crd.yaml", Safety::Unsafe);
        assert_eq!(data(&result), data(&crd(good)), "{}", code.name);
    }
}

#[test]
fn property_names_becomes_the_extension_when_that_is_on_and_a_rule_when_it_is_off() {
    let map = |keys: &str| crd(&format!("type: object\n{keys}\nadditionalProperties: {{type: string}}"));
    let off = || workspace(&[("crd.yaml", &map("propertyNames:\n  maxLength: 8 # short"))]);
    let rule = "x-kubernetes-validations:\n  - rule: self.all(key, size(key) <= 8) # short";
    assert_eq!(fixed(&off(), "crd.yaml", Safety::Safe), map(rule));
    let extension = "x-kubernetes-property-names:\n  type: string\n  maxLength: 8 # short";
    assert_eq!(fixed(&with_feature(off(), Feature::PropertyNames), "crd.yaml", Safety::Safe), map(extension));
}

#[test]
fn a_comment_moves_with_its_field() {
    let port = "properties:\n  # Not 0.\n  port: {type: integer} # TCP";
    let indented = |spaces: &str| port.replace('\n', &format!("\n{spaces}"));
    for schema in [
        format!("$ref: '#/definitions/A'\ndefinitions:\n  A:\n    type: object\n    {}", indented("    ")),
        format!("allOf:\n  - type: object\n    {}", indented("    ")),
    ] {
        let result = fixed(&workspace(&[("crd.yaml", &crd(&schema))]), "crd.yaml", Safety::Safe);
        assert_eq!(result, crd(&format!("type: object\n{port}")));
    }
}

#[test]
fn a_number_that_moves_to_another_keyword_leaves_its_comment_once() {
    let text = crd("type: number\nexclusiveMinimum: 0 # positive");
    let expected = crd("type: number\nminimum: 0\nexclusiveMinimum: true # positive");
    assert_eq!(fixed(&workspace(&[("a.yaml", &text)]), "a.yaml", Safety::Safe), expected);
}

#[test]
fn a_repeated_enum_value_leaves_its_comment() {
    let text = Example::crd_with("type: string\nenum:\n  - a\n  - a # why\n  - b");
    let fixed = workspace(&[("crd.yaml", &text)]).fix("crd.yaml", Safety::Safe).unwrap();
    assert_eq!(fixed.text, Example::crd_with("type: string\nenum:\n  - a\n  # why\n  - b"));
}
