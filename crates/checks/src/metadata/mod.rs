//! `metadata`, which every object has and the server decodes and checks by rules of its own.

mod labels;
mod names;
mod references;
mod update;

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Finding, Reason, Severity};
use crdcheck_formats::NameRule;
use crdcheck_model::{Data, Path, Step, Value};

use names::{check_names, name_fault, namespace_fault};

pub use labels::{INVALID_LABEL, MAX_ANNOTATION_BYTES, check_labels};
pub use names::{INVALID_NAME, offer_valid_name};
pub use references::{INVALID_METADATA, STANDARD_FINALIZERS, unqualified_finalizers};
pub use update::IMMUTABLE_FIELD;

pub static CODES: &[&Code] = &[&INVALID_NAME, &labels::INVALID_LABEL, &INVALID_METADATA, &update::IMMUTABLE_FIELD];

#[derive(Clone, Copy)]
pub struct Expectations<'a> {
    pub name: NameRule,
    /// `None` when the schema's source does not say.
    pub namespaced: Option<bool>,
    /// The stored metadata, for an update.
    pub old: Option<Value<'a>>,
}

/// Checks the metadata of an object that is sent to the server, and gives it as the server's later checks see it.
/// `path` is at `metadata`, which has been through [`crate::decode::check`] and [`coerce_metadata`].
pub fn check<'a>(
    meta: Option<Value<'a>>,
    path: &Path,
    expected: Expectations,
    arena: &'a Bump,
    findings: &mut Vec<Finding>,
) -> Value<'a> {
    let mut meta = meta.unwrap_or(Value::unwritten(Data::Object(&[])));
    // The name of a stored object is not judged again.
    let rule = if expected.old.is_some() { NameRule::PathSegment } else { expected.name };
    let (name, prefix) = (meta.text_of("name"), meta.text_of("generateName"));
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
    if expected.namespaced != Some(false) {
        let severity = if expected.namespaced.is_some() { Severity::Error } else { Severity::Warning };
        findings.extend(namespace_fault(meta, path).map(|finding| finding.severity(severity)));
    }
    check_common(meta, path, findings);
    if let Some(old) = expected.old {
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
