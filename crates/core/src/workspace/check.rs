//! From a file to its findings: what to skip, and which check each object gets.

use std::ops::Range;

use bumpalo::Bump;
use crdcheck_checks::{Context, MAX_ERRORS, Report, builtin, crd, documents, resource};
use crdcheck_diagnostics::{Diagnostic, Finding};
use crdcheck_model::{CRD_KIND, Manifest, Object, ServedAs, SharedDefinition};

use super::Workspace;
use crate::pipeline::{self, FileSettings, Unfinished};
use crate::sources::{self, Lookup};

#[derive(PartialEq, Eq)]
enum Treatment {
    Check,
    Template,
    Skip,
}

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
        if !self.is_checked(file) {
            return findings;
        }
        let mut checker = ObjectChecker {
            workspace: self,
            file,
            context: self.context_for(file.name()),
            is_patch: self.folders.is_patch(file.name()),
            has_placeholders: self.config_for(file.name()).is_some_and(|(config, _)| config.placeholders),
            last_lookup: None,
            arena: Bump::new(),
        };
        let mut errors = 0;
        for object in objects.map(|index| file.object(index)).filter(|object| !object.is_broken) {
            let mut found = checker.findings(object);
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
        let of_text = match self.treatment(file) {
            Treatment::Check => documents::check(file),
            Treatment::Template => pipeline::template_note(file).into_iter().collect(),
            Treatment::Skip => Vec::new(),
        };
        let settings = FileSettings {
            options: self.options,
            config: self.config_for(file.name()).map(|(config, _)| config),
            known_kinds: &|| self.kinds_for(file.name()),
        };
        pipeline::of_file(&file.source, of_text, of_objects, settings)
    }

    pub(super) fn is_checked(&self, file: &Manifest) -> bool {
        self.treatment(file) == Treatment::Check
    }

    fn treatment(&self, file: &Manifest) -> Treatment {
        if self.is_excluded(file.name()) {
            Treatment::Skip
        } else if self.options.strict {
            Treatment::Check
        } else if file.has_template_braces() || self.folders.is_in_chart(file.name()) {
            Treatment::Template
        } else if file.is_manifest() || documents::hides_a_manifest(file) {
            Treatment::Check
        } else {
            Treatment::Skip
        }
    }
}

struct ObjectChecker<'a> {
    workspace: &'a Workspace,
    file: &'a Manifest,
    context: Context<'a>,
    is_patch: bool,
    has_placeholders: bool,
    /// Objects of one kind tend to come in a row.
    last_lookup: Option<((&'a str, &'a str), Lookup)>,
    arena: Bump,
}

impl<'a> ObjectChecker<'a> {
    fn findings(&mut self, object: Object<'a>) -> Vec<Finding> {
        let options = self.context.options;
        let unfinished = if options.strict {
            Unfinished::default()
        } else {
            Unfinished::of(object, self.is_patch, self.has_placeholders)
        };
        if unfinished.is_local {
            return Vec::new();
        }
        pipeline::of_object(self.report(object, unfinished), self.file, object, unfinished, options)
    }

    fn report(&mut self, object: Object<'a>, unfinished: Unfinished) -> Report {
        if let Some(finding) = documents::too_large(object) {
            finding.into()
        } else if object.is_crd() {
            let stored = self.previous(object, false, unfinished).and_then(|(file, stored)| file.crd_at(stored.node));
            self.file.crd_at(object.node).map(|new| crd::check(new, stored, self.context)).unwrap_or_default()
        } else if (object.api_version, object.kind) == (crd::REMOVED_API_VERSION, CRD_KIND) {
            crd::removed_version(object).into()
        } else {
            self.report_by_schema(object, unfinished)
        }
    }

    fn report_by_schema(&mut self, object: Object<'a>, unfinished: Unfinished) -> Report {
        let key = (object.api_version, object.kind);
        let lookup = match self.last_lookup.take() {
            Some((last, lookup)) if last == key => lookup,
            _ => self.workspace.lookup(self.file, object.api_version, object.kind),
        };
        let mut report = match &lookup {
            Lookup::Found { definition, .. } => self.check_against(definition, object, unfinished),
            _ => Report::default(),
        };
        let bundled = &self.workspace.catalog.bundled;
        sources::report(bundled, &lookup, object, self.context.options.strict, &mut report.findings);
        self.last_lookup = Some((key, lookup));
        report
    }

    fn check_against(&mut self, definition: &SharedDefinition, object: Object, unfinished: Unfinished) -> Report {
        let is_namespaced = definition.namespaced != Some(false);
        let previous = self.previous(object, is_namespaced, unfinished).map(|(_, stored)| stored.node);
        if definition.served_as == ServedAs::BuiltIn {
            let mut report = builtin::check(object, definition, previous, self.context);
            report.findings.extend(self.workspace.check_matched_fields(self.file, object));
            return report;
        }
        let submission = resource::Submission {
            context: self.context,
            previous,
            is_partial: unfinished.is_partial,
            has_opaque_values: unfinished.has_opaque_values(),
        };
        self.arena.reset();
        resource::check(object.node, definition, submission, &self.arena)
    }

    /// The stored object that this one replaces. A patch replaces none.
    fn previous(
        &self,
        object: Object,
        is_namespaced: bool,
        unfinished: Unfinished,
    ) -> Option<(&'a Manifest, Object<'a>)> {
        if unfinished.is_partial { None } else { self.workspace.previous.find(object, is_namespaced) }
    }
}
