//! The kinds that Kubernetes itself serves. All get the errors of the decoder and of `metadata`. Those that `kinds`
//! lists get the server's own rules too. The schemas of the rest overstate those rules, so they give only warnings.

mod addresses;
mod admission;
mod api_service;
mod apps;
mod autoscaling;
mod batch;
mod configuration;
mod encoded;
mod fields;
mod identity;
mod kinds;
mod names;
mod networking;
mod nodes;
mod overstated;
mod pod;
mod policy;
mod quota;
mod rbac;
mod resource_names;
mod runtime_class;
mod storage;
mod versions;
pub mod vocabulary;
mod workload;

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Finding, Severity};
use crdcheck_model::{Definition, Object, Origin, Path, is_off_by_default};
use crdcheck_yaml::Node;

use crdcheck_checks::Context;
use crdcheck_checks::Report;
use vocabulary::codes;

pub use admission::{check_object_fields, edited_expression, matched_resources};
pub use fields::INVALID_QUANTITY;
pub use versions::absent_version;

pub static CODES: &[&Code] = &[
    &versions::REMOVED_VERSION,
    &versions::FUTURE_VERSION,
    &versions::DISABLED_VERSION,
    &fields::INVALID_QUANTITY,
    &codes::REQUIRED_FIELD,
    &codes::UNSUPPORTED_VALUE,
    &codes::MALFORMED_VALUE,
    &codes::INVALID_VALUE,
    &codes::CONFLICTING_FIELDS,
    &codes::DUPLICATE_ENTRY,
    &codes::UNKNOWN_REFERENCE,
    &codes::SELECTOR_MISMATCH,
    &codes::DEPRECATED_FIELD,
    &codes::IGNORED_FIELD,
    &codes::DOUBTFUL_VALUE,
    &codes::GATED_FIELD,
    &overstated::PROBABLY_REQUIRED,
    &overstated::UNDOCUMENTED_VALUE,
    &admission::INVALID_WEBHOOK,
    &admission::UNKNOWN_OBJECT_FIELD,
];

/// Enough for the fields that the rules visit in a usual Deployment.
const ARENA_BYTES: usize = 48 * 1024;

/// Checks an object of a built-in kind, metadata included.
pub fn check(object: Object, definition: &Definition, previous: Option<Node>, context: Context) -> Report {
    let (path, arena) = (Path::root(object.node), Bump::with_capacity(ARENA_BYTES));
    let rules = kinds::rules_of(object);
    let mut report = fields::check(&path, definition, rules.is_none(), context.options.version());
    if definition.origin == Origin::Bundled && is_off_by_default(&definition.schemas.source, object.api_version) {
        let severity = if context.options.strict { Severity::Error } else { Severity::Warning };
        report.findings.push(versions::disabled(object, context.options.version()).severity(severity));
    }
    report.findings.extend(identity::check(object, &path, definition, previous, context.options, &arena));
    if let Some(rules) = rules {
        let mut findings = vocabulary::judge(object.node, previous, context, &arena, rules);
        // A value that cannot be decoded reads as empty, which says nothing about the fields that depend on it.
        if !report.decoded.mistyped.is_empty() {
            findings.retain(|finding| !finding.needs_whole || finding.absence.is_some());
        }
        // No gate helps a field that this version does not know.
        let is_unknown = |finding: &Finding| report.decoded.unknown.iter().any(|unknown| unknown.node == finding.node);
        findings.retain(|finding| finding.code.name != codes::GATED_FIELD.name || !is_unknown(finding));
        report.findings.append(&mut findings);
    }
    report
}
