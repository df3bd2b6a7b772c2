//! The kinds that Kubernetes itself serves. Their errors are the decoder's and those of `metadata`; their schemas
//! overstate the rest, which is therefore a warning. Only the webhook configurations get their full rules.

mod admission;
mod fields;
mod identity;
mod kinds;
mod overstated;
mod versions;
pub mod vocabulary;

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Severity};
use crdcheck_model::{Definition, Object, Origin, Path, is_off_by_default};
use crdcheck_yaml::Node;

use crate::context::Context;
use crate::report::Report;

pub use admission::{check_object_fields, edited_expression, matched_resources};
pub use fields::INVALID_QUANTITY;
pub use versions::removed_version;

pub static CODES: &[&Code] = &[
    &versions::REMOVED_VERSION,
    &versions::DISABLED_VERSION,
    &fields::INVALID_QUANTITY,
    &overstated::PROBABLY_REQUIRED,
    &overstated::UNDOCUMENTED_VALUE,
    &admission::INVALID_WEBHOOK,
    &admission::UNKNOWN_OBJECT_FIELD,
];

/// Checks an object of a built-in kind, metadata included.
pub fn check(object: Object, definition: &Definition, previous: Option<Node>, context: Context) -> Report {
    let (path, arena) = (Path::root(object.node), Bump::new());
    let rules = kinds::rules_of(object);
    let mut report = fields::check(&path, definition, rules.is_none());
    if definition.origin == Origin::Bundled && is_off_by_default(&definition.schemas.source, object.api_version) {
        let severity = if context.options.strict { Severity::Error } else { Severity::Warning };
        report.findings.push(versions::disabled(object).severity(severity));
    }
    report.findings.extend(identity::check(object, &path, definition, previous, &arena));
    if let Some(rules) = rules {
        let mut findings = vocabulary::judge(object.node, previous, context, &arena, rules);
        // A value that cannot be decoded reads as empty, which says nothing about the fields that depend on it.
        if !report.decoded.mistyped.is_empty() {
            findings.retain(|finding| !finding.needs_whole || finding.absence.is_some());
        }
        report.findings.append(&mut findings);
    }
    report
}
