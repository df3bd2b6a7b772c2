//! The lists in `metadata` that name others: owners, finalizers and field managers.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Data, Path, Step, Value};
use rustc_hash::FxHashSet;

pub static INVALID_METADATA: Code = Code {
    name: "invalid-metadata",
    severity: Severity::Error,
    summary: "An owner reference, a finalizer or another part of `metadata` is malformed.",
    explanation: "An owner reference needs `apiVersion`, `kind`, `name` and `uid`, and only one may be the controller. \
        A finalizer is named like a label's key. On a custom resource, the server only warns of one without a `/`.",
    example: Example::Crd {
        line: "name: widgets.example.com",
        bad: "name: widgets.example.com\nfinalizers: [clean up]",
        good: "name: widgets.example.com\nfinalizers: [example.com/clean-up]",
    },
};

pub const STANDARD_FINALIZERS: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];

pub fn check_owners(owners: Value, list: &Path, findings: &mut Vec<Finding>) {
    let mut has_controller = false;
    let mut seen = FxHashSet::default();
    // The server merges references that are identical, but only in the object that it is sent.
    let merges_repeats = list.chain().len() <= 3;
    for (index, &owner) in owners.items().iter().enumerate() {
        let item = list.child(Step::Index(index), owner.node);
        if merges_repeats && !seen.insert(owner) {
            let finding = item.finding(&INVALID_METADATA, "this owner is listed twice, and the server keeps only one");
            findings.push(finding.severity(Severity::Warning));
            continue;
        }
        let api_version = owner.text_of("apiVersion");
        for field in ["apiVersion", "kind", "name", "uid"] {
            let is_malformed =
                field == "apiVersion" && (api_version.ends_with('/') || api_version.matches('/').count() > 1);
            if owner.text_of(field).is_empty() || is_malformed {
                let path = item.get(field);
                let finding = path.finding(&INVALID_METADATA, format!("an owner reference needs a valid `{field}`"));
                // The server's path leaves out the index.
                findings.push(path.lacking(finding.cause(list.get(field).field(), Reason::Invalid)));
            }
        }
        let mut refuse = |field, message| {
            findings.push(item.get(field).finding(&INVALID_METADATA, message).cause(list.field(), Reason::Invalid));
        };
        if owner.text_of("kind") == "Event" && matches!(api_version, "v1" | "/v1") {
            refuse("kind", "an Event cannot be an owner");
        }
        if matches!(owner.get("controller"), Some(Value { data: Data::Bool(true), .. })) {
            if has_controller {
                refuse("controller", "only one owner reference can be the controller");
            }
            has_controller = true;
        }
    }
}

pub fn check_finalizers(finalizers: Value, list: &Path, findings: &mut Vec<Finding>) {
    let names = || finalizers.items().iter().map(|item| item.as_str().unwrap_or_default());
    for (index, (item, name)) in finalizers.items().iter().zip(names()).enumerate() {
        if let Some(problem) = NameRule::Qualified.problem(name) {
            let message = format!("the finalizer {} {problem}", wording::code(name));
            let finding = list.child(Step::Index(index), item.node).finding(&INVALID_METADATA, message);
            findings.push(finding.cause(list.field(), Reason::Invalid));
        }
    }
    if ["orphan", "foregroundDeletion"].iter().all(|wanted| names().any(|name| name == *wanted)) {
        let message = "the finalizers `orphan` and `foregroundDeletion` exclude each other";
        findings.push(list.error(&INVALID_METADATA, Reason::Invalid, message));
    }
}

/// The server's warnings for the finalizers that a custom resource gains. `old` is the stored metadata.
pub fn unqualified_finalizers(meta: Value, old: Option<Value>, path: &Path) -> Vec<Finding> {
    let Some(finalizers) = meta.get("finalizers") else { return Vec::new() };
    let stored: FxHashSet<_> = old.and_then(|old| old.get("finalizers")).iter().flat_map(|list| list.items()).collect();
    let (list, mut findings) = (path.child(Step::Field("finalizers"), finalizers.node), Vec::new());
    for (index, item) in finalizers.items().iter().enumerate() {
        let name = item.as_str().unwrap_or_default();
        let is_bare = !name.contains('/') && !STANDARD_FINALIZERS.contains(&name) && NameRule::Qualified.accepts(name);
        if is_bare && !stored.contains(item) {
            let message =
                format!("the finalizer {} should be a path, as in `example.com/clean-up`", wording::code(name));
            let finding = list.child(Step::Index(index), item.node).finding(&INVALID_METADATA, message);
            findings.push(finding.severity(Severity::Warning));
        }
    }
    findings
}

/// Only an embedded resource needs this: elsewhere the server replaces `managedFields` that it cannot use.
pub fn check_managed_fields(meta: Value, path: &Path, findings: &mut Vec<Finding>) {
    let Some(managers) = meta.get("managedFields") else { return };
    let list = path.child(Step::Field("managedFields"), managers.node);
    for (index, &manager) in managers.items().iter().enumerate() {
        let item = list.child(Step::Index(index), manager.node);
        let name = manager.text_of("manager");
        let faults = [
            (
                "operation",
                !matches!(manager.text_of("operation"), "Apply" | "Update"),
                Reason::Invalid,
                "be `Apply` or `Update`",
            ),
            ("fieldsType", !matches!(manager.text_of("fieldsType"), "" | "FieldsV1"), Reason::Invalid, "be `FieldsV1`"),
            ("manager", name.len() > 128, Reason::TooLong, "have at most 128 bytes"),
            ("manager", !name.chars().all(wording::is_printable), Reason::Invalid, "be printable"),
            ("subresource", manager.text_of("subresource").len() > 256, Reason::TooLong, "have at most 256 bytes"),
        ];
        for (field, _, reason, rule) in faults.into_iter().filter(|fault| fault.1) {
            findings.push(item.get(field).error(&INVALID_METADATA, reason, format!("`{field}` must {rule}")));
        }
    }
}
