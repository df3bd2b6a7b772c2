//! What an update may not change in `metadata`.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{Path, Value};

pub static IMMUTABLE_FIELD: Code = Code {
    name: "immutable-field",
    severity: Severity::Error,
    summary: "An update changes something that is fixed once the object exists.",
    explanation: "Raised only with `--previous`. An object keeps its `uid`, and gains no finalizer while it is being \
        deleted. An established CRD keeps its group, plural, kind and scope, and every version that was ever its \
        storage version, until that is removed from `status.storedVersions`.",
    example: Example::None,
};

pub fn check(meta: Value, old: Value, path: &Path, findings: &mut Vec<Finding>) {
    let is_deleting = old.get("deletionTimestamp").is_some();
    let differs = |field| meta.get(field).is_some_and(|new| old.get(field) != Some(new));
    let changes = [
        ("uid", differs("uid") && !old.text_of("uid").is_empty()),
        ("deletionTimestamp", differs("deletionTimestamp") && !is_deleting),
        ("deletionGracePeriodSeconds", differs("deletionGracePeriodSeconds")),
    ];
    for (field, _) in changes.into_iter().filter(|(_, is_changed)| *is_changed) {
        findings.push(path.get(field).error(
            &IMMUTABLE_FIELD,
            Reason::Invalid,
            format!("an update cannot change `{field}`"),
        ));
    }

    let finalizers = |meta| Value::get(meta, "finalizers").map_or(&[][..], Value::items);
    if is_deleting && let Some(new) = finalizers(meta).iter().find(|new| !finalizers(old).contains(new)) {
        let name = wording::code(new.as_str().unwrap_or_default());
        let message = format!("the object is being deleted, so the finalizer {name} cannot be added");
        findings.push(path.get("finalizers").error(&IMMUTABLE_FIELD, Reason::Forbidden, message));
    }
}
