//! Which schema governs this `apiVersion` and `kind`?

pub mod cluster;
mod definition;
mod index;
mod report;

use std::sync::Arc;

use crdcheck_order::Order;
use crdcheck_yaml::Span;

pub use definition::{Definition, Flavour, Loss, Origin, Scale, SharedDefinition};
pub use report::{CODES, ONCE_PER_FILE, is_client_side, report};

use crate::builtin::Bundled;
use crate::crd::Crd;
use crate::manifest::split_api_version;
use crate::openapi::Document;
use crate::{Manifest, Source};
use cluster::{Cluster, Held, Request};

/// Why a sound file is refused as a schema.
pub const NO_SCHEMA: &str = "it holds no CRD and is no OpenAPI document";

#[derive(Default)]
pub struct Catalog {
    /// The CRDs in the workspace's own files.
    files: index::CrdIndex,
    /// The CRDs that were supplied as schemas.
    supplied: index::CrdIndex,
    /// In the order given.
    supplied_files: Vec<(Arc<Manifest>, Option<Document>)>,
    pub(crate) cluster: Option<Cluster>,
    pub bundled: Bundled,
}

/// A spot in some file.
#[derive(Clone)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

#[derive(Clone)]
pub enum Lookup {
    Found {
        definition: SharedDefinition,
        /// The CRD that was taken, and another for the same kind that differs from it.
        rivals: Option<Box<[Place; 2]>>,
    },
    /// The CRD has faults that would show up as faults of the resource.
    Broken(Place),
    /// There is a CRD for the kind, and it serves only these versions.
    Unserved {
        crd: Place,
        served: Vec<String>,
    },
    /// An OpenAPI document has the kind, and this is the limit that it is over.
    OverLimit(String),
    Missing,
}

impl From<SharedDefinition> for Lookup {
    fn from(definition: SharedDefinition) -> Lookup {
        Lookup::Found { definition, rivals: None }
    }
}

impl Catalog {
    pub fn add_file(&mut self, manifest: &Arc<Manifest>) {
        self.files.add(manifest);
    }

    pub fn remove_file(&mut self, manifest: &Arc<Manifest>) {
        self.files.remove(manifest);
    }

    pub fn set_schema(&mut self, manifest: Manifest) -> Result<(), String> {
        let place = self.supplied_files.iter().position(|(file, _)| file.name() == manifest.name());
        self.remove_schema(manifest.name());
        let document = if manifest.crds().is_empty() { Some(open_document(&manifest)?) } else { None };
        // The first file that has a kind wins, and replacing one does not move it.
        let place = place.unwrap_or(self.supplied_files.len());
        self.supplied_files.insert(place, (Arc::new(manifest), document));
        for (file, _) in &self.supplied_files[place..] {
            self.supplied.remove(file);
            self.supplied.add(file);
        }
        Ok(())
    }

    pub fn remove_schema(&mut self, name: &str) {
        if let Some(at) = self.supplied_files.iter().position(|(manifest, _)| manifest.name() == name) {
            self.supplied.remove(&self.supplied_files.remove(at).0);
        }
    }

    /// The first source that has the version wins. `governs` says whether a workspace file's CRDs count.
    pub fn lookup(&self, file: &Manifest, api_version: &str, kind: &str, governs: &dyn Fn(&str) -> bool) -> Lookup {
        let (group, version) = split_api_version(api_version);
        let is_in_group = |crd: &&Crd| crd.group == group && !group.is_empty();
        let own = file.crds_of_kind(kind).filter(|_| governs(file.name()));
        let others = self.files.of_kind(kind).filter(|crd| crd.source.name != file.name() && governs(&crd.source.name));
        let local: Vec<&Crd> = own.chain(others).filter(is_in_group).collect();
        let supplied = || self.supplied.of_kind(kind).filter(is_in_group);
        let found = from_nearest(&local, file.name(), version)
            .or_else(|| supplied().find_map(|crd| from_crd(crd, version)))
            .or_else(|| self.documents().find_map(|document| from_document(document, api_version, kind)))
            .or_else(|| self.ask_cluster(api_version, kind))
            .or_else(|| self.bundled.find(api_version, kind).map(Lookup::from));
        found.or_else(|| local.iter().copied().chain(supplied()).next().map(unserved)).unwrap_or(Lookup::Missing)
    }

