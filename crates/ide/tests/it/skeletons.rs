//! A skeleton passes as it is. `tests/live/skeletons.test.mjs` has the server judge the same ones.

use crdcheck_core::{KubernetesVersion, Options};
use crdcheck_ide::{Completion, CompletionKind, complete};

use crate::{Editor, FILE, crd, widget};

fn offered(editor: &Editor) -> Vec<Completion> {
    let mut items = complete(&editor.workspace, editor.file(), editor.offset).items;
    items.retain(|item| item.kind == CompletionKind::Snippet);
    items
}

#[track_caller]
fn skeleton(editor: &Editor, label: &str) -> Completion {
    offered(editor).into_iter().find(|item| item.label == label).expect("the skeleton is offered")
}

/// The text after typing `new` over the first place that reads `old`.
fn filled(item: &Completion, old: &str, new: &str) -> String {
    let stop = item.stops.iter().position(|place| item.text[place.clone()] == *old).expect("there is such a place");
    let mirrors = item.mirrors.iter().filter(|(of, _)| *of == stop).map(|(_, place)| place);
    let mut text = item.text.clone();
    mirrors.rev().chain([&item.stops[stop]]).for_each(|place| text.replace_range(place.clone(), new));
    text
}

#[track_caller]
fn assert_passes(editor: &mut Editor, text: &str) {
    editor.workspace.set(FILE, text.to_owned());
    let mut found = editor.workspace.check(FILE);
    found.retain(|diagnostic| diagnostic.code != "deprecated-field");
    assert!(found.is_empty(), "{text}\n{found:#?}");
}

#[test]
fn every_kind_passes_whole_and_after_its_first_two_lines() {
    for version in [KubernetesVersion::OLDEST, KubernetesVersion::DEFAULT, KubernetesVersion::NEWEST] {
        let mut editor = Editor::new("");
        editor.workspace.set_options(Options::default().at(version));
        let items = offered(&editor);
        assert!(items.len() > 55);
        for item in items {
            let mended = |text: &str| text.replace("PEM-in-base64", "cGVt");
            assert_passes(&mut editor, &mended(&item.text));

            let head: String = item.text.split_inclusive('\n').take(2).collect();
            editor.workspace.set(FILE, head.clone());
            editor.offset = head.len() as u32;
            if item.text.lines().count() > 3 {
                let rest = skeleton(&editor, "required fields");
                assert_passes(&mut editor, &mended(&(head + &rest.text)));
            }
        }
    }
}

#[test]
fn a_deployment_reads_as_a_person_writes_it() {
    let item = skeleton(&Editor::new("Dep§"), "Deployment");
    let places: Vec<_> = item.stops.iter().map(|place| &item.text[place.clone()]).collect();
    assert_eq!(places, ["example", "main", "nginx"]);
    let expected = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: main
          image: nginx";
    assert_eq!(filled(&item, "example", "shop"), expected);
}

#[test]
fn the_name_of_a_crd_follows_its_plural_and_its_group() {
    let item = skeleton(&Editor::new("§"), "CustomResourceDefinition");
    for (old, new) in [("widgets", "lamps"), ("example.com", "shop.example.org")] {
        assert_passes(&mut Editor::new(&item.text), &filled(&item, old, new));
    }
}

#[test]
fn the_rest_of_an_object_agrees_with_what_is_written() {
    let deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: '12'}\n";
    for (text, label, part) in [
        (format!("{deployment}§"), "required fields", "app: \"12\""),
        (format!("{deployment}spec:\n  §"), "required fields", "image: nginx"),
        (format!("{deployment}spec:\n  selector: {{matchLabels: {{app: shop}}}}\n  §"), "required fields", "app: shop"),
        ("apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n    §".to_owned(), "- item", "image:"),
        (
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: lamps.a.io}\n§"
                .to_owned(),
            "required fields",
            "plural: lamps",
        ),
    ] {
        let mut editor = Editor::new(&text);
        let item = skeleton(&editor, label);
        assert!(item.text.contains(part), "{}", item.text);
        assert_passes(&mut editor, &text.replace('§', &item.text));
    }
}

#[test]
fn a_custom_resource_meets_its_keywords_and_its_rules() {
    for field in [
        "{type: string, enum: ['on', 'off']}",
        "{type: string, format: date-time}",
        "{type: string, pattern: '^<[A-F]{2}>$'}",
        "{type: string, maxLength: 0}",
        "{type: integer, minimum: 10, multipleOf: 7}",
        "{type: object, minProperties: 2, additionalProperties: {type: boolean}}",
        "{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}",
        "{type: array, minItems: 3, x-kubernetes-list-type: set, items: {type: string}}",
        "{type: array, minItems: 2, items: {type: array, minItems: 2, items: {type: number}}}",
        "{type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}",
        "{type: object, properties: {a: {type: string}}, x-kubernetes-validations: [{rule: has(self.a)}]}",
    ] {
        let schema = format!("{{type: object, required: [field, 'y'], properties: {{field: {field}, 'y': {field}}}}}");
        let head = "apiVersion: example.com/v1\nkind: Widget\n";
        for (text, label) in
            [("§", "Widget"), (&format!("{head}§"), "required fields"), (&widget("§"), "required fields")]
        {
            let mut editor = Editor::new(text);
            editor.workspace.set("/repo/crd.yaml", crd(&schema));
            let item = skeleton(&editor, label);
            assert_passes(&mut editor, &text.replace('§', &item.text));
        }
    }
}

#[test]
fn among_many_custom_kinds_the_one_being_typed_is_whole() {
    let mut editor = Editor::new("Widget§");
    for number in 0..60 {
        let other = crd("type: object").replace("Widget", &format!("AWidget{number}"));
        editor.workspace.set(&format!("/repo/{number}.yaml"), other.replace("widgets", &format!("widgets{number}")));
    }
    assert!(skeleton(&editor, "Widget").text.contains("port: 1"));
}
