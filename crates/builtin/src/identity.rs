//! The rules of `metadata` that differ by kind. A kind that is not listed gets only those that hold for all.

use bumpalo::Bump;
use crdcheck_diagnostics::{Finding, Reason, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Definition, Object, Options, Origin, Path, Value, changes, coerce_metadata, may_be_built_in};
use crdcheck_yaml::Node;

use crdcheck_checks::metadata::{self, Expectations, INVALID_METADATA, INVALID_NAME, STANDARD_FINALIZERS};

/// A Job's name has 63 characters at most, and a CronJob adds 11 to its own.
const MAX_CRON_JOB_NAME: usize = 52;

/// By group, the kinds that are named by a DNS subdomain.
const SUBDOMAINS: &[(&str, &str)] = &[
    ("", "ConfigMap Endpoints LimitRange Node PersistentVolume PersistentVolumeClaim Pod PodTemplate"),
    ("", "ReplicationController ResourceQuota Secret ServiceAccount"),
    (
        "admissionregistration.k8s.io",
        "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration",
    ),
    (
        "admissionregistration.k8s.io",
        "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration",
    ),
    ("apps", "ControllerRevision DaemonSet Deployment ReplicaSet"),
    ("autoscaling", "HorizontalPodAutoscaler"),
    ("batch", "CronJob Job"),
    ("coordination.k8s.io", "Lease"),
    ("discovery.k8s.io", "EndpointSlice"),
    ("events.k8s.io", "Event"),
    ("flowcontrol.apiserver.k8s.io", "FlowSchema PriorityLevelConfiguration"),
    ("networking.k8s.io", "Ingress IngressClass NetworkPolicy ServiceCIDR"),
    ("node.k8s.io", "RuntimeClass"),
    ("resource.k8s.io", "DeviceClass DeviceTaintRule ResourceClaim ResourceClaimTemplate ResourceSlice"),
    ("scheduling.k8s.io", "PriorityClass"),
    ("storage.k8s.io", "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass"),
];

pub fn check(
    object: Object,
    root: &Path,
    definition: &Definition,
    previous: Option<Node>,
    options: Options,
    arena: &Bump,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (group, _) = object.group_and_version();
    // These are requests, not objects to store, and need no name.
    if object.kind.ends_with("Review") || (group, object.kind) == ("", "Binding") {
        return findings;
    }
    let name = name_rule(group, object.kind, definition.origin, options);
    // A LimitRange is named by the server if need be, and so may the kinds of an aggregated API be.
    let may_lack_a_name = (group, object.kind) == ("", "LimitRange") || !may_be_built_in(group);
    if may_lack_a_name && object.meta("name").is_empty() {
        return findings;
    }
    let [meta, old] = [Some(object.node), previous]
        .map(|object| Some(coerce_metadata(Value::read(object?.get("metadata")?, arena), arena)));
    let path = root.get("metadata");
    metadata::check(meta, &path, Expectations { name, namespaced: definition.namespaced, old }, arena, &mut findings);
    if !findings.is_empty() {
        return findings;
    }

    let length = object.meta("name").len();
    if (group, object.kind) == ("batch", "CronJob") && length > MAX_CRON_JOB_NAME && old.is_none() {
        let message = format!("a CronJob's name may have at most {MAX_CRON_JOB_NAME} characters; found {length}");
        findings.push(path.get("name").error(&INVALID_NAME, Reason::Invalid, message));
    }
    let takes_any_finalizer = matches!(group, "admissionregistration.k8s.io" | "coordination.k8s.io" | "node.k8s.io");
    let is_listed = name != NameRule::PathSegment
        || group == "rbac.authorization.k8s.io"
        || object.kind == "CertificateSigningRequest";
    if old.is_none() && !takes_any_finalizer && is_listed {
        let list = path.get("finalizers");
        for item in list.items().filter(|item| !item.str().contains('/') && !STANDARD_FINALIZERS.contains(&item.str()))
        {
            let message =
                format!("the finalizer {} needs a domain, as in `example.com/clean-up`", wording::code(item.str()));
            findings.push(item.error(&INVALID_METADATA, Reason::Invalid, message));
        }
    }
    findings
}

fn name_rule(group: &str, kind: &str, origin: Origin, options: Options) -> NameRule {
    let is_listed = |(owner, kinds): &(&str, &str)| *owner == group && kinds.split(' ').any(|listed| listed == kind);
    match (group, kind) {
        // A feature gate lets a Service's name start with a digit, and a cluster may turn it on early.
        ("", "Service") if origin == Origin::Bundled && !options.has(changes::RELAXED_SERVICE_NAMES) => {
            NameRule::Dns1035Label
        }
        ("", "Service" | "Namespace") | ("apps", "StatefulSet") => NameRule::DnsLabel,
        _ if SUBDOMAINS.iter().any(is_listed) => NameRule::DnsSubdomain,
        _ => NameRule::PathSegment,
    }
}
