//! Which versions of Kubernetes judge a file.

use crdcheck_diagnostics::Finding;
use crdcheck_model::{KubernetesVersion, VersionRange};

use super::Workspace;
use crate::sources::Files;

/// The oldest version that accepts an object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OldestVersion {
    pub version: KubernetesVersion,
    /// The errors that the version before it gives. There are none if it is the oldest that we know.
    pub obstacles: Vec<Finding>,
}

impl Workspace {
    /// Chooses the versions for every file, whatever a config or a cluster says.
    pub fn set_versions(&mut self, versions: Option<VersionRange>) {
        self.versions = versions;
    }

    /// The versions that the config of a folder names.
    pub fn set_config_versions(&mut self, folder: &str, versions: Option<VersionRange>) {
        match versions {
            Some(versions) => self.config_versions.insert(folder.to_owned(), versions),
            None => self.config_versions.remove(folder),
        };
    }

    pub fn versions_for(&self, name: &str) -> VersionRange {
        self.chosen_versions(name).unwrap_or_else(|| self.options.version().into())
    }

    /// `None` where only the default applies.
    pub(super) fn chosen_versions(&self, name: &str) -> Option<VersionRange> {
        let of_config = || self.config_versions.get(self.config_folder(name)?).copied();
        let of_cluster = || self.catalog.cluster.as_ref()?.version().map(VersionRange::from);
        self.versions.or_else(of_config).or_else(of_cluster)
    }
}
