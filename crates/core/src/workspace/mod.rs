//! The files that a host has handed in, and every question about them.
//!
//! File names are paths or URIs with `/` between folders; they only have to be spelled consistently.
//! Questions take `&self`, so threads can share a workspace.

mod charts;
mod check;
mod cluster;
mod counting;
mod objects;
mod policies;
mod previous;
mod references;
mod repair;
mod treatment;
mod versions;

use std::sync::Arc;

use crdcheck_checks::{Context, Memo, resource};
use crdcheck_model::builds::{Builds, may_hold_builds};
use crdcheck_model::{CRD_KIND, Manifest, Object, Options, SchemaCatalog, VersionRange, file_names};
use rustc_hash::FxHashMap;

pub use crate::pipeline::MAX_FINDINGS;
pub use charts::CHART_FILE;
pub use crdcheck_checks::MAX_ERRORS;
pub use crdcheck_checks::documents::ENCODING;
pub use crdcheck_model::builds::KUSTOMIZATION_FILES;
pub use references::Needs;
pub use repair::{Fixed, Safety};
pub use treatment::OUTPUT_FILE;
pub use versions::OldestVersion;

use crate::config::Config;
use crate::sources::{Files, Lookup, Question, SchemaSources};

#[derive(Default)]
pub struct Workspace {
    options: Options,
    /// The user's choice for every file.
    versions: Option<VersionRange>,
    /// By the config's folder.
    config_versions: FxHashMap<String, VersionRange>,
    files: FxHashMap<String, Arc<Manifest>>,
    /// By folder, without the final slash.
    configs: FxHashMap<String, Config>,
    charts: charts::Charts,
    builds: Builds,
    catalogs: Vec<SchemaCatalog>,
    /// By the config's folder.
    config_catalogs: FxHashMap<String, Vec<SchemaCatalog>>,
    previous: previous::Previous,
    /// Every schema that is known. The name is released, and older than catalogs of schema files.
    pub catalog: SchemaSources,
    memo: Memo,
}

impl Workspace {
    pub fn new(options: Options) -> Workspace {
        Workspace { options, ..Workspace::default() }
    }

    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Adds or replaces a file. Its CRDs govern resources at once. A `Chart.yaml`, a kustomization or an object of
    /// Flux or Argo CD tells what will change other files, so hosts hand those in even when they are not to be checked.
    pub fn set(&mut self, name: &str, text: String) {
        // Dropping the old tree first keeps the peak memory of an edit low.
        self.remove(name);
        self.insert(Manifest::parse(name, text));
    }

    /// [`Workspace::set`] for a file that was parsed elsewhere, as on another thread.
    pub fn insert(&mut self, manifest: Manifest) {
        self.remove(manifest.name());
        let manifest = Arc::new(manifest);
        self.charts.add(manifest.name());
        self.builds.add(&manifest);
        self.catalog.add_file(&manifest);
        self.files.insert(manifest.name().to_owned(), manifest);
    }

    /// Whether other files' checks may depend on this one, told without parsing it. A host can check any other file
    /// with [`Workspace::findings`] and never hand it in.
    pub fn may_inform_others(name: &str, text: &str) -> bool {
        let may_hold_crds = || memchr::memmem::find(text.as_bytes(), CRD_KIND.as_bytes()).is_some();
        Workspace::may_change_others(name, text) || may_hold_crds()
    }

    /// The same, leaving CRDs aside.
    pub fn may_change_others(name: &str, text: &str) -> bool {
        file_names::split(name).1 == CHART_FILE || may_hold_builds(name, text)
    }

    /// The kustomizations, and the objects of Flux and Argo CD that name folders. Its type may change with any release.
    #[doc(hidden)]
    pub fn builds(&self) -> &Builds {
        &self.builds
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(manifest) = self.files.remove(name) {
            self.charts.remove(name);
            self.builds.remove(name);
            self.catalog.remove_file(&manifest);
        }
    }

    pub fn file(&self, name: &str) -> Option<&Arc<Manifest>> {
        self.files.get(name)
    }

    /// In no particular order.
    pub fn files(&self) -> impl Iterator<Item = &Arc<Manifest>> {
        self.files.values()
    }

    /// Adds or replaces a file of CRDs or an OpenAPI document. The error says why it holds no schema.
    pub fn set_schema(&mut self, name: &str, text: String) -> Result<(), String> {
        self.catalog.set_schema(None, name, text)
    }

    pub fn remove_schema(&mut self, name: &str) {
        self.catalog.remove_schema(None, name);
    }

    /// [`Workspace::set_schema`] for a file that the config of `folder` names. It serves only the files that this
    /// config applies to, and is asked before the schemas of the whole workspace.
    pub fn set_config_schema(&mut self, folder: &str, name: &str, text: String) -> Result<(), String> {
        self.catalog.set_schema(Some(folder), name, text)
    }

