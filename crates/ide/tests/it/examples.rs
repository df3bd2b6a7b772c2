use crdcheck_ide::example_resource;

use crate::{Editor, FILE, WIDGET_SPEC, crd};

/// The example, and the messages of its findings.
fn example(schema: &str) -> (String, Vec<String>) {
    let mut editor = Editor::new(&crd(schema));
    assert_eq!(editor.workspace.check(FILE), [], "{schema}");
    let text = example_resource(&editor.workspace, editor.file(), None).expect("the file has a CRD");
    editor.workspace.set("example.yaml", text.clone());
    (text, editor.workspace.check("example.yaml").into_iter().map(|diagnostic| diagnostic.message).collect())
}

#[track_caller]
fn assert_passes(schema: &str) {
    let (text, messages) = example(schema);
    assert!(messages.is_empty(), "{schema}\n{text}{messages:?}");
}

#[test]
fn an_example_has_only_what_is_needed() {
    let spec = "spec:\n  size: small\n  ports:\n    - name: example\n      port: 1\n";
    assert_eq!(
        example(WIDGET_SPEC).0,
        format!("apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: example\n{spec}")
    );
}

#[test]
fn a_spec_that_requires_nothing_shows_a_few_fields() {
    let fields = "a: {type: object}, b: {type: integer}, c: {type: integer}, d: {type: integer}, e: {type: integer}, \
                  f: {type: integer}";
    let (text, _) = example(&format!("{{type: object, properties: {{{fields}}}, not: {{required: [c]}}}}"));
    assert!(text.ends_with("spec:\n  b: 1\n  d: 1\n  e: 1\n"), "{text}");
}

#[test]
fn keywords_are_met() {
    for schema in [
        "{type: string, minLength: 20, maxLength: 20}",
        "{type: string, maxLength: 0}",
        "{type: string, pattern: '^[A-F]{2}-\\d{3,}$', minLength: 8}",
        "{type: string, allOf: [{minLength: 9}, {pattern: '^e'}], not: {enum: [example00]}}",
        "{type: integer, minimum: 10, exclusiveMinimum: true, multipleOf: 5}",
        "{type: integer, maximum: -3, exclusiveMaximum: true}",
        "{type: number, minimum: 0, maximum: 0.5, exclusiveMinimum: true, exclusiveMaximum: true}",
        "{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^\\d+%$'}",
        "{x-kubernetes-preserve-unknown-fields: true, enum: [{a: [1, 'on']}]}",
        "{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}",
        "{type: object, minProperties: 3, additionalProperties: {type: boolean}}",
        "{type: object, minProperties: 1, properties: {a: {type: string}, b: {type: string}}}",
        "{type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}",
        "{type: array, minItems: 12, x-kubernetes-list-type: set, items: {type: string, maxLength: 3}}",
        "{type: array, minItems: 3, x-kubernetes-list-type: set, items: {type: string, pattern: '^[A-Z]+$'}}",
        "{type: array, minItems: 2, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], \
          items: {type: object, required: [k], properties: {k: {type: string, enum: [a, b]}}}}",
    ] {
        assert_passes(schema);
    }
    for format in crdcheck_core::formats::Format::enforced_names() {
        assert_passes(&format!("{{type: string, format: {format}}}"));
    }
}

fn with_rule(rule: &str) -> String {
    let fields = "a: {type: string, maxLength: 40}, b: {type: string}, low: {type: integer}, high: {type: integer}, \
                  mode: {type: string, enum: [x, z]}, list: {type: array, maxItems: 9, items: {type: integer}}";
    format!(
        "{{type: object, required: [low, high, mode], properties: {{{fields}}}, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}"
    )
}

#[test]
fn rules_are_met() {
    for rule in [
        "has(self.a) != has(self.b)",
        "has(self.a) && has(self.b)",
        "self.low < self.high",
        "self.low > 100",
        "self.mode == 'x' ? has(self.a) : true",
        "has(self.a) && self.a.startsWith('s3://')",
        "has(self.a) && self.a.matches('^[0-9]{4}$')",
        "has(self.list) && size(self.list) > 1",
    ] {
        assert_passes(&with_rule(rule));
    }
}

#[test]
fn another_crd_for_the_kind_has_no_say() {
    let mut editor = Editor::new(&crd(&with_rule("self.low > 100")));
    for other in ["/repo/a.yaml", "/repo/z.yaml"] {
        editor.workspace.set(other, crd(&with_rule("self.low == 1")));
    }
    assert!(example_resource(&editor.workspace, editor.file(), None).unwrap().contains("low: 101\n"));
}

#[test]
fn what_cannot_be_met_is_said() {
    let (text, messages) = example(&with_rule("self.low < self.low"));
    assert!(text.starts_with(&format!("# Still to mend: {}\n", messages[0])), "{text}");
    let (text, _) = example("{type: array, minItems: 1000000000, items: {type: integer}}");
    assert!(text.starts_with("# Still to mend") && text.len() < 100_000);
}
