//! One Kubernetes object in a file.

use crdcheck_yaml::Node;

pub const CRD_KIND: &str = "CustomResourceDefinition";
pub const CRD_API_VERSION: &str = "apiextensions.k8s.io/v1";

#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub node: Node<'a>,
    pub api_version: &'a str,
    pub kind: &'a str,
    /// Its document has a syntax error, so the tree is only what could be recovered.
    pub is_broken: bool,
}

impl<'a> Object<'a> {
    /// The core group is `""`.
    pub fn group_and_version(&self) -> (&'a str, &'a str) {
        split_api_version(self.api_version)
    }

    /// A string in `metadata`, or `""`.
    pub fn meta(&self, field: &str) -> &'a str {
        self.node.get("metadata").map_or("", |metadata| text_of(metadata, field))
    }

    pub fn is_crd(&self) -> bool {
        self.kind == CRD_KIND && self.api_version == CRD_API_VERSION
    }
}

pub fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// The string in a map's field, or `""`.
pub fn text_of<'a>(map: Node<'a>, field: &str) -> &'a str {
    map.get(field).and_then(|value| value.as_str()).unwrap_or_default()
}
