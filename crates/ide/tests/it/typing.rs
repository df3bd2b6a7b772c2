//! Typing a valid document straight through gives that document.

use std::fs;
use std::path::Path;

use crdcheck_core::Finding;
use crdcheck_ide::complete;

use crate::{Editor, FILE, WIDGET_SPEC, crd, widget};

/// The labels in the list that is open after typing up to the cursor. No editor matches more loosely than this.
fn suggested(editor: &Editor) -> Vec<String> {
    let found = complete(&editor.workspace, editor.file(), editor.offset);
    if found.explicit_only || found.items.is_empty() {
        return Vec::new();
    }
    let typed = editor.text()[found.span.start as usize..editor.offset as usize].to_lowercase();
    let matches = |label: &String| {
        let label = label.to_lowercase();
        let mut letters = label.chars();
        typed.chars().all(|typed| letters.any(|letter| letter == typed))
    };
    found.items.into_iter().map(|item| item.label).filter(matches).collect()
}

/// What an editor holds once `document` is typed into it, before `rest`. Enter takes the first suggestion if there is one.
/// Each key asks again, so only the list after a line's last key decides what Enter does.
fn typed_through(document: &str, rest: &str) -> String {
    let mut editor = Editor::new("");
    let mut text = String::new();
    for line in document.lines() {
        text += line;
        editor.workspace.set(FILE, format!("{text}{rest}"));
        editor.offset = text.len() as u32;
        match suggested(&editor).first() {
            Some(label) => return format!("{text}<Enter took `{label}`>"),
            None => text.push('\n'),
        }
    }
    text
}

#[track_caller]
fn assert_types_through(document: &str) {
    for rest in ["", "\n", "\n---\napiVersion: v1\nkind: Pod\n"] {
        assert_eq!(typed_through(document, rest), document);
    }
    // People leave a space after a colon or a dash, and indentation on an empty line.
    let spaced = document.replace(":\n", ": \n").replace(" -\n", " - \n");
    assert_eq!(typed_through(&spaced, ""), spaced);
    let airy: String =
        document.lines().map(|line| format!("{}\n{line}\n", &line[..line.len() - line.trim_start().len()])).collect();
    assert_eq!(typed_through(&airy, ""), airy);
}

#[track_caller]
fn assert_valid_and_types_through(document: &str) {
    let editor = Editor::new(document);
    let errors: Vec<_> = editor.workspace.findings(editor.file()).into_iter().filter(Finding::is_error).collect();
    assert!(errors.is_empty(), "{document}{errors:?}");
    assert_types_through(document);
}

#[test]
fn every_example_types_through() {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")];
    let mut count = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            assert_types_through(&fs::read_to_string(&path).unwrap());
            count += 1;
        }
    }
    assert!(count > 30);
}

#[test]
fn every_kind_types_through_in_either_order() {
    let mut kinds = Editor::new("").workspace.kinds_for(FILE);
    let without_schema = [
        ("v1", "List"),
        ("v1", "PodList"),
        ("v1", "Config"),
        ("v1", "Template"),
        ("example.org/v1", "Endpoint"),
        ("example.org/v1", "Deploy"),
        ("example.com/v1", "Get"),
        ("example.com/v2", "Widget"),
        ("cert-manager.io/v1", "Certificate"),
        ("networking.k8s.io/v1", "Network"),
        ("cluster.x-k8s.io/v1beta1", "Cluster"),
    ];
    kinds.extend(without_schema.map(|(api_version, kind)| (api_version.to_owned(), kind.to_owned())));
    for (api_version, kind) in kinds {
        for document in [
            format!("apiVersion: {api_version}\nkind: {kind}\n"),
            format!("kind: {kind}\napiVersion: {api_version}\n"),
            format!("apiVersion: \"{api_version}\"\nkind: '{kind}'\n"),
        ] {
            assert_eq!(typed_through(&document, ""), document);
        }
    }
}

