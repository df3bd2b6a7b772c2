//! Is this custom resource acceptable? The steps follow the server: prune, default, validate, run the rules.

mod codes;
mod coerce;
pub(crate) mod embedded;
mod junctor;
mod lists;
mod number_format;
mod part;
mod scalar;
mod scale;
pub(crate) mod validate;
mod violation;

use bumpalo::Bump;
use crdcheck_diagnostics::{Cause, Code, Finding, NO_FIELD, Reason};
use crdcheck_formats::NameRule;
use crdcheck_model::{Definition, Loss, Path, ServedAs, SharedDefinition, Step, Value};
use crdcheck_yaml::{Node, edit};

use crate::context::Context;
use crate::decode::{Declared, KnownFields};
use crate::report::{Echo, LostDefaults, Report};
use crate::{metadata, rules};

pub use codes::{FORMAT_MISMATCH, NOT_IN_ENUM, PATTERN_MISMATCH};
pub(crate) use coerce::{Coercer, Mode};
pub use junctor::NO_MATCHING_BRANCH;
pub(crate) use number_format::NumberFormat;
pub use part::{Part, check_part, coerced};
pub(crate) use scalar::has_type;
pub use scalar::is_integer;

pub static CODES: &[&Code] = &[
    &codes::MISSING_FIELD,
    &NOT_IN_ENUM,
    &codes::OUT_OF_RANGE,
    &codes::WRONG_SIZE,
    &PATTERN_MISMATCH,
    &FORMAT_MISMATCH,
    &junctor::NO_MATCHING_BRANCH,
    &lists::DUPLICATE_ITEM,
    &embedded::INVALID_EMBEDDED,
    &scale::INVALID_SCALE,
];

/// What is known of an object besides its text.
#[derive(Clone, Copy)]
pub struct Submission<'a> {
    pub context: Context<'a>,
    /// The stored object; it makes the request an update.
    pub previous: Option<Node<'a>>,
    /// It is a patch, so defaults would fill in what another file may set.
    pub is_partial: bool,
}

pub fn check<'a>(
    node: Node<'a>,
    definition: &'a SharedDefinition,
    submission: Submission<'a>,
    arena: &'a Bump,
) -> Report {
    check_write(node, definition, submission, false, arena)
}

/// A write to `/status`, which takes only `status` from the object and all else from the stored one.
pub fn check_status<'a>(
    node: Node<'a>,
    definition: &'a SharedDefinition,
    submission: Submission<'a>,
    arena: &'a Bump,
) -> Report {
    check_write(node, definition, submission, true, arena)
}

fn check_write<'a>(
    node: Node<'a>,
    definition: &'a SharedDefinition,
    submission: Submission<'a>,
    is_to_status: bool,
    arena: &'a Bump,
) -> Report {
    let (root, path) = (definition.schemas.root(), Path::root(node));
    let mode = if submission.is_partial { Mode::Partial } else { Mode::Complete };
    let mut coercer = Coercer::new(arena, mode, KnownFields::new(Declared::Resource(root), &path));
    let mut value = coercer.object(node, root, &path);
    let mut report = Report { decoded: coercer.decoded, ..Report::default() };
    let old = submission.previous.map(|previous| as_stored(previous, definition, arena));

    if let (true, Some(old)) = (is_to_status, old) {
        value = Value { node: value.node, ..old.detached(arena).with("status", value.get("status"), arena) };
    } else if definition.has_status {
        value = value.with("status", old.and_then(|old| old.get("status")).map(|status| status.detached(arena)), arena);
    }
    let meta = value.get("metadata");
    let meta_path = path.child(Step::Field("metadata"), meta.and_then(|meta| meta.node));
    let expected = metadata::Expectations {
        name: NameRule::DnsSubdomain,
        namespaced: definition.namespaced,
        old: old.and_then(|old| old.get("metadata")),
    };
    let meta = metadata::check(meta, &meta_path, expected, arena, &mut report.findings);
    report.findings.extend(metadata::unqualified_finalizers(meta, old.and_then(|old| old.get("metadata")), &meta_path));
    value = value.with("metadata", Some(meta), arena);

    report.findings.extend(validate::resource(root, value, old, &path, submission.context.options.features));
    let mut of_embedded = Vec::new();
    embedded::check_below(root, value, &path, &mut of_embedded);
    if definition.loss != Loss::None {
        let embedded_absences = of_embedded.iter().filter_map(|finding| finding.absence.clone()).collect();
        report.lost_defaults = Some(LostDefaults { loss: definition.loss, embedded_absences });
    }
    report.findings.extend(of_embedded);
    // One duplicate in the stored object turns these checks off.
    let duplicates = lists::duplicates(root, value, &path);
    if !duplicates.is_empty() && old.is_none_or(|old| lists::duplicates(root, old.detached(arena), &path).is_empty()) {
        report.findings.extend(duplicates);
    }
    if let Some(scale) = &definition.scale {
        scale::check(scale, value, &path, &mut report.findings);
    }

    if root.has_rules_within && !submission.is_partial {
        match rules_skipped(&report.findings) {
            Some(echo) => report.echoes.push(echo),
            None => report.findings.extend(rules::check_resource(definition, value, old, &path, submission.context)),
        }
    }
    report
}

/// Rules rely on types and sizes. After a fault in those, the server says that it did not run them.
fn rules_skipped(faults: &[Finding]) -> Option<Echo> {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    let blocks = |cause: &Cause| matches!(cause.reason, NotSupported | Required | TooLong | TooMany | TypeInvalid);
    let blocker = faults.iter().find(|fault| fault.causes.iter().any(blocks))?;
    let cause = Cause { field: NO_FIELD.to_owned(), reason: Reason::Invalid };
    Some(Echo { code: blocker.code, node: blocker.node, cause })
}

/// The server prunes and defaults what it reads from storage, too.
fn as_stored<'a>(node: Node<'a>, definition: &'a Definition, arena: &'a Bump) -> Value<'a> {
    let (root, path) = (definition.schemas.root(), Path::root(node));
    Coercer::new(arena, Mode::Stored, KnownFields::new(Declared::Resource(root), &path)).object(node, root, &path)
}

/// The object as a create would store it, in YAML, without the fields that the server generates.
pub fn stored_form(node: Node, definition: &Definition) -> Option<String> {
    if definition.served_as != ServedAs::CustomResource {
        return None;
    }
    let arena = Bump::new();
    let value = as_stored(node, definition, &arena);
    let value = if definition.has_status { value.with("status", None, &arena) } else { value };
    Some(edit::to_yaml(&value.to_fragment()))
}
