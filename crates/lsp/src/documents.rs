//! Open documents. Edits pile up as text, and are parsed once, when the server next steps.

use std::sync::Arc;

use crdcheck_core::{Finding, Manifest};
use serde_json::Value;

use crate::{Server, rpc, uri};

pub struct Document {
    /// As the client spells it.
    pub uri: String,
    pub version: i64,
    /// The text, while it is newer than the workspace's.
    unparsed: Option<String>,
    /// `None` when something that they rest on has changed.
    pub findings: Option<Arc<[Finding]>>,
    /// The version whose diagnostics the client has.
    pub published: Option<i64>,
}

impl Server {
    pub(crate) fn opened(&mut self, uri: String, params: &mut Value) {
        let name = uri::to_name(&uri);
        let unparsed = Some(rpc::into_string(rpc::take(params, "/textDocument/text")).unwrap_or_default());
        let version = params["textDocument"]["version"].as_i64().unwrap_or(0);
        self.look_above(&name);
        self.documents.insert(name, Document { uri, version, unparsed, findings: None, published: None });
    }

    pub(crate) fn edited(&mut self, uri: &str, params: &mut Value) {
        let name = uri::to_name(uri);
        let Some(document) = self.documents.get_mut(&name) else { return };
        let parsed = || self.workspace.file(&name).map(|file| file.source.text().to_owned());
        let mut text = document.unparsed.take().or_else(parsed).unwrap_or_default();
        for change in params.get_mut("contentChanges").and_then(Value::as_array_mut).into_iter().flatten() {
            let new = rpc::into_string(rpc::take(change, "/text")).unwrap_or_default();
            if change["range"].is_null() {
                text = new;
            } else {
                let span = self.client.encoding.span(&text, &change["range"]);
                text.replace_range(span.start as usize..span.end as usize, &new);
            }
        }
        document.unparsed = Some(text);
        document.version = params["textDocument"]["version"].as_i64().unwrap_or(document.version + 1);
        document.published = None;
    }

    pub(crate) fn closed(&mut self, name: &str) {
        let Some(document) = self.documents.remove(name) else { return };
        self.withdraw(name, &document.uri);
        self.return_to_disk(name);
    }

    pub(crate) fn parse_edited_document(&mut self) -> bool {
        let edited = self.documents.iter_mut().find_map(|(name, document)| {
            let text = document.unparsed.take()?;
            document.findings = None;
            Some((name.clone(), text))
        });
        let Some((name, text)) = edited else { return false };
        if self.load(&name, Some(text)) {
            self.recheck_open_documents();
        }
        true
    }

    /// A file that the client has open and no config excludes.
    pub(crate) fn open_file(&self, name: &str) -> Option<Arc<Manifest>> {
        let is_served = self.documents.contains_key(name) && !self.workspace.is_excluded(name);
        self.workspace.file(name).filter(|_| is_served).cloned()
    }

    pub(crate) fn uri_of(&self, name: &str) -> String {
        self.documents.get(name).map_or_else(|| uri::from_name(name), |document| document.uri.clone())
    }

    /// The URI of a schema's source, unless it is no file, as when it came from a cluster.
    pub(crate) fn uri_of_source(&self, name: &str) -> Option<String> {
        (self.workspace.file(name).is_some() || self.configs.is_schema(name)).then(|| self.uri_of(name))
    }

    pub(crate) fn offset_in(&self, file: &Manifest, params: &Value) -> u32 {
        self.client.encoding.offset(file.source.text(), &params["position"]) as u32
    }
}
