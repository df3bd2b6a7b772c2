//! From a file to its findings.

use std::ops::Range;

use bumpalo::Bump;
use crdcheck_checks::{MAX_ERRORS, documents};
use crdcheck_diagnostics::{Diagnostic, Finding};
use crdcheck_model::{Manifest, Object, VersionRange};

use super::Workspace;
use super::objects::FileChecker;
use super::treatment::Treatment;
use super::versions::OldestVersion;
use crate::pipeline::{self, FileSettings, Role};

impl Workspace {
    /// A file's diagnostics in order of position; none for a name that was never set.
    pub fn check(&self, name: &str) -> Vec<Diagnostic> {
        let Some(file) = self.files.get(name) else { return Vec::new() };
        self.findings(file).into_iter().map(|finding| Diagnostic::new(&file.source, finding)).collect()
    }

    /// The same in byte spans. The file stands in for the workspace's one of that name, if there is one.
    pub fn findings(&self, file: &Manifest) -> Vec<Finding> {
        self.finish(file, self.check_objects(file, 0..file.objects().len()))
    }

    /// A slice of [`Workspace::findings`], so that threads can share a long file. Pass the slices, joined in order,
    /// to [`Workspace::finish`].
    pub fn check_objects(&self, file: &Manifest, objects: Range<usize>) -> Vec<Finding> {
        let mut findings = Vec::new();
        let Treatment::Check(role) = self.treatment(file) else { return findings };
        let file = self.as_read(file);
        let (checker, mut arena) = (FileChecker::new(self, file, role), Bump::new());
        let versions = self.versions_for(file.name());
        let mut errors = 0;
        for object in objects.map(|index| file.object(index)).filter(|object| !object.is_broken) {
            arena.reset();
            let mut found = checker.findings_in(versions, object, &arena);
            errors += found.iter().filter(|finding| finding.is_error()).count();
            findings.append(&mut found);
            if errors > MAX_ERRORS {
                break;
            }
        }
        findings
    }

    /// Adds what belongs to no one object, and takes it all through the rest of the pipeline.
    pub fn finish(&self, file: &Manifest, of_objects: Vec<Finding>) -> Vec<Finding> {
        let (treatment, file) = (self.treatment(file), self.as_read(file));
        let mut of_text = match treatment {
            Treatment::Check(_) => documents::check(file),
            Treatment::Template => pipeline::template_note(file).into_iter().collect(),
            Treatment::NearMiss => pipeline::near_misses(file),
            Treatment::Skip => Vec::new(),
        };
        if treatment == Treatment::Check(Role::Resource) && self.is_read_by_kustomize(file.name()) {
            pipeline::add_refusals(file, &mut of_text);
        }
        let settings = FileSettings {
            options: self.options,
            config: self.config_for(file.name()).map(|(config, _)| config),
            is_wholly_checked: &|| self.is_checked(file) && self.summary(file).unchecked == 0,
            guess_kind: &|api_version, kind| self.catalog.guess(&self.question(file, api_version, kind)),
        };
        pipeline::of_file(&file.source, of_text, of_objects, settings)
    }

    /// `None` if no version that we know accepts the object, or if the file is not checked.
    pub fn oldest_version(&self, file: &Manifest, object: Object) -> Option<OldestVersion> {
        let Treatment::Check(role) = self.treatment(file) else { return None };
        if object.is_broken {
            return None;
        }
        let mut checker = FileChecker::new(self, file, role);
        checker.is_version_meant = true;
        let mut obstacles = Vec::new();
        for version in VersionRange::KNOWN.versions() {
            let mut errors = checker.at(version).findings(object, checker.unfinished(object), &Bump::new());
            errors.retain(Finding::is_error);
            if errors.is_empty() {
                return Some(OldestVersion { version, obstacles });
            }
            obstacles = errors;
        }
        None
    }

    /// Applies ignore comments and the config's severities to findings that come from no check, as in a comparison.
    pub fn finish_without_check(&self, file: &Manifest, findings: Vec<Finding>) -> Vec<Finding> {
        pipeline::without_check(&file.source, self.config_for(file.name()).map(|(config, _)| config), findings)
    }

    /// Whether the verdict on a file might change if more of the files around it were known.
    pub fn may_need_surroundings(&self, file: &Manifest) -> bool {
        let mut refusals = Vec::new();
        pipeline::add_refusals(file, &mut refusals);
        let differs_under_kustomize = !refusals.is_empty() || file.as_kustomize_reads().is_some();
        self.is_checked(file) && (differs_under_kustomize || !self.findings(file).is_empty())
    }
}
