//! A JSON Schema file as the schema of one kind, as catalogs and modelines have them.

use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_yaml::Node;

use super::converted::Provenance;
use super::expand::{self, Types};
use crate::definition::{Definition, Loss, Origin, ServedAs, SharedDefinition};
use crate::schema::{Mistyped, Schema, Type};

/// The error says why the text is of no use.
pub fn read_schema_file(source: &Arc<Source>) -> Result<SharedDefinition, String> {
    if let Some(error) = source.first_error() {
        return Err(format!("it cannot be parsed: {error}"));
    }
    let is_schema = |root: &Node| {
        ["type", "properties", "$ref", "$schema", "allOf", "anyOf", "oneOf"].iter().any(|name| root.get(name).is_some())
    };
    let root = source.tree.documents().find_map(|document| document.root());
    let root = root.filter(is_schema).ok_or("it is not a JSON Schema")?;
    let named = ["definitions", "$defs"].into_iter().filter_map(|name| root.get(name)).flat_map(Node::entries);
    let types: Types = named.map(|entry| (entry.name.into(), entry.value.id())).collect();
    let provenance = Some(Provenance::of(root));
    let schemas = expand::expand(source, &types, root, ServedAs::CustomResource, Loss::None, provenance)?;
    if says_nothing(schemas.root()) {
        let describe = |mistyped: &Mistyped| {
            let line = source.position(source.tree.node(mistyped.value).span().start).line;
            format!("the value on line {line} must be {}", mistyped.expected)
        };
        let why =
            schemas.mistyped.first().map_or_else(|| "its root has no `type` or `properties`".to_owned(), describe);
        return Err(format!("it would accept anything: {why}"));
    }
    Ok(Arc::new(Definition {
        schemas,
        served_as: ServedAs::CustomResource,
        origin: Origin::OpenApi,
        // The file has neither the scope nor the subresources. Ignoring `status` can only miss an error.
        namespaced: None,
        has_status: true,
        scale: None,
        deprecation: None,
        loss: Loss::None,
    }))
}

/// A CRD may ask for no check at all, but then it says so.
fn says_nothing(root: Schema) -> bool {
    let is_meant = root.keyword("x-kubernetes-preserve-unknown-fields").is_some();
    root.ty == Type::Unset && root.required.is_empty() && root.rules.is_none() && root.junctors.is_none() && !is_meant
}
