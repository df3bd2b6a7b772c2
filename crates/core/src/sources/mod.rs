//! Which schema governs this `apiVersion` and `kind`? [`SchemaSources::lookup`] asks each source in turn.

mod index;
mod lookup;
mod question;
mod referenced;
mod report;
mod supplied;

use std::sync::Arc;

use crdcheck_model::{Bundled, CRD_API_VERSION, CRD_KIND, Crd, KubernetesVersion, Manifest, split_api_version};
use crdcheck_order::Order;
use rustc_hash::FxHashMap;

pub use lookup::{Location, Lookup};
pub use question::Question;
pub use referenced::{MAX_REFERENCED_BYTES, Reference, Referrer, Retrieved};
pub use report::{CODES, ONCE_PER_FILE, UNKNOWN_KIND, is_client_side, report, suggest_kinds};
pub use supplied::NO_SCHEMA;

use crate::cluster::{Cluster, Held, Request};
use index::{CrdIndex, distance};
use question::{Governing, unserved};
use referenced::Referenced;
use supplied::{SchemaReader, Supplied};

#[derive(Default)]
pub struct SchemaSources {
    /// The CRDs in the workspace's own files.
    files: CrdIndex,
    /// What each config names, by its folder.
    of_configs: FxHashMap<String, Supplied>,
    /// What was supplied for every file.
    of_workspace: Supplied,
    reader: SchemaReader,
    pub(crate) referenced: Referenced,
    pub(crate) cluster: Option<Cluster>,
    pub bundled: Bundled,
}

impl SchemaSources {
    pub(crate) fn add_file(&mut self, manifest: &Arc<Manifest>) {
        self.files.add(manifest);
    }

    pub(crate) fn remove_file(&mut self, manifest: &Arc<Manifest>) {
        self.files.remove(manifest);
    }

    /// For the config of a folder, or for the whole workspace. A text that holds no schema removes the old one.
    pub(crate) fn set_schema(&mut self, config: Option<&str>, name: &str, text: String) -> Result<(), String> {
        let file = self.reader.read(name, text).inspect_err(|_| self.remove_schema(config, name))?;
        match config {
            Some(folder) => self.of_configs.entry(folder.to_owned()).or_default().set(file),
            None => self.of_workspace.set(file),
        }
        Ok(())
    }

    pub(crate) fn share_schema(&mut self, folder: &str, name: &str) {
        if let Some(file) = self.reader.last_read(name) {
            self.of_configs.entry(folder.to_owned()).or_default().set(file);
        }
    }

    pub(crate) fn remove_schema(&mut self, config: Option<&str>, name: &str) {
        let Some(folder) = config else { return self.of_workspace.remove(name) };
        if let Some(supplied) = self.of_configs.get_mut(folder) {
            supplied.remove(name);
            if supplied.is_empty() {
                self.of_configs.remove(folder);
            }
        }
    }

    /// The first source that has the version wins.
    pub(crate) fn lookup(&self, question: &Question) -> Lookup {
        let &Question { file, api_version, kind, .. } = question;
        let (group, _) = split_api_version(api_version);
        let of_config = question.config.and_then(|folder| self.of_configs.get(folder));
        let supplied = || of_config.into_iter().chain([&self.of_workspace]);

        let elsewhere = self.files.files_with(kind).filter(|other| other.name() != file.name());
        let own = file.crds_of_kind(kind).next().map(|_| file);
        let files = own.into_iter().chain(elsewhere).filter_map(question.governing);
        let mut local: Vec<&Crd> =
            files.flat_map(|file| file.crds_of_kind(kind)).filter(|crd| crd.is_in(group)).collect();
        if let Some(of_config) = of_config.filter(|of_config| of_config.has(api_version, kind)) {
            // Another project's CRD does not get ahead of what the file's own config names.
            let is_named = |name: &str| of_config.crds_of(group, kind).any(|named| named.source.name == name);
            local.retain(|crd| (question.shares_config)(&crd.source.name) || is_named(&crd.source.name));
        }

        let ask_supplied = || supplied().find_map(|supplied| question.ask_supplied(supplied));
        let found = (question.ask_nearest(&local).map(|nearest| settle_rivals(file, nearest, &ask_supplied)))
            .or_else(ask_supplied)
            .or_else(|| self.ask_cluster(question))
            .or_else(|| {
                let definition = self.bundled.at(question.context.options.version()).find(api_version, kind)?;
                let is_refuted = self.cluster.as_ref().is_some_and(|cluster| cluster.has_answered(api_version, kind))
                    || supplied().any(|supplied| supplied.speaks_for_cluster(api_version));
                Some(if is_refuted { Lookup::Missing } else { definition.into() })
            });
        found.unwrap_or_else(|| {
            let mut of_other_versions =
                local.into_iter().chain(supplied().flat_map(|supplied| supplied.crds_of(group, kind)));
            of_other_versions.next().map_or(Lookup::Missing, unserved)
        })
    }