#[test]
fn manifests_type_through() {
    assert_valid_and_types_through(
        "\
---
# kind
apiVersion: apps/v1
kind: Deployment
metadata:
  name: name
  labels: {
    app: web,
    }
spec:
  paused: False
  selector:
    matchLabels: &labels
      app: web
  strategy:
    null
  template:
    metadata:
      labels: *labels
    spec:
      hostNetwork: no
      dnsPolicy: ClusterFirst
      restartPolicy:
        Always
      containers:
      -
        name: web # im
        image: \"nginx\"
        imagePullPolicy: Never
        args:
        - name
        - |
          im
        - >-
          po
        ports:
        - {containerPort: 80, protocol: TCP}
        - containerPort: 81
          protocol: 'UDP'
...
",
    );
    for spec in
        ["size: small", "size: 'no'", "size: a, b", "size:", "mode: null", "mode: ~", "paused: y", "paused: true"]
    {
        assert_valid_and_types_through(&widget(&format!("ports: []\n{spec}")));
    }
    assert_valid_and_types_through(
        "{\n  \"apiVersion\": \"example.com/v1\",\n  \"kind\": \"Widget\",\n  \"metadata\": {\"name\": \"a\"},\n  \
         \"spec\": {\n    \"ports\": [\n    ],\n    \"size\": \"small\",\n    \"paused\": true\n  }\n}\n",
    );
}

#[test]
fn crds_type_through() {
    for schema in [
        "type: string\nformat: date",
        "type: integer\nformat: int",
        "type: integer\nenum: [1, 10]\ndefault: 1",
        "type: string\ndefault: nginx\nexample: n",
        "type: object\nproperties: {name: {type: string}, namespace: {type: string}}\nrequired:\n- name\n- namespace",
        "type: string\ndescription: |\n  type\n  max\nnullable: true",
        "type: string\ndescription: the\n  type",
        "type: string\nenum:\n- s\n- string\ndefault: s",
        "type: object\nadditionalProperties:\n  true",
        "type: object\nx-kubernetes-preserve-unknown-fields: true\nproperties: {ports: {type: string}}\nrequired:\n- port",
    ] {
        assert_valid_and_types_through(&crd(schema));
    }
    for rule in [
        "self.paused",
        "self.paused == true",
        "self == oldSelf",
        "'self.paused'",
        "size(self.ports) < 64",
        "|\n    // the size\n    self.paused // si\n    && true // self.",
        "self.paused ||\n    self.paused",
        "|\n    self.paused\n    || self\n      .ports.\n      all(p,\n        p.tls\n      ) && self.size in\n    ['small']",
        ">-\n    type(self.size) == string\n    ? self.limits.a\n      == null\n    : false",
        "self.paused\n  fieldPath: .paused\n  reason: FieldValueInvalid\n  messageExpression: self.size",
    ] {
        let rules = format!("x-kubernetes-validations:\n- message: m\n  rule: {rule}\n");
        assert_valid_and_types_through(&crd(&format!("{WIDGET_SPEC}{rules}")));
        assert_valid_and_types_through(&crd(&format!("{rules}{WIDGET_SPEC}")));
    }
}

#[test]
fn a_crd_may_name_its_kind_like_another() {
    for kind in ["Pod", "Dep"] {
        assert_valid_and_types_through(&crd("type: object").replace("Widget", kind));
    }
}

#[test]
fn yaml_for_other_programs_types_through() {
    for document in ["kind: secret\nname: a\n", "apiVersion: v2\nname: chart\n", "- a\n- kind\n"] {
        assert_eq!(typed_through(document, ""), document);
    }
}

#[test]
fn a_half_typed_word_has_suggestions_at_every_key() {
    let rule = |rule: &str| crd(&format!("{WIDGET_SPEC}x-kubernetes-validations:\n- rule: {rule}"));
    for (text, word) in [
        ("§".to_owned(), "apiVersion"),
        ("§".to_owned(), "Deployment"),
        ("apiVersion: v1\nkind: §".to_owned(), "Namespace"),
        ("apiVersion: example.com/v1\nkind: §".to_owned(), "Widget"),
        ("kind: Deployment\napiVersion: §".to_owned(), "apps/v1"),
        ("apiVersion: v1\nkind: Pod\nspec:\n  restartPolicy: §".to_owned(), "Never"),
        (widget("§"), "paused"),
        (widget("paused: §"), "false"),
        (widget("size: '§'"), "small"),
        (crd("type: §"), "string"),
        (rule("§"), "oldSelf"),
        (rule("self.§"), "paused"),
        (rule("|\n    self.size.§"), "startsWith"),
    ] {
        for typed in 1..word.len() {
            let text = text.replace('§', &format!("{}§", &word[..typed]));
            assert!(suggested(&Editor::new(&text)).iter().any(|label| label == word), "{text}");
        }
    }
    assert!(suggested(&Editor::new(&rule("self.§"))).contains(&"paused".to_owned()));
}
