//! A container's ports.

use super::view::Pod;
use crate::addresses::PROTOCOLS;
use crate::vocabulary::codes::{DOUBTFUL_VALUE, IGNORED_FIELD};
use crate::vocabulary::grammar::port_name;
use crate::vocabulary::{Field, Seen};

pub fn check(ports: Field) {
    for port in ports.items() {
        port.get("name").unless_empty().matches(port_name);
        port.get("containerPort").required().port_number();
        port.get("hostPort").unless_empty().port_number();
        port.get("protocol").unless_empty().one_of(PROTOCOLS);
        if port.get("hostPort").is_empty() {
            port.get("hostIP").unless_empty().jointly().warn(&IGNORED_FIELD, "has no effect without `hostPort`");
        }
    }
    ports.unique_by("name");
}

pub fn check_across_containers(pod: &Pod) {
    let mut taken = Seen::default();
    for container in pod.containers.items() {
        check_host_ports(container, pod, &mut taken);
        for port in container.get("ports").when(pod.uses_host_network()).items() {
            let (host, own) = (port.get("hostPort").unless_empty(), port.get("containerPort"));
            if host.int() != own.int() {
                host.conflicts("must equal `containerPort` when `hostNetwork` is true")
                    .related(own, "the container's port");
            }
        }
    }
    // Init containers run one at a time.
    for container in pod.init_containers.items() {
        check_host_ports(container, pod, &mut Seen::default());
    }
    warn_of_repeats(pod);
}

fn check_host_ports<'a>(container: Field<'a>, pod: &Pod, taken: &mut Seen<'a>) {
    for port in container.get("ports").items() {
        let mut host = port.get("hostPort");
        if host.is_empty() && !pod.is_template && pod.uses_host_network() {
            host = port.get("containerPort").reported_at(host);
        }
        if let Some(number) = host.unless_empty().int() {
            let (address, protocol) = (port.get("hostIP").str(), port.get("protocol").str_or("TCP"));
            taken.unique_as(format!("{address}:{number}/{protocol}").trim_start_matches(':'), host);
        }
    }
}

fn warn_of_repeats(pod: &Pod) {
    let lists: Vec<_> = pod.all_containers().iter().map(|container| container.get("ports")).collect();
    if lists.iter().map(|list| list.len()).sum::<usize>() < 2 {
        return;
    }
    let (mut names, mut numbers) = (Seen::default(), Seen::default());
    for port in lists.iter().flat_map(|list| list.items()) {
        let number = port.get("containerPort").unless_empty();
        let key = format!("{}/{}", number.int().unwrap_or(0), port.get("protocol").str_or("TCP"));
        if let Some(first) = numbers.earlier(port.arena().alloc_str(&key), port).filter(|first| overlap(*first, port)) {
            let outcome = number.jointly().warn(&DOUBTFUL_VALUE, &format!("repeats `{key}` within the pod"));
            outcome.related(first.get("containerPort"), "first used here");
        }
        let name = port.get("name").unless_empty();
        // Within one container, it is an error.
        let is_in_same_list = |first: Field| {
            first.node().and_then(|name| name.parent()?.parent()).map(|list| list.id())
                == port.node().and_then(|port| port.parent()).map(|list| list.id())
        };
        if !names.get(name.str()).is_some_and(is_in_same_list) {
            names.warn_if_repeated(name, ", so Services and probes find only the first");
        }
    }
}

/// Two ports with one number are distinct only if each is bound to its own port or address of the host.
fn overlap(a: Field, b: Field) -> bool {
    let is_same_port = a.get("hostPort").int() == b.get("hostPort").int();
    let (a_address, b_address) = (a.get("hostIP").str(), b.get("hostIP").str());
    let is_unbound = a.get("hostPort").is_empty() || b.get("hostPort").is_empty();
    is_unbound || (is_same_port && (a_address == b_address || a_address.is_empty() || b_address.is_empty()))
}
