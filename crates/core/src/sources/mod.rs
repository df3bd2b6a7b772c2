//! Which schema governs this `apiVersion` and `kind`? [`SchemaSources::lookup`] asks each source in turn.

mod copies;
mod guess;
mod index;
mod lookup;
mod mistyped;
mod question;
mod referenced;
mod report;
mod supplied;

use std::sync::Arc;

use crdcheck_model::{Bundled, CRD_API_VERSION, CRD_KIND, Crd, KubernetesVersion, Manifest, split_api_version};
use crdcheck_order::Order;
use rustc_hash::FxHashMap;

pub use guess::{Guess, suggest_kinds};
pub use lookup::{Location, Lookup};
pub use question::{Files, Question};
pub use referenced::{MAX_REFERENCED_BYTES, Reference, Referrer, Retrieved};
pub use report::{
    AMBIGUOUS_CRD, CODES, ONCE_PER_FILE, SUPPLY_A_SCHEMA, UNDOWNLOADED_MODELINE, UNKNOWN_KIND, is_client_side, report,
};
pub use supplied::NO_SCHEMA;

use crate::cluster::{Cluster, Held, Request};
use guess::Candidates;
use index::CrdIndex;
use question::unserved;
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
        self.files.add(manifest, 0);
    }

    pub(crate) fn remove_file(&mut self, manifest: &Arc<Manifest>) {
        self.files.remove(manifest);
    }

    /// For the config of a folder, or for the whole workspace. A text that holds no schema removes the old one.
    pub(crate) fn set_schema(&mut self, config: Option<&str>, name: &str, text: String) -> Result<(), String> {
        let file = self.reader.read(name, text).inspect_err(|_| self.remove_schema(config, name))?;
        match config {
            Some(folder) => self.of_config(folder).set(file),
            None => self.of_workspace.set(file),
        }
        Ok(())
    }

    pub(crate) fn share_schema(&mut self, folder: &str, name: &str) {
        if let Some(file) = self.reader.last_read(name) {
            self.of_config(folder).set(file);
        }
    }

    fn of_config(&mut self, folder: &str) -> &mut Supplied {
        self.of_configs.entry(folder.to_owned()).or_insert_with(|| Supplied::of_config(folder))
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
        let &Question { api_version, kind, .. } = question;
        let copies = self.files.copies(question.group(), kind);
        let supplied = self.supplied_for(question).find(|supplied| supplied.has(api_version, kind));
        let found = (question.ask_own_file())
            .or_else(|| question.ask_other_files(copies?, supplied))
            .or_else(|| question.ask_supplied(supplied?))
            .or_else(|| self.ask_cluster(question))
            .or_else(|| self.ask_bundled(question));
        found.unwrap_or_else(|| {
            let mut named = self.supplied_for(question).flat_map(|some| some.crds.crds_of(question.group(), kind));
            question.nearest_of_any_version(copies).or_else(|| named.next()).map_or(Lookup::Missing, unserved)
        })
    }

    fn supplied_for(&self, question: &Question) -> impl Iterator<Item = &Supplied> + use<'_> {
        let of_config = question.config().and_then(|folder| self.of_configs.get(folder));
        of_config.into_iter().chain([&self.of_workspace])
    }

    fn ask_bundled(&self, question: &Question) -> Option<Lookup> {
        let &Question { api_version, kind, .. } = question;
        let definition = self.bundled.at(question.context.options.version()).find(api_version, kind)?;
        let is_refuted = self.cluster.as_ref().is_some_and(|cluster| cluster.has_answered(api_version, kind))
            || self.supplied_for(question).any(|supplied| supplied.speaks_for_cluster(api_version));
        Some(if is_refuted { Lookup::Missing } else { definition.into() })
    }

    fn ask_cluster(&self, question: &Question) -> Option<Lookup> {
        let &Question { api_version, kind, .. } = question;
        match self.cluster.as_ref()?.find(api_version, kind, &|| self.bundled.knows(api_version, kind))? {
            Held::Document(document) => question.ask_document(document),
            Held::Crd(manifest) => question.ask_crd(manifest.crds_of_kind(kind).next()?),
        }
    }

    /// Why a kind may have no schema.
    pub(crate) fn guess(&self, question: &Question) -> Option<Guess> {
        if let Some(crd) = self.files.crds_of(question.group(), question.kind).next() {
            return Some(Guess::CrdDoesNotCount(Location::of(crd)));
        }
        let supplied = || self.supplied_for(question);
        let of_cluster = self.cluster.iter().flat_map(Cluster::documents);
        let candidates = Candidates {
            crds: supplied().map(|supplied| &supplied.crds).chain([&self.files]).collect(),
            documents: supplied().flat_map(Supplied::documents).chain(of_cluster).collect(),
            built_in: self.bundled.at(question.context.options.version()).kinds(),
        };
        candidates.guess(question.api_version, question.kind, &|api_version, kind| {
            (api_version, kind) == (CRD_API_VERSION, CRD_KIND)
                || matches!(
                    self.lookup(&Question { api_version, kind, ..*question }),
                    Lookup::Found { .. } | Lookup::Broken(_)
                )
        })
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
        let mut kinds = self.files.kinds();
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
    pub(crate) fn cluster_request(&self, api_version: &str, kind: &str, files: &dyn Files) -> Option<Request> {
        let (group, version) = split_api_version(api_version);
        let counts = |crd: &Crd| files.named(&crd.source.name).and_then(|file| files.governing(file)).is_some();
        let mut crds = self.files.crds_of(group, kind);
        if crds.any(|crd| crd.version(version).is_some() && counts(crd)) || self.of_workspace.has(api_version, kind) {
            return None;
        }
        self.cluster.as_ref()?.request_for(api_version, kind, &|| self.bundled.knows(api_version, kind))
    }
}
