//! A workspace, and the setup that it has been given.

use std::collections::BTreeMap;

use crdcheck_core::{Config, SchemaCatalog, VersionRange, Workspace};

use crate::layout::Setup;
use crate::sources::Sources;

#[derive(Default)]
pub struct Project {
    pub workspace: Workspace,
    pub sources: Sources,
    configs: BTreeMap<String, Config>,
    catalogs: BTreeMap<String, Vec<SchemaCatalog>>,
    versions: BTreeMap<String, Option<VersionRange>>,
}

impl Project {
    pub fn new(workspace: Workspace) -> Project {
        Project { workspace, ..Project::default() }
    }

    /// Replaces the last setup, and returns whether this one differs. The files of its sources are yet to be read.
    pub fn apply(&mut self, setup: Setup) -> bool {
        let has_new_configs =
            setup.configs != self.configs || setup.catalogs != self.catalogs || setup.versions != self.versions;
        for folder in self.configs.keys().filter(|folder| !setup.configs.contains_key(*folder)) {
            self.workspace.set_config(folder, None);
        }
        for (folder, config) in &setup.configs {
            if self.configs.get(folder) != Some(config) {
                self.workspace.set_config(folder, Some(config.clone()));
            }
        }
        for folder in self.catalogs.keys().chain(setup.catalogs.keys()) {
            self.workspace.set_config_catalogs(folder, setup.catalogs.get(folder).cloned().unwrap_or_default());
        }
        for folder in self.versions.keys().chain(setup.versions.keys()) {
            self.workspace.set_config_versions(folder, setup.versions.get(folder).copied().flatten());
        }
        (self.configs, self.catalogs, self.versions) = (setup.configs, setup.catalogs, setup.versions);
        let has_new_sources = self.sources.set_lists(&mut self.workspace, setup.sources);
        has_new_configs || has_new_sources
    }
}
