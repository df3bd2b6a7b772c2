use crdcheck_core::cluster::{Cluster, Failure, INDEX_PATH};
use crdcheck_core::code::Example;
use crdcheck_core::{Reference, Referrer, Workspace};

/// A v3 document whose `Widget` has the type `Spec` as its `spec`; `types` are lines of `components.schemas`.
fn document(types: &str) -> String {
    let widget = "Widget:\n  x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Widget}]\n  \
        type: object\n  properties: {spec: {$ref: '#/components/schemas/Spec'}}";
    let lines: String = widget.lines().chain(types.lines()).map(|line| format!("    {line}\n")).collect();
    format!("openapi: 3.0.0\ncomponents:\n  schemas:\n{}", lines.replace('@', "#/components/schemas/"))
}

fn messages(types: &str, spec: &str) -> Vec<String> {
    let mut workspace = Workspace::default();
    workspace.set_schema("api.yaml", document(types)).unwrap();
    workspace.set("widget.yaml", Example::resource_with(spec));
    workspace.check("widget.yaml").into_iter().map(|found| format!("{}: {}", found.code, found.message)).collect()
}

#[test]
fn a_field_keeps_its_own_default_beside_a_reference() {
    let types = "Spec: {type: object, required: [a, b], properties: {a: {allOf: [$ref: '@Int'], default: 1}, b: {$ref: '@Int'}}}\n\
        Int: {type: integer}";
    assert_eq!(messages(types, "b: 1"), [""; 0]);
    assert!(matches!(&messages(types, "a: 1")[..], [only] if only.contains("`b`")));
    assert!(matches!(&messages(types, "b: x")[..], [only] if only.starts_with("wrong-type")));
}

#[test]
fn a_recursive_or_dangling_reference_accepts_anything() {
    let types = "Spec: {type: object, properties: {next: {$ref: '@Spec'}, a: {$ref: '@A'}, gone: {$ref: 'other.json#/X'}}}\n\
        A: {$ref: '@B'}\nB: {$ref: '@A'}";
    assert_eq!(messages(types, "{next: {next: {x: 1}}, a: [1], gone: {b: null}}"), [""; 0]);
    assert_eq!(messages(types, "nxet: {}").len(), 1);
}

#[test]
fn references_that_expand_without_bound_meet_a_limit() {
    let level = |n, fields: &[&str]| {
        let fields: Vec<_> = fields.iter().map(|name| format!("{name}: {{$ref: '@T{}'}}", n + 1)).collect();
        format!("T{n}: {{type: object, properties: {{{}}}}}\n", fields.join(", "))
    };
    let types = |levels, fields| {
        "Spec: {$ref: '@T0'}\n".to_owned() + &(0..levels).map(|n| level(n, fields)).collect::<String>()
    };
    let refusal = |why| [format!("schema-limit: `Widget` is not checked: its {why}")];
    assert_eq!(messages(&types(60, &["a", "b"]), "{}"), refusal("references expand to more than 100000 schemas"));
    assert_eq!(messages(&types(5000, &["a"]), "{}"), refusal("schemas and references nest more than 200 deep"));
}

fn connected(manifests: &str) -> Workspace {
    let mut workspace = Workspace::default();
    workspace.set_cluster(Some(Cluster::default()));
    workspace.set("a.yaml", manifests.to_owned());
    workspace
}

fn wanted(workspace: &Workspace) -> Vec<String> {
    workspace.cluster_requests().into_iter().map(|request| request.path).collect()
}

#[test]
fn neither_a_file_nor_an_index_can_name_another_path() {
    let kinds = ["../api", "example.com/v1/secrets", "example.com/v1?watch=1", "example.com/..", "example.com/v1"];
    let manifests = kinds.map(|api_version| format!("{{apiVersion: '{api_version}', kind: Widget}}")).join("\n---\n");
    let mut workspace = connected(&format!("---\n{manifests}"));
    let index =
        r#"{"paths": {"apis/example.com/v1": {"serverRelativeURL": "/api/v1/secrets?hash=../x"}, "apis/../api": {}}}"#;
    workspace.cluster_reply(INDEX_PATH, Ok(index.to_owned())).unwrap();
    assert_eq!(wanted(&workspace), ["/openapi/v3/apis/example.com/v1"]);
    assert_eq!(workspace.cluster_requests()[0].cache_key, None);

    workspace.cluster_reply(INDEX_PATH, Err(Failure::NotFound)).unwrap();
    assert_eq!(wanted(&workspace), ["/apis/example.com/v1"]);
}

#[test]
fn only_a_404_on_the_index_leads_to_the_fallbacks() {
    for reply in [Err(Failure::Forbidden), Err(Failure::from_status(503)), Ok("<html>Log in</html>".to_owned())] {
        let mut workspace = connected(&Example::resource_with("{}"));
        assert_eq!(wanted(&workspace), [INDEX_PATH]);
        assert!(workspace.cluster_reply(INDEX_PATH, reply).unwrap_err().starts_with("cannot get /openapi/v3 from"));
        assert_eq!(wanted(&workspace), [""; 0]);
    }
}

#[test]
fn a_keyword_of_the_wrong_type_is_named_and_refuses_nothing() {
    for (keyword, value, expected) in [
        ("maximum", "'64'", "a number"),
        ("maxLength", "1.5", "an integer"),
        ("pattern", "1", "a string"),
        ("enum", "a", "a list"),
        ("required", "true", "a list of names"),
        ("required", "[1]", "a list of names"),
        ("type", "int", "the name of a type"),
        ("properties", "[a]", "a map of schemas"),
        ("oneOf", "{type: string}", "a list of schemas"),
        ("x-kubernetes-preserve-unknown-fields", "'true'", "a boolean"),
        ("x-kubernetes-validations", "[self > 0]", "a list of rules"),
        ("$ref", "1", "a string"),
    ] {
        let said =
            format!("mistyped-keyword: `Widget` is checked only in part: `{keyword}` in its schema must be {expected}");
        assert_eq!(messages(&format!("Spec: {{{keyword}: {value}}}"), "65"), [said]);
    }
}

#[test]
fn the_keywords_beside_a_mistyped_one_still_hold() {
    let found = messages("Spec: {type: integer, minimum: 1, maximum: '64'}", "0");
    assert!(
        matches!(&found[..], [a, b] if a.starts_with("mistyped-keyword") && b.starts_with("out-of-range")),
        "{found:?}"
    );
}

#[test]
fn an_exclusive_bound_may_be_a_number() {
    let types = "Spec: {type: integer, exclusiveMinimum: 0, exclusiveMaximum: 64}";
    assert_eq!(["0", "1", "63", "64"].map(|spec| messages(types, spec).len()), [1, 0, 0, 1]);
}

#[test]
fn a_schema_file_that_would_accept_anything_is_refused() {
    let reference = Reference { address: "widget.json".to_owned(), referrer: Referrer::Catalog };
    let set = |text: &str| Workspace::default().set_referenced(&reference, Ok(Some(text.to_owned())));
    for text in ["{$ref: '#'}", "{$ref: other.json}", "{$ref: '#/$defs/A', $defs: {A: {$ref: '#/$defs/A'}}}"] {
        assert_eq!(set(text).unwrap_err(), "its `$ref` leads to no schema in the same file");
    }
    let mistyped = set("type: object\nproperties: [spec]").unwrap_err();
    assert_eq!(mistyped, "it would accept anything: the value on line 2 must be a map of schemas");
    assert_eq!(set("{$ref: '#/$defs/A', $defs: {A: {type: object}}}"), Ok(()));
}
