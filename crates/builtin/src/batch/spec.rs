//! The spec of a Job, which a CronJob holds too.

use crdcheck_diagnostics::Reason;

use super::policies;
use crate::pod;
use crate::vocabulary::Field;
use crate::vocabulary::grammar::domain_prefixed_path;

const MAX_INDEXES: i64 = 100_000;
/// For a Job with more than `MAX_INDEXES` completions and a limit for each.
const MAX_INDEXES_OF_LARGE_JOB: i64 = 10_000;

/// `completions` is the number after defaults.
pub fn check(spec: Field, completions: Option<i64>) {
    spec.not_negative(&["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit"]);
    spec.not_negative(&["ttlSecondsAfterFinished", "backoffLimitPerIndex", "maxFailedIndexes"]);
    let manager = spec.get("managedBy").gated().if_set().required();
    manager.matches(domain_prefixed_path);
    manager.max_bytes(63);
    spec.get("completionMode").if_set().one_of(&["NonIndexed", "Indexed"]);
    check_indexes(spec, completions);

    let failure_policy = spec.get("podFailurePolicy");
    policies::check_failure_policy(failure_policy, spec);
    let replacements: &[&str] = if failure_policy.is_set() { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    spec.get("podReplacementPolicy").if_set().one_of(replacements);

    pod::check_template(spec.get("template"));
    let restart = spec.get("template").get("spec").get("restartPolicy");
    match restart.str() {
        "" => restart.missing("in a Job").help("set it to `Never` or `OnFailure`").offer("Never"),
        "Always" => restart.one_of(&["Never", "OnFailure"]).reason(Reason::Required).offer("OnFailure"),
        "OnFailure" if failure_policy.is_set() => restart
            .conflicts("must be `Never` with a `podFailurePolicy`")
            .related(failure_policy, "the policy")
            .offer("Never"),
        _ => restart.one_of(&["Never", "OnFailure"]),
    };
}

pub fn is_indexed(spec: Field) -> bool {
    spec.get("completionMode").str() == "Indexed"
}

fn check_indexes(spec: Field, completions: Option<i64>) {
    let (per_index, max_failed) = (spec.get("backoffLimitPerIndex"), spec.get("maxFailedIndexes"));
    let success_policy = spec.get("successPolicy").gated();
    if max_failed.is_set() && !per_index.is_set() {
        per_index.missing("with `maxFailedIndexes`");
    }
    if !is_indexed(spec) {
        for field in [per_index, max_failed, success_policy] {
            field.forbidden("unless `completionMode` is `Indexed`").reason(Reason::Invalid);
        }
        return;
    }
    if completions.is_none() {
        spec.get("completions").missing("when `completionMode` is `Indexed`");
    }
    let is_large = per_index.is_set() && completions.is_some_and(|count| count > MAX_INDEXES);
    let most = if is_large { MAX_INDEXES_OF_LARGE_JOB } else { MAX_INDEXES };
    spec.get("parallelism").jointly().between(0, most);
    max_failed.if_set().jointly().between(0, most.min(completions.unwrap_or(most)));
    if is_large && !max_failed.is_set() {
        max_failed.missing("with `backoffLimitPerIndex` and over 100000 completions");
    }
    policies::check_success_policy(success_policy.if_set(), completions);
}
