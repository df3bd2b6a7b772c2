//! From a file to its findings: what to skip, and which check each object gets.

use std::cell::{Cell, LazyCell};
use std::ops::Range;
use std::sync::Arc;

use bumpalo::Bump;
use crdcheck_builtin as builtin;
use crdcheck_checks::{Context, MAX_ERRORS, Report, crd, documents, resource};
use crdcheck_diagnostics::{Diagnostic, Finding};
use crdcheck_model::{
    BuiltInKinds, CRD_KIND, KubernetesVersion, Manifest, Object, ServedAs, SharedDefinition, VersionRange, file_names,
};
use crdcheck_yaml::NodeId;
use rustc_hash::FxHashMap;

use super::Workspace;
use super::treatment::{Treatment, is_stream};
use super::versions::OldestVersion;
use crate::pipeline::{self, Cures, FileSettings, NamedFiles, Role, Setting, Unfinished, Update};
use crate::sources::{self, Lookup};
use crate::testing::IMPOSSIBLE_UPDATE;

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
        let (checker, mut arena) = (ObjectChecker::new(self, file, role), Bump::new());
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
            known_kinds: &|| self.kinds_for(file.name()),
        };
        pipeline::of_file(&file.source, of_text, of_objects, settings)
    }

    /// `None` if no version that we know accepts the object, or if the file is not checked.
    pub fn oldest_version(&self, file: &Manifest, object: Object) -> Option<OldestVersion> {
        let Treatment::Check(role) = self.treatment(file) else { return None };
        if object.is_broken {
            return None;
        }
        let checker = ObjectChecker { is_version_meant: true, ..ObjectChecker::new(self, file, role) };
        let mut obstacles = Vec::new();
        for version in VersionRange::KNOWN.versions() {
            let mut errors = checker.findings_at(version, object, &Bump::new());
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

    fn setting<'a>(&'a self, name: &'a str, role: Role) -> Setting<'a> {
        let built = if is_stream(name) { file_names::folder_of(name) } else { name };
        Setting {
            role,
            is_strict: self.options.strict,
            has_placeholders: self.config_for(name).is_some_and(|(config, _)| config.placeholders),
            entries: if role == Role::Patch { self.builds.patches_in(name).collect() } else { Vec::new() },
            cures: LazyCell::new(Box::new(move || Cures::new(name, self.builds.lineage(built), self))),
            is_spare_patch: Box::new(move |object| self.is_spare_patch(name, object)),
        }
    }
}

impl NamedFiles for Workspace {
    fn get(&self, name: &str) -> Option<&Arc<Manifest>> {
        self.named_file(name)
    }
}

pub(super) struct ObjectChecker<'a> {
    workspace: &'a Workspace,
    file: &'a Manifest,
    context: Context<'a>,
    setting: Setting<'a>,
    /// See [`builtin::absent_version`].
    pub is_version_meant: bool,
    updates: FxHashMap<NodeId, Update>,
    /// Objects of one kind tend to come in a row.
    last_lookup: Cell<Option<(LookupKey<'a>, Lookup)>>,
}

/// An `apiVersion` and a kind, in one version of Kubernetes.
type LookupKey<'a> = (&'a str, &'a str, KubernetesVersion);

impl<'a> ObjectChecker<'a> {
    pub fn new(workspace: &'a Workspace, file: &'a Manifest, role: Role) -> ObjectChecker<'a> {
        let (context, setting) = (workspace.context_for(file.name()), workspace.setting(file.name(), role));
        let is_version_meant = context.options.strict || workspace.chosen_versions(file.name()).is_some();
        ObjectChecker {
            is_version_meant,
            workspace,
            file,
            context,
            setting,
            updates: pipeline::updates(file),
            last_lookup: Cell::new(None),
        }
    }

    pub fn unfinished(&self, object: Object<'a>) -> Unfinished<'_, 'a> {
        Unfinished::of(object, &self.setting)
    }

    pub fn built_in(&self) -> BuiltInKinds<'a> {
        self.workspace.catalog.bundled.at(self.context.options.version())
    }

    pub fn lookup(&self, object: Object<'a>) -> Lookup {
        self.lookup_with(self.context, object)
    }

    pub fn lookup_in_sources(&self, object: Object<'a>) -> Lookup {
        self.lookup_in_sources_with(self.context, object)
    }

    fn lookup_with(&self, context: Context, object: Object<'a>) -> Lookup {
        match self.lookup_in_sources_with(context, object) {
            Lookup::Missing if self.workspace.needs_schema(object) => {
                let modeline = self.file.modeline_of(object);
                self.workspace.lookup_in_schema_files(self.file.name(), modeline, object.api_version, object.kind)
            }
            lookup => lookup,
        }
    }

    fn lookup_in_sources_with(&self, context: Context, object: Object<'a>) -> Lookup {
        let key = (object.api_version, object.kind, context.options.version());
        let lookup = match self.last_lookup.take() {
            Some((last, lookup)) if last == key => lookup,
            _ => self.workspace.lookup_in_sources(self.file, object.api_version, object.kind, context),
        };
        self.last_lookup.set(Some((key, lookup.clone())));
        lookup
    }

    fn findings_in(&self, versions: VersionRange, object: Object<'a>, arena: &Bump) -> Vec<Finding> {
        let findings_at = |version| self.findings_at(version, object, arena);
        let mut of_newest = findings_at(versions.newest());
        pipeline::versions::name_newer_version(&mut of_newest, versions.newest(), &|version| {
            let has_schema = || matches!(self.lookup_with(self.context_at(version), object), Lookup::Found { .. });
            (object.is_crd() || has_schema()).then(|| findings_at(version))
        });
        if versions.count() == 1 {
            return of_newest;
        }
        let older = versions.versions().filter(|&version| version < versions.newest());
        let of_older = older.map(|version| (version, findings_at(version)));
        pipeline::versions::merge(of_older.chain([(versions.newest(), of_newest)]).collect())
    }

    fn context_at(&self, version: KubernetesVersion) -> Context<'a> {
        Context { options: self.context.options.at(version), ..self.context }
    }

    fn findings_at(&self, version: KubernetesVersion, object: Object<'a>, arena: &Bump) -> Vec<Finding> {
        let unfinished = self.unfinished(object);
        if unfinished.is_local || unfinished.obstacle().is_some() {
            return Vec::new();
        }
        let context = self.context_at(version);
        pipeline::of_object(
            self.report(context, object, unfinished, arena),
            self.file,
            object,
            unfinished,
            context.options,
        )
    }

    fn report(&self, context: Context, object: Object<'a>, unfinished: Unfinished, arena: &Bump) -> Report {
        if let Some(finding) = documents::too_large(object) {
            finding.into()
        } else if let Some(update) = self.updates.get(&object.node.id())
            && self.previous(object, true, unfinished).is_none()
        {
            let message = "nothing above has this kind, namespace and name, so there is nothing to update";
            Finding::new(&IMPOSSIBLE_UPDATE, update.comment, message).into()
        } else if object.is_crd() {
            let stored = self.previous(object, false, unfinished).and_then(|(file, stored)| file.crd_at(stored.node));
            self.file.crd_at(object.node).map(|new| crd::check(new, stored, context)).unwrap_or_default()
        } else if (object.api_version, object.kind) == (crd::REMOVED_API_VERSION, CRD_KIND) {
            crd::removed_version(object).into()
        } else {
            self.report_by_schema(context, object, unfinished, arena)
        }
    }

    fn report_by_schema(&self, context: Context, object: Object<'a>, unfinished: Unfinished, arena: &Bump) -> Report {
        let lookup = self.lookup_with(context, object);
        let mut report = match &lookup {
            Lookup::Found { definition, .. } => self.check_against(context, definition, object, unfinished, arena),
            _ => Report::default(),
        };
        sources::report(
            self.workspace.catalog.bundled.at(context.options.version()),
            &lookup,
            self.file,
            object,
            context.options.strict,
            self.is_version_meant,
            &mut report,
        );
        report
    }

    fn check_against(
        &self,
        context: Context,
        definition: &SharedDefinition,
        object: Object,
        unfinished: Unfinished,
        arena: &Bump,
    ) -> Report {
        let is_namespaced = definition.namespaced != Some(false);
        let previous = self.previous(object, is_namespaced, unfinished).map(|(_, stored)| stored.node);
        let to_status = self.updates.get(&object.node.id()).filter(|update| update.is_of_status);
        if let Some(update) = to_status
            && (!definition.has_status || definition.served_as == ServedAs::BuiltIn)
        {
            let message = "`update-status` needs a CRD with the status subresource";
            return Finding::new(&IMPOSSIBLE_UPDATE, update.comment, message).into();
        }
        if definition.served_as == ServedAs::BuiltIn {
            let mut report = builtin::check(object, definition, previous, context);
            report.findings.extend(self.workspace.check_matched_fields(self.file, object));
            return report;
        }
        let submission = resource::Submission { context, previous, is_partial: unfinished.is_partial };
        let check = if to_status.is_some() { resource::check_status } else { resource::check };
        check(object.node, definition, submission, arena)
    }

    /// The stored object that this one replaces. A patch replaces none.
    fn previous(
        &self,
        object: Object,
        is_namespaced: bool,
        unfinished: Unfinished,
    ) -> Option<(&'a Manifest, Object<'a>)> {
        if let Some(index) = self.updates.get(&object.node.id()).and_then(|update| update.stored) {
            return Some((self.file, self.file.object(index)));
        }
        if unfinished.is_partial { None } else { self.workspace.previous.find(object, is_namespaced) }
    }
}
