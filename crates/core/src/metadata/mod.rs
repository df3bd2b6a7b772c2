//! `metadata`, which every object has and the server decodes and checks by rules of its own.

mod labels;
mod references;
mod shape;
mod update;

use bumpalo::Bump;

pub use labels::{INVALID_LABEL, check_labels};
pub use shape::{SHAPE, coerce};

use crate::code::Example;
use crate::formats::NameRule;
use crate::path::{Path, Step};
use crate::value::{Data, Value};
use crate::{Code, Finding, Reason, Severity, words};

pub static CODES: &[&Code] = &[&INVALID_NAME, &labels::INVALID_LABEL, &INVALID_METADATA, &update::IMMUTABLE_FIELD];

pub use update::IMMUTABLE_FIELD;

pub static INVALID_NAME: Code = Code {
    name: "invalid-name",
    severity: Severity::Error,
    summary: "An object's name or namespace is missing or malformed.",
    explanation: "Most names are DNS subdomains: up to 253 lower-case letters, digits, `-` and `.`. A namespace is a \
        DNS label: up to 63, and no dots. `generateName` may stand in for `name`; the server adds five characters.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: My_Settings",
        good: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: my-settings",
    },
};

pub static INVALID_METADATA: Code = Code {
    name: "invalid-metadata",
    severity: Severity::Error,
    summary: "An owner reference, a finalizer or another part of `metadata` is malformed.",
    explanation: "An owner reference needs `apiVersion`, `kind`, `name` and `uid`, and only one may be the controller. \
        A finalizer is named like a label's key.",
    example: Example::Crd {
        line: "name: widgets.example.com",
        bad: "name: widgets.example.com\nfinalizers: [clean up]",
        good: "name: widgets.example.com\nfinalizers: [example.com/clean-up]",
    },
};

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub name: NameRule,
    /// `None` when the schema's source does not say.
    pub namespaced: Option<bool>,
    /// The stored metadata, for an update.
    pub old: Option<Value<'a>>,
}

/// Checks the metadata of an object that is sent to the server, and gives it as the server's later checks see it.
/// `path` is at `metadata`, which has been through [`crate::decode::check`] and [`coerce`].
pub fn check<'a>(
    meta: Option<Value<'a>>,
    path: &Path,
    rules: Rules,
    arena: &'a Bump,
    findings: &mut Vec<Finding>,
) -> Value<'a> {
    let mut meta = meta.unwrap_or(Value::unwritten(Data::Object(&[])));
    // The name of a stored object is not judged again.
    let rule = if rules.old.is_some() { NameRule::PathSegment } else { rules.name };
    let (name, prefix) = (text(meta, "name"), text(meta, "generateName"));
    check_names(meta, path, rule, findings);
    if name.is_empty() && prefix.is_empty() {
        findings.push(path.get("name").missing(&INVALID_NAME, "`metadata` needs a `name` or a `generateName`"));
    } else if name.is_empty() {
        const MAX_PREFIX: usize = 58;
        let generated = &*arena.alloc_str(&format!("{}xxxxx", &prefix[..prefix.floor_char_boundary(MAX_PREFIX)]));
        let node = meta.get("generateName").and_then(|prefix| prefix.node);
        findings.extend(name_fault(generated, &path.child(Step::Field("name"), node), rule.problem(generated)));
        meta = meta.with("name", Some(Value { data: Data::Str(generated), node }), arena);
    }

    // The server clears the namespace of a cluster-wide object.
    if rules.namespaced != Some(false) {
        let severity = if rules.namespaced.is_some() { Severity::Error } else { Severity::Warning };
        findings.extend(namespace_fault(meta, path).map(|finding| finding.severity(severity)));
    }
    check_common(meta, path, findings);
    if let Some(old) = rules.old {
        update::check(meta, old, path, findings);
    }
    meta
}

/// Checks the metadata of an embedded resource, which needs no name and is stored as it is.
pub fn check_embedded(meta: Value, path: &Path, findings: &mut Vec<Finding>) {
    check_names(meta, path, NameRule::PathSegment, findings);
    findings.extend(namespace_fault(meta, path));
    if let Some(Value { data: Data::Int(..0), .. }) = meta.get("generation") {
        findings.push(path.get("generation").error(
            &INVALID_METADATA,
            Reason::Invalid,
            "`generation` must not be negative",
        ));
    }
    check_common(meta, path, findings);
    references::check_managed_fields(meta, path, findings);
}

fn check_common(meta: Value, path: &Path, findings: &mut Vec<Finding>) {
    for field in meta.fields() {
        let path = path.child(Step::Field(field.name), field.value.node);
        match field.name {
            "labels" => labels::check_labels(field.value, &path, findings),
            "annotations" => labels::check_annotations(field.value, &path, findings),
            "ownerReferences" => references::check_owners(field.value, &path, findings),
            "finalizers" => references::check_finalizers(field.value, &path, findings),
            _ => {}
        }
    }
}

fn check_names(meta: Value, path: &Path, rule: NameRule, findings: &mut Vec<Finding>) {
    let (name, prefix) = (text(meta, "name"), text(meta, "generateName"));
    if let Some(problem) = rule.prefix_problem(prefix).filter(|_| !prefix.is_empty()) {
        findings.extend(name_fault(prefix, &path.get("generateName"), Some(problem)));
    }
    if let Some(problem) = rule.problem(name).filter(|_| !name.is_empty()) {
        let path = path.get("name");
        findings.extend(name_fault(name, &path, Some(problem)).map(|finding| offer_tidy_name(finding, &path, rule)));
    }
}

fn namespace_fault(meta: Value, path: &Path) -> Option<Finding> {
    let namespace = Some(text(meta, "namespace")).filter(|namespace| !namespace.is_empty())?;
    let problem = NameRule::DnsLabel.problem(namespace)?;
    let path = path.get("namespace");
    name_fault(namespace, &path, Some(problem)).map(|finding| offer_tidy_name(finding, &path, NameRule::DnsLabel))
}

fn name_fault(name: &str, path: &Path, problem: Option<&str>) -> Option<Finding> {
    let message = format!("{} {}; found {}", path.label(), problem?, words::code(name));
    Some(path.error(&INVALID_NAME, Reason::Invalid, message))
}

/// Offers the name at `path` in lower case with dashes, if that mends it.
pub fn offer_tidy_name(finding: Finding, path: &Path, rule: NameRule) -> Finding {
    let tidy = path.str().trim().to_ascii_lowercase().replace(['_', ' '], "-");
    if !rule.accepts(&tidy) || tidy == path.str() {
        return finding;
    }
    path.offer(finding, format!("Change to {}", words::code(&tidy)), &crdcheck_yaml::Fragment::Str(tidy))
}

fn text<'a>(object: Value<'a>, field: &str) -> &'a str {
    object.get(field).and_then(Value::as_str).unwrap_or_default()
}
