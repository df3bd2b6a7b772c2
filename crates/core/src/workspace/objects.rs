//! Which check each object of a file gets.

use std::cell::{LazyCell, RefCell};
use std::sync::Arc;

use bumpalo::Bump;
use crdcheck_builtin as builtin;
use crdcheck_checks::{Context, Report, crd, documents, resource};
use crdcheck_diagnostics::Finding;
use crdcheck_model::{
    BuiltInKinds, CRD_KIND, KubernetesVersion, Manifest, Object, ServedAs, SharedDefinition, VersionRange, file_names,
};
use crdcheck_yaml::NodeId;
use rustc_hash::FxHashMap;

use super::Workspace;
use super::treatment::is_stream;
use crate::pipeline::{self, Cures, NamedFiles, Role, Setting, Unfinished, Update};
use crate::sources::{self, Lookup, Question};
use crate::testing::IMPOSSIBLE_UPDATE;

impl Workspace {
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

/// What the objects of a file share, whichever version of Kubernetes judges them.
pub(super) struct FileChecker<'a> {
    workspace: &'a Workspace,
    file: &'a Manifest,
    context: Context<'a>,
    setting: Setting<'a>,
    /// See [`builtin::absent_version`].
    pub is_version_meant: bool,
    updates: FxHashMap<NodeId, Update>,
    /// By `apiVersion` and kind, in each version of Kubernetes.
    lookups: RefCell<FxHashMap<(&'a str, &'a str, KubernetesVersion), Lookup>>,
}

