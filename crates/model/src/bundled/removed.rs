//! The versions of built-in kinds that servers once had.

use crate::object::split_api_version;

/// The version, its kinds (or all of them), and the minor release that removed it.
const REMOVED: &[(&str, &[&str], u8)] = &[
    ("admissionregistration.k8s.io/v1beta1", &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"], 22),
    ("apiregistration.k8s.io/v1beta1", &[], 22),
    ("apps/v1beta1", &[], 16),
    ("apps/v1beta2", &[], 16),
    ("authentication.k8s.io/v1beta1", &["TokenReview"], 22),
    ("authorization.k8s.io/v1beta1", &[], 22),
    ("autoscaling/v2beta1", &[], 25),
    ("autoscaling/v2beta2", &[], 26),
    ("batch/v1beta1", &[], 25),
    ("certificates.k8s.io/v1beta1", &["CertificateSigningRequest"], 22),
    ("coordination.k8s.io/v1beta1", &["Lease"], 22),
    ("discovery.k8s.io/v1beta1", &[], 25),
    ("events.k8s.io/v1beta1", &[], 25),
    ("extensions/v1beta1", &["DaemonSet", "Deployment", "NetworkPolicy", "PodSecurityPolicy", "ReplicaSet"], 16),
    ("extensions/v1beta1", &["Ingress"], 22),
    ("flowcontrol.apiserver.k8s.io/v1beta1", &[], 26),
    ("flowcontrol.apiserver.k8s.io/v1beta2", &[], 29),
    ("flowcontrol.apiserver.k8s.io/v1beta3", &[], 32),
    ("networking.k8s.io/v1beta1", &["Ingress", "IngressClass"], 22),
    ("node.k8s.io/v1beta1", &[], 25),
    ("policy/v1beta1", &["PodDisruptionBudget", "PodSecurityPolicy"], 25),
    ("rbac.authorization.k8s.io/v1beta1", &[], 22),
    ("scheduling.k8s.io/v1beta1", &["PriorityClass"], 22),
    ("storage.k8s.io/v1beta1", &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"], 22),
    ("storage.k8s.io/v1beta1", &["CSIStorageCapacity"], 27),
];

pub fn is_prerelease(api_version: &str) -> bool {
    let (_, version) = split_api_version(api_version);
    version.contains("alpha") || version.contains("beta")
}

pub fn removed_in(api_version: &str, kind: &str) -> Option<u8> {
    let entry = REMOVED
        .iter()
        .find(|(version, kinds, _)| *version == api_version && (kinds.is_empty() || kinds.contains(&kind)));
    entry.map(|&(_, _, release)| release)
}
