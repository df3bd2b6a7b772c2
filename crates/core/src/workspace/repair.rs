//! Applying fixes until none is left.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use crdcheck_diagnostics::{Finding, Fix};
use crdcheck_model::Manifest;
use crdcheck_order::Order;
use crdcheck_yaml::{Edit, SyntaxError, edit};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Workspace;

/// Fixes that touch wait for the next round, so a round is needed for each level of nested ones.
const MAX_ROUNDS: usize = crdcheck_yaml::limits::MAX_DEPTH as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Safety {
    /// Only fixes that lose no text and guess nothing.
    Safe,
    /// All of them.
    Unsafe,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixed {
    pub text: String,
    /// How many fixes were applied.
    pub applied: usize,
}

impl Workspace {
    /// Applies fixes until none is left. The workspace keeps the old text.
    pub fn fix(&self, name: &str, safety: Safety) -> Option<Fixed> {
        Some(self.fix_file(self.file(name)?, safety))
    }

    /// [`Workspace::fix`] for a file that stands in for the workspace's one of that name, if there is one.
    pub fn fix_file(&self, file: &Manifest, safety: Safety) -> Fixed {
        repair(self, file, safety)
    }
}

fn repair(workspace: &Workspace, file: &Manifest, safety: Safety) -> Fixed {
    let (mut latest, mut applied) = (None, 0);
    let mut seen = FxHashSet::from_iter([FxBuildHasher.hash_one(file.source.text())]);
    for _ in 0..MAX_ROUNDS {
        let current: &Manifest = latest.as_ref().unwrap_or(file);
        let findings = workspace.findings(current);
        // A generator's schema is rewritten while it still says all that it meant.
        let crds = current.crds().iter().filter(|crd| safety == Safety::Unsafe && !crd.is_broken);
        let rewrites: Vec<Fix> = crds.flat_map(|crd| crdcheck_rewrite::rewrite_generated(crd, &findings)).collect();
        let mut fixes: Vec<&Fix> = rewrites.iter().collect();
        // Otherwise safe fixes go first, since they may remove the need for a guess.
        if fixes.is_empty() {
            fixes = compatible(&findings, Safety::Safe);
        }
        if fixes.is_empty() && safety == Safety::Unsafe {
            fixes = compatible(&findings, safety);
        }
        let mut attempt = |fixes: &[&Fix]| {
            let mut edits: Vec<Edit> = fixes.iter().flat_map(|fix| fix.edits.clone()).collect();
            edits.order_by_key(|edit| edit.span);
            let text = edit::apply(current.source.text(), &edits);
            if !seen.insert(FxBuildHasher.hash_one(text.as_str())) {
                return None;
            }
            let next = Manifest::parse(current.name(), text);
            (syntax_errors(&next).count() <= syntax_errors(current).count() && !is_futile(current, &next, &edits))
                .then_some((next, fixes.len()))
        };
        // Fixes that are each sound can still clash, as when they remove every entry of a map.
        let Some((next, count)) = attempt(&fixes).or_else(|| fixes.chunks(1).take(20).find_map(&mut attempt)) else {
            break;
        };
        (latest, applied) = (Some(next), applied + count);
    }
    Fixed { text: latest.as_ref().unwrap_or(file).source.text().to_owned(), applied }
}

fn syntax_errors(file: &Manifest) -> impl Iterator<Item = &SyntaxError> {
    file.source.tree.documents().flat_map(|document| document.errors())
}

/// Whether the first syntax error that was to be fixed is still where it was. Such a guess could repeat for ever.
fn is_futile(before: &Manifest, after: &Manifest, edits: &[Edit]) -> bool {
    let was_tried = |error: &&SyntaxError| error.fix.as_ref().is_some_and(|(_, own)| own.first() == edits.first());
    syntax_errors(before).find(was_tried).is_some_and(|tried| {
        syntax_errors(after).any(|error| error.span.start == tried.span.start && error.message == tried.message)
    })
}

/// Each finding's first allowed fix, unless it touches an earlier one.
fn compatible(findings: &[Finding], safety: Safety) -> Vec<&Fix> {
    let mut taken = BTreeMap::new();
    let allowed =
        findings.iter().filter_map(|finding| finding.fixes.iter().find(|fix| fix.safe || safety == Safety::Unsafe));
    allowed
        .filter(|fix| {
            let touches =
                |edit: &Edit| taken.range(..=edit.span.end).next_back().is_some_and(|(_, &end)| end >= edit.span.start);
            let is_free = !fix.edits.iter().any(touches);
            if is_free {
                taken.extend(fix.edits.iter().map(|edit| (edit.span.start, edit.span.end)));
            }
            is_free
        })
        .collect()
}
