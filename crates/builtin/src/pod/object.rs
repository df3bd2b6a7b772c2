//! Pod and PodTemplate.

use crdcheck_diagnostics::{Reason, wording};

use super::scheduling::REQUIRED;
use super::view::Pod;
use super::{annotations, resources, spec};
use crate::names;
use crate::vocabulary::Field;
use crate::vocabulary::images::pull_policy;

pub fn check_pod_template(object: Field) {
    spec::check_template(object.get("template"));
}

pub fn check_pod(object: Field) {
    let pod = Pod::new(object, false);
    annotations::check(pod.metadata.get("annotations"), &pod);
    spec::check(&pod);
    if object.is_update() {
        return check_update(&pod);
    }
    names::warn_unless_host_name(object);
    if !pod.spec.get("schedulingGates").is_empty() {
        pod.spec.get("nodeName").unless_empty().forbidden("while the pod has `schedulingGates`");
    }
}

fn check_update(pod: &Pod) {
    let spec = pod.spec;
    annotations::check_update(pod.metadata.get("annotations"));
    for list in [pod.containers, pod.init_containers] {
        if list.len() != list.stored().len() {
            list.cannot_change("cannot gain or lose a container in an update").reason(Reason::Forbidden);
            return;
        }
        list.items().for_each(|container| check_pull_policy_stays(container, spec));
    }
    let deadline = spec.get("activeDeadlineSeconds");
    if deadline.stored().int().is_some_and(|old| deadline.int().is_none_or(|new| new > old)) {
        deadline.cannot_change("can only be lowered in an update");
    }
    check_tolerations_stay(spec.get("tolerations"));
    let gates = spec.get("schedulingGates");
    for name in gates.items().map(|gate| gate.get("name")) {
        if !gates.stored().items().any(|old| old.get("name").str() == name.str()) {
            name.cannot_change("is a new gate, and an update can only remove them").reason(Reason::Forbidden);
        }
    }

    let mut free = vec!["image", "imagePullPolicy", "activeDeadlineSeconds", "tolerations", "schedulingGates"];
    // An admission plugin fills these in where they are left out.
    for name in ["priority", "preemptionPolicy"] {
        if !spec.get(name).is_set() || !spec.get(name).stored().is_set() {
            free.push(name);
        }
    }
    let grace_period = spec.get("terminationGracePeriodSeconds");
    // A negative one is stored as 1.
    if [grace_period, grace_period.stored()]
        .iter()
        .all(|side| side.int().is_some_and(|seconds| seconds < 0 || seconds == 1))
    {
        free.push("terminationGracePeriodSeconds");
    }
    if !gates.stored().is_empty() {
        free.extend(["nodeSelector", "nodeAffinity"]);
        let selector = spec.get("nodeSelector");
        if selector.stored().entries().any(|old| selector.key(old.name()).is_changed()) {
            selector.cannot_change("can only gain labels in an update");
        }
        check_node_terms_narrow(spec.get("affinity").get("nodeAffinity").get(REQUIRED).get("nodeSelectorTerms"));
    }
    if !spec.immutable_but(&free).reason(Reason::Forbidden).is_fault() {
        resources::check_requests_stay(pod);
    }
}

/// A new image can bring another default with it.
fn check_pull_policy_stays<'a>(container: Field<'a>, spec: Field<'a>) {
    if let (Some(new), Some(old)) = (pull_policy(container), pull_policy(container.stored()))
        && new != old
    {
        let policy = container.get("imagePullPolicy").reported_at(spec);
        let problem = format!("cannot change from {} to {} in an update", wording::code(old), wording::code(new));
        let outcome = policy.cannot_change(&problem).reason(Reason::Forbidden).offer(old);
        if policy.is_empty() {
            outcome.help("its default depends on the image's tag");
        }
    }
}

/// A pod that waits at a gate may add to each term, or have its first terms.
fn check_node_terms_narrow(terms: Field) {
    if terms.stored().is_empty() {
        return;
    }
    if terms.len() != terms.stored().len() {
        terms.cannot_change("cannot gain or lose a term in an update");
        return;
    }
    for term in terms.items() {
        let lists = [term.get("matchExpressions"), term.get("matchFields")];
        let is_edited = |list: &Field| (0..list.stored().len()).any(|index| list.item(index).is_changed());
        // An empty term matches no node, so any requirement widens it.
        let was_empty = lists.iter().all(|list| list.stored().is_empty());
        if lists.iter().any(is_edited) || (was_empty && term.is_changed()) {
            term.cannot_change("can only be narrowed in an update, by requirements after those it has");
        }
    }
}

fn check_tolerations_stay(tolerations: Field) {
    let is_same = |new: Field, old: Field| {
        ["key", "operator", "value", "effect"].iter().all(|name| new.get(name).str() == old.get(name).str())
    };
    // An admission plugin adds these again, unless another covers them.
    let is_added = |old: Field| {
        let key = old.get("key").str();
        let covers =
            |new: Field| new.get("key").str_or(key) == key && new.get("effect").str_or("NoExecute") == "NoExecute";
        matches!(key, "node.kubernetes.io/not-ready" | "node.kubernetes.io/unreachable")
            && !tolerations.items().any(covers)
    };
    if tolerations.stored().items().any(|old| !is_added(old) && !tolerations.items().any(|new| is_same(new, old))) {
        tolerations.cannot_change("can only gain items in an update").reason(Reason::Forbidden);
    }
}
