//! A container's own `restartPolicy`, and its rules.

use crdcheck_model::changes;

use super::view::is_sidecar;
use crate::vocabulary::Field;

pub fn check_regular(container: Field) {
    if container.has(changes::CONTAINER_RESTART_POLICY_KNOWN) {
        check_policy(container);
    } else {
        container.get("restartPolicy").forbidden("outside an init container");
    }
}

pub fn check_init(container: Field) {
    if !container.has(changes::CONTAINER_RESTART_POLICY_KNOWN) {
        container.get("restartPolicy").if_set().one_of(&["Always"]);
    } else if is_sidecar(container) && !container.has(changes::RESTART_ALL_CONTAINERS) {
        container.get("restartPolicyRules").unless_empty().gated().forbidden("in a sidecar");
    } else {
        check_policy(container);
    }
}

fn check_policy(container: Field) {
    let (policy, rules) = (container.get("restartPolicy"), container.get("restartPolicyRules"));
    if !container.has(changes::CONTAINER_RESTART_RULES) {
        policy.if_set().needs_gate("ContainerRestartRules").offer_nearest(&["Always"]);
        return;
    }
    if !rules.is_empty() && !policy.is_set() {
        policy.missing("with `restartPolicyRules`");
    }
    policy.if_set().one_of(&["Always", "OnFailure", "Never"]);
    rules.max_items(20);
    let can_restart_all = container.has(changes::RESTART_ALL_CONTAINERS);
    let actions: &[&str] = if can_restart_all { &["Restart", "RestartAllContainers"] } else { &["Restart"] };
    for rule in rules.items() {
        rule.get("action").one_of(actions);
        let codes = rule.get("exitCodes").must_be_set();
        codes.get("operator").one_of(&["In", "NotIn"]);
        codes.get("values").max_items(255);
    }
}
