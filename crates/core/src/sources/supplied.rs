//! Schemas that were named as such: by a flag, a setting or a config.

use std::sync::{Arc, Weak};

use crdcheck_model::{CRD_API_VERSION, CRD_KIND, Crd, Document, Manifest, Origin, split_api_version};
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
    files: Vec<Arc<SchemaFile>>,
    crds: CrdIndex,
}

impl Supplied {
    /// Adds a file at the end, or replaces the one of its name where that stands.
    pub fn set(&mut self, file: Arc<SchemaFile>) {
        let at = self.position(file.manifest.name()).unwrap_or(self.files.len());
        self.remove(file.manifest.name());
        self.files.insert(at, file);
        for later in &self.files[at..] {
            self.crds.remove(&later.manifest);
            self.crds.add(&later.manifest);
        }
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(at) = self.position(name) {
            self.crds.remove(&self.files.remove(at).manifest);
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.manifest.name() == name)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn crds_of<'a>(&'a self, group: &'a str, kind: &'a str) -> impl Iterator<Item = &'a Crd> {
        self.crds.of_kind(kind).filter(move |crd| crd.is_in(group))
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.files.iter().filter_map(|file| file.document.as_ref())
    }

    pub fn has(&self, api_version: &str, kind: &str) -> bool {
        let (group, version) = split_api_version(api_version);
        self.crds_of(group, kind).any(|crd| crd.version(version).is_some())
            || self.documents().any(|document| document.has(api_version, kind))
    }

    /// Whether what `crdcheck pull` saved here tells all that its cluster serves at an `apiVersion`. A few documents
    /// that were picked from a pull tell that only of their own.
    pub fn speaks_for_cluster(&self, api_version: &str) -> bool {
        const IN_EVERY_CLUSTER: [(&str, &str); 3] =
            [("v1", "Namespace"), ("apps/v1", "Deployment"), (CRD_API_VERSION, CRD_KIND)];
        let pulled = || self.files.iter().filter(|file| file.manifest.name().ends_with(PULLED_SUFFIX));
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
        self.crds.kinds().chain(self.documents().flat_map(Document::kinds))
    }
}
