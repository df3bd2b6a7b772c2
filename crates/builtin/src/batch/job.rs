//! A Job that is an object of its own, and so has a selector.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::spec::{self, is_indexed};
use crate::vocabulary::grammar::{dns_label, dns_subdomain, label_value};
use crate::vocabulary::{Field, labels};
use crate::{names, workload};
use crdcheck_checks::metadata::INVALID_NAME;

/// The labels that the server adds to the template.
const NAME_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];
const UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];

pub fn check(job: Field) {
    let (spec, metadata) = (job.get("spec"), job.get("metadata"));
    spec::check(spec, completions(spec));
    workload::check_inherited_labels(job);
    if spec.get("manualSelector").is_true() || spec.get("selector").stored().is_set() {
        workload::check_selector(spec);
    } else {
        check_generated_selector(spec, metadata.get("name"));
    }
    if job.is_update() {
        check_update(job, spec);
    } else {
        check_name(job, spec);
    }
}

fn completions(spec: Field) -> Option<i64> {
    let default = if spec.get("parallelism").is_set() { None } else { Some(1) };
    spec.get("completions").int().or(default)
}

fn check_name(job: Field, spec: Field) {
    let (name, own_labels) = (job.get("metadata").get("name"), job.get("metadata").get("labels"));
    let shares_labels = own_labels.is_empty() && workload::template_labels(spec).is_set();
    if dns_subdomain(name.str()).is_some() {
        let is_label = name.is_empty() || spec.get("manualSelector").is_true();
        let label = name.when(!is_label).reported_at(spec.get("template").get("labels"));
        let outcome = label.under(&INVALID_NAME).matches(label_value);
        if shares_labels {
            outcome.also(own_labels, Reason::Invalid);
        }
        return;
    }
    let last_index = completions(spec).filter(|count| *count > 0 && is_indexed(spec)).map(|count| count - 1);
    let is_bad_host = last_index.is_some_and(|index| dns_label(&format!("{}-{index}", name.str())).is_some());
    if is_bad_host {
        name.jointly().refuse(
            &INVALID_NAME,
            Reason::Invalid,
            "and a pod's index must make a host name: no dot, 63 characters",
        );
    }
    if name.str().len() > 63 && !spec.get("manualSelector").is_true() {
        let problem = "becomes a label of the Job's pods, so it may have at most 63 characters";
        let label = name.jointly().reported_at(spec.get("template").get("labels"));
        let outcome = label.refuse(&INVALID_NAME, Reason::Invalid, problem);
        if shares_labels {
            outcome.also(own_labels, Reason::Invalid);
        }
    } else if !is_bad_host {
        names::warn_unless_host_name(job);
    }
}

/// The server selects a Job's pods by labels of its own, which leaves nothing for the author to choose.
fn check_generated_selector<'a>(spec: Field<'a>, name: Field<'a>) {
    const HELP: &str = "remove it, or set `manualSelector: true`";
    let (selector, labels) = (spec.get("selector"), workload::template_labels(spec));
    for key in UID_LABELS {
        labels.key(key).forbidden("by hand").reason(Reason::Invalid).help(HELP);
    }
    for label in NAME_LABELS.map(|key| labels.key(key).if_set()) {
        if label.str() != name.str() {
            label.conflicts("must be the Job's name").related(name, "the name");
        }
    }
    if selector.fails(labels::check_selector).is_fault() {
        return;
    }
    let is_generated = |key| NAME_LABELS.contains(&key) || UID_LABELS.contains(&key);
    let is_foreign_label = |label: Field| !NAME_LABELS.contains(&label.name()) || label.str() != name.str();
    let needs_foreign_label = |requirement: Field<'a>| {
        matches!(requirement.get("operator").str(), "In" | "Exists") && !is_generated(requirement.get("key").str())
    };
    let is_unmet = |term: Field<'a>| term.name().is_empty() && !is_generated(term.get("key").str());
    if labels::unmet_term(selector, labels).is_some_and(is_unmet)
        || selector.get("matchLabels").entries().any(is_foreign_label)
        || selector.get("matchExpressions").items().any(needs_foreign_label)
    {
        let outcome = selector.conflicts("is written by the server").help(HELP).removable();
        if labels::unmet_term(selector, labels).is_some() {
            outcome.also(labels, Reason::Invalid);
        }
    }
}

fn check_update(job: Field, spec: Field) {
    for name in ["selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy"]
    {
        spec.get(name).unless_dropped().immutable();
    }
    let (manual, labels) = (spec.get("manualSelector"), workload::template_labels(spec));
    let (label, uid) = (labels.key(UID_LABELS[0]), job.get("metadata").get("uid").stored());
    let looks_generated = label.is_set() && uid.str_or(label.str()) == label.str();
    if manual.stored().is_true() && !manual.is_true() && !looks_generated {
        let outcome =
            manual.cannot_change("cannot be turned off in an update").also(spec.get("selector"), Reason::Invalid);
        for key in NAME_LABELS.iter().chain(&UID_LABELS) {
            let label = labels.key(key);
            outcome.also(label, if label.is_set() { Reason::Invalid } else { Reason::Required });
        }
    }
    if completions(spec) != completions(spec.stored()) {
        if !is_indexed(spec) {
            spec.get("completions").cannot_change("can change only in an indexed Job");
        } else if completions(spec) != spec.get("parallelism").int().or(Some(1)) {
            spec.get("completions").cannot_change("can change only to the same number as `parallelism`");
        }
    }
    let fault = spec.get("template").immutable_but(&mutable_in_template(job));
    if fault.is_fault() {
        fault.explains(&|| check_generated_labels_stay(spec))
    } else {
        check_generated_labels_stay(spec)
    }
}

/// The fields that may change while the Job is suspended.
fn mutable_in_template(job: Field) -> Vec<&'static str> {
    let mut names = vec!["nodeSelector", "nodeAffinity", "tolerations", "schedulingGates", "labels", "annotations"];
    if !job.get("spec").get("suspend").stored().is_true() {
        names.clear();
    } else if job.has(changes::MUTABLE_SUSPENDED_JOBS) {
        names.push("resources");
    } else if job.get("status").get("startTime").stored().is_set() {
        names.clear();
    }
    names
}

fn check_generated_labels_stay(spec: Field) {
    let is_generated = spec.get("selector").is_set() && !spec.get("manualSelector").is_true();
    let labels = workload::template_labels(spec).when(is_generated);
    for label in NAME_LABELS.iter().chain(&UID_LABELS).map(|key| labels.key(key)) {
        let reason = if label.is_set() { Reason::Invalid } else { Reason::Required };
        label.when(label.stored().is_set()).immutable().reason(reason);
    }
}
