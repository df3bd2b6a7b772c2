//! Versions of built-in kinds that a server does not have.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{
    BuiltInKinds, KubernetesVersion, Object, Path, is_prerelease, may_be_built_in, removed_in, split_api_version,
};
use crdcheck_yaml::Fragment;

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

pub static FUTURE_VERSION: Code = Code {
    name: "future-version",
    severity: Severity::Warning,
    summary: "This version of a built-in kind came with a later Kubernetes.",
    explanation: "If your cluster is that recent, say so with `--kubernetes-version`, or `kubernetes-version` in the config. \
        Once a version is chosen, and under `--strict`, this is an error.",
    example: Example::File {
        bad: "apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingAdmissionPolicy\nmetadata: {name: labels}",
        good: "apiVersion: v1\nkind: Namespace\nmetadata: {name: labels}",
    },
};

/// The finding for an object that has no schema because its version is no longer served, or not yet. While nobody has
/// said which version of Kubernetes is meant, a kind from a later one more likely tells of a newer cluster than of a fault.
pub fn absent_version(object: Object, built_in: BuiltInKinds, is_version_meant: bool) -> Option<Finding> {
    if !may_be_built_in(object.group_and_version().0) {
        return None;
    }
    let severity = if is_version_meant { Severity::Error } else { Severity::Warning };
    future_version(object, built_in)
        .map(|finding| finding.severity(severity))
        .or_else(|| removed_version(object, built_in))
}

fn future_version(object: Object, built_in: BuiltInKinds) -> Option<Finding> {
    let arrival = built_in.arrival_of(object.api_version, object.kind)?;
    let message = format!("{} {} needs Kubernetes {arrival}", wording::code(object.api_version), object.kind);
    Some(Path::root(object.node).get("apiVersion").finding(&FUTURE_VERSION, message))
}

fn removed_version(object: Object, built_in: BuiltInKinds) -> Option<Finding> {
    if !is_prerelease(object.api_version) {
        return None;
    }
    let (group, release) = (object.group_and_version().0, removed_in(object.api_version, object.kind));
    let is_successor = |(api_version, kind): &(String, String)| {
        kind == object.kind && (group == "extensions" || split_api_version(api_version).0 == group)
    };
    let successor = built_in.kinds().into_iter().filter(is_successor).map(|(api_version, _)| api_version).max();
    let fate = match release {
        Some(release) => format!("was removed in Kubernetes 1.{release}"),
        None => format!("is not served by Kubernetes {}", built_in.version),
    };
    let subject = format!("{} {}", wording::code(object.api_version), wording::shorten(object.kind, 40));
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

pub fn disabled(object: Object, version: KubernetesVersion) -> Finding {
    let message = format!("Kubernetes {version} serves {} only if it is turned on", wording::code(object.api_version));
    Path::root(object.node).get("apiVersion").finding(&DISABLED_VERSION, message)
}
