//! Keeps the workspace supplied with the files that others refer to.

use std::mem::take;

use crdcheck_core::{Manifest, Needs, Reference, Referrer, Retrieved, SchemaCatalog};
use crdcheck_model::file_names::is_url;

use super::state::{Finished, LiveProject};
use crate::io::Task;
use crate::references;

impl LiveProject {
    /// The catalogs that the user allows downloads from. What was downloaded before is forgotten.
    pub fn set_remote_catalogs(&mut self, catalogs: Vec<SchemaCatalog>) {
        for address in self.known.referenced.extract_if(.., |address| is_url(address)) {
            self.project.workspace.remove_referenced(&address);
        }
        self.remote_catalogs = catalogs.clone();
        self.workspace_mut().set_catalogs(catalogs);
        self.has_news = true;
    }

    /// They must be answered together, with [`LiveProject::downloaded`].
    pub fn take_downloads(&mut self) -> Vec<Reference> {
        take(&mut self.to_do.downloads)
    }

    pub fn downloaded(&mut self, mut results: Vec<(Reference, Retrieved)>) {
        self.to_do.is_downloading = false;
        results.retain(|(reference, _)| self.may_download(reference));
        self.load_references(results);
    }

    /// Whether a schema that the file lacks may still turn up.
    pub fn may_find_schemas_for(&mut self, file: &Manifest) -> bool {
        if self.is_loading() {
            return true;
        }
        let workspace = self.workspace();
        let has_wants = !workspace.wanted(&workspace.needs_of(file)).is_empty();
        if has_wants {
            self.to_do.unexamined.insert(file.name().to_owned());
        }
        has_wants
    }

    /// Reads what the changed files and the outputs need, if they need anything.
    pub(super) fn next_task_for_references(&mut self) -> Option<Task<Finished>> {
        let mut wanted = self.wanted_by_changed_files();
        if wanted.is_empty() {
            wanted = self.advance_renderings();
        }
        let (remote, local): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|wanted| self.may_download(wanted));
        // A kind that is being typed passes through many others. When a download ends, all is examined again.
        if !remote.is_empty() && !self.to_do.is_downloading {
            (self.to_do.downloads, self.to_do.is_downloading) = (remote, true);
        }
        if local.is_empty() {
            return None;
        }
        Some(Task::new(async move |io| Finished::References(references::read(io, local).await)))
    }

    fn wanted_by_changed_files(&mut self) -> Vec<Reference> {
        let (examines_all, changed) = (take(&mut self.to_do.examine_all), take(&mut self.to_do.unexamined));
        if !examines_all && changed.is_empty() {
            return Vec::new();
        }
        let (workspace, mut needs) = (self.workspace(), Needs::default());
        let names = if examines_all { workspace.files().map(|file| file.name().to_owned()).collect() } else { changed };
        let checked = names.iter().filter(|name| self.keeps_all_files || self.open.contains(*name));
        for file in checked.filter_map(|name| workspace.file(name)) {
            needs.add(workspace.needs_of(file));
        }
        workspace.wanted(&needs)
    }

    /// A modeline may name a file of the catalog too, but must not lead out of it.
    fn may_download(&self, Reference { address, referrer }: &Reference) -> bool {
        let is_plain =
            |path: &str| *referrer == Referrer::Catalog || !(path.contains("..") || path.contains(['%', '\\', '?']));
        self.remote_catalogs.iter().any(|catalog| address.strip_prefix(catalog.top()).is_some_and(is_plain))
    }

    pub(super) fn load_references(&mut self, results: Vec<(Reference, Retrieved)>) {
        for (reference, retrieved) in results {
            // An editor does not count a byte order mark among the columns.
            let retrieved = retrieved.map(|text| text.map(|text| text.trim_start_matches('\u{feff}').to_owned()));
            if let Err(why) = self.project.workspace.set_referenced(&reference, retrieved) {
                log::info!("took no schema from {}: {why}", reference.address);
            }
            self.known.referenced.insert(reference.address);
        }
        // Where one catalog had nothing, the next is now wanted.
        self.to_do.examine_all = true;
        self.renderings.trace_again();
        self.has_news = true;
    }

    /// Has a file, or all that are below a folder, read again when it is next needed.
    pub(super) fn forget_references(&mut self, name: &str) {
        let start = format!("{name}/");
        let gone: Vec<_> =
            self.known.referenced.extract_if(.., |known| known == name || known.starts_with(&start)).collect();
        for address in gone {
            self.project.workspace.remove_referenced(&address);
            (self.to_do.examine_all, self.has_news) = (true, true);
        }
    }
}
