//! The files that a host has handed in, and every question about them.
//!
//! File names are paths or URIs with `/` between folders; they only have to be spelled consistently.
//! Questions take `&self`, so threads can share a workspace.

mod check;
mod cluster;
mod documents;
mod folders;
mod placeholder;
mod previous;
mod repair;
mod suppress;
mod tidy;
mod unfinished;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use check::CODES;
pub use documents::ENCODING;
pub use folders::{CHART_FILE, KUSTOMIZATION_FILES};
pub use repair::{Fixed, Safety};
pub use tidy::{MAX_ERRORS, MAX_FINDINGS};

use crate::catalog::{Catalog, Lookup};
use crate::manifest::Object;
use crate::{Config, Diagnostic, Finding, Manifest, Options, rules};

#[derive(Default)]
pub struct Workspace {
    options: Options,
    files: FxHashMap<String, Arc<Manifest>>,
    /// By folder, without the final slash.
    configs: FxHashMap<String, Config>,
    folders: folders::Folders,
    previous: previous::Previous,
    pub catalog: Catalog,
    memo: rules::Memo,
}

impl Workspace {
    pub fn new(options: Options) -> Workspace {
        Workspace { options, ..Workspace::default() }
    }

    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Adds or replaces a file. Its CRDs govern resources at once. A `Chart.yaml` or a kustomization tells which
    /// other files are templates or patches, so hosts hand those in even when they are not to be checked.
    pub fn set(&mut self, name: &str, text: String) {
        // Dropping the old tree first keeps the peak memory of an edit low.
        self.remove(name);
        self.insert(Manifest::parse(name, text));
    }

    /// [`Workspace::set`] for a file that was parsed elsewhere, as on another thread.
    pub fn insert(&mut self, manifest: Manifest) {
        self.remove(manifest.name());
        let manifest = Arc::new(manifest);
        self.folders.add(&manifest);
        self.catalog.add_file(&manifest);
        self.files.insert(manifest.name().to_owned(), manifest);
    }

    /// Whether other files' checks may depend on this one, told without parsing it. A host can check any other file
    /// with [`Workspace::findings`] and never hand it in.
    pub fn may_inform_others(name: &str, text: &str) -> bool {
        let base = name.rsplit('/').next().unwrap_or(name);
        let may_hold_crds = || memchr::memmem::find(text.as_bytes(), crate::crd::KIND.as_bytes()).is_some();
        base == CHART_FILE || KUSTOMIZATION_FILES.contains(&base) || may_hold_crds()
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(manifest) = self.files.remove(name) {
            self.folders.remove(name);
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
        self.catalog.set_schema(Manifest::parse(name, text))
    }

    pub fn remove_schema(&mut self, name: &str) {
        self.catalog.remove_schema(name);
    }

    /// Adds or replaces a file of stored objects; a check of one of them is then an update.
    pub fn set_previous(&mut self, name: &str, text: String) -> Result<(), String> {
        self.previous.set(Manifest::parse(name, text))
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
        if self.configs.is_empty() {
            return None;
        }
        let splits = name.rmatch_indices('/').map(|(at, _)| (&name[..at], &name[at + 1..]));
        splits.chain([("", name)]).find_map(|(folder, rest)| Some((self.configs.get(folder)?, rest)))
    }

    pub fn is_excluded(&self, name: &str) -> bool {
        self.config_for(name).is_some_and(|(config, path)| config.excludes(path))
    }

    /// The workspace's options with the features of the file's config.
    pub fn options_for(&self, name: &str) -> Options {
        let extra = self.config_for(name).into_iter().flat_map(|(config, _)| &config.features);
        Options { features: extra.fold(self.options.features, |all, &feature| all.with(feature)), ..self.options }
    }

    /// What governs a kind, as seen from a file.
    pub fn lookup(&self, file: &Manifest, api_version: &str, kind: &str) -> Lookup {
        self.catalog.lookup(file, api_version, kind, &|name| self.governs(name))
    }

    /// A template, a patch or an excluded file holds no finished CRD.
    fn governs(&self, name: &str) -> bool {
        !self.is_excluded(name)
            && (self.options.strict || !(self.folders.is_patch(name) || self.folders.is_in_chart(name)))
    }

    pub fn memo(&self) -> &rules::Memo {
        &self.memo
    }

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
        check::objects(self, file, objects)
    }

    pub fn finish(&self, file: &Manifest, mut found: Vec<Finding>) -> Vec<Finding> {
        tidy::stop_at_limit(&mut found);
        let mut findings = check::whole_file(self, file);
        findings.extend(found);
        if !self.options.strict {
            placeholder::soften(&file.source, &mut findings);
        }
        let config = self.config_for(file.name()).map(|(config, _)| config);
        suppress::apply(&file.source, config, &mut findings);
        let mut findings = tidy::tidy(&file.source, findings);
        self.catalog.suggest_kinds(&file.source.tree, &mut findings);
        findings
    }

    /// [`Workspace::fix`] for a file that stands in for the workspace's one of that name, if there is one.
    pub fn fix_file(&self, file: &Manifest, safety: Safety) -> Fixed {
        repair::repair(self, file, safety)
    }

    /// Applies fixes until none is left. The workspace keeps the old text.
    pub fn fix(&self, name: &str, safety: Safety) -> Option<Fixed> {
        Some(repair::repair(self, self.files.get(name)?, safety))
    }

    /// A custom resource as the server would store it, in YAML: defaults added, unknown fields dropped.
    pub fn stored_form(&self, file: &Manifest, object: Object) -> Option<String> {
        let Lookup::Found { definition, .. } = self.lookup(file, object.api_version, object.kind) else { return None };
        crate::resource::stored_form(object.node, &definition)
    }
}
