//! Schemas that were named as such: by a flag, a setting or a config.

use std::sync::{Arc, Weak};

use crdcheck_model::{CRD_API_VERSION, CRD_KIND, Document, Manifest, Origin, split_api_version};
use rustc_hash::FxHashMap;

use super::index::CrdIndex;
use crate::cluster::PULLED_SUFFIX;

/// Why a sound file is refused as a schema.
pub const NO_SCHEMA: &str = "it holds no CRD and is no OpenAPI document";

/// A file of CRDs, or an OpenAPI document.
pub struct SchemaFile {
    manifest: Arc<Manifest>,
    document: Option<Document>,
}

/// Reads a file once, however many configs name it.
#[derive(Default)]
pub struct SchemaReader {
    in_use: FxHashMap<String, Weak<SchemaFile>>,
}

impl SchemaReader {
    pub fn last_read(&self, name: &str) -> Option<Arc<SchemaFile>> {
        self.in_use.get(name)?.upgrade()
    }

    /// The error says why the text holds no schema.
    pub fn read(&mut self, name: &str, text: String) -> Result<Arc<SchemaFile>, String> {
        if let Some(known) = self.last_read(name)
            && known.manifest.source.text() == text
        {
            return Ok(known);
        }
        let manifest = Arc::new(Manifest::parse(name, text));
        let document = if manifest.crds().is_empty() { Some(open_document(&manifest)?) } else { None };
        let file = Arc::new(SchemaFile { manifest, document });
        self.in_use.insert(name.to_owned(), Arc::downgrade(&file));
        Ok(file)
    }
}

fn open_document(manifest: &Manifest) -> Result<Document, String> {
    manifest.source.first_error().map_or(Ok(()), Err)?;
    Document::open(&manifest.source, Origin::OpenApi).unwrap_or_else(|| Err(NO_SCHEMA.to_owned()))
}

/// The first file that has a kind wins.
#[derive(Default)]
pub struct Supplied {
    /// The folder of the config that names these, if one does.
    pub config: Option<String>,
    pub crds: CrdIndex,
    /// By name, each with its rank.
    files: FxHashMap<String, Ranked>,
    /// The files that are OpenAPI documents, in order of rank.
    documents: Vec<Ranked>,
    next_rank: usize,
}

type Ranked = (usize, Arc<SchemaFile>);

impl Supplied {
    pub fn of_config(folder: &str) -> Supplied {
        Supplied { config: Some(folder.to_owned()), ..Supplied::default() }
    }

    /// Adds a file at the end, or replaces the one of its name where that stands.
    pub fn set(&mut self, file: Arc<SchemaFile>) {
        let name = file.manifest.name().to_owned();
        let rank = self.files.get(&name).map_or(self.next_rank, |(rank, _)| *rank);
        self.next_rank += 1;
        self.remove(&name);
        self.crds.add(&file.manifest, rank);
        if file.document.is_some() {
            self.documents.insert(self.documents.partition_point(|(other, _)| *other < rank), (rank, file.clone()));
        }
        self.files.insert(name, (rank, file));
    }

    pub fn remove(&mut self, name: &str) {
        if let Some((rank, file)) = self.files.remove(name) {
            self.crds.remove(&file.manifest);
            self.documents.retain(|(other, _)| *other != rank);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter_map(|(_, file)| file.document.as_ref())
    }

    pub fn has(&self, api_version: &str, kind: &str) -> bool {
        let (group, version) = split_api_version(api_version);
        self.crds.crds_of(group, kind).any(|crd| crd.version(version).is_some())
            || self.documents().any(|document| document.has(api_version, kind))
    }

    /// Whether what `crdcheck pull` saved here tells all that its cluster serves at an `apiVersion`. A few documents
    /// that were picked from a pull tell that only of their own.
    pub fn speaks_for_cluster(&self, api_version: &str) -> bool {
        const IN_EVERY_CLUSTER: [(&str, &str); 3] =
            [("v1", "Namespace"), ("apps/v1", "Deployment"), (CRD_API_VERSION, CRD_KIND)];
        let documents = || self.documents.iter().map(|(_, file)| file);
        let pulled = || documents().filter(|file| file.manifest.name().ends_with(PULLED_SUFFIX));
        if pulled().next().is_none() {
            return false;
        }
        let own_file = format!("/{}{PULLED_SUFFIX}", api_version.replace('/', "_"));
        let is_pulled = |&(api_version, kind): &(&str, &str)| {
            pulled().filter_map(|file| file.document.as_ref()).any(|document| document.has(api_version, kind))
        };
        pulled().any(|file| file.manifest.name().ends_with(&own_file)) || IN_EVERY_CLUSTER.iter().all(is_pulled)
    }

    /// Every `(apiVersion, kind)`.
    pub fn kinds(&self) -> impl Iterator<Item = (String, String)> {
        self.crds.kinds().into_iter().chain(self.documents().flat_map(Document::kinds))
    }
}
