//! Open documents. Edits pile up as text, and are parsed once, when the server next steps.

use std::sync::Arc;

use crdcheck_core::{Manifest, Source, Span};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    Location, Position, TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
};

use crate::server::{OpenDocument, Server};
use crate::uri;

impl Server {
    pub(crate) fn opened(&mut self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        let name = uri::to_name(&uri);
        let unparsed = Some(text);
        let document = OpenDocument {
            uri,
            version,
            unparsed,
            findings: None,
            is_published: false,
            is_logged: false,
            old: None,
            edited_to: None,
        };
        self.verdicts.repeats.forget(&name);
        self.documents.insert(name, document);
    }

    pub(crate) fn edited(&mut self, params: DidChangeTextDocumentParams) {
        let name = uri::to_name(&params.text_document.text_document_identifier.uri);
        let Some(document) = self.documents.get_mut(&name) else { return };
        let parsed = || self.project.workspace().file(&name).map(|file| file.source.text().to_owned());
        let mut text = document.unparsed.take().or_else(parsed).unwrap_or_default();
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let span = self.client.encoding.span(&text, part.range);
                    text.replace_range(span.range(), &part.text);
                    document.edited_to = Some(span.start + part.text.len() as u32);
                }
            }
        }
        document.unparsed = Some(text);
        document.version = params.text_document.version;
        document.is_published = false;
    }

    pub(crate) fn saved(&mut self, params: &DidSaveTextDocumentParams) {
        while self.parse_edited_document() {}
        self.project.document_saved(&uri::to_name(&params.text_document.uri));
        if !self.client.watches_anywhere {
            self.project.read_outside_paths_again();
        }
    }

    pub(crate) fn closed(&mut self, params: &DidCloseTextDocumentParams) {
        let name = uri::to_name(&params.text_document.uri);
        let Some(document) = self.documents.remove(&name) else { return };
        self.withdraw(&name, document.uri);
        self.verdicts.repeats.forget(&name);
        self.project.close_document(&name);
    }

    pub(crate) fn parse_edited_document(&mut self) -> bool {
        let edited = self.documents.iter_mut().find_map(|(name, document)| {
            let text = document.unparsed.take()?;
            document.findings = None;
            Some((name.clone(), text))
        });
        let Some((name, text)) = edited else { return false };
        if self.project.set_document(&name, text) {
            self.recheck_open_documents();
        }
        true
    }

    /// A file that the client has open and no config excludes.
    pub(crate) fn open_file(&self, name: &str) -> Option<Arc<Manifest>> {
        let workspace = self.project.workspace();
        if !self.documents.contains_key(name) || workspace.is_excluded(name) {
            return None;
        }
        workspace.file(name).cloned()
    }

    pub(crate) fn uri_of(&self, name: &str) -> Uri {
        self.documents.get(name).map_or_else(|| uri::from_name(name), |document| document.uri.clone())
    }

    /// `None` if the source is no file, as when it came from a cluster.
    pub(crate) fn location(&self, source: &Source, span: Span) -> Option<Location> {
        if !self.project.is_file(&source.name) && !source.name.starts_with(crate::protocol::OLD_TEXTS) {
            return None;
        }
        Some(Location { uri: self.uri_of(&source.name), range: self.client.encoding.range(source, span) })
    }

    pub(crate) fn offset_in(&self, file: &Manifest, position: Position) -> u32 {
        self.client.encoding.offset(file.source.text(), position) as u32
    }
}
