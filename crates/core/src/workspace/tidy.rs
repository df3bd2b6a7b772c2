//! One diagnostic per thing to change, in order, and not without end.

use crdcheck_order::Order;
use crdcheck_yaml::Edit;
use rustc_hash::{FxHashMap, FxHashSet};

use super::documents::LIMIT;
use crate::catalog::ONCE_PER_FILE;
use crate::code::Example;
use crate::finding::Absence;
use crate::{Code, Finding, Severity, Source, Span, words};

pub const MAX_FINDINGS: usize = 10_000;
/// Errors in a file's objects, shown or not, after which checking stops. A few lines can hold billions.
pub const MAX_ERRORS: usize = 100_000;

pub static TOO_MANY: Code = Code {
    name: "too-many-diagnostics",
    severity: Severity::Note,
    summary: "The file has more diagnostics than are shown.",
    explanation: "A file gets at most 10,000, errors before the rest.",
    example: Example::None,
};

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

/// Cuts the findings of a file's objects at the limit, so that the result is the same however they were shared out.
pub fn stop_at_limit(findings: &mut Vec<Finding>) {
    let errors = findings.iter().enumerate().filter(|(_, finding)| finding.is_error());
    if let Some(index) = errors.map(|(index, _)| index).nth(MAX_ERRORS) {
        let stop = findings[index].span;
        findings.truncate(index);
        let message = "this file is checked only in part, up to the limit of 100,000 errors";
        findings.push(Finding::new(&LIMIT, Span::at(0), message).related(stop, "checking stopped here"));
    }
}

pub fn tidy(source: &Source, mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.order_by_key(|finding| (finding.span, finding.severity));
    let mut said = FxHashSet::default();
    findings.retain(|finding| !ONCE_PER_FILE.contains(&finding.code) || said.insert(finding.message.clone()));
    let mut findings = merge_repeats(findings);
    if findings.len() > MAX_FINDINGS {
        findings.order_by_key(|finding| finding.severity);
        let hidden = findings.split_off(MAX_FINDINGS);
        let message = format!("{} not shown", words::count(hidden.len(), "more diagnostic"));
        findings.push(Finding::new(&TOO_MANY, hidden[0].span, message));
        findings.order_by_key(|finding| (finding.span, finding.severity));
    }
    for finding in &mut findings {
        let mut seen = FxHashSet::default();
        if finding.causes.len() > 1 {
            finding.causes.retain(|cause| seen.insert(cause.clone()));
        }
        let changes = |edit: &Edit| source.text().get(edit.span.range()) != Some(&edit.text);
        finding.fixes.retain(|fix| fix.edits.iter().any(changes));
        // An edit inside an anchor also changes every place that uses it.
        if !finding.fixes.is_empty() && finding.node.is_some_and(|node| source.tree.node(node).is_shared()) {
            finding.fixes.iter_mut().for_each(|fix| fix.safe = false);
        }
    }
    findings
}

/// Several checks can find one fault, and an anchor's fault is found at each of its aliases.
fn merge_repeats(sorted: Vec<Finding>) -> Vec<Finding> {
    let mut merged: Vec<Finding> = Vec::with_capacity(sorted.len());
    for finding in sorted {
        let is_repeat = |other: &&mut Finding| {
            let says_the_same = other.message == finding.message
                || [&crate::decode::WRONG_TYPE, &crate::metadata::INVALID_NAME].contains(&other.code);
            other.code == finding.code && says_the_same
        };
        match merged.iter_mut().rev().take(16).take_while(|other| other.span == finding.span).find(is_repeat) {
            Some(first) => first.absorb(finding),
            None => merged.push(finding),
        }
    }
    merged
}
