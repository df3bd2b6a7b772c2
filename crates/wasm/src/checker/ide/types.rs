//! The answers of `crdcheck_ide`, with lines and columns in the place of byte spans.

use crdcheck_core::Source;
use crdcheck_core::diagnostic::{Range, TextEdit};
use crdcheck_ide::{self as ide, ActionKind, Card, CompletionKind, SymbolKind};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completions {
    /// What an item replaces. Filter the items by its text.
    range: Range,
    /// Best first.
    items: Vec<Completion>,
    /// Enter may be meant for a new line here. Show the items if the user asked for them, but not as they type.
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    explicit_only: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Completion {
    label: String,
    kind: CompletionKind,
    detail: String,
    documentation: String,
    /// To insert as it is, already indented.
    text: String,
    /// The parts of `text` to fill in, as start and end offsets.
    stops: Vec<(u32, u32)>,
    /// Further parts of `text` that repeat a stop: the index of that stop, and start and end offsets.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<(u32, u32, u32)>>", optional))]
    mirrors: Vec<(u32, u32, u32)>,
    /// Ask for completions again after inserting it.
    continues: bool,
}

impl Completions {
    pub fn new(source: &Source, completions: ide::Completions) -> Completions {
        let items = completions.items.into_iter().map(|item| {
            let ide::Completion { label, kind, detail, documentation, text, stops, mirrors, continues } = item;
            let units = |bytes: usize| text[..bytes].encode_utf16().count() as u32;
            let stops = stops.iter().map(|stop| (units(stop.start), units(stop.end))).collect();
            let mirrors = mirrors.iter().map(|(stop, at)| (*stop as u32, units(at.start), units(at.end))).collect();
            Completion { label, kind, detail, documentation, text, stops, mirrors, continues }
        });
        Completions {
            range: source.range(completions.span),
            items: items.collect(),
            explicit_only: completions.explicit_only,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Hover {
    pub range: Range,
    pub card: Card,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Location {
    file: String,
    range: Range,
}

impl Location {
    pub fn new(source: &Source, span: crdcheck_core::Span) -> Location {
        Location { file: source.name.clone(), range: source.range(span) }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OutlineItem {
    name: String,
    detail: String,
    kind: SymbolKind,
    range: Range,
    name_range: Range,
    children: Vec<OutlineItem>,
}

impl OutlineItem {
    pub fn list(source: &Source, symbols: Vec<ide::Symbol>) -> Vec<OutlineItem> {
        let item = |symbol: ide::Symbol| OutlineItem {
            name: symbol.name,
            detail: symbol.detail,
            kind: symbol.kind,
            range: source.range(symbol.span),
            name_range: source.range(symbol.name_span),
            children: OutlineItem::list(source, symbol.children),
        };
        symbols.into_iter().map(item).collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RuleCost {
    range: Range,
    /// The offset at which to show `label`.
    hint_offset: u32,
    label: String,
    /// The kind and group of its CRD, such as `Backup.example.com`.
    crd: String,
    version: String,
    path: String,
    expression: String,
    /// The server's estimate, times the most that the rule can run on one object.
    cost: f64,
    /// For one rule.
    limit: f64,
    /// Of all the rules of the version together, and their limit.
    schema_cost: f64,
    schema_limit: f64,
}

impl RuleCost {
    pub fn new(source: &Source, rule: ide::RuleCost) -> RuleCost {
        RuleCost {
            range: source.range(rule.span),
            hint_offset: source.position(rule.hint_at).offset,
            label: rule.label,
            crd: rule.crd,
            version: rule.version,
            path: rule.path,
            expression: rule.expression,
            cost: rule.cost as f64,
            limit: rule.limit as f64,
            schema_cost: rule.schema_cost as f64,
            schema_limit: rule.schema_limit as f64,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Action {
    title: String,
    kind: ActionKind,
    preferred: bool,
    edits: Vec<TextEdit>,
    /// The index of the file's diagnostic that it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    diagnostic: Option<usize>,
}

impl Action {
    pub fn new(source: &Source, action: ide::Action) -> Action {
        let edits = action.edits.into_iter().map(|edit| TextEdit { range: source.range(edit.span), text: edit.text });
        Action {
            title: action.title,
            kind: action.kind,
            preferred: action.preferred,
            edits: edits.collect(),
            diagnostic: action.finding,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SchemaField {
    name: String,
    required: bool,
    type_name: String,
    card: Card,
    has_fields: bool,
    /// Built-in kinds have none.
    location: Option<Location>,
}

impl From<ide::SchemaField> for SchemaField {
    fn from(field: ide::SchemaField) -> SchemaField {
        let ide::SchemaField { name, required, type_name, card, has_fields, place, .. } = field;
        let location = place.map(|(source, span)| Location::new(&source, span));
        SchemaField { name, required, type_name, card, has_fields, location }
    }
}
