//! The pod spec as a whole.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::view::Pod;
use super::volumes::Volumes;
use super::{annotations, container, network, platform, resources, scheduling, security};
use crate::vocabulary::codes::DOUBTFUL_VALUE;
use crate::vocabulary::grammar::{dns_label, dns_subdomain, qualified_name};
use crate::vocabulary::{Field, Seen, labels};

pub fn check_template(template: Field) {
    check_template_with_claims(template, template.when(false));
}

/// Each of a StatefulSet's `volumeClaimTemplates` is a volume of its pods.
pub fn check_template_with_claims<'a>(template: Field<'a>, claim_templates: Field<'a>) {
    let pod = Pod { claim_templates, ..Pod::new(template, true) };
    // The server's paths leave out `metadata`.
    let metadata = pod.metadata.reported_at(template);
    labels::check_labels(metadata.get("labels"));
    labels::check_annotations(metadata.get("annotations"));
    annotations::check(metadata.get("annotations"), &pod);
    if claim_templates.is_skipped() {
        check(&pod);
    } else {
        template.warns_before(changes::STATEFUL_SET_TEMPLATES, &|| check(&pod));
    }
}

pub fn check(pod: &Pod) {
    let spec = pod.spec;
    container::check_all(pod, &Volumes::check(pod));
    network::check(pod);
    platform::check(pod);
    resources::check_pod(pod);
    scheduling::check(pod);
    security::check_pod(pod);

    spec.get("restartPolicy").unless_empty().one_of(&["Always", "OnFailure", "Never"]);
    spec.get("activeDeadlineSeconds").if_set().between(1, i32::MAX.into());
    spec.get("runtimeClassName").if_set().matches(dns_subdomain);
    for gate in spec.get("readinessGates").items() {
        gate.get("conditionType").matches(qualified_name);
    }
    let grace_period = spec.get("terminationGracePeriodSeconds");
    if grace_period.int().is_some_and(|seconds| seconds < 0) {
        grace_period.warn(&DOUBTFUL_VALUE, "is negative, which counts as 1");
    }
    check_service_account(spec);
    check_pull_secrets(spec.get("imagePullSecrets"));
    check_resource_claims(spec.get("resourceClaims").unless_empty().gated());
}

fn check_service_account(spec: Field) {
    let name = spec.get("serviceAccountName");
    name.unless_empty().matches(dns_subdomain);
    if name.is_empty() {
        spec.get("serviceAccount").unless_empty().jointly().reported_at(name).matches(dns_subdomain);
    }
}

fn check_pull_secrets(secrets: Field) {
    let mut names = Seen::default();
    for name in secrets.items().map(|secret| secret.get("name")) {
        if name.is_empty() {
            name.warn(&DOUBTFUL_VALUE, "is empty, so this item names no Secret");
        } else {
            names.warn_if_repeated(name, "");
        }
    }
}

fn check_resource_claims(claims: Field) {
    claims.unique_by("name");
    for claim in claims.items() {
        claim.get("name").required().matches(dns_label);
        let (existing, template) = (claim.get("resourceClaimName"), claim.get("resourceClaimTemplateName"));
        existing.if_set().matches(dns_subdomain);
        template.if_set().matches(dns_subdomain);
        if existing.is_set() && template.is_set() {
            template.reported_at(claim).excluded_by(existing).reason(Reason::Invalid);
        } else if !existing.is_set() && !template.is_set() {
            claim.needs_one_of(&["resourceClaimName", "resourceClaimTemplateName"]).reason(Reason::Invalid);
        }
    }
}
