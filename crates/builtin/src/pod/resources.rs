//! Requests, limits and claims, of a container and of the whole pod.

use crdcheck_diagnostics::Reason;

use super::view::{Pod, is_sidecar};
use crate::resource_names::{self, can_overcommit, is_huge_pages};
use crate::vocabulary::codes::{CONFLICTING_FIELDS, UNSUPPORTED_VALUE};
use crate::vocabulary::grammar::dns_label;
use crate::vocabulary::{Field, Outcome, Seen};

pub fn check_container<'a>(container: Field<'a>, pod: &Pod<'a>) {
    let resources = container.get("resources");
    if resources.is_set() {
        check_requirements(resources, pod, container_resource);
        check_huge_pages(resources, &[resources.get("limits"), resources.get("requests")]);
    }
    let (policies, mut resized) = (container.get("resizePolicy").gated(), Seen::default());
    for policy in policies.items() {
        let (resource, restart) = (policy.get("resourceName"), policy.get("restartPolicy").reported_at(policies));
        resized.unique(resource.reported_at(policy));
        resource.reported_at(policies).required().one_of(&["cpu", "memory"]);
        restart.required().one_of(&["NotRequired", "RestartContainer"]);
        if pod.spec.get("restartPolicy").str() == "Never" && restart.str() != "NotRequired" {
            restart.conflicts("must be `NotRequired` when the pod's `restartPolicy` is `Never`");
        }
    }
}

fn container_resource(amount: Field) -> Outcome {
    amount.key_matches(resource_names::of_container)
}

fn pod_resource(amount: Field) -> Outcome {
    let outcome = amount.key_matches(resource_names::of_any);
    if outcome.is_fault() || matches!(amount.name(), "cpu" | "memory") || is_huge_pages(amount.name()) {
        return outcome;
    }
    let message = "a pod as a whole can have only `cpu`, `memory` and `hugepages-*`";
    amount.error(&UNSUPPORTED_VALUE, Reason::NotSupported, message).on_key()
}

fn check_requirements<'a>(resources: Field<'a>, pod: &Pod<'a>, check_name: fn(Field) -> Outcome) {
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    for limit in limits.entries() {
        let fault = limit.fails(|limit| check_amount(limit, check_name));
        // In a Pod, a limit is also the default of its request.
        if fault.is_fault() && !pod.is_template && !requests.key(limit.name()).is_set() {
            fault.also(requests.key(limit.name()), Reason::Invalid);
        }
    }
    for request in requests.entries() {
        let fault = request.fails(|request| check_amount(request, check_name));
        let compare = || compare(request.reported_at(requests), limits);
        if fault.is_fault() { fault.explains(&compare) } else { compare() }
    }
    check_claims(resources.get("claims").unless_empty().gated(), pod);
}

fn check_amount(amount: Field, check_name: fn(Field) -> Outcome) {
    let check_value = || {
        resource_names::check_quantity(amount);
        if is_huge_pages(amount.name()) && !resource_names::is_whole_pages(amount) {
            amount.invalid("must be a multiple of the page size");
        }
    };
    let fault = check_name(amount);
    if fault.is_fault() { fault.explains(&check_value) } else { check_value() }
}

fn compare<'a>(request: Field<'a>, limits: Field<'a>) {
    let limit = limits.key(request.name());
    let [requested, most] = [request, limit].map(|side| side.thousandths().unwrap_or(0));
    if limit.path().id.is_none() {
        if !can_overcommit(request.name()) {
            let message = format!("the request for {} needs an equal limit", request.path().label());
            // The server blames `limits`, so that is marked if it is written.
            let place = if limits.path().id.is_some() { limits } else { request.reported_at(limits) };
            place.jointly().error(&CONFLICTING_FIELDS, Reason::Required, &message);
        }
    } else if requested != most && !can_overcommit(request.name()) {
        request.conflicts("must equal its limit, since it cannot be overcommitted").related(limit, "the limit");
    } else if requested > most {
        request.conflicts(&format!("must not exceed its limit, {}", limit.shown())).related(limit, "the limit");
    }
}

fn check_huge_pages<'a>(owner: Field<'a>, lists: &[Field<'a>]) {
    let names = || lists.iter().filter_map(|list| list.node()).flat_map(|list| list.entries()).map(|entry| entry.name);
    if names().any(is_huge_pages) && !names().any(|name| matches!(name, "cpu" | "memory")) {
        owner.conflicts("must name `cpu` or `memory` beside huge pages").reason(Reason::Forbidden);
    }
}

