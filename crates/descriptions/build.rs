//! Writes the descriptions that k8s-openapi gives its types and their fields, as one JSON file.

use std::path::Path;
use std::{env, fs};

use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

const NOTICE: &str = "These descriptions are from the Kubernetes API, by way of the k8s-openapi crate. \
    Copyright The Kubernetes Authors. Licensed under the Apache License, Version 2.0: \
    https://www.apache.org/licenses/LICENSE-2.0";

/// Adds some kinds, and with them every type that they hold.
macro_rules! add_kinds {
    ($generator:ident, $($($module:ident)::+ => $($kind:ident),+;)+) => {$({
        use k8s_openapi::$($module)::+ as group_version;
        $($generator.subschema_for::<group_version::$kind>();)+
    })+};
}

fn main() {
    let mut generator = SchemaGenerator::default();
    add_kinds! { generator,
        api::admissionregistration::v1 => MutatingWebhookConfiguration, ValidatingAdmissionPolicy,
            ValidatingAdmissionPolicyBinding, ValidatingWebhookConfiguration;
        api::admissionregistration::v1alpha1 => MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding;
        api::admissionregistration::v1beta1 => MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding;
        kube_aggregator::pkg::apis::apiregistration::v1 => APIService;
        api::apiserverinternal::v1alpha1 => StorageVersion;
        api::apps::v1 => ControllerRevision, DaemonSet, Deployment, ReplicaSet, StatefulSet;
        api::authentication::v1 => SelfSubjectReview, TokenReview;
        api::authorization::v1 => LocalSubjectAccessReview, SelfSubjectAccessReview, SelfSubjectRulesReview,
            SubjectAccessReview;
        api::autoscaling::v1 => HorizontalPodAutoscaler;
        api::autoscaling::v2 => HorizontalPodAutoscaler;
        api::batch::v1 => CronJob, Job;
        api::certificates::v1 => CertificateSigningRequest;
        api::certificates::v1alpha1 => ClusterTrustBundle, PodCertificateRequest;
        api::certificates::v1beta1 => ClusterTrustBundle;
        api::coordination::v1 => Lease;
        api::coordination::v1alpha2 => LeaseCandidate;
        api::coordination::v1beta1 => LeaseCandidate;
        api::core::v1 => Binding, ConfigMap, Endpoints, Event, LimitRange, Namespace, Node, PersistentVolume,
            PersistentVolumeClaim, Pod, PodTemplate, ReplicationController, ResourceQuota, Secret, Service,
            ServiceAccount;
        api::discovery::v1 => EndpointSlice;
        api::events::v1 => Event;
        api::flowcontrol::v1 => FlowSchema, PriorityLevelConfiguration;
        api::networking::v1 => IPAddress, Ingress, IngressClass, NetworkPolicy, ServiceCIDR;
        api::networking::v1beta1 => IPAddress, ServiceCIDR;
        api::node::v1 => RuntimeClass;
        api::policy::v1 => PodDisruptionBudget;
        api::rbac::v1 => ClusterRole, ClusterRoleBinding, Role, RoleBinding;
        api::resource::v1 => DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice;
        api::resource::v1alpha3 => DeviceTaintRule;
        api::resource::v1beta1 => DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice;
        api::resource::v1beta2 => DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice;
        api::scheduling::v1 => PriorityClass;
        api::storage::v1 => CSIDriver, CSINode, CSIStorageCapacity, StorageClass, VolumeAttachment,
            VolumeAttributesClass;
        api::storage::v1alpha1 => VolumeAttributesClass;
        api::storage::v1beta1 => VolumeAttributesClass;
        api::storagemigration::v1alpha1 => StorageVersionMigration;
    }
    let types: Map<String, Value> =
        generator.definitions().iter().map(|(name, schema)| (short_name(name), descriptions_of(schema))).collect();

    let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join("descriptions.json");
    fs::write(file, json!({ "notice": NOTICE, "types": types }).to_string()).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}

/// As in the bundled schemas: `io.k8s.api.core.v1.Pod` is `core.v1.Pod`.
fn short_name(name: &str) -> String {
    let parts: Vec<&str> = name.split('.').collect();
    parts[parts.len().saturating_sub(3)..].join(".")
}

fn descriptions_of(schema: &Value) -> Value {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let fields: Map<String, Value> =
        properties.map(|(name, field)| (name.clone(), field["description"].clone())).collect();
    json!({ "description": schema["description"], "fields": fields })
}