    /// Every `(apiVersion, kind)` that has a schema, sorted.
    pub fn kinds(&self) -> Vec<(String, String)> {
        let served = |crd: &Crd| {
            let versions = crd.versions().iter().filter(|version| version.served);
            versions.map(|version| (format!("{}/{}", crd.group, version.name), crd.kind.clone())).collect::<Vec<_>>()
        };
        let mut kinds: Vec<_> = self.files.all().chain(self.supplied.all()).flat_map(served).collect();
        kinds.extend(self.documents().flat_map(Document::kinds).chain(self.bundled.kinds()));
        kinds.push((crate::crd::API_VERSION.to_owned(), crate::crd::KIND.to_owned()));
        kinds.extend(self.cluster.iter().flat_map(Cluster::kinds));
        kinds.order();
        kinds.dedup();
        kinds
    }

    /// What to fetch for a kind that neither a CRD nor a supplied schema governs.
    pub fn cluster_request(&self, api_version: &str, kind: &str, governs: &dyn Fn(&str) -> bool) -> Option<Request> {
        let (group, version) = split_api_version(api_version);
        let mut crds =
            self.files.of_kind(kind).filter(|crd| governs(&crd.source.name)).chain(self.supplied.of_kind(kind));
        let is_at_hand = crds.any(|crd| crd.group == group && crd.version(version).is_some())
            || self.documents().any(|document| document.has(api_version, kind));
        self.cluster
            .as_ref()
            .filter(|_| !is_at_hand)?
            .request_for(api_version, kind, &|| self.bundled.knows(api_version, kind))
    }

    fn ask_cluster(&self, api_version: &str, kind: &str) -> Option<Lookup> {
        match self.cluster.as_ref()?.find(api_version, kind, &|| self.bundled.knows(api_version, kind))? {
            Held::Document(document) => from_document(document, api_version, kind),
            Held::Crd(manifest) => from_crd(manifest.crds_of_kind(kind).next()?, split_api_version(api_version).1),
        }
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.supplied_files.iter().filter_map(|(_, document)| document.as_ref())
    }
}

fn open_document(manifest: &Manifest) -> Result<Document, String> {
    manifest.source.first_error().map_or(Ok(()), Err)?;
    Document::open(&manifest.source, Origin::OpenApi).unwrap_or_else(|| Err(NO_SCHEMA.to_owned()))
}

fn from_document(document: &Document, api_version: &str, kind: &str) -> Option<Lookup> {
    Some(document.find(api_version, kind)?.map_or_else(Lookup::OverLimit, Lookup::from))
}

fn place(crd: &Crd) -> Place {
    Place { source: crd.source.clone(), span: crd.span() }
}

/// `None` if the CRD does not know the version.
fn from_crd(crd: &Crd, version: &str) -> Option<Lookup> {
    let version = crd.version(version)?;
    Some(match crd.usable_definition(version) {
        None => Lookup::Broken(place(crd)),
        Some(_) if !version.served => unserved(crd),
        Some(definition) => definition.clone().into(),
    })
}

fn unserved(crd: &Crd) -> Lookup {
    let served = crd.versions().iter().filter(|version| version.served).map(|version| version.name.clone());
    if crd.is_broken {
        Lookup::Broken(place(crd))
    } else {
        Lookup::Unserved { crd: place(crd), served: served.collect() }
    }
}

fn from_nearest(crds: &[&Crd], file: &str, version: &str) -> Option<Lookup> {
    if let [only] = crds {
        return from_crd(only, version);
    }
    let candidates = || crds.iter().copied().filter(|crd| crd.version(version).is_some());
    let rank = |crd: &&'_ Crd| (crd.source.name != file, index::distance(file, &crd.source.name));
    let by_nearness = |a: &&Crd, b: &&Crd| rank(a).cmp(&rank(b)).then_with(|| a.source.name.cmp(&b.source.name));
    let nearest = candidates().min_by(by_nearness)?;
    let mut lookup = from_crd(nearest, version)?;
    // A CRD in the resource's own file leaves no doubt, unless the file has two.
    let is_rival = |crd: &&Crd| {
        (nearest.source.name != file || crd.source.name == file) && crd.fingerprint() != nearest.fingerprint()
    };
    if let Lookup::Found { rivals, .. } = &mut lookup {
        let others = candidates().filter(|crd| !std::ptr::eq(*crd, nearest));
        *rivals = others.filter(is_rival).min_by(by_nearness).map(|rival| Box::new([place(nearest), place(rival)]));
    }
    Some(lookup)
}
