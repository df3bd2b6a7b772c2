//! When a Job counts as failed, and when as succeeded.

use crdcheck_diagnostics::Reason;

use crate::vocabulary::grammar::qualified_name;
use crate::vocabulary::{Field, Seen};

pub fn check_failure_policy<'a>(policy: Field<'a>, spec: Field<'a>) {
    let rules = policy.get("rules");
    rules.max_items(20);
    for rule in rules.items() {
        let action = rule.get("action");
        action.required().one_of(&["FailJob", "FailIndex", "Ignore", "Count"]);
        if action.str() == "FailIndex" && !spec.get("backoffLimitPerIndex").is_set() {
            action.conflicts("can be `FailIndex` only with `backoffLimitPerIndex`");
        }
        let (codes, conditions) = (rule.get("onExitCodes").if_set(), rule.get("onPodConditions"));
        check_exit_codes(codes, spec.get("template").get("spec"));
        conditions.max_items(20);
        for condition in conditions.items() {
            condition.get("type").matches(qualified_name);
            condition.get("status").unless_empty().one_of(&["True", "False", "Unknown"]);
        }
        if codes.is_set() {
            conditions.unless_empty().reported_at(rule).excluded_by(codes).reason(Reason::Invalid);
        } else if conditions.is_empty() {
            rule.needs_one_of(&["onExitCodes", "onPodConditions"]).reason(Reason::Invalid);
        }
    }
}

fn check_exit_codes<'a>(codes: Field<'a>, pod: Field<'a>) {
    let [operator, container, values] = ["operator", "containerName", "values"].map(|name| codes.get(name));
    operator.required().one_of(&["In", "NotIn"]);
    let has_container = |list| pod.get(list).items().any(|other| other.get("name").str() == container.str());
    if !has_container("containers") && !has_container("initContainers") {
        container.if_set().not_found_in(pod.get("containers")).reason(Reason::Invalid);
    }
    values.when(values.is_empty()).missing("").reason(Reason::Invalid);
    values.max_items(255);
    let (mut seen, mut last) = (Seen::default(), i64::MIN);
    for value in values.items() {
        let code = value.int().unwrap_or(0);
        if code == 0 && operator.str() == "In" {
            value.conflicts("cannot be 0 with `In`, since 0 is no failure");
        }
        seen.unique_as(&code.to_string(), value);
        if code < last {
            value.reported_at(values).conflicts("must not be less than the code before it");
        }
        last = code;
    }
}

pub fn check_success_policy(policy: Field, completions: Option<i64>) {
    let rules = policy.get("rules").required();
    rules.max_items(20);
    for rule in rules.items() {
        let (indexes, count) = (rule.get("succeededIndexes").if_set(), rule.get("succeededCount").if_set());
        if !indexes.is_set() && !count.is_set() {
            rule.needs_one_of(&["succeededIndexes", "succeededCount"]);
        }
        indexes.max_bytes(64 * 1024);
        let completions = completions.unwrap_or(i64::MAX);
        let listed = count_indexes(indexes.str(), completions);
        if listed.is_none() {
            indexes.jointly().malformed("must list rising indexes below `completions`, as in `0,2-4`");
        }
        let most = if indexes.is_set() { listed.unwrap_or(0).min(completions) } else { completions };
        count.jointly().between(0, most);
    }
}

/// How many indexes a text like `0,2-4` lists.
fn count_indexes(text: &str, completions: i64) -> Option<i64> {
    if text.is_empty() {
        return Some(0);
    }
    let (mut count, mut previous) = (0, -1);
    for interval in text.split(',') {
        let (first, last) = interval.split_once('-').unwrap_or((interval, interval));
        let (first, last) = (first.parse::<i64>().ok()?, last.parse::<i64>().ok()?);
        if first <= previous || last >= completions || (interval.contains('-') && first >= last) {
            return None;
        }
        count += last - first + 1;
        previous = last;
    }
    Some(count)
}
