//! What the recorded verdicts cannot show of built-in kinds: unfinished files, fixes, and one diagnostic for one fault.

use crdcheck_core::Safety;

use crate::support::{NOTHING, configured, fixed, said, strict, workspace};

fn deployment(selected: &str, pod: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: a}}\nspec:\n  selector: {{matchLabels: {{app: {selected}}}}}\n  \
         template:\n    metadata: {{labels: {{app: a}}}}\n    spec: {{{pod}}}\n"
    )
}

fn diagnose(text: &str) -> Vec<String> {
    said(&workspace(&[("a.yaml", text)]), "a.yaml")
}

#[test]
fn a_patch_is_judged_only_by_the_values_that_it_has() {
    let patch = |port| {
        let container =
            format!("{{name: a, volumeMounts: [{{name: v, mountPath: /a}}], ports: [{{containerPort: {port}}}]}}");
        deployment("b", &format!("nodeSelector: {{$patch: replace}}, containers: [{container}]"))
    };
    assert_eq!(diagnose(&patch(80)), NOTHING);
    assert_eq!(diagnose(&patch(80_000)), ["error invalid-value"]);
    assert_eq!(said(&strict(workspace(&[("a.yaml", &patch(80))])), "a.yaml").len(), 4);
}

#[test]
fn a_placeholder_is_compared_with_nothing() {
    let text = deployment(
        "'${APP}'",
        "containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /a}]}], volumes: [{name: '${V}'}]",
    );
    let files = workspace(&[("flux/a.yaml", &text)]);
    assert_ne!(said(&files, "flux/a.yaml"), NOTHING);
    assert_eq!(said(&configured(files, "flux", "placeholders: true"), "flux/a.yaml"), NOTHING);
}

#[test]
fn one_mistake_is_one_diagnostic_and_its_fix_mends_it() {
    let mount = "volumeMounts: [{name: cache, mountPath: /a}]";
    let mistakes = [
        ("selector-mismatch", deployment("b", "containers: [{name: a, image: a}]")),
        ("unknown-field", deployment("a", "contaners: [{name: a, image: a}]")),
        (
            "unknown-reference",
            deployment("a", &format!("containers: [{{name: a, image: a, {mount}}}], volumes: [{{name: cachet}}]")),
        ),
        (
            "malformed-value",
            deployment("a", "containers: [{name: a, image: a, livenessProbe: {tcpSocket: {port: '80'}}}]"),
        ),
        (
            "invalid-value",
            deployment(
                "a",
                &format!(
                    "containers: [{{name: a, image: a, {mount}}}], volumes: [{{name: cache, secret: {{secretName: a, defaultMode: 644}}}}]"
                ),
            ),
        ),
    ];
    for (code, text) in mistakes {
        assert_eq!(diagnose(&text), [format!("error {code}")], "{text}");
        assert_eq!(diagnose(&fixed(&workspace(&[("a.yaml", &text)]), "a.yaml", Safety::Unsafe)), NOTHING, "{text}");
    }
}
