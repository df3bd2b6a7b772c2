//! One diagnostic for each thing to change: findings that have one cause become one.

use crdcheck_checks::decode::{UNKNOWN_FIELD, WRONG_TYPE};
use crdcheck_checks::metadata::INVALID_NAME;
use crdcheck_checks::{Decoded, Echo};
use crdcheck_diagnostics::{Absence, Finding, Related, wording};
use crdcheck_model::{Crd, Options, key_span};
use crdcheck_yaml::Tree;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::sources::ONCE_PER_FILE;

const MAX_RELATED_COPIES: usize = 5;
/// How many findings on one span a new one is compared with, which keeps a flood of them linear.
const MAX_COMPARED: usize = 16;

/// Adds each of the server's further complaints to the finding that it follows from.
pub fn attach_echoes(echoes: Vec<Echo>, findings: &mut [Finding]) {
    if echoes.is_empty() {
        return;
    }
    let mut firsts = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        firsts.entry((finding.code.name, finding.node)).or_insert(index);
    }
    for echo in echoes {
        if let Some(&index) = firsts.get(&(echo.code.name, echo.node)) {
            findings[index].causes.push(echo.cause);
        }
    }
}

/// The decoder's findings and the later ones, without what those say of a value that could not even be decoded.
pub fn join_decoded(decoded: Decoded, mut later: Vec<Finding>) -> Vec<Finding> {
    let mistyped: FxHashSet<_> = decoded.mistyped.iter().filter_map(|finding| finding.node).collect();
    later.retain(|finding| !finding.node.is_some_and(|node| mistyped.contains(&node)));
    let mut findings = decoded.into_findings();
    findings.append(&mut later);
    findings
}

/// The fields of a map that should have been something else are all unknown, and that is one fault.
pub fn fold_into_mistyped(tree: &Tree, findings: &mut Vec<Finding>) {
    if !findings.iter().any(|finding| finding.code == &WRONG_TYPE) {
        return;
    }
    let unknown: Vec<_> = findings.extract_if(.., |finding| finding.code == &UNKNOWN_FIELD).collect();
    let mistyped = findings.iter().enumerate().filter(|(_, finding)| finding.code == &WRONG_TYPE);
    let mistyped: FxHashMap<_, _> = mistyped.filter_map(|(index, finding)| Some((finding.node?, index))).collect();
    for finding in unknown {
        let mut around = finding.node.into_iter().flat_map(|id| tree.node(id).ancestors().skip(1));
        match around.find_map(|node| mistyped.get(&node.id())) {
            Some(&index) => findings[index].absorb(finding),
            None => findings.push(finding),
        }
    }
}

/// Puts one finding with a rewrite in the place of those that a generator's way of writing a schema causes.
pub fn fold_into_root_causes(crd: &Crd, options: Options, findings: &mut Vec<Finding>) {
    let is_shared = crd.shares("schema");
    for definition in crd.distinct_versions(is_shared).filter_map(|version| crd.definition(version)) {
        crdcheck_rewrite::explain(definition.schemas.root(), options, findings);
    }
    if is_shared {
        relate_copies(crd, findings);
    }
}

/// A schema that all versions share is checked once, as on the server; its findings point at the other copies.
fn relate_copies(crd: &Crd, findings: &mut [Finding]) {
    let mut schemas = crd.versions().iter().filter_map(|version| Some((version, crd.part(version, "schema")?)));
    let Some((_, first)) = schemas.next() else { return };
    for (version, copy) in schemas.filter(|(_, copy)| !copy.is_alias()).take(MAX_RELATED_COPIES) {
        for finding in findings.iter_mut().filter(|finding| first.span().contains(finding.span.start)) {
            let message = format!("version {} has the same schema", wording::code(&version.name));
            finding.related.push(Related { source: None, span: key_span(copy), message });
        }
    }
}

/// A misspelt or misplaced field is also why its map lacks one, and that is a single fault.
pub fn fold_misspellings(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut explanations = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        if let Some(Absence::Explains { map, name }) = &finding.absence {
            explanations.entry(Absence::Missing { map: *map, name: name.clone() }).or_insert(index);
        }
    }
    if explanations.is_empty() {
        return findings;
    }
    let explanation = |finding: &Finding| explanations.get(finding.absence.as_ref()?).copied();
    for index in 0..findings.len() {
        if let Some(cause) = explanation(&findings[index]) {
            let absence = findings[index].clone();
            findings[cause].absorb(absence);
        }
    }
    findings.retain(|finding| explanation(finding).is_none());
    findings
}

/// What holds for every object of a kind is said of the first.
pub fn say_once_per_file(sorted: &mut Vec<Finding>) {
    let mut said = FxHashSet::default();
    sorted.retain(|finding| !ONCE_PER_FILE.contains(&finding.code) || said.insert(finding.message.clone()));
}

/// Several checks can find one fault, and an anchor's fault is found at each of its aliases.
pub fn merge_repeats(sorted: Vec<Finding>) -> Vec<Finding> {
    let mut merged: Vec<Finding> = Vec::with_capacity(sorted.len());
    for finding in sorted {
        let is_repeat = |other: &&mut Finding| {
            let says_the_same = other.message == finding.message || [&WRONG_TYPE, &INVALID_NAME].contains(&other.code);
            other.code == finding.code && says_the_same
        };
        match merged.iter_mut().rev().take(MAX_COMPARED).take_while(|other| other.span == finding.span).find(is_repeat)
        {
            Some(first) => first.absorb(finding),
            None => merged.push(finding),
        }
    }
    for finding in merged.iter_mut().filter(|finding| finding.causes.len() > 1) {
        let mut seen = FxHashSet::default();
        finding.causes.retain(|cause| seen.insert(cause.clone()));
    }
    merged
}
