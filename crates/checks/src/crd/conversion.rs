//! `spec.conversion`, and the old `spec.preserveUnknownFields` that constrains it.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::{NameRule, base64};
use crdcheck_model::{Options, Path, Step, changes, crd_fields};
use crdcheck_yaml::Node;

use super::choice::choice_fault;
use super::schema::FORBIDDEN_KEYWORD;
use super::update;
use crate::client_config;

pub static INVALID_CONVERSION: Code = Code {
    name: "invalid-conversion",
    severity: Severity::Error,
    summary: "A CRD's `conversion` is incomplete or malformed.",
    explanation: "With `strategy: Webhook`, `webhook` needs `conversionReviewVersions` that include `v1` or `v1beta1`, \
        and a `clientConfig` with either an `https` URL or a service. With `None` it must have neither. Once the CRD is \
        established, a new `caBundle` must hold a PEM certificate (from Kubernetes 1.31).",
    example: Example::Crd {
        line: "scope: Namespaced",
        bad: "scope: Namespaced\nconversion:\n  strategy: Webhook\n  webhook:\n    clientConfig: {url: \"https://example.com\"}",
        good: "scope: Namespaced\nconversion:\n  strategy: Webhook\n  webhook:\n    clientConfig: {url: \"https://example.com\"}\n    conversionReviewVersions: [v1]",
    },
};

pub fn check(spec: &Path, stored: Option<Node>, options: Options, findings: &mut Vec<Finding>) {
    let conversion = spec.get("conversion");
    let strategy = conversion.get("strategy");
    let stored_spec = stored.and_then(|stored| stored.get("spec")).map(Path::root);
    check_preservation(spec, &strategy, stored_spec.as_ref(), findings);
    if conversion.present().is_none() {
        return;
    }
    findings.extend(choice_fault(&strategy, &INVALID_CONVERSION, Reason::NotSupported, crd_fields::STRATEGIES));

    // The server's paths are those of v1beta1, which had no `webhook` level.
    let webhook = Path { step: Step::Root, ..conversion.get("webhook") };
    let client = webhook.get_as("clientConfig", "webhookClientConfig");
    let versions = webhook.get("conversionReviewVersions");
    if strategy.str() != "Webhook" {
        let set = [(&client, client.present().is_some()), (&versions, versions.items().next().is_some())];
        for (path, _) in set.into_iter().filter(|(_, is_set)| *is_set) {
            let finding = webhook.finding(&INVALID_CONVERSION, "`webhook` needs `strategy: Webhook`");
            findings.push(finding.cause(path.field(), Reason::Forbidden).needs_whole());
        }
        return;
    }
    let lacks_client = || {
        let finding = client.missing(&INVALID_CONVERSION, "`strategy: Webhook` needs a `webhook.clientConfig`");
        webhook.get("clientConfig").lacking(finding)
    };
    if webhook.present().is_none() {
        return findings.push(lacks_client().cause(versions.field(), Reason::Required));
    }
    if client.present().is_some() {
        client_config::check(&client, &INVALID_CONVERSION, findings);
    } else {
        findings.push(lacks_client());
    }
    check_review_versions(&versions, findings);

    let had_bad_bundle = stored_spec.is_some_and(|old| {
        is_bad_bundle(old.get("conversion").get("webhook").get("clientConfig").get("caBundle").str())
    });
    let bundle = client.get("caBundle");
    let is_checked = options.has(changes::CA_BUNDLE_IS_PEM) && stored.is_some_and(update::is_established);
    if is_checked && !had_bad_bundle && is_bad_bundle(bundle.str()) {
        findings.push(bundle.error(&INVALID_CONVERSION, Reason::Invalid, "`caBundle` must hold a PEM certificate"));
    }
}

fn check_preservation(spec: &Path, strategy: &Path, stored_spec: Option<&Path>, findings: &mut Vec<Finding>) {
    let flag = spec.get("preserveUnknownFields");
    if !flag.is_true() {
        return;
    }
    if !stored_spec.is_some_and(|old| old.get("preserveUnknownFields").is_true()) {
        let finding = flag.error(&FORBIDDEN_KEYWORD, Reason::Invalid, "`preserveUnknownFields` cannot be true");
        findings.push(
            flag.offer_removal(finding.help("set `x-kubernetes-preserve-unknown-fields: true` in the schema instead")),
        );
    }
    if strategy.parent.is_some_and(|conversion| conversion.present().is_some()) && strategy.str() != "None" {
        findings.push(strategy.error(
            &INVALID_CONVERSION,
            Reason::Invalid,
            "`strategy` must be `None` while `preserveUnknownFields` is true",
        ));
    }
}

fn check_review_versions(list: &Path, findings: &mut Vec<Finding>) {
    let mut seen = rustc_hash::FxHashSet::default();
    for version in list.items() {
        let is_new = seen.insert(version.str().to_owned());
        if let Some(problem) =
            if is_new { NameRule::Dns1035Label.problem(version.str()) } else { Some("is already listed") }
        {
            let message = format!("the version {} {problem}", wording::code(version.str()));
            findings.push(version.error(&INVALID_CONVERSION, Reason::Invalid, message));
        }
    }
    if seen.is_empty() {
        findings
            .push(list.missing(&INVALID_CONVERSION, "the webhook needs `conversionReviewVersions`, such as `[v1]`"));
    } else if !crd_fields::REVIEW_VERSIONS.iter().any(|known| seen.contains(*known)) {
        findings.push(list.error(
            &INVALID_CONVERSION,
            Reason::Invalid,
            "`conversionReviewVersions` must include `v1` or `v1beta1`",
        ));
    }
}

/// A certificate is judged by its frame alone: PEM around one DER sequence of the stated length.
fn is_bad_bundle(encoded: &str) -> bool {
    let Some(bundle) = base64::decode(encoded).filter(|bundle| !bundle.is_empty()) else { return false };
    let is_certificate = |block: &str| {
        let der = block
            .split_once("-----END CERTIFICATE-----")
            .and_then(|(body, _)| base64::decode(&body.replace([' ', '\t'], "")));
        matches!(der.as_deref(), Some([0x30, 0x82, high, low, rest @ ..]) if rest.len() == usize::from(u16::from_be_bytes([*high, *low])))
            || matches!(der.as_deref(), Some([0x30, 0x81, length, rest @ ..]) if rest.len() == usize::from(*length))
    };
    !String::from_utf8_lossy(&bundle).split("-----BEGIN CERTIFICATE-----").skip(1).any(is_certificate)
}
