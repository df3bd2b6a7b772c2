//! Roles and their bindings. Whether the sender may grant what they grant depends on the cluster.

use crdcheck_diagnostics::Reason;

use super::vocabulary::grammar::{dns_subdomain, path_segment};
use super::vocabulary::{Field, labels};

const GROUP: &str = "rbac.authorization.k8s.io";

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Cluster,
    Namespace,
}

pub fn check_role(role: Field, scope: Scope) {
    for rule in role.get("rules").items() {
        rule.requires(&["verbs"]);
        let urls = rule.get("nonResourceURLs");
        let resources = ["apiGroups", "resources", "resourceNames"].map(|name| rule.get(name));
        if urls.is_empty() {
            let groups = resources[0];
            groups.when(groups.is_empty()).missing("").help("the core group is `\"\"`");
            rule.requires(&["resources"]);
        } else if scope == Scope::Namespace {
            urls.invalid("can stand only in a ClusterRole");
        } else if let Some(other) = resources.into_iter().find(|field| !field.is_empty()) {
            urls.excluded_by(other).reason(Reason::Invalid).help("give each a rule of its own");
        }
    }
    for selector in role.get("aggregationRule").if_set().get("clusterRoleSelectors").required().items() {
        selector.fails(labels::check_selector).also(selector, Reason::Invalid);
    }
}

pub fn check_binding(binding: Field, scope: Scope) {
    let role = binding.get("roleRef");
    role.get("apiGroup").unless_empty().one_of(&[GROUP]);
    role.get("kind").one_of(if scope == Scope::Namespace { &["Role", "ClusterRole"] } else { &["ClusterRole"] });
    role.get("name").required().matches(path_segment);
    role.immutable();
    for subject in binding.get("subjects").items() {
        let (name, group) = (subject.get("name").required(), subject.get("apiGroup").unless_empty());
        match subject.get("kind").str() {
            "ServiceAccount" => {
                name.matches(dns_subdomain);
                group.forbidden("for a ServiceAccount").reason(Reason::NotSupported);
                subject.when(scope == Scope::Cluster).requires(&["namespace"]);
            }
            "User" | "Group" => {
                group.one_of(&[GROUP]);
            }
            _ => {
                subject.get("kind").one_of(&["ServiceAccount", "User", "Group"]);
            }
        }
    }
}
