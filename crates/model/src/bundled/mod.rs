//! The schemas of the kinds that Kubernetes itself serves.

mod descriptions;
mod differences;
mod removed;

use std::sync::{Arc, OnceLock};

use crdcheck_diagnostics::Source;

use crate::definition::{Origin, SharedDefinition};
use crate::kubernetes_version::{KubernetesVersion, VersionRange};
use crate::object::split_api_version;
use crate::openapi::Document;
use descriptions::Descriptions;

pub use removed::{is_prerelease, removed_in};

/// The name of the bundled text, which is no file.
const SOURCE_NAME: &str = "built-in:kinds";

type Unpacked = (Arc<Source>, Option<Document>);

/// The bundled schemas. Those of each version are unpacked on first use.
#[derive(Default)]
pub struct Bundled {
    /// Oldest first.
    unpacked: [OnceLock<Unpacked>; VersionRange::KNOWN.count()],
    descriptions: Option<Descriptions>,
}

/// The kinds of one version.
#[derive(Clone, Copy)]
pub struct BuiltInKinds<'a> {
    bundled: &'a Bundled,
    pub version: KubernetesVersion,
}

impl Bundled {
    pub fn at(&self, version: KubernetesVersion) -> BuiltInKinds<'_> {
        BuiltInKinds { bundled: self, version: version.nearest_known() }
    }

    /// Gives the types and fields their descriptions, from the JSON of `crdcheck-descriptions`.
    pub fn describe(&mut self, json: String) -> Result<(), String> {
        *self = Bundled { descriptions: Some(Descriptions::read(json)?), ..Bundled::default() };
        Ok(())
    }

    /// In the default version.
    pub fn find(&self, api_version: &str, kind: &str) -> Option<SharedDefinition> {
        self.at(KubernetesVersion::DEFAULT).find(api_version, kind)
    }

    /// Whether a kind is built into the default version, or was into an older one.
    pub fn knows(&self, api_version: &str, kind: &str) -> bool {
        self.at(KubernetesVersion::DEFAULT).has(api_version, kind) || removed_in(api_version, kind).is_some()
    }

    /// Of the default version.
    pub fn kinds(&self) -> Vec<(String, String)> {
        self.at(KubernetesVersion::DEFAULT).kinds()
    }
}

impl<'a> BuiltInKinds<'a> {
    pub fn find(self, api_version: &str, kind: &str) -> Option<SharedDefinition> {
        self.document_for(api_version)?.find(api_version, kind)?.ok()
    }

    /// Every `(apiVersion, kind)` that a server has by default.
    pub fn kinds(self) -> Vec<(String, String)> {
        let (source, document) = self.unpacked();
        let kinds = document.iter().flat_map(Document::kinds);
        kinds.filter(|(api_version, _)| !is_off_by_default(source, api_version)).collect()
    }

    /// The first newer version that has a kind.
    pub fn arrival_of(self, api_version: &str, kind: &str) -> Option<KubernetesVersion> {
        if !may_be_built_in(split_api_version(api_version).0) || !differences::may_be_newer(kind) {
            return None;
        }
        let mut newer = VersionRange::KNOWN.versions().filter(|&version| version > self.version);
        newer.find(|&version| self.bundled.at(version).has(api_version, kind))
    }

    fn has(self, api_version: &str, kind: &str) -> bool {
        self.document_for(api_version).is_some_and(|document| document.has(api_version, kind))
    }

    /// Most custom resources can be told by their group, without unpacking anything.
    fn document_for(self, api_version: &str) -> Option<&'a Document> {
        if may_be_built_in(split_api_version(api_version).0) { self.unpacked().1.as_ref() } else { None }
    }

    fn unpacked(self) -> &'a Unpacked {
        let older = VersionRange::KNOWN.versions().filter(|&version| version < self.version);
        self.bundled.unpacked[older.count()].get_or_init(|| {
            let mut source = Source::parse(SOURCE_NAME, differences::kinds_of(self.version));
            if let Some(descriptions) = &self.bundled.descriptions {
                source = Source::parse(SOURCE_NAME, descriptions.added_to(&source));
            }
            let source = Arc::new(source);
            let document = Document::open(&source, Origin::Bundled).and_then(Result::ok);
            (source, document)
        })
    }
}

pub fn may_be_built_in(group: &str) -> bool {
    group.ends_with(".k8s.io") || !group.contains('.')
}

pub fn is_off_by_default(bundled: &Source, api_version: &str) -> bool {
    let listed = || bundled.first_root().and_then(|root| root.get("x-off-by-default"));
    is_prerelease(api_version)
        && listed().is_some_and(|list| list.items().any(|item| item.as_str() == Some(api_version)))
}
