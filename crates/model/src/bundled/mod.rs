//! The schemas of the kinds that Kubernetes itself serves.

mod descriptions;
mod removed;

use std::sync::{Arc, OnceLock};

use crdcheck_diagnostics::Source;

use crate::definition::{Origin, SharedDefinition};
use crate::object::split_api_version;
use crate::openapi::Document;

pub use removed::{is_prerelease, removed_in};

/// Written by `scripts/generate-built-ins.mjs`.
const KINDS: &str = include_str!("kinds.json");

/// The name of the bundled text, which is no file.
const SOURCE_NAME: &str = "built-in:kinds";

/// The bundled schemas, unpacked on first use.
#[derive(Default)]
pub struct Bundled {
    unpacked: OnceLock<(Arc<Source>, Option<Document>)>,
}

impl Bundled {
    pub fn find(&self, api_version: &str, kind: &str) -> Option<SharedDefinition> {
        self.document_for(api_version)?.find(api_version, kind)?.ok()
    }

    /// Whether a kind is built in, or was.
    pub fn knows(&self, api_version: &str, kind: &str) -> bool {
        self.document_for(api_version).is_some_and(|document| document.has(api_version, kind))
            || removed_in(api_version, kind).is_some()
    }

    /// Every `(apiVersion, kind)` that a server has by default.
    pub fn kinds(&self) -> Vec<(String, String)> {
        let (source, document) = self.unpacked();
        let kinds = document.iter().flat_map(Document::kinds);
        kinds.filter(|(api_version, _)| !is_off_by_default(source, api_version)).collect()
    }

    /// Gives the types and fields their descriptions, from the JSON of `crdcheck-descriptions`.
    pub fn describe(&mut self, json: String) -> Result<(), String> {
        let plain = Source::parse(SOURCE_NAME, KINDS.to_owned());
        let described = descriptions::described(&plain, &Source::parse("descriptions", json))?;
        self.unpacked = OnceLock::from(unpack(described));
        Ok(())
    }

    /// Most custom resources can be told by their group, without unpacking anything.
    fn document_for(&self, api_version: &str) -> Option<&Document> {
        if may_be_built_in(split_api_version(api_version).0) { self.unpacked().1.as_ref() } else { None }
    }

    fn unpacked(&self) -> &(Arc<Source>, Option<Document>) {
        self.unpacked.get_or_init(|| unpack(KINDS.to_owned()))
    }
}

fn unpack(text: String) -> (Arc<Source>, Option<Document>) {
    let source = Arc::new(Source::parse(SOURCE_NAME, text));
    let document = Document::open(&source, Origin::Bundled).and_then(Result::ok);
    (source, document)
}

pub fn may_be_built_in(group: &str) -> bool {
    group.ends_with(".k8s.io") || !group.contains('.')
}

pub fn is_off_by_default(bundled: &Source, api_version: &str) -> bool {
    let listed = || bundled.first_root().and_then(|root| root.get("x-off-by-default"));
    is_prerelease(api_version)
        && listed().is_some_and(|list| list.items().any(|item| item.as_str() == Some(api_version)))
}
