//! HorizontalPodAutoscaler, in both its versions.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::resource_names;
use super::vocabulary::Field;
use super::vocabulary::grammar::{dns_label, path_segment, unless};

/// Each type of metric with its field, in the order in which the server looks for one.
const SOURCES: [(&str, &str); 5] = [
    ("Object", "object"),
    ("External", "external"),
    ("Pods", "pods"),
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
];

pub fn check(autoscaler: Field) {
    let spec = autoscaler.get("spec");
    let target = spec.get("scaleTargetRef");
    check_reference(target);
    let version = target.get("apiVersion").since(changes::AUTOSCALER_API_VERSIONS);
    let is_unchanged = autoscaler.is_update() && !version.is_changed() && !target.get("kind").is_changed();
    if target.get("kind").str() != "ReplicationController" && !is_unchanged {
        let has_group = |text: &str| text.split_once('/').is_some_and(|(group, _)| !group.is_empty());
        version.when(!has_group(version.str())).jointly().malformed("must name a group, as in `apps/v1`");
    }
    check_replicas(autoscaler, spec);

    let metrics = spec.get("metrics");
    metrics.items().for_each(check_metric);
    // The server turns the one metric of `autoscaling/v1` into a list.
    let converted = metrics.item(0).get("resource").get("target").get("averageUtilization");
    spec.get("targetCPUUtilizationPercentage").if_set().reported_at(converted).at_least(1);
    for direction in ["scaleUp", "scaleDown"] {
        check_scaling(spec.get("behavior").get(direction));
    }
}

fn check_replicas(autoscaler: Field, spec: Field) {
    let (least, most, metrics) = (spec.get("minReplicas"), spec.get("maxReplicas"), spec.get("metrics"));
    if !most.at_least(1).is_fault() && most.int() < least.int() {
        most.conflicts("must not be less than `minReplicas`").related(least, "the minimum");
    }
    if least.int() != Some(0) {
        least.if_set().at_least(1);
        return;
    }
    let is_outside_pods = |metric: Field| matches!(metric.get("type").str(), "Object" | "External");
    // In `autoscaling/v1`, an annotation can hold more metrics.
    let annotation = autoscaler.get("metadata").get("annotations").key("autoscaling.alpha.kubernetes.io/metrics");
    if metrics.items().any(is_outside_pods) || annotation.is_set() {
        least.ratcheted().needs_gate("HPAScaleToZero");
    } else {
        least.conflicts("can be 0 only with an `Object` or `External` metric").also(metrics, Reason::Forbidden);
    }
}

fn check_reference(reference: Field) {
    reference.get("kind").required().matches(path_segment);
    reference.get("name").required().matches(path_segment);
    let version = reference.get("apiVersion").since(changes::AUTOSCALER_API_VERSIONS).ratcheted();
    version.matches(|text| unless(text.matches('/').count() < 2, "may hold only one `/`"));
}

fn check_metric(metric: Field) {
    let kind = metric.get("type");
    kind.required();
    let fault = kind.one_of(&SOURCES.map(|(kind, _)| kind));
    let written: Vec<_> = SOURCES.iter().map(|(_, name)| metric.get(name)).filter(|source| source.is_set()).collect();
    let wanted = SOURCES.iter().find(|(known, _)| *known == kind.str()).map(|(_, name)| metric.get(name));
    if let Some(wanted) = wanted.filter(|wanted| !wanted.is_set()) {
        wanted.missing(&format!("when `type` is {}", kind.shown()));
    }
    for source in written.iter().filter(|source| wanted.is_none_or(|wanted| wanted.name() != source.name())) {
        if fault.is_fault() {
            fault.also(*source, Reason::Forbidden);
        } else if written.len() > 1 {
            source.forbidden(&format!("when `type` is {}", kind.shown()));
        }
    }
    if let Some(&source) = written.first() {
        check_source(source);
    }
}

fn check_source(source: Field) {
    let target = source.get("target");
    target.get("type").required();
    target.get("type").one_of(&["Utilization", "Value", "AverageValue"]).reason(Reason::Invalid);
    let [value, average, utilization] = ["value", "averageValue", "averageUtilization"].map(|name| target.get(name));
    value.positive_quantity();
    average.positive_quantity();
    utilization.if_set().at_least(1);

    if matches!(source.name(), "resource" | "containerResource") {
        let name = source.get("name").required();
        if source.name() == "containerResource" {
            name.matches(resource_names::of_container);
            source.get("container").required().matches(dns_label);
        }
        if utilization.is_set() {
            average.if_set().excluded_by(utilization);
        } else if !average.is_set() {
            utilization.missing("unless `averageValue` is set");
        }
        return;
    }
    source.get("metric").get("name").required().matches(path_segment);
    check_reference(source.get("describedObject").when(source.name() == "object"));
    match (source.name(), value.is_set(), average.is_set()) {
        ("pods", _, false) => average.missing(""),
        (_, false, false) => average.missing("unless `value` is set"),
        ("external", true, true) => value.excluded_by(average),
        _ => target.passes(),
    };
}

fn check_scaling(rules: Field) {
    rules.get("stabilizationWindowSeconds").between(0, 3600);
    rules.get("selectPolicy").if_set().one_of(&["Max", "Min", "Disabled"]);
    for policy in rules.get("policies").if_set().required().items() {
        policy.get("type").one_of(&["Pods", "Percent"]);
        policy.get("value").at_least(1);
        policy.get("periodSeconds").between(1, 1800);
    }
}
