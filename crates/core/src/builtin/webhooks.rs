//! The server's full rules for Mutating- and ValidatingWebhookConfiguration, but for the CEL of `matchConditions`.

use bumpalo::Bump;
use crdcheck_yaml::{Node, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{selector, webhook_rules};
use crate::code::Example;
use crate::formats::NameRule;
use crate::manifest::Object;
use crate::path::Path;
use crate::{Code, Finding, Reason, Severity, client_config, words};

pub static INVALID_WEBHOOK: Code = Code {
    name: "invalid-webhook",
    severity: Severity::Error,
    summary: "An admission webhook breaks one of the server's rules.",
    explanation: "A webhook needs a `name` of three or more segments, a `clientConfig` with a `url` or a `service`, \
        `sideEffects` and `admissionReviewVersions`. `rules` may be left out; a rule needs `operations`, `apiGroups`, \
        `apiVersions` and `resources`, and in each `*` stands alone. The server also compiles the expressions of \
        `matchConditions`, which crdcheck does not.",
    example: Example::File {
        bad: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: check}\n\
            webhooks:\n  - name: check\n    clientConfig: {url: \"https://example.com\"}\n    sideEffects: None\n    \
            admissionReviewVersions: [v1]",
        good: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: check}\n\
            webhooks:\n  - name: check.example.com\n    clientConfig: {url: \"https://example.com\"}\n    \
            sideEffects: None\n    admissionReviewVersions: [v1]",
    },
};

const CODE: &Code = &INVALID_WEBHOOK;
const MAX_CONDITIONS: usize = 64;
const REVIEW_VERSIONS: [&str; 2] = ["v1", "v1beta1"];

pub fn is_configuration(object: Object) -> bool {
    object.api_version == "admissionregistration.k8s.io/v1"
        && matches!(object.kind, "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration")
}

pub fn check(root: &Path, previous: Option<Node>, arena: &Bump, findings: &mut Vec<Finding>) {
    // An update is not held to a rule that the stored object, made through an older version, breaks too.
    let stored = previous.map(|stored| faults(&Path::root(stored), arena)).unwrap_or_default();
    let forgiven: FxHashSet<&str> = stored.iter().map(|fault| fault.message.as_str()).collect();
    findings.extend(faults(root, arena).into_iter().filter(|fault| !forgiven.contains(fault.message.as_str())));
}

fn faults(root: &Path, arena: &Bump) -> Vec<Finding> {
    let (mut findings, webhooks) = (Vec::new(), root.get("webhooks"));
    let is_mutating = root.get("kind").str().starts_with("Mutating");
    for webhook in webhooks.items() {
        findings.extend(name_fault(&webhook.get("name")));
        client_config::check(&webhook.get("clientConfig"), CODE, &mut findings);
        check_options(&webhook, is_mutating, &mut findings);
        check_review_versions(&webhook.get("admissionReviewVersions"), &mut findings);
        webhook.get("rules").items().for_each(|rule| webhook_rules::check(&rule, &mut findings));
        for name in ["namespaceSelector", "objectSelector"] {
            selector::check(&webhook.get(name), CODE, arena, &mut findings);
        }
        check_conditions(&webhook.get("matchConditions"), &mut findings);
    }
    check_unique_names(&webhooks, "webhook", &mut findings);
    findings
}

fn name_fault(name: &Path) -> Option<Finding> {
    if name.str().is_empty() {
        return Some(name.required(CODE));
    }
    let is_short = name.str().split('.').count() < 3;
    let too_short = is_short.then_some("must have three or more segments, as in `check.example.com`");
    let problem = NameRule::DnsSubdomain.problem(name.str()).or(too_short)?;
    Some(name.error(CODE, Reason::Invalid, format!("a webhook's `name` {problem}; found {}", words::code(name.str()))))
}

fn check_options(webhook: &Path, is_mutating: bool, findings: &mut Vec<Finding>) {
    let choices = [
        ("sideEffects", ["None", "NoneOnDryRun"]),
        ("failurePolicy", ["Fail", "Ignore"]),
        ("matchPolicy", ["Equivalent", "Exact"]),
        ("reinvocationPolicy", ["IfNeeded", "Never"]),
    ];
    for (name, allowed) in choices.iter().filter(|(name, _)| is_mutating || *name != "reinvocationPolicy") {
        findings.extend(choice_fault(&webhook.get(name), allowed));
    }
    let side_effects = webhook.get("sideEffects");
    if side_effects.present().is_none() {
        findings.push(side_effects.required(CODE).help("set it to `None` or `NoneOnDryRun`"));
    }
    let timeout = webhook.get("timeoutSeconds");
    if let Some(seconds) = timeout.node().and_then(|node| node.as_i64()).filter(|seconds| !(1..=30).contains(seconds)) {
        findings.push(timeout.error(
            CODE,
            Reason::Invalid,
            format!("`timeoutSeconds` must be from 1 to 30; found {seconds}"),
        ));
    }
}

/// For a field that may be left out.
pub fn choice_fault(path: &Path, allowed: &[&str]) -> Option<Finding> {
    path.present()
        .filter(|_| !allowed.contains(&path.str()))
        .map(|_| path.not_one_of(CODE, Reason::NotSupported, allowed))
}

fn check_review_versions(list: &Path, findings: &mut Vec<Finding>) {
    if list.items().next().is_none() {
        return findings.push(list.required(CODE).help("list the versions that the webhook understands, as in `[v1]`"));
    }
    let mut seen = FxHashSet::default();
    for version in list.items() {
        let repeated = (!seen.insert(version.str())).then_some("is listed twice");
        if let Some(problem) = repeated.or_else(|| NameRule::Dns1035Label.problem(version.str())) {
            findings.push(version.error(
                CODE,
                Reason::Invalid,
                format!("the version {} {problem}", words::code(version.str())),
            ));
        }
    }
    if !REVIEW_VERSIONS.iter().any(|version| seen.contains(version)) {
        findings.push(list.error(CODE, Reason::Invalid, "`admissionReviewVersions` must include `v1` or `v1beta1`"));
    }
}

fn check_conditions(list: &Path, findings: &mut Vec<Finding>) {
    let count = list.items().count();
    if count > MAX_CONDITIONS {
        let message = format!("`matchConditions` may have at most {MAX_CONDITIONS} items; found {count}");
        findings.push(list.error(CODE, Reason::TooMany, message));
    }
    for condition in list.items() {
        let (name, expression) = (condition.get("name"), condition.get("expression"));
        if expression.str().trim().is_empty() {
            findings.push(expression.required(CODE));
        }
        if name.str().is_empty() {
            findings.push(name.required(CODE));
        } else if let Some(problem) = NameRule::Qualified.problem(name.str()) {
            findings.push(name.error(CODE, Reason::Invalid, format!("a condition's `name` {problem}")));
        }
    }
    check_unique_names(list, "condition", findings);
}

fn check_unique_names(list: &Path, noun: &str, findings: &mut Vec<Finding>) {
    let mut first_uses = FxHashMap::<String, Span>::default();
    for item in list.items() {
        let name = item.get("name");
        if let Some(&first) = first_uses.get(name.str()) {
            let message = format!("another {noun} is already named {}", words::code(name.str()));
            findings.push(name.error(CODE, Reason::Duplicate, message).related(first, "first used here"));
        } else if !name.str().is_empty() {
            first_uses.insert(name.str().to_owned(), name.span());
        }
    }
}
