//! The kinds whose rules are known.

use crdcheck_model::Object;

use super::admission;
use super::batch::{cron_job, job};
use super::networking::{self, endpoints, ingress, service};
use super::rbac::Scope;
use super::vocabulary::Field;
use super::{api_service, apps, autoscaling, configuration, pod, policy, quota, rbac, runtime_class, storage};

/// Judges a whole object, apart from what all kinds share in `metadata`.
pub type Rules = fn(Field);

/// By `apiVersion` and `kind`.
const KINDS: &[(&str, &str, Rules)] = &[
    ("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", admission::check_webhooks),
    ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", admission::check_policy),
    ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", admission::check_binding),
    ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", admission::check_webhooks),
    ("apiregistration.k8s.io/v1", "APIService", api_service::check),
    ("apps/v1", "DaemonSet", apps::check_daemon_set),
    ("apps/v1", "Deployment", apps::check_deployment),
    ("apps/v1", "ReplicaSet", apps::check_replica_set),
    ("apps/v1", "StatefulSet", apps::check_stateful_set),
    ("autoscaling/v1", "HorizontalPodAutoscaler", autoscaling::check),
    ("autoscaling/v2", "HorizontalPodAutoscaler", autoscaling::check),
    ("batch/v1", "CronJob", cron_job::check),
    ("batch/v1", "Job", job::check),
    ("discovery.k8s.io/v1", "EndpointSlice", endpoints::check_slice),
    ("networking.k8s.io/v1", "Ingress", ingress::check),
    ("networking.k8s.io/v1", "IngressClass", ingress::check_class),
    ("networking.k8s.io/v1", "NetworkPolicy", networking::policy::check),
    ("node.k8s.io/v1", "RuntimeClass", runtime_class::check),
    ("policy/v1", "PodDisruptionBudget", policy::check_disruption_budget),
    ("rbac.authorization.k8s.io/v1", "ClusterRole", |role| rbac::check_role(role, Scope::Cluster)),
    ("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", |binding| rbac::check_binding(binding, Scope::Cluster)),
    ("rbac.authorization.k8s.io/v1", "Role", |role| rbac::check_role(role, Scope::Namespace)),
    ("rbac.authorization.k8s.io/v1", "RoleBinding", |binding| rbac::check_binding(binding, Scope::Namespace)),
    ("scheduling.k8s.io/v1", "PriorityClass", policy::check_priority_class),
    ("storage.k8s.io/v1", "StorageClass", storage::class::check),
    ("v1", "ConfigMap", configuration::check_config_map),
    ("v1", "Endpoints", endpoints::check),
    ("v1", "LimitRange", quota::check_limit_range),
    ("v1", "Namespace", configuration::check_namespace),
    ("v1", "PersistentVolume", storage::volume::check),
    ("v1", "PersistentVolumeClaim", storage::claim::check),
    ("v1", "Pod", pod::check_pod),
    ("v1", "PodTemplate", pod::check_pod_template),
    ("v1", "ReplicationController", apps::check_replication_controller),
    ("v1", "ResourceQuota", quota::check_quota),
    ("v1", "Secret", configuration::check_secret),
    ("v1", "Service", service::check),
    ("v1", "ServiceAccount", configuration::check_service_account),
];

pub fn rules_of(object: Object) -> Option<Rules> {
    let found = KINDS.iter().find(|(api_version, kind, _)| (*kind, *api_version) == (object.kind, object.api_version));
    found.map(|(.., rules)| *rules)
}
