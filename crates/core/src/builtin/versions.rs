//! Versions of built-in kinds that a server does not have.

use crdcheck_yaml::Fragment;

use crate::code::Example;
use crate::manifest::{Object, split_api_version};
use crate::options::KUBERNETES_VERSION;
use crate::path::Path;
use crate::{Code, Finding, Severity, words};

pub static REMOVED_VERSION: Code = Code {
    name: "removed-version",
    severity: Severity::Error,
    summary: "The server no longer serves this version of a built-in kind.",
    explanation: "Move to the version that the message names. Its fields may differ, so check the file again after the \
        fix. For an older cluster that still has the version, use `--cluster`, or `--schema` with its pulled schemas.",
    example: Example::File {
        bad: "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: web}",
        good: "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: web}",
    },
};

pub static DISABLED_VERSION: Code = Code {
    name: "disabled-version",
    severity: Severity::Warning,
    summary: "The server has this alpha or beta version only if it is turned on.",
    explanation: "It takes `--runtime-config` on the API server, and often a feature gate. The object is checked all the \
        same. Under `--strict` this is an error; with `--cluster` it goes away if the cluster serves the version.",
    example: Example::File {
        bad: "apiVersion: resource.k8s.io/v1beta2\nkind: DeviceClass\nmetadata: {name: gpu}",
        good: "apiVersion: resource.k8s.io/v1\nkind: DeviceClass\nmetadata: {name: gpu}",
    },
};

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

pub fn was_removed(api_version: &str, kind: &str) -> bool {
    removed_in(api_version, kind).is_some()
}

fn removed_in(api_version: &str, kind: &str) -> Option<u8> {
    let entry = REMOVED
        .iter()
        .find(|(version, kinds, _)| *version == api_version && (kinds.is_empty() || kinds.contains(&kind)));
    entry.map(|&(_, _, release)| release)
}

/// For an object that has no schema. `served` gives every `(apiVersion, kind)` that the server has.
pub fn removed(object: Object, served: impl FnOnce() -> Vec<(String, String)>) -> Option<Finding> {
    if !is_prerelease(object.api_version) {
        return None;
    }
    let (group, release) = (object.group_and_version().0, removed_in(object.api_version, object.kind));
    let is_successor = |(api_version, kind): &(String, String)| {
        kind == object.kind && (group == "extensions" || split_api_version(api_version).0 == group)
    };
    let successor = served().into_iter().filter(is_successor).map(|(api_version, _)| api_version).max();
    let fate = match release {
        Some(release) => format!("was removed in Kubernetes 1.{release}"),
        None => format!("is not served by Kubernetes {KUBERNETES_VERSION}"),
    };
    let subject = format!("{} {}", words::code(object.api_version), words::shorten(object.kind, 40));
    let root = Path::root(object.node);
    let path = root.get("apiVersion");
    match successor {
        Some(successor) => {
            let finding = path.finding(&REMOVED_VERSION, format!("{subject} {fate}; use `{successor}`"));
            Some(path.offer(finding, format!("Change to `{successor}`"), &Fragment::Str(successor)))
        }
        None => (release.is_some() && object.kind == "PodSecurityPolicy")
            .then(|| path.finding(&REMOVED_VERSION, format!("{subject} {fate}; use Pod Security Admission"))),
    }
}

pub fn disabled(object: Object) -> Finding {
    let message =
        format!("Kubernetes {KUBERNETES_VERSION} serves {} only if it is turned on", words::code(object.api_version));
    Path::root(object.node).get("apiVersion").finding(&DISABLED_VERSION, message)
}
