//! Choosing an allowed value, and adding the missing fields.

use crdcheck_core::{Safety, Span};
use crdcheck_ide::{ActionKind, actions};

use crate::actions::outcomes;
use crate::{Editor, FILE, crd, widget};

fn titles(editor: &Editor) -> Vec<String> {
    let findings = editor.workspace.findings(editor.file());
    let mut offered = actions(&editor.workspace, editor.file(), &findings, Span::at(editor.offset));
    offered.retain(|action| action.kind == ActionKind::Fix);
    assert!(offered.iter().all(|action| !action.preferred));
    offered.into_iter().map(|action| action.title).collect()
}

fn changes(values: &[&str]) -> Vec<String> {
    values.iter().map(|value| format!("Change to `{value}`")).collect()
}

#[test]
fn each_allowed_value_is_offered_once_and_passes() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a}]\n";
    let node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nspec:\n  taints:\n  - key: a\n";
    for (text, values) in [
        (widget("ports: []\nsize: hu§ge"), &["small", "no", "a, b"][..]),
        (widget("{ports: [], size: hu§ge}"), &["small", "no", "a, b"]),
        (widget("ports: []\nmode: 'sa§ef'"), &["safe", "fast"]),
        (format!("{pod}  restartPolicy: so§metimes"), &["Always", "OnFailure", "Never"]),
        (format!("{node}    effect: so§me"), &["NoExecute", "NoSchedule", "PreferNoSchedule"]),
        (crd("type: object").replace("Namespaced", "Glo§bal"), &["Namespaced", "Cluster"]),
    ] {
        assert_eq!(titles(&Editor::new(&text)), changes(values), "{text}");
        for outcome in outcomes(&text, ActionKind::Fix) {
            assert_eq!(Editor::new(&outcome).workspace.check(FILE), [], "{outcome}");
        }
    }
}

#[test]
fn a_long_enum_offers_the_nearest_value_and_the_first_ten() {
    let values: Vec<_> = (0..50).map(|number| format!("v{number}")).chain(["zebra".to_owned()]).collect();
    let mut editor = Editor::new(&widget("ze§bar"));
    editor.workspace.set("/repo/crd.yaml", crd(&format!("{{type: string, enum: [{}]}}", values.join(", "))));
    assert_eq!(titles(&editor), changes(&["zebra", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9"]));
    editor.workspace.set("/repo/crd.yaml", crd("{type: integer, enum: [1, 10]}"));
    editor.workspace.set(FILE, widget("12345"));
    assert_eq!(titles(&editor), changes(&["1", "10"]));
}

#[test]
fn missing_fields_are_added_at_once_in_the_style_of_the_file() {
    for (before, after) in [
        ("ports:\n- §tls: true # on\n", "ports:\n- tls: true # on\n  name: example\n  port: 1\n"),
        ("ports: [{§tls: true}]", "ports: [{tls: true, name: example, port: 1}]"),
        ("ports:\n- §{}", "ports:\n- name: example\n  port: 1"),
        ("ports:\n- §name:\n  tls: true", "ports:\n- name: example\n  tls: true\n  port: 1"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let [before, after] = [before, after].map(|spec| widget(spec).replace('\n', line_end));
            assert_eq!(outcomes(&before, ActionKind::Fix), [after]);
        }
    }
    assert_eq!(titles(&Editor::new(&widget("ports: [{§tls: true}]"))), ["Add the required fields `name` and `port`"]);
    let json =
        |spec| format!(r#"{{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {{"name": "a"}}, {spec}}}"#);
    assert_eq!(
        outcomes(&json(r#""sp§ec": {}"#), ActionKind::Fix),
        [json(r#""spec": {"ports": [{"name": "example", "port": 1}]}"#)]
    );
}

#[test]
fn a_built_in_kind_passes_once_its_missing_fields_are_added() {
    for text in [
        "apiVersion: apps/v1\nki§nd: Deployment\nmetadata: {name: shop}\n",
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: shop}\nsp§ec:\n  replicas: 2\n",
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: shop}\nsp§ec:\n",
        "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - na§me: a\n",
        "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nsp§ec: {type: NodePort}\n",
        "apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {name: a}\nsp§ec:\n  selector: {matchLabels: {tier: web}}\n",
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nsp§ec:\n  template:\n    metadata: {labels: {tier: web}}\n    \
         spec: {containers: [{name: a, image: a}]}\n",
        "apiVersion: v1\nki§nd: Namespace\n",
        "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: a}\nsp§ec: {suspend: true}\n",
        "apiVersion: storage.k8s.io/v1\nki§nd: CSIStorageCapacity\nmetadata: {name: a}\n",
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: lamps.a.io}\nsp§ec: {}\n",
    ] {
        let outcomes = outcomes(text, ActionKind::Fix);
        assert_eq!(outcomes.len(), 1, "{text}{outcomes:#?}");
        assert_eq!(Editor::new(&outcomes[0]).workspace.check(FILE), [], "{}", outcomes[0]);
    }
}

#[test]
fn no_guess_is_applied_unasked_or_offered_in_a_signed_file() {
    let text = widget("ports: [{tls: true}]\nsize: hu§ge");
    let editor = Editor::new(&text);
    assert_eq!(editor.workspace.fix(FILE, Safety::Unsafe).unwrap().applied, 0);
    let signed = Editor::new(&format!("{text}sops: {{mac: 'ENC[AES256_GCM,data:a]'}}\n"));
    assert!(signed.workspace.check(FILE).iter().any(|found| found.code == "not-in-enum"));
    assert!(titles(&signed).is_empty());
}

#[test]
fn a_certificate_is_not_made_up() {
    let editor = Editor::new("apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ntype: kubernetes.io/tls\nda§ta: {}\n");
    assert_eq!(editor.workspace.check(FILE).len(), 2);
    assert!(titles(&editor).is_empty());
}
