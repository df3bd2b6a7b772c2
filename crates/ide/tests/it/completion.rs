use crdcheck_ide::complete;

use crate::{Editor, crd, widget};

#[track_caller]
fn labels(text: &str) -> Vec<String> {
    let of = |text: &str| {
        let editor = Editor::new(text);
        let items = complete(&editor.workspace, editor.file(), editor.offset).items;
        items.into_iter().map(|item| item.label).collect::<Vec<_>>()
    };
    assert_eq!(of(text), of(&text.replace('\n', "\r\n")), "with CRLF");
    of(text)
}

/// The text after taking an item.
#[track_caller]
fn accept(text: &str, label: &str) -> String {
    let editor = Editor::new(text);
    let found = complete(&editor.workspace, editor.file(), editor.offset);
    let item = found.items.iter().find(|item| item.label == label).expect("the item is offered");
    let mut text = editor.text().to_owned();
    text.replace_range(found.span.range(), &item.text);
    text
}

#[test]
fn missing_fields_are_offered_required_first_however_the_line_stands() {
    let all = ["ports", "required fields", "paused", "size", "mode", "limits"];
    assert_eq!(labels(&widget("§")), all);
    assert_eq!(labels(&widget("po§")), all);
    assert_eq!(labels(&widget("po§ # ports")), all);
    let rest = ["ports", "required fields", "size", "mode", "limits"];
    for spec in ["paused: true\n§", "paused: true\np§", "p§\npaused: true", "§\npaused: true", "paused: [\n§"] {
        assert_eq!(labels(&widget(spec)), rest, "{spec}");
    }
    assert_eq!(labels(&widget("paused: true\n§").replace("  §", "§")), Vec::<String>::new());
    assert_eq!(labels(&widget("limits:\n  cpu:\n    §")), ["max"]);
    assert_eq!(labels(&widget("ports:\n-§")), Vec::<String>::new());
    assert_eq!(labels(&widget("ports:\n- §")), ["name", "port", "required fields", "tls"]);
    assert_eq!(labels(&widget("ports:\n- name: a\n  §\n- port: 1")), ["port", "tls"]);
    assert_eq!(labels(&widget("ports:\n  - <<: {name: a}\n    §")), ["port", "tls"]);
    for spec in ["ports: [{name: a, §}]", "ports: [{name: a, t§", "ports: [{name: a,\n  §\n  }]"] {
        assert_eq!(labels(&widget(spec)), ["port", "tls"], "{spec}");
    }
}

#[test]
fn a_field_brings_the_punctuation_that_it_needs() {
    for (before, label, after) in [
        ("pa§", "paused", "paused: "),
        ("pa§sed: true", "paused", "paused: true"),
        ("li§", "limits", "limits:\n  "),
        ("po§", "ports", "ports:\n  - "),
        ("§", "required fields", "size: small\nports:\n  - name: example\n    port: 1"),
        ("ports:\n  §", "- item", "ports:\n  - name: example\n    port: 1"),
        ("{li§}", "limits", "{limits: }"),
        ("\"li§\": {}", "limits", "\"limits\": {}"),
    ] {
        assert_eq!(accept(&widget(before), label), widget(after));
    }
}

#[test]
fn values_are_quoted_where_yaml_would_misread_them() {
    assert_eq!(labels(&widget("size: §")), ["small", "no", "a, b"]);
    assert_eq!(labels(&widget("mode: f§ # x")), ["fast", "safe"]);
    assert_eq!(labels(&widget("paused: §")), ["true", "false"]);
    for (before, label, after) in [
        ("size: n§", "no", "size: \"no\""),
        ("size: 'n§'", "no", "size: 'no'"),
        ("size: §", "a, b", "size: a, b"),
        ("{size: §}", "a, b", "{size: \"a, b\"}"),
        ("size: s§mal # é", "small", "size: small # é"),
    ] {
        assert_eq!(accept(&widget(before), label), widget(after));
    }
}

#[test]
fn comments_prose_and_other_yaml_get_nothing() {
    for text in [widget("# §"), widget("size: small # §"), crd("description: |\n  a\n  §"), crd("description: a §")]
    {
        assert!(labels(&text).is_empty(), "{text}");
    }
    assert!(labels("name: ci\non: push\n§").is_empty());
    assert!(labels("name: ci\nkind: §").is_empty());
}

#[test]
fn json_is_completed_as_json() {
    let json = |spec: &str| {
        format!("{{\n \"apiVersion\": \"example.com/v1\",\n \"kind\": \"Widget\",\n \"spec\": {{\n{spec}\n }}\n}}\n")
    };
    for (before, label, after) in [
        ("  \"pa§\"", "paused", "  \"paused\""),
        ("  \"pa§\"\n  \"size\": \"no\"", "paused", "  \"paused\"\n  \"size\": \"no\""),
        ("  \"size\": \"no\",\n  §", "paused", "  \"size\": \"no\",\n  \"paused\": "),
        ("  \"size\": §", "small", "  \"size\": \"small\""),
        ("  \"size\": \"§\"\n  \"paused\": true", "no", "  \"size\": \"no\"\n  \"paused\": true"),
    ] {
        assert_eq!(accept(&json(before), label), json(after));
    }
}

