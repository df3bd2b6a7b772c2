//! Completion.

use std::fmt::Write;

use crdcheck_core::Manifest;
use crdcheck_ide::{self as ide, Completion, CompletionKind};
use lsp_types::{
    Command, CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation, InsertTextFormat,
    InsertTextMode, MarkupContent, MarkupKind, TextEdit,
};

use crate::markdown;
use crate::needs::Access;
use crate::server::Server;

impl Server {
    pub(crate) fn completion(&mut self, file: &Manifest, params: CompletionParams) -> Option<CompletionResponse> {
        let offset = self.offset_in(file, params.text_document_position_params.position);
        let text = file.source.text();
        let before = &text[..offset as usize];
        // A list that opens on every space would take the Enter that was meant for a new line.
        let is_on_space = params.context.is_some_and(|context| context.trigger_character.as_deref() == Some(" "));
        if is_on_space && !before.ends_with(": ") && !before.ends_with("- ") {
            return None;
        }
        let line = &before[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let line_end = ide::line_end(text);

        let found = ide::complete(self.project.workspace(), file, offset);
        let range = self.client.encoding.range(&file.source, found.span);
        let items = found.items.into_iter().enumerate().map(|(rank, item)| {
            let is_snippet = self.client.snippets && (!item.stops.is_empty() || item.text.contains('\n'));
            let new_text = if is_snippet { snippet(&item, indentation) } else { item.text.replace('\n', line_end) };
            let mode = if is_snippet { InsertTextMode::AdjustIndentation } else { InsertTextMode::AsIs };
            // Only VS Code knows the command.
            let continues = item.continues && matches!(self.access, Access::Client);
            CompletionItem {
                label: item.label,
                kind: Some(item_kind(item.kind)),
                detail: (!item.detail.is_empty()).then_some(item.detail),
                documentation: self.documentation(item.documentation),
                sort_text: Some(format!("{rank:05}")),
                insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
                insert_text_mode: new_text.contains('\n').then_some(mode),
                text_edit: Some(TextEdit { range, new_text }.into()),
                command: continues.then(suggest_again),
                ..Default::default()
            }
        });
        Some(CompletionResponse::CompletionItemList(items.collect()))
    }

    fn documentation(&self, text: String) -> Option<Documentation> {
        if text.is_empty() {
            None
        } else if self.client.markdown_completions {
            Some(MarkupContent { kind: MarkupKind::Markdown, value: markdown::prose(&text) }.into())
        } else {
            Some(text.into())
        }
    }
}

fn suggest_again() -> Command {
    Command { title: "Suggest".to_owned(), command: "editor.action.triggerSuggest".to_owned(), ..Default::default() }
}

fn item_kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Function => CompletionItemKind::Function,
        CompletionKind::Field => CompletionItemKind::Field,
        CompletionKind::Variable => CompletionItemKind::Variable,
        CompletionKind::Snippet => CompletionItemKind::Snippet,
        CompletionKind::Value => CompletionItemKind::EnumMember,
    }
}

/// Editors put the current line's indentation before each further line of a snippet.
fn snippet(item: &Completion, indentation: &str) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$");
    let (mut snippet, mut done) = (String::new(), 0);
    for (index, stop) in item.stops.iter().enumerate() {
        snippet += &escape(&item.text[done..stop.start]);
        let _ = match escape(&item.text[stop.clone()]).replace('}', "\\}") {
            placeholder if placeholder.is_empty() => write!(snippet, "${{{}}}", index + 1),
            placeholder => write!(snippet, "${{{}:{placeholder}}}", index + 1),
        };
        done = stop.end;
    }
    snippet += &escape(&item.text[done..]);
    snippet.replace(&format!("\n{indentation}"), "\n")
}