impl<'a> FileChecker<'a> {
    pub fn new(workspace: &'a Workspace, file: &'a Manifest, role: Role) -> FileChecker<'a> {
        let context = workspace.context_for(file.name());
        FileChecker {
            workspace,
            file,
            context,
            setting: workspace.setting(file.name(), role),
            is_version_meant: context.options.strict || workspace.chosen_versions(file.name()).is_some(),
            updates: pipeline::updates(file),
            lookups: RefCell::default(),
        }
    }

    pub fn at(&self, version: KubernetesVersion) -> ObjectChecker<'_, 'a> {
        ObjectChecker { of_file: self, context: Context { options: self.context.options.at(version), ..self.context } }
    }

    /// At the oldest version that judges the file.
    pub fn at_oldest(&self) -> ObjectChecker<'_, 'a> {
        self.at(self.context.options.version())
    }

    pub fn unfinished(&self, object: Object<'a>) -> Unfinished<'_, 'a> {
        Unfinished::of(object, &self.setting)
    }

    pub fn findings_in(&self, versions: VersionRange, object: Object<'a>, arena: &Bump) -> Vec<Finding> {
        let unfinished = self.unfinished(object);
        let findings_at = |version| self.at(version).findings(object, unfinished, arena);
        let mut of_newest = findings_at(versions.newest());
        pipeline::versions::name_newer_version(&mut of_newest, versions.newest(), &|version| {
            let has_schema = || matches!(self.at(version).lookup(object), Lookup::Found { .. });
            (object.is_crd() || has_schema()).then(|| findings_at(version))
        });
        if versions.count() == 1 {
            return of_newest;
        }
        let older = versions.versions().filter(|&version| version < versions.newest());
        let of_older = older.map(|version| (version, findings_at(version)));
        pipeline::versions::merge(of_older.chain([(versions.newest(), of_newest)]).collect())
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

/// Judges a file's objects as one version of Kubernetes does.
pub(super) struct ObjectChecker<'c, 'a> {
    of_file: &'c FileChecker<'a>,
    context: Context<'a>,
}

impl<'a> ObjectChecker<'_, 'a> {
    pub fn built_in(&self) -> BuiltInKinds<'a> {
        self.of_file.workspace.catalog.bundled.at(self.context.options.version())
    }

    pub fn lookup(&self, object: Object<'a>) -> Lookup {
        let FileChecker { workspace, file, .. } = self.of_file;
        match self.lookup_in_sources(object) {
            Lookup::Missing if workspace.needs_schema(object) => {
                workspace.lookup_in_schema_files(file.name(), file.modeline_of(object), object.api_version, object.kind)
            }
            lookup => lookup,
        }
    }

    /// The same without modelines and catalogs.
    pub fn lookup_in_sources(&self, Object { api_version, kind, .. }: Object<'a>) -> Lookup {
        let &FileChecker { workspace, file, .. } = self.of_file;
        let question = Question { file, api_version, kind, files: workspace, context: self.context };
        let mut lookups = self.of_file.lookups.borrow_mut();
        let key = (api_version, kind, self.context.options.version());
        lookups.entry(key).or_insert_with(|| workspace.catalog.lookup(&question)).clone()
    }

    pub fn findings(&self, object: Object<'a>, unfinished: Unfinished, arena: &Bump) -> Vec<Finding> {
        if unfinished.is_local || unfinished.obstacle().is_some() {
            return Vec::new();
        }
        let report = self.report(object, unfinished, arena);
        pipeline::of_object(report, self.of_file.file, object, unfinished, self.context.options)
    }

    fn report(&self, object: Object<'a>, unfinished: Unfinished, arena: &Bump) -> Report {
        let of_file = self.of_file;
        if let Some(finding) = documents::too_large(object) {
            finding.into()
        } else if let Some(update) = of_file.updates.get(&object.node.id())
            && of_file.previous(object, true, unfinished).is_none()
        {
            let message = "nothing above has this kind, namespace and name, so there is nothing to update";
            Finding::new(&IMPOSSIBLE_UPDATE, update.comment, message).into()
        } else if object.is_crd() {
            let stored = of_file.previous(object, false, unfinished).and_then(|(file, old)| file.crd_at(old.node));
            of_file.file.crd_at(object.node).map(|new| crd::check(new, stored, self.context)).unwrap_or_default()
        } else if (object.api_version, object.kind) == (crd::REMOVED_API_VERSION, CRD_KIND) {
            crd::removed_version(object).into()
        } else {
            self.report_by_schema(object, unfinished, arena)
        }
    }

    fn report_by_schema(&self, object: Object<'a>, unfinished: Unfinished, arena: &Bump) -> Report {
        let &FileChecker { file, is_version_meant, .. } = self.of_file;
        let lookup = self.lookup(object);
        let mut report = match &lookup {
            Lookup::Found { definition, .. } => self.check_against(definition, object, unfinished, arena),
            _ => Report::default(),
        };
        let is_strict = self.context.options.strict;
        sources::report(self.built_in(), &lookup, file, object, is_strict, is_version_meant, &mut report);
        report
    }

    fn check_against(
        &self,
        definition: &SharedDefinition,
        object: Object,
        unfinished: Unfinished,
        arena: &Bump,
    ) -> Report {
        let ObjectChecker { of_file, context } = *self;
        let is_namespaced = definition.namespaced != Some(false);
        let previous = of_file.previous(object, is_namespaced, unfinished).map(|(_, stored)| stored.node);
        let to_status = of_file.updates.get(&object.node.id()).filter(|update| update.is_of_status);
        if let Some(update) = to_status
            && (!definition.has_status || definition.served_as == ServedAs::BuiltIn)
        {
            let message = "`update-status` needs a CRD with the status subresource";
            return Finding::new(&IMPOSSIBLE_UPDATE, update.comment, message).into();
        }
        if definition.served_as == ServedAs::BuiltIn {
            let mut report = builtin::check(object, definition, previous, context);
            report.findings.extend(of_file.workspace.check_matched_fields(of_file.file, object));
            return report;
        }
        let submission = resource::Submission { context, previous, is_partial: unfinished.is_partial };
        let check = if to_status.is_some() { resource::check_status } else { resource::check };
        check(object.node, definition, submission, arena)
    }
}