#[test]
fn api_versions_and_kinds_come_in_pairs() {
    assert_eq!(labels("apiVersion: example.com/v1\nkind: §"), ["Widget"]);
    assert_eq!(labels("apiVersion: ex§\nkind: Widget"), ["example.com/v1"]);
    assert_eq!(labels("apiVersion: example.com/v1\nki§"), ["kind", "metadata"]);
    assert_eq!(accept("apiVersion: §", "example.com/v1 Widget"), "apiVersion: example.com/v1\nkind: Widget");
    assert_eq!(accept("kind: W§", "Widget example.com/v1"), "kind: Widget\napiVersion: example.com/v1");
    assert_eq!(
        accept("a: 1\n---\nWi§\n", "Widget"),
        "a: 1\n---\napiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: example\nspec:\n  size: small\n  ports:\n    - name: example\n      port: 1\n"
    );
    let list = "apiVersion: v1\nkind: List\nitems:\n- apiVersion: example.com/v1\n  kind: Widget\n  spec:\n    size: §";
    assert_eq!(labels(list)[0], "small");
}

#[test]
fn a_crd_is_offered_only_the_keywords_that_are_legal_there() {
    let offers = |text: String, legal: &[&str], illegal: &[&str]| {
        let labels = labels(&text);
        let has = |keyword: &&str| labels.iter().any(|label| label == keyword);
        assert!(legal.iter().all(has) && !illegal.iter().chain(&["$ref", "uniqueItems"]).any(has), "{text}{labels:?}");
    };
    offers(crd("type: string\n§"), &["maxLength", "default"], &["type", "items", "minimum", "properties"]);
    offers(crd("type: object\nproperties: {a: {}}\n§"), &["required"], &["additionalProperties", "pattern"]);
    offers(
        crd("type: object\nadditionalProperties: {}\n§"),
        &["maxProperties"],
        &["properties", "x-kubernetes-property-names"],
    );
    offers(crd("type: string\noneOf:\n- §"), &["pattern", "not"], &["type", "description", "default", "maxItems"]);
    offers(
        crd("type: object").replace("          properties:", "          §\n          properties:"),
        &["required"],
        &["nullable"],
    );
    assert_eq!(labels(&crd("type: array\n§"))[0], "items");
    assert_eq!(labels(&crd("§"))[0], "type");
}

#[test]
fn a_crd_is_offered_its_own_names_and_values() {
    let object = "type: object\nproperties: {a: {type: string, enum: [x, z]}, b: {type: integer}, c: {type: object}}\n";
    for (rest, expected) in [
        ("required: [a, §]", &["b", "c"][..]),
        ("required: [a, §", &["b", "c"]),
        ("required:\n- b\n- §", &["a", "c"]),
        ("oneOf:\n- required: [§]", &["a", "b", "c"]),
        ("not:\n  properties:\n    §", &["a", "b", "c"]),
        ("default:\n  a: §", &["x", "z"]),
        ("x-kubernetes-map-type: §", &["granular", "atomic"]),
        ("x-kubernetes-validations:\n- fieldPath: .§", &["a", "b", "c"]),
    ] {
        assert_eq!(labels(&crd(&format!("{object}{rest}"))), expected, "{rest}");
    }
    let list = format!("type: array\nx-kubernetes-list-map-keys: [§]\nitems:\n  {}", object.replace('\n', "\n  "));
    assert_eq!(labels(&crd(&list)), ["a", "b"]);
    let column = crd(object) + "      additionalPrinterColumns:\n        - jsonPath: .spec.§\n";
    assert_eq!(labels(&column), ["a", "b", "c"]);
}

#[test]
fn a_rule_is_offered_fields_and_the_functions_of_the_receiver() {
    let with_rule = |rule: &str| crd(&format!("{}x-kubernetes-validations:\n- rule: {rule}", crate::WIDGET_SPEC));
    let fields = ["paused", "size", "mode", "ports", "limits"];
    for rule in [
        "self.§",
        "self.pa§",
        "\"self.§\"",
        "'self.§",
        "has(oldSelf.§)",
        "|\n    true &&\n    self.§",
        "true &&\n    self.§",
    ] {
        assert_eq!(labels(&with_rule(rule)), fields, "{rule}");
        assert_eq!(labels(with_rule(rule).trim_end()), fields, "{rule}, at the end of the file");
    }
    assert_eq!(labels(&with_rule("self.ports.all(p, p.§")), ["tls", "name", "port"]);
    let has = |rule: &str, name: &str| labels(&with_rule(rule)).iter().any(|label| label == name);
    assert!(has("self.size.§", "startsWith") && !has("self.size.§", "all") && has("self.ports.§", "all"));
    assert_eq!(labels(&with_rule("§"))[..2], ["self", "oldSelf"]);
    assert!(has("§", "self") && has("true && §", "has") && !has("self.size == '§'", "self"));
    assert_eq!(accept(&with_rule("self.size.st§ && true"), "startsWith"), with_rule("self.size.startsWith() && true"));
}

#[test]
fn leaving_out_other_fields_schemas_changes_no_offer() {
    let spec = format!(
        "{}x-kubernetes-validations:\n- rule: \"has(self.limits) && self.ports[0].name != ''\"\n",
        crate::WIDGET_SPEC
    );
    let text = crd(&spec);
    // An alias makes completion read the whole document.
    let whole = format!("{text}---\n[&a 1, *a]\n");
    let line_ends = text.match_indices('\n').map(|(at, _)| at);
    for (at, indent) in line_ends.flat_map(|at| (10..24).step_by(2).map(move |indent| (at, indent))) {
        let typed = |text: &str| format!("{}\n{}§{}", &text[..at], " ".repeat(indent), &text[at..]);
        assert_eq!(labels(&typed(&text)), labels(&typed(&whole)), "{}", typed(&text));
    }
}
