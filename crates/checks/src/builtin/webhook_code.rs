//! What the checks of an admission webhook share.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity};
use crdcheck_model::Path;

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

pub const CODE: &Code = &INVALID_WEBHOOK;

/// For a field that may be left out.
pub fn choice_fault(path: &Path, allowed: &[&str]) -> Option<Finding> {
    let is_wrong = path.present().is_some() && !allowed.contains(&path.str());
    is_wrong.then(|| path.not_one_of(CODE, Reason::NotSupported, allowed))
}
