//! Hover, definition, outline, cost hints and the governing schema.

use crdcheck_core::{Manifest, Source};
use crdcheck_ide::{self as ide, Symbol};
use crdcheck_order::Order;
use lsp_types::{
    BaseSymbolInformation, Definition, DefinitionParams, DefinitionResponse, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, Hover, HoverParams, InlayHint, InlayHintParams, Location, LocationLink, MarkupContent,
    MarkupKind, SymbolInformation, SymbolKind, TextDocumentPositionParams,
};

use crate::markdown;
use crate::protocol::GoverningSchema;
use crate::server::Server;

impl Server {
    pub(crate) fn hover(&mut self, file: &Manifest, params: HoverParams) -> Option<Hover> {
        let offset = self.offset_in(file, params.text_document_position_params.position);
        let hover = ide::hover(self.project.workspace(), file, offset)?;
        let contents = if self.client.markdown_hovers {
            MarkupContent { kind: MarkupKind::Markdown, value: markdown::card(&hover.card) }
        } else {
            MarkupContent { kind: MarkupKind::PlainText, value: hover.card.to_string() }
        };
        Some(Hover { contents: contents.into(), range: Some(self.client.encoding.range(&file.source, hover.span)) })
    }

    pub(crate) fn definition(&mut self, file: &Manifest, params: DefinitionParams) -> Option<DefinitionResponse> {
        let offset = self.offset_in(file, params.text_document_position_params.position);
        let link = ide::definition(self.project.workspace(), file, offset)?;
        let target = self.location(&link.source, link.target)?;
        if !self.client.definition_links {
            return Some(Definition::Location(target).into());
        }
        let link = LocationLink {
            origin_selection_range: Some(self.client.encoding.range(&file.source, link.origin)),
            target_uri: target.uri,
            target_range: target.range,
            target_selection_range: target.range,
        };
        Some(vec![link].into())
    }

    pub(crate) fn symbols(&mut self, file: &Manifest, _: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
        if self.client.nested_symbols {
            return Some(self.nested_symbols(&file.source, ide::outline(file)).into());
        }
        let mut list = Vec::new();
        self.add_flat_symbols(&file.source, ide::outline(file), None, &mut list);
        Some(list.into())
    }

    #[expect(deprecated, reason = "the field `deprecated` has to be named")]
    fn nested_symbols(&self, source: &Source, symbols: Vec<Symbol>) -> Vec<DocumentSymbol> {
        let nested = symbols.into_iter().map(|symbol| DocumentSymbol {
            kind: kind_of(&symbol),
            name: symbol.name,
            detail: Some(symbol.detail),
            range: self.client.encoding.range(source, symbol.span),
            selection_range: self.client.encoding.range(source, symbol.name_span),
            children: Some(self.nested_symbols(source, symbol.children)),
            tags: None,
            deprecated: None,
        });
        nested.collect()
    }

    #[expect(deprecated, reason = "the field `deprecated` has to be named")]
    fn add_flat_symbols(
        &self,
        source: &Source,
        symbols: Vec<Symbol>,
        parent: Option<&str>,
        list: &mut Vec<SymbolInformation>,
    ) {
        for symbol in symbols {
            let range = self.client.encoding.range(source, symbol.span);
            list.push(SymbolInformation {
                location: Location { uri: self.uri_of(&source.name), range },
                base_symbol_information: BaseSymbolInformation {
                    name: symbol.name.clone(),
                    kind: kind_of(&symbol),
                    container_name: parent.map(str::to_owned),
                    tags: None,
                },
                deprecated: None,
            });
            self.add_flat_symbols(source, symbol.children, Some(&symbol.name), list);
        }
    }

    pub(crate) fn hints(&mut self, file: &Manifest, params: InlayHintParams) -> Option<Vec<InlayHint>> {
        let visible = self.client.encoding.span(file.source.text(), params.range);
        let mut costs = ide::rule_costs(self.project.workspace(), file);
        costs.retain(|cost| (visible.start..=visible.end).contains(&cost.hint_at));
        // A rule that aliases repeat has one place, and its dearest use counts.
        costs.order_by_key(|cost| (cost.hint_at, u64::MAX - cost.cost));
        costs.dedup_by_key(|cost| cost.hint_at);
        let hints = costs.into_iter().map(|cost| InlayHint {
            position: self.client.encoding.position(&file.source, cost.hint_at),
            tooltip: Some(cost.explanation().into()),
            label: cost.label.into(),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        });
        Some(hints.collect())
    }

    pub(crate) fn governing_schema(
        &mut self,
        file: &Manifest,
        params: TextDocumentPositionParams,
    ) -> Option<GoverningSchema> {
        let (workspace, offset) = (self.project.workspace(), self.offset_in(file, params.position));
        let governing = ide::governing(workspace, file, offset)?;
        self.verdicts.has_named_a_schema = true;
        if governing.origin == ide::SchemaOrigin::None && self.project.is_loading() {
            self.verdicts.are_provisional = true;
            return None;
        }
        Some(GoverningSchema {
            api_version: governing.api_version,
            kind: governing.kind,
            origin: governing.origin.name().to_owned(),
            summary: governing.summary,
            location: ide::governing_place(workspace, file, offset)
                .and_then(|(source, span)| self.location(&source, span)),
        })
    }
}

fn kind_of(symbol: &Symbol) -> SymbolKind {
    match symbol.kind {
        ide::SymbolKind::Object => SymbolKind::Class,
        ide::SymbolKind::Version => SymbolKind::Namespace,
        ide::SymbolKind::Field => SymbolKind::Field,
    }
}
