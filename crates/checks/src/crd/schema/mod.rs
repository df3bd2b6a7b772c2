//! Is this a schema that a CRD can hold? `walk` visits every schema, and each other file judges one aspect of it.

mod defaults;
mod examples;
mod formats;
mod keywords;
mod lints;
mod lists;
mod map_keys;
mod nesting;
mod root;
mod structure;
mod walk;
mod written;

pub use defaults::UNPRUNED_DEFAULT;
pub use keywords::{CONFLICTING_KEYWORDS, FORBIDDEN_KEYWORD, INVALID_PATTERN, UNKNOWN_TYPE};
pub use lints::IMPOSSIBLE_BOUNDS;
pub use lists::{INVALID_LIST_TYPE, NON_ATOMIC_SET, OPTIONAL_LIST_KEY};
pub use root::INVALID_ROOT;
pub use structure::{MISSING_ITEMS, MISSING_TYPE, NOT_STRUCTURAL, UNDECLARED_PROPERTY};

use crdcheck_diagnostics::{Code, Finding, has_errors};
use crdcheck_model::{Feature, Features, Path, Schema, SharedDefinition, crd_fields};
use crdcheck_yaml::NodeId;

use crate::context::Context;
use crate::decode::{self, Declared, KnownFields};
use crate::newer::REFUSED_BY_NEWER_VERSION;
use crate::report::{Decoded, Echo};
use crate::rules::Holes;
use walk::Walk;

pub static CODES: &[&Code] = &[
    &MISSING_TYPE,
    &UNKNOWN_TYPE,
    &MISSING_ITEMS,
    &NOT_STRUCTURAL,
    &UNDECLARED_PROPERTY,
    &FORBIDDEN_KEYWORD,
    &CONFLICTING_KEYWORDS,
    &INVALID_PATTERN,
    &root::INVALID_ROOT,
    &lists::INVALID_LIST_TYPE,
    &lists::NON_ATOMIC_SET,
    &lists::OPTIONAL_LIST_KEY,
    &map_keys::INVALID_PROPERTY_NAMES,
    &UNPRUNED_DEFAULT,
    &defaults::INVALID_DEFAULT,
    &lints::ENUM_TYPE_MISMATCH,
    &lints::DUPLICATE_ENUM_VALUE,
    &lints::DUPLICATE_BRANCH,
    &lints::REQUIRED_UNDECLARED,
    &formats::UNKNOWN_FORMAT,
    &IMPOSSIBLE_BOUNDS,
    &lints::BOOLEAN_PROPERTY_NAME,
    &REFUSED_BY_NEWER_VERSION,
];

/// What the check of one version's schema learned, CEL aside.
pub struct Learned {
    pub findings: Vec<Finding>,
    pub echoes: Vec<Echo>,
    /// The server would go on to compile the rules.
    pub is_sound: bool,
    pub holes: Holes,
    /// The value of the first keyword that a CRD cannot use.
    pub forbidden_keyword: Option<NodeId>,
}

/// `path` is at `openAPIV3Schema`, and `decoded` is what the decoder said of the CRD.
pub fn check(root: Schema, path: &Path, has_status: bool, decoded: &Decoded, context: Context) -> Learned {
    let walk = Walk::run(root, path, has_status, context.options.features);
    let (mut findings, mut echoes) = (walk.findings, Vec::new());
    let mut is_sound = walk.is_structural && !path.node().is_some_and(|node| decoded.has_mistyped_within(node.span()));
    if is_sound && walk.has_defaults {
        let of_defaults = defaults::check(root, path, context);
        is_sound = !has_errors(&of_defaults.findings);
        findings.extend(of_defaults.findings);
        echoes = of_defaults.echoes;
    }
    // The server finds these from outside the schema that they are marked in, and still compiles its rules.
    let harmless = [&INVALID_ROOT, &INVALID_LIST_TYPE, &NON_ATOMIC_SET, &OPTIONAL_LIST_KEY];
    let harmful = findings.iter().filter(|finding| !harmless.contains(&finding.code)).chain(&decoded.unknown);
    let holes = harmful.filter(|finding| finding.is_error()).map(|finding| finding.span.start).collect();
    let forbidden_keyword =
        findings.iter().find(|finding| finding.code == &FORBIDDEN_KEYWORD).and_then(|finding| finding.node);
    Learned { findings, echoes, is_sound, holes, forbidden_keyword }
}

/// Whether resources can be judged by a CRD's schema without a flood of errors that are the schema's fault.
pub fn is_usable(definition: &SharedDefinition, context: Context) -> bool {
    let prepared = context.memo.definitions.prepared(definition, context.options);
    *prepared.is_usable.get_or_init(|| is_whole_and_structural(definition.schemas.root()))
}

fn is_whole_and_structural(root: Schema) -> bool {
    let Some(node) = root.node() else { return false };
    let (path, features) = (Path::root(node), Features::default().with(Feature::PropertyNames));
    let (known_fields, mut decoded) =
        (KnownFields::new(Declared::GoType(&crd_fields::SCHEMA), &path), Decoded::default());
    decode::check(&path, &crd_fields::SCHEMA, known_fields, features, &mut decoded);
    // A keyword from elsewhere is harmless; a misspelt or misplaced one leaves a hole.
    let has_slip = decoded.unknown.iter().any(|keyword| keyword.is_error() && keyword.absence.is_some());
    decoded.mistyped.is_empty() && !has_slip && Walk::run(root, &path, false, features).is_structural
}

/// The codes that the server no longer raises for a CRD once this schema is stored in it.
pub fn grandfathered(root: Schema, context: Context) -> Vec<&'static Code> {
    let Some(node) = root.node() else { return Vec::new() };
    let findings = Walk::run(root, &Path::root(node), false, context.options.features).findings;
    let late = [&UNKNOWN_TYPE, &lists::NON_ATOMIC_SET, &lists::OPTIONAL_LIST_KEY];
    let mut codes: Vec<_> = late.into_iter().filter(|code| findings.iter().any(|found| found.code == *code)).collect();
    codes.extend(defaults::has_unpruned(root).then_some(&UNPRUNED_DEFAULT));
    codes
}
