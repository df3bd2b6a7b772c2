//! The three lists of containers, and what each container has.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::view::{Pod, is_sidecar};
use super::volumes::Volumes;
use super::{environment, mounts, ports, probes, resources, restarts, security};
use crate::vocabulary::grammar::{dns_label, unless};
use crate::vocabulary::{Field, Seen, keeps_lifecycle};

pub fn check_all<'a>(pod: &Pod<'a>, volumes: &Volumes<'a>) {
    let mut names = Seen::default();
    for container in pod.containers.required().items() {
        check(container, pod, volumes);
        names.unique(container.get("name").unless_empty());
        probes::check(container, pod);
        restarts::check_regular(container);
    }
    for container in pod.init_containers.items() {
        check(container, pod, volumes);
        names.unique(container.get("name").unless_empty());
        check_init(container, pod);
    }
    ports::check_across_containers(pod);

    let ephemeral = pod.ephemeral_containers.unless_empty();
    let check_each = || ephemeral.items().for_each(|container| check_ephemeral(container, pod, volumes));
    if pod.is_template || !pod.spec.is_update() {
        ephemeral.forbidden("in a manifest").help("`kubectl debug` adds one to a running pod").explains(&check_each);
    } else {
        // An update keeps those that were added through the subresource.
        check_each();
    }
}

fn check<'a>(container: Field<'a>, pod: &Pod<'a>, volumes: &Volumes<'a>) {
    container.get("name").required().matches(dns_label);
    container.get("image").required().when(!pod.is_template).matches(trimmed);
    container.get("imagePullPolicy").unless_empty().one_of(&["Always", "IfNotPresent", "Never"]);
    container.get("terminationMessagePolicy").unless_empty().one_of(&["File", "FallbackToLogsOnError"]);
    environment::check(container, pod.spec.get("volumes"));
    mounts::check(container, volumes);
    ports::check(container.get("ports"));
    resources::check_container(container, pod);
    security::check_container(container.get("securityContext"), pod);
}

fn trimmed(text: &str) -> Option<&'static str> {
    unless(text.trim() == text, "must not start or end with a space")
}

fn check_init(container: Field, pod: &Pod) {
    restarts::check_init(container);
    if is_sidecar(container) {
        return probes::check(container, pod);
    }
    forbid_probes_and_hooks(container, "in an init container without `restartPolicy: Always`");
}

fn forbid_probes_and_hooks(container: Field, circumstance: &str) {
    for name in ["livenessProbe", "readinessProbe", "startupProbe"] {
        container.get(name).forbidden(circumstance);
    }
    container.get("lifecycle").when(keeps_lifecycle(container)).forbidden(circumstance);
}

fn check_ephemeral<'a>(container: Field<'a>, pod: &Pod<'a>, volumes: &Volumes<'a>) {
    const HERE: &str = "in an ephemeral container";
    check(container, pod, volumes);
    container.get("image").matches(trimmed);
    let (name, target) = (container.get("name"), container.get("targetContainerName"));
    let count_in =
        |list: Field, name: Field| list.items().filter(|other| other.get("name").str() == name.str()).count();
    let others_named = |name| count_in(pod.containers, name) + count_in(pod.init_containers, name);
    if others_named(name) + count_in(pod.ephemeral_containers, name) > 1 {
        name.conflicts("is taken").reason(Reason::Duplicate);
    }
    if others_named(target) == 0 {
        target.unless_empty().not_found_in(pod.containers);
    }
    forbid_probes_and_hooks(container, HERE);
    for name in ["ports", "resizePolicy"] {
        container.get(name).unless_dropped().forbidden(HERE);
    }
    container.get("restartPolicy").before(changes::CONTAINER_RESTART_POLICY_KNOWN).forbidden(HERE);
    container.get("resources").unless_empty().forbidden(HERE);
    for mount in container.get("volumeMounts").items() {
        mount.get("subPath").unless_empty().forbidden(HERE);
        mount.get("subPathExpr").unless_empty().forbidden(HERE);
    }
}
