//! Making one answer of what several versions of Kubernetes find in an object.

use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::{KubernetesVersion, VersionRange};
use crdcheck_yaml::Span;
use rustc_hash::{FxHashMap, FxHashSet};

/// Each finding once, with the versions that it holds for. The versions come oldest first.
pub fn merge(by_version: Vec<(KubernetesVersion, Vec<Finding>)>) -> Vec<Finding> {
    let mut merged: Vec<(Finding, Vec<KubernetesVersion>)> = Vec::new();
    for (version, mut findings) in by_version {
        // A message may name the version or a cost, so one that has no exact twin takes any other in its place.
        for must_say_the_same in [true, false] {
            let key = |finding: &Finding| (place_of(finding), must_say_the_same.then(|| finding.message.clone()));
            let mut unpaired: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            for (index, (other, versions)) in merged.iter().enumerate().rev() {
                if versions.last() != Some(&version) {
                    unpaired.entry(key(other)).or_default().push(index);
                }
            }
            findings.retain(|finding| {
                let Some(index) = unpaired.get_mut(&key(finding)).and_then(Vec::pop) else { return true };
                let (first, versions) = &mut merged[index];
                // The newest version's help may tell of versions beyond the range.
                first.help = finding.help.clone().or(first.help.take());
                versions.push(version);
                false
            });
        }
        merged.extend(findings.into_iter().map(|finding| (finding, vec![version])));
    }
    let with_versions = |(finding, versions): (Finding, Vec<KubernetesVersion>)| Finding {
        message: format!("{} (Kubernetes {})", finding.message, spell(&versions)),
        ..finding
    };
    merged.into_iter().map(with_versions).collect()
}

fn place_of(finding: &Finding) -> (&'static str, Span, bool) {
    (finding.code.name, finding.span, finding.is_error())
}

/// Such as "1.29 to 1.31 and 1.36". The versions come oldest first.
pub fn spell(versions: &[KubernetesVersion]) -> String {
    let runs = versions.chunk_by(|version, later| version.next() == *later).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    wording::all(runs)
}

/// Tells of each error that a newer version would not give. `findings_at` is `None` where a version cannot check the
/// object at all.
pub fn name_newer_version(
    findings: &mut [Finding],
    judged: KubernetesVersion,
    findings_at: &dyn Fn(KubernetesVersion) -> Option<Vec<Finding>>,
) {
    let errors_in = |findings: &[Finding]| -> FxHashSet<Span> {
        findings.iter().filter(|finding| finding.is_error()).map(|finding| finding.span).collect()
    };
    let mut left = errors_in(findings);
    if left.is_empty() || judged == KubernetesVersion::NEWEST {
        return;
    }
    // Nearly every error is one in all versions, and one more check tells so.
    let Some(lasting) = findings_at(KubernetesVersion::NEWEST).map(|newest| errors_in(&newest)) else { return };
    for version in VersionRange::KNOWN.versions().filter(|&version| version > judged) {
        if left.is_subset(&lasting) {
            return;
        }
        let errors = if version == KubernetesVersion::NEWEST {
            lasting.clone()
        } else {
            let Some(newer) = findings_at(version) else { return };
            errors_in(&newer)
        };
        // A new error can stop the server before it gets to the old ones.
        if !errors.is_subset(&left) {
            return;
        }
        let is_gone = |span| left.contains(&span) && !errors.contains(&span) && !lasting.contains(&span);
        for finding in findings.iter_mut().filter(|finding| finding.is_error() && is_gone(finding.span)) {
            let note = format!("this is no error from Kubernetes {version} on");
            finding.help = Some(finding.help.take().map_or_else(|| note.clone(), |help| format!("{help}; {note}")));
        }
        left = errors;
    }
}
