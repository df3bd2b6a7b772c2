//! A workspace, and the setup that it has been given.

use std::collections::BTreeMap;

use crdcheck_core::{Config, SchemaCatalog, Workspace};

use crate::layout::Setup;
use crate::sources::Sources;

#[derive(Default)]
pub struct Project {
    pub workspace: Workspace,
    pub sources: Sources,
    configs: BTreeMap<String, Config>,
    catalogs: BTreeMap<String, Vec<SchemaCatalog>>,
}

impl Project {
    pub fn new(workspace: Workspace) -> Project {
        Project { workspace, ..Project::default() }
    }

    /// Replaces the last setup, and returns whether this one differs. The files of its sources are yet to be read.
    pub fn apply(&mut self, setup: Setup) -> bool {
        let has_new_configs = setup.configs != self.configs || setup.catalogs != self.catalogs;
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
        (self.configs, self.catalogs) = (setup.configs, setup.catalogs);
        let has_new_sources = self.sources.set_lists(&mut self.workspace, setup.sources);
        has_new_configs || has_new_sources
    }
}
