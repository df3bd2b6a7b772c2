//! All that happens to findings between the checks and the user, in order. No check edits another's findings.

mod capping;
mod comments;
mod cures;
mod dependence;
mod expecting;
mod folding;
mod ignoring;
mod kustomize;
mod lost_defaults;
mod markers;
mod near_misses;
mod placeholders;
mod readings;
mod unfinished;
pub mod versions;

use crdcheck_checks::Report;
use crdcheck_diagnostics::{Finding, Source};
use crdcheck_model::sops::is_signed_by_sops;
use crdcheck_model::{Manifest, Object, Options};
use crdcheck_order::Order;
use crdcheck_yaml::Edit;

pub use capping::{MAX_FINDINGS, TOO_MANY};
pub use comments::silenced_codes;
pub use cures::{Cures, NamedFiles};
pub use expecting::{Update, updates};
pub use ignoring::{BAD_IGNORE, UNUSED_IGNORE};
pub use kustomize::{KUSTOMIZE_REFUSES, add_refusals};
pub use near_misses::{findings as near_misses, is_near_miss};
pub use placeholders::PLACEHOLDER;
pub use unfinished::{Role, Setting, TEMPLATE, Unfinished, template_note};

use crate::config::Config;
use crate::sources;

/// From the report on one object to its findings.
pub fn of_object(
    report: Report,
    file: &Manifest,
    object: Object,
    unfinished: Unfinished,
    options: Options,
) -> Vec<Finding> {
    let Report { decoded, mut findings, echoes, forgiven, lost_defaults } = report;
    let tree = &file.source.tree;

    // Fold what has one cause.
    folding::attach_echoes(echoes, &mut findings);
    findings.retain(|finding| !forgiven.contains(&finding.code));
    let mut findings = folding::join_decoded(decoded, findings);
    folding::fold_into_mistyped(tree, &mut findings);
    if object.is_crd()
        && let Some(crd) = file.crd_at(object.node)
    {
        folding::fold_into_root_causes(crd, options, &mut findings);
        markers::advise(object, &mut findings);
    }

    // Soften or drop what cannot be told for sure.
    if let Some(lost) = &lost_defaults {
        lost_defaults::soften(lost, tree, &mut findings);
    }
    let findings = findings.into_iter().filter_map(|finding| unfinished.review(finding)).collect();

    // Last, since a misspelling is still one in a patch, where the absence that it explains is not.
    folding::fold_misspellings(findings)
}

/// What the steps for a whole file depend on.
pub struct FileSettings<'a> {
    pub options: Options,
    pub config: Option<&'a Config>,
    /// Whether an ignore comment that silences nothing is sure to be needless.
    pub is_wholly_checked: &'a dyn Fn() -> bool,
    /// Why an `apiVersion` and a kind may have no schema.
    pub guess_kind: &'a dyn Fn(&str, &str) -> Option<sources::Guess>,
}

/// From the findings about a file's text and those of its objects to what the user gets.
pub fn of_file(
    source: &Source,
    of_text: Vec<Finding>,
    mut of_objects: Vec<Finding>,
    settings: FileSettings,
) -> Vec<Finding> {
    capping::stop_at_limit(&mut of_objects);
    let mut findings = of_text;
    findings.append(&mut of_objects);

    if !settings.options.strict {
        placeholders::soften(source, &mut findings);
    }
    expecting::apply(source, &mut findings);
    ignoring::apply(source, settings.config, settings.is_wholly_checked, &mut findings);

    findings.order_by_key(|finding| (finding.span, finding.severity));
    folding::say_once_per_file(&mut findings);
    let mut findings = folding::merge_repeats(findings);
    capping::cap(&mut findings);

    // These take time, so they wait until only what is shown is left.
    findings.iter_mut().for_each(|finding| review_fixes(source, finding));
    findings.iter_mut().for_each(|finding| readings::explain(&source.tree, finding));
    sources::suggest_kinds(&source.tree, settings.guess_kind, &mut findings);
    if findings.iter().any(|finding| !finding.fixes.is_empty()) && is_signed_by_sops(source.text()) {
        findings.iter_mut().for_each(withhold_fixes);
    }
    findings
}

/// The same for findings that come from no check, such as those of a comparison.
pub fn without_check(source: &Source, config: Option<&Config>, mut findings: Vec<Finding>) -> Vec<Finding> {
    ignoring::apply_without_check(source, config, &mut findings);
    findings.order_by_key(|finding| (finding.span, finding.severity));
    let mut findings = folding::merge_repeats(findings);
    capping::cap(&mut findings);
    findings
}

fn withhold_fixes(finding: &mut Finding) {
    if !std::mem::take(&mut finding.fixes).is_empty() {
        finding
            .help
            .get_or_insert_with(|| "change it with `sops edit`, since any other edit breaks the file's MAC".into());
    }
}

fn review_fixes(source: &Source, finding: &mut Finding) {
    let changes = |edit: &Edit| source.text().get(edit.span.range()) != Some(&edit.text);
    finding.fixes.retain(|fix| fix.edits.iter().any(changes));
    // An edit inside an anchor also changes every place that uses it.
    if !finding.fixes.is_empty() && finding.node.is_some_and(|node| source.tree.node(node).is_shared()) {
        finding.fixes.iter_mut().for_each(|fix| fix.safe = false);
    }
}
