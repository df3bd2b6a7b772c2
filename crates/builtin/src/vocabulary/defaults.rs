//! The defaults of the fields that an update may not change. A stored object has them, and a file often does not.

use crdcheck_model::{Path, Step, changes};

use super::field::Field;
use super::images::pull_policy;
use super::seen::Seen;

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
    ("spec", "revisionHistoryLimit", "10"),
    ("spec", "schedulerName", "default-scheduler"),
    ("spec", "terminationGracePeriodSeconds", "30"),
    ("spec", "volumeMode", "Filesystem"),
    ("status", "phase", "Pending"),
];

/// `""` if there is none.
pub fn of(owner: &str, field: Field) -> &'static str {
    let name = field.name();
    // A template lacks these defaults of a Pod.
    if owner == "spec" && matches!(name, "enableServiceLinks" | "preemptionPolicy") && !is_in_a_pod(field) {
        return "";
    }
    let found = DEFAULTS.iter().find(|(within, field, _)| *field == name && (within.is_empty() || *within == owner));
    found.map_or("", |(.., default)| default)
}

/// Whether one side leaves out a field that the server fills from other fields, or that it may drop.
pub fn is_derived(map: Field, name: &str) -> bool {
    let is_left_out = |name| map.get(name).is_empty() || map.stored().get(name).is_empty();
    match name {
        // A StatefulSet keeps this in its claim templates, even while the gate is off.
        "volumeAttributesClassName" if root_kind(map) == "StatefulSet" => false,
        _ if map.get(name).is_dropped() => true,
        "apiVersion" | "kind" => owner_name(map.path()) == "volumeClaimTemplates",
        "imagePullPolicy" | "pullPolicy" => {
            pull_policy(map).zip(pull_policy(map.stored())).is_none_or(|(new, old)| new == old)
        }
        "serviceAccountName" => account(map) == account(map.stored()),
        "serviceAccount" => !map.get("serviceAccountName").is_empty() || account(map) == account(map.stored()),
        // A Pod takes these from its limits, its container's port and its annotations.
        "requests" => is_in_a_pod(map) && (is_of_whole_pod(map.path()) || has_same_requests(map)),
        "hostPort" => {
            root(map).get("spec").get("hostNetwork").present().and_then(|flag| flag.as_bool()) == Some(true)
                && is_left_out(name)
                && [map, map.stored()].iter().any(|side| side.get(name).int() == map.get("containerPort").int())
        }
        "appArmorProfile" => is_in_a_pod(map) && is_left_out(name) && has_app_armor_annotation(map),
        // Their feature gates are off by default.
        "clusterTrustBundle" | "podCertificate" | "schedulingGroup" | "stopSignal" | "workloadRef" => true,
        "lifecycle" => !keeps_lifecycle(map) && !keeps_lifecycle(map.stored()),
        "restartPolicy" if map.get("name").is_set() && drops_restart_policies(map) => {
            let is_sidecar = |side: Field| side.get(name).str() == "Always";
            owner_name(map.path()) != "initContainers" || is_sidecar(map) == is_sidecar(map.stored())
        }
        _ => {
            name.starts_with("hugepages-")
                && is_left_out(name)
                && is_in_a_pod(map)
                && map.path().parent.is_some_and(is_of_whole_pod)
        }
    }
}

/// The server drops a `stopSignal` unless a gate is on, and then what is left of `lifecycle` if that is nothing.
pub fn keeps_lifecycle(container: Field) -> bool {
    let lifecycle = container.get("lifecycle");
    let has_hook = lifecycle.get("postStart").is_set() || lifecycle.get("preStop").is_set();
    has_hook || (lifecycle.is_set() && !lifecycle.get("stopSignal").is_set())
}

fn drops_restart_policies(field: Field) -> bool {
    field.has(changes::CONTAINER_RESTART_POLICY_KNOWN) && !field.has(changes::CONTAINER_RESTART_RULES)
}

fn root<'a>(field: Field<'a>) -> &'a Path<'a> {
    std::iter::successors(Some(field.path()), |path| path.parent).last().unwrap_or(field.path())
}

fn root_kind(field: Field<'_>) -> &str {
    root(field).get("kind").str()
}

fn has_app_armor_annotation(field: Field) -> bool {
    let annotations = root(field).get("metadata").present().and_then(|metadata| metadata.get("annotations"));
    annotations.is_some_and(|map| map.entries().any(|entry| entry.name.starts_with("container.apparmor.")))
}