    fn ask_cluster(&self, question: &Question) -> Option<Lookup> {
        let &Question { api_version, kind, .. } = question;
        match self.cluster.as_ref()?.find(api_version, kind, &|| self.bundled.knows(api_version, kind))? {
            Held::Document(document) => question.ask_document(document),
            Held::Crd(manifest) => question.ask_crd(manifest.crds_of_kind(kind).next()?),
        }
    }

    /// Every `(apiVersion, kind)` that has a schema for some file, sorted.
    pub fn kinds(&self) -> Vec<(String, String)> {
        self.kinds_with(&mut self.of_configs.values(), KubernetesVersion::DEFAULT)
    }

    /// The same for the files under one config, or under none.
    pub(crate) fn kinds_under(&self, config: Option<&str>, version: KubernetesVersion) -> Vec<(String, String)> {
        self.kinds_with(&mut config.and_then(|folder| self.of_configs.get(folder)).into_iter(), version)
    }

    fn kinds_with<'a>(
        &'a self,
        of_configs: &mut dyn Iterator<Item = &'a Supplied>,
        version: KubernetesVersion,
    ) -> Vec<(String, String)> {
        let mut kinds: Vec<_> = self.files.kinds().collect();
        kinds.extend(of_configs.chain([&self.of_workspace]).flat_map(Supplied::kinds));
        kinds.extend(self.bundled.at(version).kinds());
        kinds.push((CRD_API_VERSION.to_owned(), CRD_KIND.to_owned()));
        kinds.extend(self.cluster.iter().flat_map(Cluster::kinds));
        kinds.order();
        kinds.dedup();
        kinds
    }

    pub(crate) fn config_supplies(&self, folder: &str, api_version: &str, kind: &str) -> bool {
        self.of_configs.get(folder).is_some_and(|supplied| supplied.has(api_version, kind))
    }

    /// What to fetch for a kind that neither a CRD nor a schema of the whole workspace governs.
    pub(crate) fn cluster_request(&self, api_version: &str, kind: &str, governing: Governing) -> Option<Request> {
        let (group, version) = split_api_version(api_version);
        let defines = |crd: &Crd| crd.is_in(group) && crd.version(version).is_some();
        let mut crds = self.files.files_with(kind).filter_map(governing).flat_map(|file| file.crds_of_kind(kind));
        if crds.any(defines) || self.of_workspace.has(api_version, kind) {
            return None;
        }
        self.cluster.as_ref()?.request_for(api_version, kind, &|| self.bundled.knows(api_version, kind))
    }
}

/// A schema that was named as such settles a tie between two CRDs, and ends any doubt about the one that it is.
fn settle_rivals(file: &Manifest, nearest: Lookup, ask_supplied: &dyn Fn() -> Option<Lookup>) -> Lookup {
    let Lookup::Found { rivals: Some(rivals), .. } = &nearest else { return nearest };
    let [taken, other] = [&rivals[0].source.name, &rivals[1].source.name];
    let Some(supplied) = ask_supplied() else { return nearest };
    let is_tie = taken != file.name() && distance(file.name(), taken) == distance(file.name(), other);
    let is_taken = matches!(&supplied, Lookup::Found { definition, .. } if definition.schemas.source.name == *taken);
    if is_tie || is_taken { supplied } else { nearest }
}
