//! The files that count although they lie outside every workspace folder, where an editor does not watch by itself.

use std::collections::BTreeSet;

use crdcheck_core::config;
use crdcheck_model::file_names::is_url;

use super::changes::FileChange;
use super::state::LiveProject;
use crate::paths;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct OutsidePath {
    pub name: String,
    /// All that is below it counts too.
    pub is_tree: bool,
}

impl LiveProject {
    pub fn outside_paths(&self) -> BTreeSet<OutsidePath> {
        let mut found = BTreeSet::new();
        let mut add = |name: &str, is_folder: bool| {
            if !self.roots.iter().any(|root| paths::is_within(name, root)) {
                // A path that is being typed passes through `..` and `/`, which are too large to watch.
                let is_above =
                    paths::parent(name).is_none() || self.roots.iter().any(|root| paths::is_within(root, name));
                found.insert(OutsidePath { name: name.to_owned(), is_tree: is_folder && !is_above });
            }
        };
        for setup in [&self.known.setup_of_roots, &self.known.setup_of_documents] {
            let sources = setup.sources.values().flat_map(|list| &list.paths);
            sources.for_each(|source| add(&source.path.name, source.is_folder));
            setup.catalogs.values().flatten().for_each(|catalog| add(catalog.top().trim_end_matches('/'), true));
            setup.config_files.keys().for_each(|folder| add(&format!("{folder}/{}", config::FILE_NAME), false));
        }
        let files = self.known.context.iter().chain(&self.known.referenced);
        files.filter(|name| !is_url(name)).for_each(|name| add(name, false));
        found
    }

    /// For an editor that cannot watch them.
    pub fn read_outside_paths_again(&mut self) {
        for OutsidePath { name, .. } in self.outside_paths() {
            self.file_changed(&name, FileChange::Created);
        }
    }
}
