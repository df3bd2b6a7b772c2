//! CronJob.

use crdcheck_cel::is_time_zone;
use crdcheck_diagnostics::Reason;
use crdcheck_formats::cron;
use crdcheck_model::changes;

use super::spec;
use crate::names;
use crate::vocabulary::Field;
use crate::vocabulary::codes::DEPRECATED_FIELD;
use crate::vocabulary::grammar::unless;

pub fn check(cron_job: Field) {
    let spec = cron_job.get("spec");
    let zone = spec.get("timeZone");
    check_schedule(spec.get("schedule").required(), zone);
    zone.if_set().ratcheted().matches(|zone| unless(is_time_zone(zone), "must be a time zone, as in `Europe/Paris`"));
    spec.get("concurrencyPolicy").unless_empty().one_of(&["Allow", "Forbid", "Replace"]);
    spec.not_negative(&["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    names::warn_unless_host_name(cron_job);

    let job = spec.get("jobTemplate").get("spec");
    spec::check(job, job.get("completions").int());
    if !job.has(changes::CRON_JOB_CONDITION_DEFAULT) {
        for rule in job.get("podFailurePolicy").get("rules").items() {
            rule.get("onPodConditions").items().for_each(|condition| condition.requires(&["status"]));
        }
    }
    job.get("selector").forbidden("in a CronJob").reason(Reason::Invalid);
    job.get("manualSelector").unless_empty().forbidden("in a CronJob").reason(Reason::NotSupported);
}

fn check_schedule(schedule: Field, zone: Field) {
    if !schedule.str().contains("TZ") {
        schedule.matches(cron::problem);
    } else if schedule.stored().str().contains("TZ") && !zone.is_set() {
        schedule.warn(&DEPRECATED_FIELD, "names a time zone; use `timeZone`");
    } else {
        schedule.malformed("cannot name a time zone").help("set `timeZone` instead");
    }
}
