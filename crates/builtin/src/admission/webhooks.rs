//! Mutating- and ValidatingWebhookConfiguration.

use crdcheck_diagnostics::{Code, Example, Reason, Severity};

use super::environment::Declarations;
use super::expressions::check_conditions;
use super::matching::check_rule;
use crate::vocabulary::{Field, Seen, grammar, labels};
use crdcheck_checks::client_config;

pub static INVALID_WEBHOOK: Code = Code {
    name: "invalid-webhook",
    severity: Severity::Error,
    summary: "An admission webhook breaks one of the server's rules.",
    explanation: "A webhook needs a `name` of three or more segments, a `clientConfig` with a `url` or a `service`, \
        `sideEffects` and `admissionReviewVersions`. `rules` may be left out; a rule needs `operations`, `apiGroups`, \
        `apiVersions` and `resources`, and in each `*` stands alone. The expressions of `matchConditions` \
        are compiled like those of an admission policy, without `params` and `variables`.",
    example: Example::File {
        bad: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: check}\n\
            webhooks:\n  - name: check\n    clientConfig: {url: \"https://example.com\"}\n    sideEffects: None\n    \
            admissionReviewVersions: [v1]",
        good: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: check}\n\
            webhooks:\n  - name: check.example.com\n    clientConfig: {url: \"https://example.com\"}\n    \
            sideEffects: None\n    admissionReviewVersions: [v1]",
    },
};

const SIDE_EFFECTS: [&str; 2] = ["None", "NoneOnDryRun"];
const OLD_SIDE_EFFECTS: [&str; 4] = ["None", "NoneOnDryRun", "Some", "Unknown"];

pub fn check_webhooks(object: Field) {
    let webhooks = object.get("webhooks").under(&INVALID_WEBHOOK);
    let allowances = Allowances::of(webhooks.stored());
    for webhook in webhooks.items() {
        webhook.get("name").required().matches(webhook_name);
        check_client_config(webhook.get("clientConfig"));
        let side_effects = webhook.get("sideEffects");
        if side_effects.is_set() {
            side_effects.one_of(if allowances.side_effects { &OLD_SIDE_EFFECTS } else { &SIDE_EFFECTS });
        } else {
            side_effects.missing("").help("set it to `None` or `NoneOnDryRun`");
        }
        webhook.get("failurePolicy").if_set().one_of(&["Fail", "Ignore"]);
        webhook.get("matchPolicy").if_set().one_of(&["Equivalent", "Exact"]);
        if object.get("kind").str().starts_with("Mutating") {
            webhook.get("reinvocationPolicy").if_set().one_of(&["IfNeeded", "Never"]);
        }
        webhook.get("timeoutSeconds").if_set().between(1, 30);
        check_review_versions(webhook.get("admissionReviewVersions"), allowances);
        webhook.get("rules").items().for_each(check_rule);
        labels::check_selector(webhook.get("namespaceSelector"));
        labels::check_selector(webhook.get("objectSelector"));
        check_conditions(
            webhook.get("matchConditions").ratcheted(),
            &Declarations::of_webhook(object.stored().node(), object.context().options.version()),
        );
    }
    webhooks.when(!allowances.repeated_names).unique_by("name");
}

/// The rules that an update is spared, because the stored object, made through an older version, breaks them too.
#[derive(Clone, Copy, Default)]
struct Allowances {
    side_effects: bool,
    unknown_review_versions: bool,
    repeated_names: bool,
}

impl Allowances {
    fn of(stored_webhooks: Field) -> Allowances {
        let (mut allowances, mut names) = (Allowances::default(), Seen::default());
        for webhook in stored_webhooks.items() {
            allowances.side_effects |= !SIDE_EFFECTS.contains(&webhook.get("sideEffects").str());
            allowances.unknown_review_versions |= !has_known_version(webhook.get("admissionReviewVersions"));
            allowances.repeated_names |= names.earlier(webhook.get("name").str(), webhook).is_some();
        }
        allowances
    }
}

fn webhook_name(name: &str) -> Option<&'static str> {
    let has_enough_segments = name.split('.').count() >= 3;
    grammar::dns_subdomain(name)
        .or(grammar::unless(has_enough_segments, "must have three or more segments, as in `check.example.com`"))
}

fn check_client_config(config: Field) {
    let mut findings = Vec::new();
    client_config::check(config.path(), &INVALID_WEBHOOK, &mut findings);
    for finding in findings {
        config.report(finding);
    }
}

fn has_known_version(versions: Field) -> bool {
    versions.contains("v1") || versions.contains("v1beta1")
}

fn check_review_versions(versions: Field, allowances: Allowances) {
    if versions.is_empty() {
        versions.missing("").help("list the versions that the webhook understands, as in `[v1]`");
        return;
    }
    let mut seen = Seen::default();
    for version in versions.items() {
        if !seen.unique(version).reason(Reason::Invalid).is_fault() {
            version.matches(grammar::dns_1035_label);
        }
    }
    if !has_known_version(versions) && !allowances.unknown_review_versions {
        versions.invalid("must include `v1` or `v1beta1`");
    }
}
