//! The kinds whose rules are known.

use crdcheck_model::Object;

use super::admission;
use super::vocabulary::Field;

/// Judges a whole object, apart from what all kinds share in `metadata`.
pub type Rules = fn(Field);

/// By `apiVersion` and `kind`.
const KINDS: &[(&str, &str, Rules)] = &[
    ("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", admission::check_webhooks),
    ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", admission::check_policy),
    ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", admission::check_binding),
    ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", admission::check_webhooks),
];

pub fn rules_of(object: Object) -> Option<Rules> {
    let found = KINDS.iter().find(|(api_version, kind, _)| (*kind, *api_version) == (object.kind, object.api_version));
    found.map(|(.., rules)| *rules)
}
