//! Files that the workspace asks for. A host loops: it takes the needs of its files once, then hands in what is
//! [`Workspace::wanted`] until nothing is.

use std::sync::Arc;

use crdcheck_model::builds::Build;
use crdcheck_model::{Manifest, Object, SchemaCatalog, may_be_built_in, may_have_modeline, split_api_version};
use crdcheck_order::Order;
use rustc_hash::FxHashSet;

use super::Workspace;
use super::objects::FileChecker;
use super::treatment::{Treatment, is_stream};
use crate::pipeline::Role;
use crate::sources::{Files, Lookup, Reference, Referrer, Retrieved, is_client_side};

/// What some files lack for their check.
#[derive(Default)]
pub struct Needs {
    schemas: FxHashSet<SchemaNeed>,
    /// The folders of the kustomizations whose resources tell whether a file is a spare patch.
    resources: FxHashSet<String>,
}

#[derive(PartialEq, Eq, Hash)]
struct SchemaNeed {
    config: Option<String>,
    modeline: Option<String>,
    api_version: String,
    kind: String,
}

impl Needs {
    pub fn add(&mut self, other: Needs) {
        self.schemas.extend(other.schemas);
        self.resources.extend(other.resources);
    }

    /// The kinds that no CRD governs.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.schemas.iter().map(|need| need.kind.as_str())
    }
}

impl Workspace {
    /// The catalogs that serve every file, after those of its config. The first that has a kind wins.
    pub fn set_catalogs(&mut self, catalogs: Vec<SchemaCatalog>) {
        self.catalogs = catalogs;
    }

    /// The catalogs that the config of a folder names.
    pub fn set_config_catalogs(&mut self, folder: &str, catalogs: Vec<SchemaCatalog>) {
        if catalogs.is_empty() {
            self.config_catalogs.remove(folder);
        } else {
            self.config_catalogs.insert(folder.to_owned(), catalogs);
        }
    }

    /// Whether [`Workspace::needs_of`] may lead to anything, told without parsing the file.
    pub fn may_have_needs(&self, name: &str, text: &str) -> bool {
        self.catalogs_under(self.config_folder(name)).next().is_some()
            || may_have_modeline(text)
            || self.builds.passing_over(name).is_some()
    }

    /// Ask once the CRDs, the kustomizations and any cluster's schemas are in.
    pub fn needs_of(&self, file: &Manifest) -> Needs {
        let mut needs = Needs::default();
        let Treatment::Check(role) = self.treatment(file) else { return needs };
        if role == Role::Resource && !is_stream(file.name()) {
            needs.resources.extend(self.builds.passing_over(file.name()).map(|build| build.folder().to_owned()));
        }
        let of_file = FileChecker::new(self, file, role);
        let checker = of_file.at_oldest();
        for object in file.objects().filter(|object| !object.is_broken && self.needs_schema(*object)) {
            if matches!(checker.lookup_in_sources(object), Lookup::Missing)
                && self.is_custom(object.api_version, object.kind)
            {
                needs.schemas.insert(SchemaNeed {
                    config: self.config_folder(file.name()).map(str::to_owned),
                    modeline: file.modeline_of(object).map(str::to_owned),
                    api_version: object.api_version.to_owned(),
                    kind: object.kind.to_owned(),
                });
            }
        }
        needs
    }

    /// What to get next, for these needs and for the workspace's kustomizations. Each is named until it is answered.
    pub fn wanted(&self, needs: &Needs) -> Vec<Reference> {
        let referenced = &self.catalog.referenced;
        let mut wanted = Vec::new();
        for SchemaNeed { config, modeline, api_version, kind } in &needs.schemas {
            let places = self.schema_files(config.as_deref(), modeline.as_deref(), api_version, kind);
            wanted.extend(
                places
                    .take_while(|place| referenced.schema(&place.address).is_none())
                    .find(|place| !referenced.has(place)),
            );
        }
        let mut files: Vec<&String> = Vec::new();
        for build in self.builds.all() {
            files.extend(build.patches.iter().filter_map(|patch| patch.file.as_ref()).chain(&build.replacement_files));
        }
        for build in needs.resources.iter().filter_map(|folder| self.builds.kustomization_in(folder)) {
            files.extend(self.resource_files(build));
        }
        let files =
            files.into_iter().map(|name| Reference { address: name.clone(), referrer: Referrer::Kustomization });
        wanted.extend(files.filter(|file| !referenced.has(file)));
        wanted.order();
        wanted.dedup();
        wanted
    }

