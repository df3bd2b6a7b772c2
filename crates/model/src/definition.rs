//! What is known of one kind at one version, wherever it came from.

use std::sync::Arc;

use crdcheck_yaml::Node;

use crate::schema::SchemaSet;

pub struct Definition {
    pub schemas: SchemaSet,
    pub served_as: ServedAs,
    pub origin: Origin,
    /// `None` when the source does not say.
    pub namespaced: Option<bool>,
    /// `status` is a subresource, so a create or a replace ignores it.
    pub has_status: bool,
    pub scale: Option<Scale>,
    /// The server's warning for a deprecated version.
    pub deprecation: Option<String>,
    pub loss: Loss,
}

impl Definition {
    /// Whether its source is one kind's schema alone, as in a catalog.
    pub fn is_from_schema_file(&self) -> bool {
        self.origin == Origin::OpenApi && self.schemas.source.first_root().is_some_and(|root| !is_openapi(root))
    }
}

fn is_openapi(root: Node) -> bool {
    root.get("openapi").or(root.get("swagger")).is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServedAs {
    /// Pruned, defaulted and validated by its schema.
    CustomResource,
    /// Decoded into Go types and validated by hand-written code; its schema overstates the rules.
    BuiltIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A CRD; `schemas.source` is its file.
    Crd,
    /// An OpenAPI document given as a schema, or the schema file of a catalog or a modeline.
    OpenApi,
    Cluster,
    /// Shipped with crdcheck.
    Bundled,
}

/// What the source dropped from the CRD. It must never cause an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    None,
    /// OpenAPI v3: an embedded resource's defaults for `apiVersion`, `kind` and `metadata`.
    EmbeddedDefaults,
    /// OpenAPI v2: every default, and more.
    Defaults,
}

/// The paths of the scale subresource.
pub struct Scale {
    pub spec_replicas: String,
    pub status_replicas: String,
    pub label_selector: Option<String>,
}

pub type SharedDefinition = Arc<Definition>;
