//! Is this custom resource acceptable? The steps follow the server: prune, default, validate, run the rules.

mod admit;
mod codes;
pub mod embedded;
mod junctor;
mod lists;
pub mod ratchet;
mod scalar;
mod scale;
pub mod validate;

use bumpalo::Bump;
use crdcheck_yaml::{Node, edit};
use rustc_hash::FxHashMap;

pub use admit::{Admission, Mode};
pub use codes::*;
pub(crate) use scalar::has_type;
pub use scalar::is_integer;

use crate::catalog::{Definition, Loss};
use crate::decode::{self, Layout, Scope};
use crate::finding::{Absence, NO_FIELD};
use crate::formats::NameRule;
use crate::path::{Path, Step};
use crate::value::Value;
use crate::{Finding, Reason, Severity, metadata, rules};

/// What is known of an object besides its text.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub context: rules::Context<'a>,
    /// The stored object; it makes the request an update.
    pub previous: Option<Node<'a>>,
    /// It is a patch, so defaults would fill in what another file may set.
    pub is_partial: bool,
    /// Some values are yet to be substituted or decrypted, so rules would judge the wrong thing.
    pub has_opaque_values: bool,
}

pub fn check<'a>(
    node: Node<'a>,
    definition: &'a Definition,
    request: Request<'a>,
    arena: &'a Bump,
    findings: &mut Vec<Finding>,
) {
    let (root, path, first) = (definition.schemas.root(), Path::root(node), findings.len());
    let features = request.context.options.features;
    let mode = if request.is_partial { Mode::Partial } else { Mode::Complete };
    let mut value = Admission::new(arena, mode, Scope::new(Layout::Resource(root), &path), Some(findings))
        .object(node, root, &path);
    let decoded = first..findings.len();
    let old = request.previous.map(|previous| as_stored(previous, definition, arena));

    if definition.has_status {
        value = value.with("status", old.and_then(|old| old.get("status")).map(|status| status.detached(arena)), arena);
    }
    let meta = value.get("metadata");
    let meta_rules = metadata::Rules {
        name: NameRule::DnsSubdomain,
        namespaced: definition.namespaced,
        old: old.and_then(|old| old.get("metadata")),
    };
    let meta = metadata::check(
        meta,
        &path.child(Step::Field("metadata"), meta.and_then(|meta| meta.node)),
        meta_rules,
        arena,
        findings,
    );
    value = value.with("metadata", Some(meta), arena);

    validate::resource(root, value, old, &path, features, findings);
    let embedded_from = findings.len();
    embedded::check_below(root, value, &path, findings);
    let embedded_absences: Vec<Absence> =
        findings[embedded_from..].iter().filter_map(|found| found.absence.clone()).collect();
    // One duplicate in the stored object turns these checks off.
    let duplicates = lists::duplicates(root, value, &path);
    if !duplicates.is_empty() && old.is_none_or(|old| lists::duplicates(root, old.detached(arena), &path).is_empty()) {
        findings.extend(duplicates);
    }
    if let Some(scale) = &definition.scale {
        scale::check(scale, value, &path, findings);
    }

    let blocker = findings[first..].iter_mut().find(|finding| blocks_rules(finding));
    match blocker {
        _ if !root.has_rules_within || request.is_partial || request.has_opaque_values => {}
        Some(blocker) => blocker.causes.push(crate::Cause { field: NO_FIELD.to_owned(), reason: Reason::Invalid }),
        None => rules::check_resource(definition, value, old, &path, request.context, findings),
    }
    decode::drop_follow_ons(findings, decoded);
    fold_into_mistyped(node, findings, first);
    if definition.loss != Loss::None {
        findings[first..]
            .iter_mut()
            .for_each(|finding| allow_for_loss(finding, node, definition.loss, &embedded_absences));
    }
}

/// The fields of a map that should have been something else are all unknown, and that is one fault.
fn fold_into_mistyped(object: Node, findings: &mut Vec<Finding>, first: usize) {
    if !findings[first..].iter().any(|finding| finding.code == &decode::WRONG_TYPE) {
        return;
    }
    let unknown: Vec<_> = findings.extract_if(first.., |finding| finding.code == &decode::UNKNOWN_FIELD).collect();
    let mistyped = findings.iter().enumerate().skip(first).filter(|(_, finding)| finding.code == &decode::WRONG_TYPE);
    let mistyped: FxHashMap<_, _> = mistyped.filter_map(|(index, finding)| Some((finding.node?, index))).collect();
    for finding in unknown {
        let mut around =
            std::iter::successors(finding.node.and_then(|id| object.tree().node(id).parent()), |node| node.parent());
        match around.find_map(|node| mistyped.get(&node.id())) {
            Some(&index) => findings[index].absorb(finding),
            None => findings.push(finding),
        }
    }
}

/// Rules rely on types and sizes, so the server does not run them after such a fault.
fn blocks_rules(finding: &Finding) -> bool {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    finding.causes.iter().any(|cause| matches!(cause.reason, NotSupported | Required | TooLong | TooMany | TypeInvalid))
}

/// A default that the schema's source dropped might have mended the fault.
fn allow_for_loss(finding: &mut Finding, object: Node, loss: Loss, embedded_absences: &[Absence]) {
    let is_embedded_identity = finding.absence.as_ref().is_some_and(|absence| embedded_absences.contains(absence));
    let is_null =
        finding.code != &decode::UNKNOWN_FIELD && finding.node.is_some_and(|id| object.tree().node(id).is_null());
    if finding.is_error()
        && finding.code != &metadata::INVALID_NAME
        && (is_embedded_identity || (loss == Loss::Defaults && (finding.needs_whole || is_null)))
    {
        finding.severity = Severity::Warning;
        finding.causes.clear();
        finding.help = Some("the schema's source has lost defaults, and one of them may cover this".to_owned());
    }
}

/// The server prunes and defaults what it reads from storage, too.
fn as_stored<'a>(node: Node<'a>, definition: &'a Definition, arena: &'a Bump) -> Value<'a> {
    let (root, path) = (definition.schemas.root(), Path::root(node));
    Admission::new(arena, Mode::Complete, Scope::new(Layout::Resource(root), &path), None).object(node, root, &path)
}

/// The object as a create would store it, in YAML, without the fields that the server generates.
pub fn stored_form(node: Node, definition: &Definition) -> Option<String> {
    if definition.flavour != crate::catalog::Flavour::Custom {
        return None;
    }
    let arena = Bump::new();
    let value = as_stored(node, definition, &arena);
    let value = if definition.has_status { value.with("status", None, &arena) } else { value };
    Some(edit::to_yaml(&value.to_fragment()))
}
