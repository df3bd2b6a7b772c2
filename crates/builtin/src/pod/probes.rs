//! A container's probes and lifecycle hooks.

use crdcheck_model::changes;

use super::view::Pod;
use crate::vocabulary::Field;
use crate::vocabulary::grammar::header_name;

const COUNTS: [&str; 5] =
    ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"];

pub fn check(container: Field, pod: &Pod) {
    for name in ["livenessProbe", "readinessProbe", "startupProbe"] {
        let probe = container.get(name).if_set();
        check_action(probe.exactly_one_of(&["exec", "httpGet", "tcpSocket", "grpc"]), pod);
        probe.not_negative(&COUNTS);
        let (grace_period, successes) =
            (probe.get("terminationGracePeriodSeconds").if_set(), probe.get("successThreshold"));
        if name == "readinessProbe" {
            grace_period.invalid("cannot be set in a readiness probe").removable();
        } else {
            grace_period.at_least(1);
            successes.unless_empty().between(1, 1);
        }
    }
    let lifecycle = container.get("lifecycle").if_set();
    for name in ["postStart", "preStop"] {
        check_hook(lifecycle.get(name).if_set(), pod);
    }
}

fn check_hook(hook: Field, pod: &Pod) {
    let mut actions = vec!["exec", "httpGet", "tcpSocket"];
    if !hook.get("sleep").is_dropped() {
        actions.push("sleep");
    }
    check_action(hook.exactly_one_of(&actions), pod);
}

fn check_action(action: Field, pod: &Pod) {
    if action.is_skipped() {
        return;
    }
    match action.name() {
        "exec" => action.requires(&["command"]),
        "grpc" => {
            action.get("port").port_number();
        }
        "sleep" => check_sleep(action, pod),
        _ => {
            action.get("port").port_number_or_name();
        }
    }
    action.get("scheme").unless_empty().one_of(&["HTTP", "HTTPS"]);
    let headers = action.get("httpHeaders");
    for header in headers.items() {
        header.get("name").reported_at(headers).matches(header_name);
    }
}

fn check_sleep(sleep: Field, pod: &Pod) {
    let (seconds, grace_period) =
        (sleep.get("seconds").reported_at(sleep), pod.spec.get("terminationGracePeriodSeconds"));
    let most = match grace_period.int() {
        None => 30,
        Some(..0) if !pod.is_template => 1,
        Some(most) => most,
    };
    let least = if sleep.has(changes::ZERO_SLEEP) { 0 } else { 1 };
    if !seconds.at_least(least).is_fault() && seconds.int().unwrap_or(0) > most {
        let problem = format!("must not exceed the pod's `terminationGracePeriodSeconds`, which is {most}");
        seconds.conflicts(&problem).related(grace_period, "the grace period");
    }
}
