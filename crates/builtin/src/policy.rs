//! PodDisruptionBudget and PriorityClass.

use crdcheck_diagnostics::Reason;

use super::vocabulary::{Field, labels};
use crdcheck_checks::metadata::INVALID_NAME;

const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

pub fn check_disruption_budget(budget: Field) {
    let spec = budget.get("spec");
    let (available, unavailable) = (spec.get("minAvailable"), spec.get("maxUnavailable"));
    available.share_of_pods();
    unavailable.share_of_pods();
    if available.is_set() {
        unavailable.if_set().reported_at(spec).excluded_by(available).reason(Reason::Invalid);
    }
    labels::check_selector(spec.get("selector"));
    spec.get("unhealthyPodEvictionPolicy").if_set().one_of(&["IfHealthyBudget", "AlwaysAllow"]);
}

pub fn check_priority_class(class: Field) {
    let (name, value, preemption) =
        (class.get("metadata").get("name"), class.get("value"), class.get("preemptionPolicy"));
    if class.is_update() {
        value.immutable().reason(Reason::Forbidden);
        preemption.immutable();
        return;
    }
    preemption.if_set().required().one_of(&["PreemptLowerPriority", "Never"]);
    if !name.str().starts_with("system-") {
        if value.int() > Some(1_000_000_000) {
            value.invalid("must be at most 1000000000").reason(Reason::Forbidden);
        }
    } else if !SYSTEM_CLASSES.contains(&(name.str(), value.int().unwrap_or(0))) || class.get("globalDefault").is_true()
    {
        name.jointly().refuse(
            &INVALID_NAME,
            Reason::Forbidden,
            "can start with `system-` only in Kubernetes' own classes",
        );
    }
}
