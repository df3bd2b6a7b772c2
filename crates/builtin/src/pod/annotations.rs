//! The annotations of a pod that the server reads.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::view::Pod;
use crate::vocabulary::Field;
use crate::vocabulary::codes::{DEPRECATED_FIELD, UNKNOWN_REFERENCE};
use crate::vocabulary::grammar::{relative_path, unless};

const MIRROR: &str = "kubernetes.io/config.mirror";
const POD_SECCOMP: &str = "seccomp.security.alpha.kubernetes.io/pod";
const CONTAINER_SECCOMP: &str = "container.seccomp.security.alpha.kubernetes.io/";
const CONTAINER_APP_ARMOR: &str = "container.apparmor.security.beta.kubernetes.io/";
const PROFILE_NAMES: &str = "must be `runtime/default`, `unconfined` or `localhost/` and a name";

pub fn check<'a>(annotations: Field<'a>, pod: &Pod<'a>) {
    for annotation in annotations.entries() {
        let key = annotation.name();
        let container_named =
            |name| pod.all_containers().into_iter().find(|container| container.get("name").str() == name);
        if let Some(name) = key.strip_prefix(CONTAINER_APP_ARMOR) {
            check_app_armor(annotation, container_named(name), pod);
        } else if let Some(name) = key.strip_prefix(CONTAINER_SECCOMP) {
            check_seccomp(annotation, container_named(name).unwrap_or(annotation.when(false)));
        }
        match key {
            POD_SECCOMP => check_seccomp(annotation, pod.spec),
            "controller.kubernetes.io/pod-deletion-cost" => {
                annotation.matches(deletion_cost);
            }
            MIRROR if pod.spec.get("nodeName").is_empty() => {
                annotation.conflicts("marks a mirror pod, which needs a `nodeName`");
            }
            "scheduler.alpha.kubernetes.io/critical-pod" => {
                annotation.warn(&DEPRECATED_FIELD, "has no effect; use `priorityClassName`").on_key();
            }
            "security.alpha.kubernetes.io/sysctls" | "security.alpha.kubernetes.io/unsafe-sysctls" => {
                annotation.warn(&DEPRECATED_FIELD, "has no effect; use `securityContext.sysctls`").on_key();
            }
            _ => {}
        }
    }
}

pub fn check_update(annotations: Field) {
    let keys = annotations.entries().chain(annotations.stored().entries()).map(Field::name);
    for key in keys.filter(|key| key.starts_with(CONTAINER_APP_ARMOR) || *key == MIRROR) {
        annotations.key(key).immutable().reason(Reason::Forbidden);
    }
}

fn deletion_cost(text: &str) -> Option<&'static str> {
    let is_plain = text == "0" || !text.starts_with(['+', '0']);
    unless(is_plain && text.parse::<i32>().is_ok(), "must be a 32-bit integer")
}

fn check_seccomp(annotation: Field, owner: Field) {
    let grammar = |text: &str| match text.strip_prefix("localhost/") {
        Some(path) => relative_path(path),
        None => unless(matches!(text, "runtime/default" | "docker/default" | "unconfined"), PROFILE_NAMES),
    };
    let profile = owner.get("securityContext").get("seccompProfile");
    if !annotation.matches(grammar).is_fault() && !profile.is_set() {
        annotation.jointly().warn(&DEPRECATED_FIELD, "has no effect; use `securityContext.seccompProfile`").on_key();
    }
    check_agreement(annotation, profile);
}

fn check_app_armor<'a>(annotation: Field<'a>, container: Option<Field<'a>>, pod: &Pod<'a>) {
    let grammar = |text: &str| {
        unless(matches!(text, "" | "runtime/default" | "unconfined") || text.starts_with("localhost/"), PROFILE_NAMES)
    };
    let is_malformed = annotation.matches(grammar).is_fault();
    let Some(container) = container else {
        let message = "the key of this AppArmor annotation ends with a name that no container has";
        annotation.jointly().error(&UNKNOWN_REFERENCE, Reason::Invalid, message).on_key();
        return;
    };
    let [own, shared] = [container, pod.spec].map(|owner| owner.get("securityContext").get("appArmorProfile"));
    // A Pod's annotation becomes its container's profile, unless that has one.
    let profile = if own.is_set() || !pod.is_template { own } else { shared.reported_at(own) };
    if pod.spec.get("os").get("name").str() != "windows" {
        check_agreement(annotation, profile);
    }
    if !is_malformed && !own.is_set() && !shared.is_set() {
        let annotation = annotation.since(changes::DEPRECATED_APP_ARMOR_ANNOTATIONS);
        annotation.jointly().warn(&DEPRECATED_FIELD, "is deprecated; use `securityContext.appArmorProfile`").on_key();
    }
}

/// An annotation and the field that replaced it must name the same profile.
fn check_agreement(annotation: Field, profile: Field) {
    let (kind, name) = (profile.get("type"), profile.get("localhostProfile"));
    let differing = match (kind.str(), annotation.str().strip_prefix("localhost/")) {
        ("Unconfined", _) if annotation.str() != "unconfined" => kind,
        ("RuntimeDefault", _) if !matches!(annotation.str(), "runtime/default" | "docker/default") => kind,
        ("Localhost", None) => kind,
        ("Localhost", Some(annotated)) if !name.is_set() || annotated != name.str() => name,
        _ => return,
    };
    let outcome = differing.when(!annotation.is_update()).conflicts("must agree with the pod's annotation");
    outcome.reason(Reason::Forbidden).related(annotation, "the annotation");
}
