//! What only a document's `paths` tell of a kind: its scope, its subresources, and whether a CRD defines it.

use crdcheck_yaml::Node;
use rustc_hash::FxHashMap;

use crate::definition::ServedAs;

pub const KIND: &str = "x-kubernetes-group-version-kind";
const STRATEGIC_MERGE: &str = "application/strategic-merge-patch+json";

#[derive(Clone, Copy, Default)]
pub struct Endpoint {
    /// It is more than the body of a subresource, as `Scale` is.
    pub is_resource: bool,
    pub is_namespaced: bool,
    pub has_status: bool,
    takes_patches: bool,
    merges_strategically: bool,
}

impl Endpoint {
    /// A custom resource can always be patched, but never strategically: that takes Go types.
    pub fn served_as(self) -> ServedAs {
        if self.takes_patches && !self.merges_strategically { ServedAs::CustomResource } else { ServedAs::BuiltIn }
    }
}

/// By `apiVersion` and kind.
pub fn read(root: Node<'_>) -> FxHashMap<(String, &str), Endpoint> {
    let mut endpoints = FxHashMap::<_, Endpoint>::default();
    for path in root.get("paths").into_iter().flat_map(|paths| paths.entries()) {
        let subresource = path.name.split_once("/{name}/").map(|(_, subresource)| subresource);
        for operation in path.value.entries() {
            let Some(kind) = operation.value.get(KIND).and_then(kind_of) else { continue };
            let endpoint = endpoints.entry(kind).or_default();
            endpoint.is_resource |= subresource.is_none();
            endpoint.is_namespaced |= path.name.contains("/namespaces/{namespace}/");
            endpoint.has_status |= subresource == Some("status");
            if operation.name == "patch" {
                endpoint.takes_patches = true;
                endpoint.merges_strategically |= takes(operation.value, STRATEGIC_MERGE);
            }
        }
    }
    endpoints
}

fn takes(operation: Node, media_type: &str) -> bool {
    let in_v3 = operation.get("requestBody").and_then(|body| body.get("content")?.get(media_type));
    in_v3.is_some()
        || operation.get("consumes").is_some_and(|all| all.items().any(|one| one.as_str() == Some(media_type)))
}

/// The `apiVersion` and kind of a `{group, version, kind}`.
pub fn kind_of(node: Node<'_>) -> Option<(String, &str)> {
    let text = |name| node.get(name)?.as_str();
    let api_version = match text("group").unwrap_or_default() {
        "" => text("version")?.to_owned(),
        group => format!("{group}/{}", text("version")?),
    };
    Some((api_version, text("kind")?))
}