    /// [`Workspace::set_config_schema`] for a file that has just been set for another config or for the workspace.
    /// Its cost does not depend on the size of the file.
    pub fn share_config_schema(&mut self, folder: &str, name: &str) {
        self.catalog.share_schema(folder, name);
    }

    pub fn remove_config_schema(&mut self, folder: &str, name: &str) {
        self.catalog.remove_schema(Some(folder), name);
    }

    /// Takes the JSON of `crdcheck-descriptions`, for hover and completion in built-in kinds. No verdict depends on it.
    pub fn set_descriptions(&mut self, json: String) -> Result<(), String> {
        self.catalog.bundled.describe(json)
    }

    /// Adds or replaces a file of stored objects; a check of one of them is then an update.
    pub fn set_previous(&mut self, name: &str, text: String) -> Result<(), String> {
        self.previous.set(Manifest::parse(name, text))
    }

    /// Names each stored object that an object of the file replaces.
    pub fn replaced_by(&self, file: &Manifest) -> Vec<String> {
        file.objects().filter_map(|object| self.previous.label_of_replaced(object)).collect()
    }

    /// Names the other stored objects.
    pub fn stored_objects_except(&self, replaced: Vec<String>) -> Vec<String> {
        self.previous.labels_except(replaced.into_iter().collect())
    }

    pub fn remove_previous(&mut self, name: &str) {
        self.previous.remove(name);
    }

    /// Sets or clears the config of a folder, named without the final slash. The nearest one above a file applies;
    /// that of `""` applies where no other does.
    pub fn set_config(&mut self, folder: &str, config: Option<Config>) {
        match config {
            Some(config) => self.configs.insert(folder.to_owned(), config),
            None => self.configs.remove(folder),
        };
    }

    /// The config that applies to a file, and the file's path from that config's folder.
    pub fn config_for<'n>(&self, name: &'n str) -> Option<(&Config, &'n str)> {
        let (folder, rest) = self.split_at_config(name)?;
        Some((self.configs.get(folder)?, rest))
    }

    fn split_at_config<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        if self.configs.is_empty() {
            return None;
        }
        let splits = name.rmatch_indices('/').map(|(at, _)| (&name[..at], &name[at + 1..]));
        splits.chain([("", name)]).find(|(folder, _)| self.configs.contains_key(*folder))
    }

    pub fn is_excluded(&self, name: &str) -> bool {
        self.config_for(name).is_some_and(|(config, path)| config.excludes(path))
    }

    /// The workspace's options with the features of the file's config, at the oldest version that judges the file.
    pub fn options_for(&self, name: &str) -> Options {
        let extra = self.config_for(name).into_iter().flat_map(|(config, _)| &config.features);
        let features = extra.fold(self.options.features, |all, &feature| all.with(feature));
        Options { features, ..self.options }.at(self.versions_for(name).oldest())
    }

    /// What governs a kind, as seen from a file.
    pub fn lookup(&self, file: &Manifest, api_version: &str, kind: &str) -> Lookup {
        let lookup = self.catalog.lookup(&self.question(file, api_version, kind));
        if !matches!(lookup, Lookup::Missing) {
            return lookup;
        }
        let mut of_kind = file.objects().filter(|object| (object.api_version, object.kind) == (api_version, kind));
        self.lookup_in_schema_files(file.name(), of_kind.find_map(|object| file.modeline_of(object)), api_version, kind)
    }

    fn question<'a>(&'a self, file: &'a Manifest, api_version: &'a str, kind: &'a str) -> Question<'a> {
        Question { file, api_version, kind, files: self, context: self.context_for(file.name()) }
    }

    /// Every `(apiVersion, kind)` that has a schema as seen from a file, sorted.
    pub fn kinds_for(&self, name: &str) -> Vec<(String, String)> {
        self.catalog.kinds_under(self.config_folder(name), self.versions_for(name).oldest())
    }

    /// What the checks of a file are given.
    pub fn context_for(&self, name: &str) -> Context<'_> {
        Context { options: self.options_for(name), memo: &self.memo }
    }

    pub fn memo(&self) -> &Memo {
        &self.memo
    }

    /// A custom resource as the server would store it, in YAML: defaults added, unknown fields dropped.
    pub fn stored_form(&self, file: &Manifest, object: Object) -> Option<String> {
        let Lookup::Found { definition, .. } = self.lookup(file, object.api_version, object.kind) else { return None };
        resource::stored_form(object.node, &definition)
    }
}

impl Files for Workspace {
    fn named(&self, name: &str) -> Option<&Manifest> {
        self.files.get(name).map(Arc::as_ref)
    }

    fn governing<'a>(&self, file: &'a Manifest) -> Option<&'a Manifest> {
        self.with_finished_crds(file)
    }

    fn config_folder<'n>(&self, name: &'n str) -> Option<&'n str> {
        self.split_at_config(name).map(|(folder, _)| folder)
    }
}
