//! The defaults of the fields that an update may not change. A stored object has them, and a file often does not.

use crdcheck_model::{Path, Step};

use super::field::Field;

/// The name of the map or list around the field (`""` for any), the field, and its default.
const DEFAULTS: &[(&str, &str, &str)] = &[
    ("", "defaultMode", "420"),
    ("", "failureThreshold", "3"),
    ("", "periodSeconds", "10"),
    ("", "successThreshold", "1"),
    ("", "terminationMessagePath", "/dev/termination-log"),
    ("", "terminationMessagePolicy", "File"),
    ("", "timeoutSeconds", "1"),
    ("", "reclaimPolicy", "Delete"),
    ("", "volumeBindingMode", "Immediate"),
    ("", "preemptionPolicy", "PreemptLowerPriority"),
    ("azureDisk", "cachingMode", "ReadWrite"),
    ("azureDisk", "fsType", "ext4"),
    ("azureDisk", "kind", "Shared"),
    ("fieldRef", "apiVersion", "v1"),
    ("httpGet", "path", "/"),
    ("httpGet", "scheme", "HTTP"),
    ("iscsi", "iscsiInterface", "default"),
    ("onPodConditions", "status", "True"),
    ("ports", "protocol", "TCP"),
    ("rbd", "keyring", "/etc/ceph/keyring"),
    ("rbd", "pool", "rbd"),
    ("rbd", "user", "admin"),
    ("roleRef", "apiGroup", "rbac.authorization.k8s.io"),
    ("scaleIO", "fsType", "xfs"),
    ("scaleIO", "storageMode", "ThinProvisioned"),
    ("serviceAccountToken", "expirationSeconds", "3600"),
    ("spec", "completionMode", "NonIndexed"),
    ("spec", "dnsPolicy", "ClusterFirst"),
    ("spec", "enableServiceLinks", "true"),
    ("spec", "podManagementPolicy", "OrderedReady"),
    ("spec", "restartPolicy", "Always"),
    ("spec", "schedulerName", "default-scheduler"),
    ("spec", "terminationGracePeriodSeconds", "30"),
    ("spec", "volumeMode", "Filesystem"),
];

/// `""` if there is none.
pub fn of(owner: &str, name: &str) -> &'static str {
    let found = DEFAULTS.iter().find(|(within, field, _)| *field == name && (within.is_empty() || *within == owner));
    found.map_or("", |(.., default)| default)
}

/// Whether one side leaves out a field that the server fills from other fields, or that it may drop.
pub fn is_derived(map: Field, name: &str) -> bool {
    let is_left_out = |name| map.get(name).is_empty() || map.stored().get(name).is_empty();
    match name {
        "imagePullPolicy" | "pullPolicy" => is_left_out(name),
        "serviceAccountName" => account(map) == account(map.stored()),
        "serviceAccount" => !map.get("serviceAccountName").is_empty() || account(map) == account(map.stored()),
        // Their feature gates are off by default.
        "clusterTrustBundle" | "fileKeyRef" | "hostnameOverride" | "podCertificate" | "restartPolicyRules"
        | "stopSignal" => true,
        "image" => map.path().parent.is_some_and(|list| owner_name(list) == "volumes"),
        _ => false,
    }
}

/// The field has an older name too.
fn account(spec: Field<'_>) -> &str {
    spec.get("serviceAccountName").str_or(spec.get("serviceAccount").str())
}

pub fn is_quantity(owner: &str, name: &str) -> bool {
    matches!(owner, "limits" | "requests" | "overhead" | "capacity") || matches!(name, "sizeLimit" | "divisor")
}

/// The name of this field or, for an item, of its list.
pub fn owner_name<'a>(path: &Path<'a>) -> &'a str {
    match (path.step, path.parent) {
        (Step::Field(name) | Step::Key(name), _) => name,
        (_, Some(parent)) => owner_name(parent),
        _ => "",
    }
}
