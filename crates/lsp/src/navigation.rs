//! Hover, definition, outline, cost hints and the governing schema.

use crdcheck_core::{Manifest, Source};
use crdcheck_ide::{self as ide, Symbol, SymbolKind};
use crdcheck_order::Order;
use serde_json::Value;

use crate::rpc::object;
use crate::{Server, markdown};

impl Server {
    pub(crate) fn hover(&mut self, file: &Manifest, params: &Value) -> Option<Value> {
        let hover = ide::hover(&self.workspace, file, self.offset_in(file, params))?;
        let contents = match self.client.markdown_hovers {
            true => object! {"kind": "markdown", "value": markdown::card(&hover.card)},
            false => object! {"kind": "plaintext", "value": hover.card.to_string()},
        };
        Some(object! {"contents": contents, "range": self.client.encoding.range(&file.source, hover.span)})
    }

    pub(crate) fn definition(&mut self, file: &Manifest, params: &Value) -> Option<Value> {
        let link = ide::definition(&self.workspace, file, self.offset_in(file, params))?;
        let uri = self.uri_of_source(&link.source.name)?;
        let range = self.client.encoding.range(&link.source, link.target);
        if !self.client.definition_links {
            return Some(object! {"uri": uri, "range": range});
        }
        let origin = self.client.encoding.range(&file.source, link.origin);
        let link = object! {"originSelectionRange": origin, "targetUri": uri, "targetRange": range.clone(), "targetSelectionRange": range};
        Some(vec![link].into())
    }

    pub(crate) fn symbols(&mut self, file: &Manifest, _: &Value) -> Option<Value> {
        let mut symbols = Vec::new();
        self.add_symbols(&file.source, ide::outline(file), None, &mut symbols);
        Some(symbols.into())
    }

    fn add_symbols(&self, source: &Source, symbols: Vec<Symbol>, parent: Option<&str>, list: &mut Vec<Value>) {
        let range = |span| self.client.encoding.range(source, span);
        for symbol in symbols {
            let kind = match symbol.kind {
                SymbolKind::Object => 5,
                SymbolKind::Version => 3,
                SymbolKind::Field => 8,
            };
            if self.client.nested_symbols {
                let mut children = Vec::new();
                self.add_symbols(source, symbol.children, None, &mut children);
                list.push(object! {
                    "name": symbol.name,
                    "detail": symbol.detail,
                    "kind": kind,
                    "range": range(symbol.span),
                    "selectionRange": range(symbol.name_span),
                    "children": children,
                });
            } else {
                let location = object! {"uri": self.uri_of(&source.name), "range": range(symbol.span)};
                list.push(
                    object! {"name": symbol.name.as_str(), "kind": kind, "location": location, "containerName": parent},
                );
                self.add_symbols(source, symbol.children, Some(&symbol.name), list);
            }
        }
    }

    pub(crate) fn hints(&mut self, file: &Manifest, params: &Value) -> Option<Value> {
        let visible = self.client.encoding.span(file.source.text(), &params["range"]);
        let mut costs = ide::rule_costs(&self.workspace, file);
        costs.retain(|cost| (visible.start..=visible.end).contains(&cost.hint_at));
        // A rule that aliases repeat has one place, and its dearest use counts.
        costs.order_by_key(|cost| (cost.hint_at, u64::MAX - cost.cost));
        costs.dedup_by_key(|cost| cost.hint_at);
        let hints = costs.into_iter().map(|cost| {
            let position = self.client.encoding.position(&file.source, cost.hint_at);
            object! {"position": position, "tooltip": cost.explanation(), "label": cost.label, "paddingLeft": true}
        });
        Some(hints.collect())
    }

    pub(crate) fn governing_schema(&mut self, file: &Manifest, params: &Value) -> Option<Value> {
        let offset = self.offset_in(file, params);
        let governing = ide::governing(&self.workspace, file, offset)?;
        self.verdicts.has_named_a_schema = true;
        if governing.origin == ide::SchemaOrigin::None && self.may_yet_find_schemas() {
            self.index.has_news = true;
            return None;
        }
        let location = ide::governing_place(&self.workspace, file, offset).and_then(|(source, span)| {
            Some(object! {"uri": self.uri_of_source(&source.name)?, "range": self.client.encoding.range(&source, span)})
        });
        Some(object! {
            "apiVersion": governing.api_version,
            "kind": governing.kind,
            "origin": governing.origin.name(),
            "summary": governing.summary,
            "location": location,
        })
    }
}