fn check_claims<'a>(claims: Field<'a>, pod: &Pod<'a>) {
    let (mut uses, mut whole) = (Seen::default(), Seen::default());
    for claim in claims.items() {
        let (name, request) = (claim.get("name").reported_at(claim), claim.get("request").unless_empty());
        let declared = pod.spec.get("resourceClaims");
        if name.is_empty() {
            name.missing("").also(claim, Reason::NotFound);
            continue;
        }
        if !declared.items().any(|other| other.get("name").str() == name.str()) {
            name.not_found_in(declared);
        }
        request.matches(dns_label);
        // A claim is used either whole or request by request.
        if request.is_skipped() || whole.get(name.str()).is_some() {
            whole.earlier(name.str(), name);
            uses.unique(name);
        } else {
            uses.earlier(name.str(), name);
            uses.unique_as(&format!("{}/{}", name.str(), request.str()), name);
        }
    }
}

pub fn check_overhead(overhead: Field) {
    for amount in overhead.reported_at(overhead.get("limits")).entries() {
        check_amount(amount, container_resource);
    }
    check_huge_pages(overhead, &[overhead]);
}

pub fn check_pod(pod: &Pod) {
    check_overhead(pod.spec.get("overhead"));
    let resources = pod.spec.get("resources").gated();
    if !resources.is_set() {
        return;
    }
    if pod.spec.get("os").get("name").str() == "windows" {
        resources.forbidden("in a Windows pod");
        return;
    }
    resources.get("claims").forbidden("for a pod as a whole");
    check_requirements(resources, pod, pod_resource);
    // A Pod's requests default to those of its containers.
    if pod.is_template || ["cpu", "memory"].iter().all(|name| total(pod, name, "requests").is_none()) {
        check_huge_pages(resources, &[resources.get("limits"), resources.get("requests")]);
    }
    check_totals(resources, pod);
}

/// The pod's own requests and limits must cover its containers'.
fn check_totals<'a>(resources: Field<'a>, pod: &Pod<'a>) {
    let (limits, requests) = (resources.get("limits"), resources.get("requests"));
    for request in requests.entries() {
        if total(pod, request.name(), "requests").is_some_and(|total| total > request.thousandths().unwrap_or(0)) {
            request.conflicts("must be at least what the containers request together");
        }
    }
    for limit in limits.entries() {
        let (name, most) = (limit.name(), limit.thousandths().unwrap_or(0));
        let exceeds = |list| total(pod, name, list).is_some_and(|total| total > most);
        if is_huge_pages(name) && exceeds("limits") {
            limit.conflicts("must be at least the containers' limits together");
        }
        // A Pod's request defaults to that of its containers.
        if !pod.is_template && matches!(name, "cpu" | "memory") && !requests.key(name).is_set() && exceeds("requests") {
            limit.reported_at(requests).conflicts("must be at least what the containers request together");
        }
        for (index, container) in pod.containers.items().enumerate() {
            let own = container.get("resources").get("limits").key(name);
            if own.thousandths().is_some_and(|own| own > most) {
                let reported = resources.get("containers").item(index).key(name).get("limits");
                let outcome = limit.reported_at(reported).conflicts("must be at least the limit of each container");
                outcome.related(own, "this one is higher");
            }
        }
    }
}

/// A Pod's own requests default to its containers', or else to its limits.
pub fn check_requests_stay(pod: &Pod) {
    let resources = pod.spec.get("resources").unless_dropped().if_set();
    for name in ["cpu", "memory"] {
        let request = |side: Field| {
            let amount = |list| side.get(list).key(name).thousandths();
            amount("requests").or(total(pod, name, "requests")).or(amount("limits"))
        };
        if request(resources) != request(resources.stored()) {
            let changed = resources.get("requests").key(name).reported_at(pod.spec);
            changed.cannot_change("cannot change in an update").reason(Reason::Forbidden);
        }
    }
}

/// The most that the containers need at one time. Init containers run alone, but for the sidecars before them.
fn total<'a>(pod: &Pod<'a>, resource: &'a str, list: &'a str) -> Option<i128> {
    let amount = |container: Field<'a>| {
        let of = |list| container.get("resources").get(list).key(resource).thousandths();
        if pod.is_template { of(list) } else { of(list).or(of("limits")) }
    };
    let (mut running, mut peak) = (None, None);
    let plus = |sum: Option<i128>, amount: i128| Some(sum.unwrap_or(0).saturating_add(amount));
    for container in pod.init_containers.items() {
        let Some(amount) = amount(container) else { continue };
        peak = peak.max(plus(running, amount));
        if is_sidecar(container) {
            running = plus(running, amount);
        }
    }
    peak.max(pod.containers.items().filter_map(amount).fold(running, plus))
}
