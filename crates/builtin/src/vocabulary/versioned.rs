//! Rules and fields that only some versions of Kubernetes have.

use crdcheck_diagnostics::Severity;
use crdcheck_model::{Change, Path, changes};

use super::defaults::owner_name;
use super::field::Field;

impl<'a> Field<'a> {
    /// Whether the version that judges has this row of `changes`.
    pub fn has(self, change: Change) -> bool {
        self.context().options.has(change)
    }

    /// Skips the field in the versions before a change.
    #[inline(never)]
    pub fn since(self, change: Change) -> Field<'a> {
        self.when(self.has(change))
    }

    /// Skips the field from a change on.
    #[inline(never)]
    pub fn before(self, change: Change) -> Field<'a> {
        self.when(!self.has(change))
    }

    /// Runs rules that older servers lack, although the object cannot work without them. There, they only warn.
    pub fn warns_before(self, change: Change, rules: &dyn Fn()) {
        let before = self.findings().borrow().len();
        rules();
        if self.has(change) {
            return;
        }
        let version = self.context().options.version();
        for finding in self.findings().borrow_mut()[before..].iter_mut().filter(|finding| finding.is_error()) {
            finding.severity = Severity::Warning;
            finding.causes.clear();
            finding.help = Some(format!("Kubernetes {version} stores this, but then fails to create the pods"));
        }
    }

    /// Whether the server drops this field unchecked, because its feature gate is still off.
    pub fn is_dropped(self) -> bool {
        gate_of(self).is_some_and(|(_, change)| !self.has(change))
    }

    /// Skips a field that the server drops.
    #[inline(never)]
    pub fn unless_dropped(self) -> Field<'a> {
        self.when(!self.is_dropped())
    }

    /// The same, with a warning if it is set.
    #[inline(never)]
    pub fn gated(self) -> Field<'a> {
        let Some((gate, change)) = gate_of(self) else { return self };
        if self.is_set() && !self.has(change) {
            self.needs_gate(gate);
        }
        self.since(change)
    }
}

/// The name of a field's feature gate, and the change that turns it on.
fn gate_of(field: Field) -> Option<(&'static str, Change)> {
    let owner = field.path().parent?;
    Some(match field.name() {
        "claims" | "resourceClaims" => ("DynamicResourceAllocation", changes::DYNAMIC_RESOURCE_ALLOCATION),
        "fileKeyRef" => ("EnvFiles", changes::ENV_FILES),
        "forNodes" => ("PreferSameTrafficDistribution", changes::PREFER_SAME_TRAFFIC_DISTRIBUTION),
        "hostUsers" => ("UserNamespacesSupport", changes::USER_NAMESPACES_SUPPORT),
        "hostnameOverride" => ("HostnameOverride", changes::HOSTNAME_OVERRIDE),
        "image" if owner_name(owner) == "volumes" => ("ImageVolume", changes::IMAGE_VOLUME),
        "managedBy" => ("JobManagedBy", changes::JOB_MANAGED_BY),
        "matchLabelKeys" | "mismatchLabelKeys" if owner_name(owner) != "topologySpreadConstraints" => {
            ("MatchLabelKeysInPodAffinity", changes::MATCH_LABEL_KEYS_IN_POD_AFFINITY)
        }
        "procMount" => ("ProcMountType", changes::PROC_MOUNT_TYPE),
        "recursiveReadOnly" => ("RecursiveReadOnlyMounts", changes::RECURSIVE_READ_ONLY_MOUNTS),
        "resizePolicy" => ("InPlacePodVerticalScaling", changes::IN_PLACE_POD_VERTICAL_SCALING),
        "resources" if is_pod_spec(owner) => ("PodLevelResources", changes::POD_LEVEL_RESOURCES),
        "restartPolicyRules" => ("ContainerRestartRules", changes::CONTAINER_RESTART_RULES),
        "seLinuxChangePolicy" => ("SELinuxChangePolicy", changes::SELINUX_CHANGE_POLICY),
        "sleep" => ("PodLifecycleSleepAction", changes::POD_LIFECYCLE_SLEEP_ACTION),
        "successPolicy" => ("JobSuccessPolicy", changes::JOB_SUCCESS_POLICY),
        "supplementalGroupsPolicy" => ("SupplementalGroupsPolicy", changes::SUPPLEMENTAL_GROUPS_POLICY),
        "trafficDistribution" => ("ServiceTrafficDistribution", changes::SERVICE_TRAFFIC_DISTRIBUTION),
        "volumeAttributesClassName" => ("VolumeAttributesClass", changes::VOLUME_ATTRIBUTES_CLASS),
        _ => return None,
    })
}

/// A claim has a `spec` with `resources` too.
fn is_pod_spec(spec: &Path) -> bool {
    let is_of_pods = |owner: &Path| owner.get("kind").str() == "Pod" || owner_name(owner) == "template";
    owner_name(spec) == "spec" && spec.parent.is_some_and(is_of_pods)
}
