//! OpenAPI v3 and v2 documents as sources of schemas. A kind's schema is read on first use.

mod converted;
mod endpoints;
mod expand;
mod mistyped;
mod schema_file;
mod type_names;

use std::sync::{Arc, OnceLock};

use crdcheck_diagnostics::Source;
use crdcheck_order::Order;
use crdcheck_yaml::{Node, NodeId};

use crate::definition::{Definition, Loss, Origin, ServedAs, SharedDefinition};
use endpoints::{Endpoint, KIND, kind_of};
use expand::Types;

pub use schema_file::read_schema_file;
pub use type_names::{SpecialType, type_name};

pub struct Document {
    source: Arc<Source>,
    origin: Origin,
    is_v2: bool,
    types: Types,
    /// Sorted by kind, then by `apiVersion`.
    kinds: Vec<Entry>,
}

struct Entry {
    api_version: String,
    kind: String,
    schema: NodeId,
    endpoint: Option<Endpoint>,
    definition: OnceLock<Result<SharedDefinition, String>>,
}

impl Document {
    /// `None` if the text is not an OpenAPI document.
    pub fn open(source: &Arc<Source>, origin: Origin) -> Option<Result<Document, String>> {
        let root = source.first_root()?;
        let is_v2 = root.get("openapi").is_none();
        if root.get("kind").is_some() {
            return None;
        }
        let version = root.get(if is_v2 { "swagger" } else { "openapi" })?;
        if let Some(error) = source.first_error() {
            return Some(Err(error));
        } else if !version.source().trim_start_matches(['"', '\'']).starts_with(if is_v2 { '2' } else { '3' }) {
            return Some(Err("only OpenAPI versions 2 and 3 can be read".to_owned()));
        }
        let named =
            if is_v2 { root.get("definitions") } else { root.get("components").and_then(|all| all.get("schemas")) };
        let named = || named.into_iter().flat_map(|named| named.entries());
        let endpoints = endpoints::read(root);
        let mut kinds = Vec::new();
        for entry in named() {
            let declared = entry.value.get(KIND);
            for (api_version, kind) in
                declared.into_iter().flat_map(|list| list.items().chain([list])).filter_map(kind_of)
            {
                let endpoint = endpoints.get(&(api_version.clone(), kind)).copied();
                let is_envelope = || entry.name.contains(".meta.v1.") || kind.ends_with("List");
                if endpoint.map_or_else(|| !is_envelope(), |endpoint| endpoint.is_resource) {
                    let (schema, definition) = (entry.value.id(), OnceLock::new());
                    kinds.push(Entry { api_version, kind: kind.to_owned(), schema, endpoint, definition });
                }
            }
        }
        kinds.order_by(|a, b| a.key().cmp(&b.key()));
        let types = named().map(|entry| (entry.name.into(), entry.value.id())).collect();
        Some(Ok(Document { source: source.clone(), origin, is_v2, types, kinds }))
    }

    /// The error names the limit that the kind's schema is over.
    pub fn find(&self, api_version: &str, kind: &str) -> Option<Result<SharedDefinition, String>> {
        let entry = self.entry(api_version, kind)?;
        Some(entry.definition.get_or_init(|| self.define(entry)).clone())
    }

    pub fn has(&self, api_version: &str, kind: &str) -> bool {
        self.entry(api_version, kind).is_some()
    }

    /// Every `(apiVersion, kind)`.
    pub fn kinds(&self) -> Vec<(String, String)> {
        self.kinds.iter().map(|entry| (entry.api_version.clone(), entry.kind.clone())).collect()
    }

    /// The same without copies.
    pub fn kind_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.kinds.iter().map(|entry| (entry.api_version.as_str(), entry.kind.as_str()))
    }

    fn entry(&self, api_version: &str, kind: &str) -> Option<&Entry> {
        self.kinds.binary_search_by(|entry| entry.key().cmp(&(kind, api_version))).ok().map(|at| &self.kinds[at])
    }

    fn define(&self, entry: &Entry) -> Result<SharedDefinition, String> {
        let node = self.source.tree.node(entry.schema);
        let served_as = entry.endpoint.map_or_else(|| guess_served_as(node), Endpoint::served_as);
        let loss = match served_as {
            ServedAs::BuiltIn => Loss::None,
            ServedAs::CustomResource if self.is_v2 => Loss::Defaults,
            ServedAs::CustomResource => Loss::EmbeddedDefaults,
        };
        Ok(Arc::new(Definition {
            schemas: expand::expand(&self.source, &self.types, node, served_as, loss, None)?,
            served_as,
            origin: self.origin,
            namespaced: entry.endpoint.map(|endpoint| endpoint.is_namespaced),
            // Where the document does not say, ignoring `status` can only miss an error.
            has_status: entry.endpoint.is_none_or(|endpoint| endpoint.has_status),
            scale: None,
            deprecation: None,
            loss,
        }))
    }
}

impl Entry {
    fn key(&self) -> (&str, &str) {
        (&self.kind, &self.api_version)
    }
}

/// For a document without paths: Go types are named after their package, a CRD's kinds after their group.
fn guess_served_as(schema: Node) -> ServedAs {
    let name = type_name(schema);
    if name.starts_with("io.k8s.api.") || name.contains(".pkg.") { ServedAs::BuiltIn } else { ServedAs::CustomResource }
}
