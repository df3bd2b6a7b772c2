//! OpenAPI v3 and v2 documents as sources of schemas.

use std::sync::Arc;

use crate::Source;
use crate::catalog::SharedDefinition;

pub struct Document {}

impl Document {
    /// `None` if the text is not an OpenAPI document.
    pub fn open(_source: &Arc<Source>) -> Option<Result<Document, String>> {
        None
    }

    pub fn find(&self, _api_version: &str, _kind: &str) -> Option<SharedDefinition> {
        None
    }

    /// Every `(apiVersion, kind)`.
    pub fn kinds(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}
