//! The summary of one file.

use crdcheck_builtin as builtin;
use crdcheck_checks::{crd, documents};
use crdcheck_model::{CRD_KIND, Manifest, Object};

use super::Workspace;
use super::objects::FileChecker;
use super::treatment::Treatment;
use crate::pipeline::{is_near_miss, silenced_codes};
use crate::sources::Lookup;
use crate::summary::{Summary, UncheckedReason};

impl Workspace {
    /// How many of a file's objects [`Workspace::findings`] checks, and why it leaves the rest.
    pub fn summary(&self, file: &Manifest) -> Summary {
        let mut summary = Summary::default();
        match self.treatment(file) {
            Treatment::Skip => return summary,
            Treatment::Template => count_by_lines(file.source.text(), UncheckedReason::Template, &mut summary),
            Treatment::Check(_) if file.objects().len() == 0 && documents::hides_a_manifest(file) => {
                count_by_lines(file.source.text(), UncheckedReason::Malformed, &mut summary);
            }
            Treatment::Check(role) => {
                let file = self.as_read(file);
                let checker = FileChecker::new(self, file, role);
                for object in file.objects() {
                    match self.outcome(&checker, object) {
                        Some(Ok(())) => summary.add_checked(1),
                        Some(Err(UncheckedReason::Encrypted)) => {
                            summary.add_unchecked(UncheckedReason::Encrypted, "", "", 1);
                        }
                        Some(Err(reason)) => summary.add_unchecked(reason, object.api_version, object.kind, 1),
                        None => {}
                    }
                }
            }
            Treatment::NearMiss => {}
        }
        if self.treatment(file) != Treatment::Template {
            for (node, _) in file.strays().filter(|(node, _)| is_near_miss(*node)) {
                summary.add_unchecked(UncheckedReason::Malformed, "", "", node.items().len().max(1) as u32);
            }
        }
        if summary.checked > 0 {
            summary.add_versions(self.versions_for(file.name()).versions().map(|version| version.to_string()));
        }
        summary
    }

    /// The codes that a file's comments keep from being reported.
    pub fn silenced_codes(&self, file: &Manifest) -> Vec<&'static str> {
        silenced_codes(&file.source)
    }

    /// `None` for what is never sent to a server.
    fn outcome<'a>(&self, checker: &FileChecker<'a>, object: Object<'a>) -> Option<Result<(), UncheckedReason>> {
        if object.is_broken {
            return Some(Err(UncheckedReason::Malformed));
        }
        let unfinished = checker.unfinished(object);
        if unfinished.is_local {
            return None;
        } else if let Some(reason) = unfinished.obstacle() {
            return Some(Err(reason));
        } else if object.is_crd() || (object.api_version, object.kind) == (crd::REMOVED_API_VERSION, CRD_KIND) {
            return Some(Ok(()));
        }
        Some(match checker.at_oldest().lookup(object) {
            Lookup::Found { .. } | Lookup::Unserved { .. } => Ok(()),
            Lookup::Broken(_) | Lookup::OverLimit(_) => Err(UncheckedReason::UnusableSchema),
            Lookup::Missing if !self.needs_schema(object) => return None,
            // That the server does not have the kind is a verdict.
            Lookup::Missing if checker.at_oldest().built_in().find(object.api_version, object.kind).is_some() => Ok(()),
            Lookup::Missing if is_refused_for_version(checker, object) => Ok(()),
            Lookup::Missing => Err(UncheckedReason::NoSchema),
        })
    }
}

fn is_refused_for_version(checker: &FileChecker, object: Object) -> bool {
    let built_in = checker.at_oldest().built_in();
    builtin::absent_version(object, built_in, checker.is_version_meant).is_some_and(|found| found.is_error())
}

/// For a text that does not parse, each top-level `kind` stands for an object.
fn count_by_lines(text: &str, reason: UncheckedReason, summary: &mut Summary) {
    if documents::identity_line(text).is_none() {
        return;
    }
    for document in text.split("\n---") {
        let written = |key: &str| {
            let value = document.lines().find_map(|line| line.trim_start_matches('\u{feff}').strip_prefix(key))?.trim();
            let is_literal = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./-".contains(&byte));
            Some(if is_literal { value } else { "" })
        };
        if let Some(kind) = written("kind:") {
            summary.add_unchecked(reason, written("apiVersion:").unwrap_or_default(), kind, 1);
        }
    }
    if summary.objects == 0 {
        summary.add_unchecked(reason, "", "", 1);
    }
}
