//! ResourceQuota and LimitRange.

use crdcheck_diagnostics::{Reason, wording};
use crdcheck_model::changes;

use super::resource_names::{self, can_overcommit, is_standard_in_quota};
use super::vocabulary::grammar::{qualified_name, unless};
use super::vocabulary::{Field, Seen};

const SCOPES: &[&str] = &[
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
];

pub fn check_quota(quota: Field) {
    let spec = quota.get("spec");
    let (hard, scopes) = (spec.get("hard"), spec.get("scopes"));
    for amount in hard.entries() {
        amount.key_matches(resource_names::of_quota);
        resource_names::check_quantity(amount);
    }
    check_scopes(&scopes.items().map(|scope| scope.reported_at(scopes)).collect::<Vec<_>>(), hard, scopes);

    let requirements = spec.get("scopeSelector").get("matchExpressions");
    let mut named = Vec::new();
    // The server's paths leave out the index.
    for requirement in requirements.items().map(|requirement| requirement.reported_at(requirements)) {
        let [scope, operator, values] = ["scopeName", "operator", "values"].map(|name| requirement.get(name));
        named.push(scope);
        let has_values = !SCOPES.contains(&scope.str()) || scope.str().ends_with("Class");
        let operators: &[&str] = if has_values { &["In", "NotIn", "Exists", "DoesNotExist"] } else { &["Exists"] };
        operator.one_of(operators).reason(Reason::Invalid);
        match operator.str() {
            "In" | "NotIn" => values.when(values.is_empty()).missing("with `In` and `NotIn`"),
            _ => values.unless_empty().forbidden("with this `operator`").reason(Reason::Invalid),
        };
    }
    check_scopes(&named, hard, requirements);

    let old = scopes.stored();
    let is_within = |some: Field, all: Field| some.items().all(|scope| all.contains(scope.str()));
    if quota.is_update() && !(is_within(scopes, old) && is_within(old, scopes)) {
        scopes.cannot_change("cannot change in an update");
    }
}

fn check_scopes<'a>(scopes: &[Field<'a>], hard: Field<'a>, list: Field<'a>) {
    let mut known = SCOPES.to_vec();
    if !list.has(changes::VOLUME_ATTRIBUTES_SCOPE) {
        known.retain(|scope| *scope != "VolumeAttributesClass");
    }
    let mut seen = Seen::default();
    for &scope in scopes {
        if scope.one_of(&known).reason(Reason::Invalid).is_fault() {
            continue;
        }
        let is_foreign = |amount: &Field| is_standard_in_quota(amount.name()) && !covers(scope.str(), amount.name());
        if let Some(amount) = hard.entries().find(is_foreign) {
            scope
                .reported_at(list)
                .conflicts(&format!("cannot limit {}", wording::code(amount.name())))
                .related(amount, "limited here");
        }
        if let Some(other) =
            seen.earlier(scope.str().trim_start_matches("Not"), scope).filter(|other| other.str() != scope.str())
        {
            scope
                .reported_at(list)
                .conflicts(&format!("contradicts {}", other.shown()))
                .related(other, "the other scope");
        }
    }
}

fn covers(scope: &str, resource: &str) -> bool {
    match scope {
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => matches!(resource, "persistentvolumeclaims" | "requests.storage"),
        _ => matches!(resource.rsplit('.').next(), Some("pods" | "cpu" | "memory")),
    }
}

pub fn check_limit_range(range: Field) {
    let limits = range.get("spec").get("limits");
    limits.unique_by("type");
    for limit in limits.items() {
        let kind = limit.get("type");
        kind.matches(limit_type);
        if kind.str() == "Pod" {
            limit.get("default").unless_empty().forbidden("when `type` is `Pod`");
            limit.get("defaultRequest").unless_empty().forbidden("when `type` is `Pod`");
        }
        let has_storage = |bound| limit.get(bound).key("storage").path().id.is_some();
        if kind.str() == "PersistentVolumeClaim" && !has_storage("min") && !has_storage("max") {
            limit.reported_at(limit.get("limits")).needs_one_of(&["min.storage", "max.storage"]);
        }
        let grammar = if matches!(kind.str(), "Pod" | "Container") {
            resource_names::of_container
        } else {
            resource_names::of_any
        };
        let mut resources = Seen::default();
        for amount in ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"]
            .iter()
            .flat_map(|name| limit.get(name).entries())
        {
            let fault = amount.jointly().key_matches(grammar);
            if resources.earlier(amount.name(), amount).is_none() {
                for defaulted in ["default", "defaultRequest"] {
                    fault.also(limit.get(defaulted).key(amount.name()), Reason::Invalid);
                }
                check_bounds(limit, amount.name());
            }
        }
    }
}

fn limit_type(name: &str) -> Option<&'static str> {
    let is_known = name.contains('/') || matches!(name, "Pod" | "Container" | "PersistentVolumeClaim");
    unless(is_known, "must be `Container`, `Pod` or `PersistentVolumeClaim`").or(qualified_name(name))
}

fn check_bounds<'a>(limit: Field<'a>, resource: &'a str) {
    let is_container = limit.get("type").str() == "Container";
    let amount = |name| limit.get(name).key(resource);
    let or =
        |own: Field<'a>, other: Field<'a>| if own.is_set() || !is_container { own } else { other.reported_at(own) };
    let (min, max, ratio) = (amount("min"), amount("max"), amount("maxLimitRequestRatio"));
    let default = or(amount("default"), max);
    let request = or(or(amount("defaultRequest"), default), min);

    let exceeds =
        |low: Field, high: Field| low.thousandths().zip(high.thousandths()).is_some_and(|(low, high)| low > high);
    let orders = [
        (exceeds(min, max), min, max, "must not be more than its `max`"),
        (exceeds(min, request), request, min, "must not be less than its `min`"),
        (exceeds(request, max), request, max, "must not be more than its `max`"),
        (exceeds(request, default), request, default, "must not be more than its `default`"),
        (exceeds(min, default), default, min, "must not be less than its `min`"),
        (exceeds(default, max), default, max, "must not be more than its `max`"),
        (!can_overcommit(resource) && exceeds(default, request), request, default, "must equal its `default`"),
    ];
    for (is_broken, blamed, other, problem) in orders {
        blamed.when(is_broken).conflicts(problem).related(other, "the other amount");
    }
    let Some(thousandths) = ratio.thousandths() else { return };
    if thousandths < 1000 {
        ratio.invalid("must be at least 1");
    } else if let (Some(min @ 1..), Some(max)) = (min.thousandths(), max.thousandths())
        && thousandths as f64 > max as f64 / min as f64 * 1000.0
    {
        ratio.conflicts("must not be more than its `max` divided by its `min`");
    }
}