fn is_in_a_pod(field: Field) -> bool {
    root_kind(field) == "Pod"
}

fn is_of_whole_pod(resources: &Path) -> bool {
    resources.parent.is_some_and(|owner| owner.get("containers").id.is_some())
}

/// The items of a list and of the stored one, without `image` volumes and their mounts while the server drops those.
pub fn kept_items(list: Field<'_>) -> [Vec<Field<'_>>; 2] {
    let drops_images = matches!(list.name(), "volumes" | "volumeMounts") && !list.has(changes::IMAGE_VOLUME);
    let mut images = Seen::default();
    if drops_images && list.name() == "volumeMounts" {
        let mut around = std::iter::successors(list.path().parent, |path| path.parent);
        let volumes = around.find_map(|owner| owner.present()?.get("volumes"));
        for volume in volumes.iter().flat_map(|volumes| volumes.items()) {
            if volume.get("image").is_some_and(|image| !image.is_null()) {
                images.earlier(volume.get("name").and_then(|name| name.as_str()).unwrap_or_default(), list);
            }
        }
    }
    let is_image = |item: &Field| item.get("image").is_set() || images.get(item.get("name").str()).is_some();
    [list, list.stored()].map(|side| side.items().filter(|item| !(drops_images && is_image(item))).collect())
}

/// Whether `false`, `0` or `{}` in this field differs from leaving it out.
pub fn is_pointer(owner: &str, field: Field) -> bool {
    const POINTERS: &str = "activeDeadlineSeconds affinity allowPrivilegeEscalation appArmorProfile \
        automountServiceAccountToken backoffLimitPerIndex capabilities currentVolumeAttributesClassName dataSource \
        dataSourceRef defaultMode dnsConfig downwardAPI enableServiceLinks fsGroup hostProcess hostUsers \
        labelSelector lifecycle livenessProbe mode modifyVolumeStatus namespaceSelector nodeAffinity \
        nodeStageSecretRef optional os podAffinity podAntiAffinity podFailurePolicy postStart preemptionPolicy \
        preStop privileged projected readinessProbe readOnlyRootFilesystem reclaimPolicy revisionHistoryLimit \
        runAsGroup runAsNonRoot runAsUser seccompProfile secretRef selector seLinuxOptions setHostnameAsFQDN \
        shareProcessNamespace startupProbe storageClassName succeededCount succeededIndexes \
        terminationGracePeriodSeconds tolerationSeconds valueFrom volumeAttributesClassName volumeBindingMode \
        volumeMode windowsOptions";
    match field.name() {
        "resources" => is_of_whole_pod(field.path()),
        "securityContext" => owner != "spec",
        "apiGroup" | "namespace" => owner.starts_with("dataSource"),
        "fsType" | "readOnly" if owner == "csi" => root_kind(field) != "PersistentVolume",
        "fsType" => owner == "azureDisk",
        "lun" => owner == "fc",
        "priority" => owner == "spec",
        "value" => owner == "options",
        name => POINTERS.split(' ').any(|pointer| pointer == name),
    }
}

/// Whether this is a map of strings, whose keys are the author's.
pub fn is_free_map(name: &str) -> bool {
    const MAPS: &str = "allocatedResourceStatuses annotations binaryData data labels matchLabels nodeSelector options \
        parameters volumeAttributes";
    MAPS.split(' ').any(|map| map == name)
}

fn has_same_requests(resources: Field) -> bool {
    let request = |side: Field, name: &str| {
        let amount = |list| side.get(list).entries().find(|amount| amount.name() == name)?.thousandths();
        amount("requests").or(amount("limits"))
    };
    let old = resources.stored();
    let mut amounts = resources.get("requests").entries().chain(old.get("requests").entries());
    amounts.all(|amount| request(resources, amount.name()) == request(old, amount.name()))
}

/// The field has an older name too.
fn account(spec: Field<'_>) -> &str {
    spec.get("serviceAccountName").str_or(spec.get("serviceAccount").str())
}

/// Whether this is a map of quantities.
pub fn is_resource_list(name: &str) -> bool {
    matches!(name, "allocatedResources" | "capacity" | "limits" | "overhead" | "requests")
}

/// The name of this field or, for an item, of its list.
pub fn owner_name<'a>(path: &Path<'a>) -> &'a str {
    match (path.step, path.parent) {
        (Step::Field(name) | Step::Key(name), _) => name,
        (_, Some(parent)) => owner_name(parent),
        _ => "",
    }
}
