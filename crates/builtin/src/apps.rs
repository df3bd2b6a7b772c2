//! Deployment, ReplicaSet, StatefulSet, DaemonSet and ReplicationController.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::storage::claim;
use super::vocabulary::Field;
use super::vocabulary::codes::DOUBTFUL_VALUE;
use super::vocabulary::grammar::dns_label;
use super::{names, pod, workload};

fn check_common(spec: Field) {
    spec.not_negative(&["replicas", "minReadySeconds"]);
    workload::check_runs_forever(spec.get("template"));
    let selector = spec.get("selector").if_set();
    if selector.get("matchLabels").is_empty() && selector.get("matchExpressions").is_empty() {
        selector.needs_one_of(&["matchLabels", "matchExpressions"]).reason(Reason::Invalid);
    }
}

pub fn check_replica_set(object: Field) {
    let spec = object.get("spec");
    check_common(spec);
    workload::check_selector(spec);
    pod::check_template(spec.get("template"));
    names::warn_unless_host_name(object);
    spec.get("selector").immutable();
}

pub fn check_deployment(object: Field) {
    check_replica_set(object);
    let spec = object.get("spec");
    spec.not_negative(&["revisionHistoryLimit"]);
    let (deadline, ready) = (spec.get("progressDeadlineSeconds"), spec.get("minReadySeconds"));
    if !deadline.at_least(0).is_fault() && deadline.int().unwrap_or(600) <= ready.int().unwrap_or(0) {
        if deadline.is_set() {
            deadline.conflicts("must be more than `minReadySeconds`").related(ready, "the time to be ready");
        } else {
            ready.reported_at(deadline).conflicts("must be less than `progressDeadlineSeconds`, which defaults to 600");
        }
    }

    let strategy = spec.get("strategy");
    let rolling = strategy.get("rollingUpdate");
    if strategy_type(strategy, "Recreate", Reason::NotSupported) == "Recreate" {
        rolling.forbidden("when `type` is `Recreate`");
    } else {
        let unavailable = rolling.get("maxUnavailable");
        if (unavailable.share_of_pods(), rolling.get("maxSurge").count_or_percentage()) == (Some(0), Some(0)) {
            unavailable.conflicts("cannot be 0 when `maxSurge` is 0").related(rolling.get("maxSurge"), "also 0");
        }
    }
}

/// `RollingUpdate`, which is the default, or the kind's other strategy.
fn strategy_type<'a>(strategy: Field<'a>, other: &str, reason: Reason) -> &'a str {
    let kind = strategy.get("type");
    kind.unless_empty().reported_at(strategy).one_of(&["RollingUpdate", other]).reason(reason);
    kind.str_or("RollingUpdate")
}

pub fn check_daemon_set(object: Field) {
    let spec = object.get("spec");
    check_common(spec);
    if spec.get("selector").is_set() {
        workload::check_selector(spec);
    } else {
        // Here the server blames only the labels.
        workload::template_labels(spec)
            .conflicts("must be selected, but `spec` has no `selector`")
            .for_lack_of(spec.get("selector"));
    }
    pod::check_template(spec.get("template"));
    spec.not_negative(&["revisionHistoryLimit"]);
    spec.get("selector").immutable();

    let strategy = spec.get("updateStrategy");
    let is_rolling = strategy_type(strategy, "OnDelete", Reason::NotSupported) == "RollingUpdate";
    let rolling = strategy.get("rollingUpdate").when(is_rolling);
    let (unavailable, surge) = (rolling.get("maxUnavailable"), rolling.get("maxSurge"));
    match (unavailable.share_of_pods().unwrap_or(1), surge.share_of_pods().unwrap_or(0)) {
        (0, 0) => {
            unavailable.conflicts("cannot be 0 unless `maxSurge` is set").reason(Reason::Required);
        }
        (0, _) | (_, 0) => {}
        _ => {
            surge.conflicts("must be 0 unless `maxUnavailable` is 0").related(unavailable, "not 0");
        }
    }
}

pub fn check_stateful_set(object: Field) {
    let spec = object.get("spec");
    let claims = spec.get("volumeClaimTemplates");
    check_common(spec);
    workload::check_selector(spec);
    pod::check_template_with_claims(spec.get("template"), claims);
    spec.get("podManagementPolicy").unless_empty().one_of(&["OrderedReady", "Parallel"]).reason(Reason::Invalid);
    spec.get("ordinals").not_negative(&["start"]);
    for name in ["whenDeleted", "whenScaled"] {
        spec.get("persistentVolumeClaimRetentionPolicy").get(name).unless_empty().one_of(&["Retain", "Delete"]);
    }
    let history = spec.get("revisionHistoryLimit");
    if history.int().is_some_and(|limit| limit < 0) {
        history.warn(&DOUBTFUL_VALUE, "is negative, so every revision is kept");
    }

    let strategy = spec.get("updateStrategy");
    let rolling = strategy.get("rollingUpdate");
    if strategy_type(strategy, "OnDelete", Reason::Invalid) == "OnDelete" {
        rolling.forbidden("when `type` is `OnDelete`").reason(Reason::Invalid);
    }
    rolling.not_negative(&["partition"]);

    if object.is_update() {
        for name in ["selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"] {
            spec.get(name).reported_at(spec).immutable_but(&["creationTimestamp"]).reason(Reason::Forbidden);
        }
        history.before(changes::STATEFUL_SET_MUTABLE_HISTORY).reported_at(spec).immutable().reason(Reason::Forbidden);
    } else {
        spec.get("serviceName").since(changes::STATEFUL_SET_SERVICE_NAME).unless_empty().matches(dns_label);
        let check_claims = || claims.items().for_each(|template| claim::check_template_spec(template.get("spec")));
        claims.warns_before(changes::STATEFUL_SET_TEMPLATES, &check_claims);
    }
}

pub fn check_replication_controller(object: Field) {
    let spec = object.get("spec");
    spec.not_negative(&["replicas", "minReadySeconds"]);
    names::warn_unless_host_name(object);
    let (selector, labels) = (spec.get("selector"), workload::template_labels(spec));
    // The selector defaults to the template's labels.
    if labels.is_empty() {
        selector.required();
    }
    let template = spec.get("template").must_be_set();
    if template.is_set() {
        let is_unmet =
            |wanted: &Field| !labels.key(wanted.name()).is_set() || labels.key(wanted.name()).str() != wanted.str();
        workload::check_selected(labels, selector.entries().filter(|wanted| wanted.is_set()).find(is_unmet));
        workload::check_runs_forever(template);
        pod::check_template(template);
        workload::check_inherited_labels(object);
    }
}
