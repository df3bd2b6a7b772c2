//! Where a pod may run: selectors, affinity, tolerations and spreading.

use crdcheck_diagnostics::{Reason, wording};
use crdcheck_model::changes;

use super::view::Pod;
use crate::nodes;
use crate::vocabulary::codes::DOUBTFUL_VALUE;
use crate::vocabulary::grammar::{dns_label, dns_subdomain, label_value, qualified_name};
use crate::vocabulary::{Field, Seen, labels};

pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn check(pod: &Pod) {
    let spec = pod.spec;
    spec.get("nodeName").unless_empty().matches(dns_subdomain);
    spec.get("priorityClassName").unless_empty().matches(dns_subdomain);
    spec.get("preemptionPolicy").if_set().required().one_of(&["PreemptLowerPriority", "Never"]);
    labels::check_labels(spec.get("nodeSelector"));
    nodes::warn_of_deprecated_keys(spec.get("nodeSelector"));
    let mut gates = Seen::default();
    for gate in spec.get("schedulingGates").items() {
        let name = gate.get("name").reported_at(gate);
        name.matches(qualified_name);
        gates.unique(name);
    }
    spec.get("tolerations").items().for_each(check_toleration);
    check_spreading(spec.get("topologySpreadConstraints"), pod);
    check_affinity(spec.get("affinity").if_set(), pod);
}

pub fn check_toleration(toleration: Field) {
    let [key, operator, value, effect] = ["key", "operator", "value", "effect"].map(|name| toleration.get(name));
    key.unless_empty().matches(qualified_name);
    effect.unless_empty().one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
    if toleration.get("tolerationSeconds").is_set() && effect.str() != "NoExecute" {
        effect.conflicts("must be `NoExecute` when `tolerationSeconds` is set").offer("NoExecute");
    }
    // The server blames the operator for the value.
    match (operator.str_or("Equal"), label_value(value.str())) {
        ("Exists", _) if !value.is_empty() => {
            operator.conflicts("cannot be `Exists` when there is a `value`").related(value, "the value").offer("Equal")
        }
        ("Equal", Some(_)) if operator.path().id.is_none() => value.reported_at(operator).matches(label_value),
        ("Equal", Some(problem)) => {
            operator.conflicts(&format!("compares with a `value` that {problem}")).related(value, "the value")
        }
        _ => operator.unless_empty().one_of(&["Equal", "Exists"]),
    };
    if key.is_empty() && operator.str() != "Exists" {
        operator.conflicts("must be `Exists` when there is no `key`");
    }
}

fn check_spreading<'a>(constraints: Field<'a>, pod: &Pod<'a>) {
    let mut pairs = Seen::default();
    for constraint in constraints.items() {
        let (key, action) = (constraint.get("topologyKey"), constraint.get("whenUnsatisfiable"));
        constraint.get("maxSkew").at_least(1);
        nodes::warn_if_deprecated(key.required());
        action.one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        let pair = constraint.arena().alloc_str(&format!("{} {}", key.str(), action.str()));
        // The server blames the earlier one.
        if let Some(first) = pairs.replace(pair, constraint) {
            let place = first.get("topologyKey").reported_as("{topologyKey, whenUnsatisfiable}");
            let outcome = place.conflicts("is used again with the same `whenUnsatisfiable`").reason(Reason::Duplicate);
            outcome.related(key, "used again here");
        }
        let domains = constraint.get("minDomains").if_set();
        domains.at_least(1);
        if action.str() != "DoNotSchedule" {
            domains.forbidden("unless `whenUnsatisfiable` is `DoNotSchedule`").reason(Reason::Invalid);
        }
        for name in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            constraint.get(name).if_set().one_of(&["Honor", "Ignore"]);
        }
        if constraint.has(changes::MERGED_SPREADING_KEYS) {
            check_pod_selection(constraint, pod);
        } else {
            check_selector_and_keys(constraint);
            check_keys_are_new(constraint.get("matchLabelKeys"), constraint.get("labelSelector"));
        }
    }
}

fn check_keys_are_new<'a>(keys: Field<'a>, selector: Field<'a>) {
    for key in keys.items() {
        let is_required = selector.get("matchExpressions").items().any(|other| other.get("key").str() == key.str());
        if is_required || selector.get("matchLabels").key(key.str()).path().id.is_some() {
            key.conflicts("is in `labelSelector` too").related(selector, "the selector");
        }
    }
}

fn check_affinity<'a>(affinity: Field<'a>, pod: &Pod<'a>) {
    let of_nodes = affinity.get("nodeAffinity");
    nodes::check_selector(of_nodes.get(REQUIRED).if_set());
    for preference in of_nodes.get(PREFERRED).items() {
        preference.get("weight").between(1, 100);
        nodes::check_preference(preference.get("preference"));
    }
    for of_pods in [affinity.get("podAffinity"), affinity.get("podAntiAffinity")] {
        for term in of_pods.get(REQUIRED).items() {
            check_affinity_term(term, pod);
        }
        for preference in of_pods.get(PREFERRED).items() {
            preference.get("weight").between(1, 100);
            check_affinity_term(preference.get("podAffinityTerm"), pod);
        }
    }
}

fn check_affinity_term<'a>(term: Field<'a>, pod: &Pod<'a>) {
    check_pod_selection(term, pod);
    labels::check_selector(term.get("namespaceSelector"));
    for namespace in term.get("namespaces").items() {
        namespace.reported_at(term.get("namespace")).matches(dns_label);
    }
    let key = term.get("topologyKey");
    if key.is_empty() {
        key.missing("").also(key, Reason::Invalid);
    }
    key.unless_empty().matches(qualified_name);
}

fn check_selector_and_keys(term: Field) {
    let [selector, matching, mismatching] =
        ["labelSelector", "matchLabelKeys", "mismatchLabelKeys"].map(|name| term.get(name).gated());
    labels::check_selector(selector);
    if !selector.is_set() && matching.is_empty() && mismatching.is_empty() {
        term.if_set().jointly().warn(&DOUBTFUL_VALUE, "has no `labelSelector`, so it matches no pod");
    }
    for keys in [matching, mismatching] {
        if selector.is_set() {
            keys.each_matches(qualified_name);
        } else {
            keys.unless_empty().forbidden("without a `labelSelector`");
        }
    }
}

/// The `labelSelector` of a term or a constraint, and the pod's own labels that are added to it.
fn check_pod_selection<'a>(term: Field<'a>, pod: &Pod<'a>) {
    check_selector_and_keys(term);
    let [selector, matching, mismatching] =
        ["labelSelector", "matchLabelKeys", "mismatchLabelKeys"].map(|name| term.get(name).unless_dropped());
    for (index, key) in matching.items().enumerate() {
        if mismatching.contains(key.str()) {
            key.conflicts("is in `mismatchLabelKeys` too");
        }
        let has_key = |labels: Field<'a>| labels.key(key.str()).path().id.is_some();
        let is_added = !pod.is_template && !term.is_update() && has_key(pod.metadata.get("labels"));
        let requirements = selector.get("matchExpressions").items().filter(|other| other.get("key").str() == key.str());
        let added = matching.items().filter(|other| is_added && other.str() == key.str());
        if requirements.count() + usize::from(has_key(selector.get("matchLabels"))) + added.count() > 1 {
            let problem = format!("adds {}, which `labelSelector` has already", wording::code(key.str()));
            key.reported_at(term.item(index)).conflicts(&problem).related(selector, "the selector");
        }
    }
}