    /// The error says why a schema is of no use. Its objects are then reported as not checked.
    pub fn set_referenced(&mut self, reference: &Reference, retrieved: Retrieved) -> Result<(), String> {
        self.catalog.referenced.set(reference, retrieved)
    }

    /// Makes the workspace ask for a file again.
    pub fn remove_referenced(&mut self, address: &str) {
        self.catalog.referenced.remove(address);
    }

    pub(super) fn needs_schema(&self, object: Object) -> bool {
        !object.is_crd() && (self.options.strict || !is_client_side(object))
    }

    /// A file that a kustomization names. One that is being edited is newer than what was handed in for it.
    #[doc(hidden)]
    pub fn named_file(&self, name: &str) -> Option<&Arc<Manifest>> {
        self.files.get(name).or_else(|| self.catalog.referenced.file(name))
    }

    /// Whether an object that no kustomization names has the kind and name of one that the nearest reads.
    pub(super) fn is_spare_patch(&self, name: &str, object: Object) -> bool {
        if is_stream(name) {
            return false;
        }
        let Some(build) = self.builds.passing_over(name) else { return false };
        let is_twin = |other: Object| other.kind == object.kind && other.meta("name") == object.meta("name");
        let mut resources = self.resource_files(build).filter_map(|name| self.named_file(name));
        name.get(build.folder().len()..).is_some_and(|path| path.contains("patch"))
            || resources.any(|file| file.objects().any(is_twin))
    }

    fn resource_files<'a>(&'a self, top: &'a Build) -> impl Iterator<Item = &'a String> {
        let resources = self.builds.with_all_below(top).into_iter().flat_map(|build| &build.resources);
        resources.filter(|name| self.builds.kustomization_in(name).is_none())
    }

    /// For a kind that no other source has: its modeline's schema, or the first catalog's.
    pub(super) fn lookup_in_schema_files(
        &self,
        name: &str,
        modeline: Option<&str>,
        api_version: &str,
        kind: &str,
    ) -> Lookup {
        let mut places = self.schema_files(self.config_folder(name), modeline, api_version, kind);
        let found = places.find_map(|place| self.catalog.referenced.schema(&place.address));
        match found {
            Some(lookup) if self.is_custom(api_version, kind) => lookup,
            _ => Lookup::Missing,
        }
    }

    fn is_custom(&self, api_version: &str, kind: &str) -> bool {
        !may_be_built_in(split_api_version(api_version).0) || !self.catalog.bundled.knows(api_version, kind)
    }

    fn schema_files<'a>(
        &'a self,
        config: Option<&str>,
        modeline: Option<&str>,
        api_version: &'a str,
        kind: &'a str,
    ) -> impl Iterator<Item = Reference> + use<'a> {
        let modeline = modeline.map(|address| Reference { address: address.to_owned(), referrer: Referrer::Modeline });
        let in_catalogs = self.catalogs_under(config).filter_map(move |catalog| catalog.address_of(api_version, kind));
        modeline.into_iter().chain(in_catalogs.map(|address| Reference { address, referrer: Referrer::Catalog }))
    }

    fn catalogs_under<'a>(&'a self, config: Option<&str>) -> impl Iterator<Item = &'a SchemaCatalog> + use<'a> {
        config.and_then(|folder| self.config_catalogs.get(folder)).into_iter().flatten().chain(&self.catalogs)
    }
}
