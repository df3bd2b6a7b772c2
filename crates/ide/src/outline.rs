//! A file's objects and, in a CRD, its versions and fields without the keywords between them.

use crdcheck_core::Manifest;
use crdcheck_diagnostics::wording::shorten;
use crdcheck_model::Schema;
use crdcheck_yaml::{Node, Span};
use serde::Serialize;

use crate::model::Model;

#[derive(Clone, Debug)]
pub struct Symbol {
    /// Never blank.
    pub name: String,
    pub detail: String,
    pub kind: SymbolKind,
    pub span: Span,
    /// Within `span`.
    pub name_span: Span,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SymbolKind {
    Object,
    Version,
    Field,
}

pub fn outline(file: &Manifest) -> Vec<Symbol> {
    let objects = file.objects().map(|object| {
        let name = object.node.get("metadata").and_then(|metadata| metadata.get("name"));
        let title = Some(object.meta("name")).filter(|name| !name.is_empty()).unwrap_or(object.kind);
        let mut symbol = Symbol::new(SymbolKind::Object, title, object.kind.to_owned(), object.node.span(), name);
        let Some(crd) = file.crd_at(object.node) else { return symbol };
        for version in crd.versions() {
            let node = file.source.tree.node(version.node);
            let flags =
                [("storage", true, "storage"), ("served", false, "not served"), ("deprecated", true, "deprecated")];
            let flags =
                flags.iter().filter(|(field, value, _)| node.get(field).and_then(Node::as_bool) == Some(*value));
            let detail = flags.map(|(.., word)| *word).collect::<Vec<_>>().join(", ");
            let mut child = Symbol::new(SymbolKind::Version, &version.name, detail, node.span(), node.get("name"));
            child.children =
                crd.definition(version).map_or(Vec::new(), |known| fields(known.schemas.root(), node.span()));
            symbol.children.push(child);
        }
        symbol
    });
    objects.collect()
}

/// What an alias brings in is listed where it is written.
fn fields(schema: Schema, within: Span) -> Vec<Symbol> {
    let Some(schema) = Model::of(schema).element().schema() else { return Vec::new() };
    let symbols = schema.properties().filter_map(|(name, field)| {
        let (node, key) = (field.node()?, field.node()?.key().filter(|key| within.contains(key.span().start))?);
        let detail = Model::of(field).type_name() + if schema.requires(name) { ", required" } else { "" };
        let symbol = Symbol::new(SymbolKind::Field, name, detail, key.span().cover(node.span()), Some(key));
        Some(Symbol { children: fields(field, symbol.span), ..symbol })
    });
    symbols.collect()
}

impl Symbol {
    fn new(kind: SymbolKind, name: &str, detail: String, span: Span, name_node: Option<Node>) -> Symbol {
        let name = if name.trim().is_empty() { format!("\"{name}\"") } else { shorten(name, 120) };
        let name_span =
            name_node.map(Node::span).filter(|name| name.cover(span) == span).unwrap_or(Span::at(span.start));
        Symbol { name, detail, kind, span, name_span, children: Vec::new() }
    }
}
