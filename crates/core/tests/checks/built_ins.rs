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

fn object(api_version: &str, kind: &str, name: &str, spec: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {{{spec}}}\n")
}

fn pod(container: &str, spec: &str) -> String {
    object("v1", "Pod", "a", &format!("containers: [{{name: a, image: a, {container}}}], {spec}"))
}

fn said_by(version: &str, previous: Option<&str>, text: &str) -> Vec<String> {
    let mut files = strict(workspace(&[("a.yaml", text)]));
    files.set_versions(Some(version.parse().unwrap()));
    if let Some(previous) = previous {
        files.set_previous("old.yaml", previous.to_owned()).unwrap();
    }
    said(&files, "a.yaml")
}

#[test]
fn versions_without_a_server_follow_the_schedule_of_the_gates() {
    let service = |name, spec| object("v1", "Service", name, &format!("ports: [{{port: 80}}], {spec}"));
    let ranges = "type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1/8]";
    let backend = "defaultBackend: {service: {name: 1a, port: {number: 80}}}";
    let file = "env: [{name: a, valueFrom: {fileKeyRef: {volumeName: a, path: a, key: a}}}]";
    let rule = "restartPolicy: Never, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In}}]";
    let (gated, doubtful, malformed) = ("warning gated-field", "warning doubtful-value", "error malformed-value");
    // What 1.34, 1.35 and 1.36 say.
    let cases = [
        (service("1a", ""), ["error invalid-name", "error invalid-name", ""]),
        (object("networking.k8s.io/v1", "Ingress", "a", backend), [malformed, malformed, ""]),
        (service("a", ranges), [doubtful, doubtful, malformed]),
        (pod("", "hostAliases: [{ip: 010.0.0.1}]"), [doubtful, doubtful, malformed]),
        (pod("", "hostAliases: [{ip: '::ffff:1.2.3.4'}]"), [doubtful, doubtful, malformed]),
        (pod("", "hostAliases: [{ip: '2001:DB8::1'}]"), [doubtful; 3]),
        (service("a", "externalIPs: [192.0.2.1]"), ["", "", "warning deprecated-field"]),
        (pod("", "volumes: [{name: a, image: {reference: a}}]"), [gated, "", ""]),
        (pod("", "volumes: [{name: a, image: {}}]"), [gated, "error required-field", "error required-field"]),
        (pod("", "hostnameOverride: a_b"), [gated, malformed, malformed]),
        (pod(file, "volumes: [{name: a}]"), [gated, "", ""]),
        (pod(file, ""), [gated, "error unknown-reference", "error unknown-reference"]),
        (pod(rule, ""), [gated, "error unsupported-value", ""]),
    ];
    for (text, expected) in cases {
        assert_eq!(
            ["1.34", "1.35", "1.36"].map(|version| said_by(version, None, &text).join(", ")),
            expected,
            "{text}"
        );
    }
}

#[test]
fn an_update_may_keep_an_address_that_a_create_could_not_have() {
    let text = pod("", "hostAliases: [{ip: 010.0.0.1}]");
    assert_eq!(said_by("1.36", Some(&text), &text), ["warning doubtful-value"]);
}

#[test]
fn a_suspended_job_may_change_its_resources_from_1_36() {
    let job = |cpu| {
        let pod =
            format!("restartPolicy: Never, containers: [{{name: a, image: a, resources: {{limits: {{cpu: {cpu}}}}}}}]");
        object("batch/v1", "Job", "a", &format!("suspend: true, template: {{spec: {{{pod}}}}}"))
    };
    assert_eq!(said_by("1.35", Some(&job(1)), &job(2)), ["error immutable-field"]);
    assert_eq!(said_by("1.36", Some(&job(1)), &job(2)), NOTHING);
}

#[test]
fn what_an_older_server_drops_or_overlooks_is_a_warning() {
    let resources = pod("", "resources: {limits: {pods: 1}}");
    assert_eq!(said_by("1.31", None, &resources), ["error unknown-field"]);
    assert_eq!(said_by("1.33", None, &resources), ["warning gated-field"]);
    let no_image = deployment("a", "containers: [{name: a}]").replace("Deployment", "StatefulSet");
    assert_eq!(said_by("1.33", None, &no_image), ["warning required-field"]);
    assert_eq!(said_by("1.34", None, &no_image), ["error required-field"]);
}
