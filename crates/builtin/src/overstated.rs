//! `required` and `enum` in a built-in kind's schema. The server enforces neither, though its own code often agrees.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{Path, Schema, type_name};
use crdcheck_yaml::Node;

pub static PROBABLY_REQUIRED: Code = Code {
    name: "probably-required",
    severity: Severity::Warning,
    summary: "A built-in kind lacks a field that its schema calls required.",
    explanation: "The server validates built-in kinds with hand-written code, which usually refuses this too. Their \
        schemas overstate it, so this is a warning, and fields that the server is known to do without are not reported.",
    example: Example::File {
        bad: "apiVersion: storage.k8s.io/v1\nkind: CSIStorageCapacity\nmetadata: {name: fast}\ncapacity: 1Gi",
        good: "apiVersion: storage.k8s.io/v1\nkind: CSIStorageCapacity\nmetadata: {name: fast}\nstorageClassName: fast",
    },
};

pub static UNDOCUMENTED_VALUE: Code = Code {
    name: "undocumented-value",
    severity: Severity::Warning,
    summary: "A field of a built-in kind has a value that its schema does not list.",
    explanation: "The server will most likely refuse it. It does accept some values that its schema leaves out, so this \
        is a warning. The empty string, which asks for the default, is not reported.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nspec:\n  taints: [{key: gpu, effect: noSchedule}]",
        good: "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nspec:\n  taints: [{key: gpu, effect: NoSchedule}]",
    },
};

/// Required fields, by Go type, that the server defaults or whose zero value it takes.
const OPTIONAL: &[(&str, &[&str])] = &[
    ("CSIDriver", &["spec"]),
    ("CSINode", &["spec"]),
    ("CSINodeSpec", &["drivers"]),
    ("ControllerRevision", &["revision"]),
    ("EndpointSlice", &["endpoints"]),
    ("Event", &["involvedObject"]),
    ("HTTPHeader", &["value"]),
    ("ISCSIPersistentVolumeSource", &["lun"]),
    ("ISCSIVolumeSource", &["lun"]),
    ("LimitRangeSpec", &["limits"]),
    ("PodFailurePolicy", &["rules"]),
    ("PodFailurePolicyOnPodConditionsPattern", &["status"]),
    ("PreferredSchedulingTerm", &["preference"]),
    ("PriorityClass", &["value"]),
    ("RoleRef", &["apiGroup"]),
    ("SleepAction", &["seconds"]),
    ("StatefulSetSpec", &["serviceName"]),
    ("Sysctl", &["value"]),
    ("TokenRequest", &["audience"]),
    ("DeviceClass", &["spec"]),
    ("ResourceClaim", &["spec"]),
    ("ResourceClaimTemplate", &["spec"]),
    ("ResourceClaimTemplateSpec", &["spec"]),
    ("ResourcePool", &["generation"]),
];

pub fn check_required(map: Node, path: &Path, schema: Schema, findings: &mut Vec<Finding>) {
    for name in schema.required.iter().filter(|name| map.get(name).is_none_or(|value| value.is_null())) {
        let owner = schema.node().map(type_name).and_then(|name| name.rsplit('.').next()).unwrap_or_default();
        let is_optional = OPTIONAL.iter().any(|(go_type, fields)| *go_type == owner && fields.contains(&&**name));
        if !is_optional && &**name != "metadata" {
            findings.push(path.get(name).required(&PROBABLY_REQUIRED).severity(Severity::Warning));
        }
    }
}

pub fn check_value(path: &Path, schema: Schema) -> Option<Finding> {
    let listed = || schema.enum_values().filter_map(|value| value.as_str()).filter(|value| !value.is_empty());
    let found = path.str();
    (!found.is_empty() && !listed().any(|value| value == found)).then(|| {
        let message = format!(
            "{} should be {}; found {}",
            path.label(),
            wording::either(listed().map(wording::code)),
            wording::code(found)
        );
        path.offer_choices(path.finding(&UNDOCUMENTED_VALUE, message), &listed().collect::<Vec<_>>())
    })
}
