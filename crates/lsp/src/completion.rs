//! Completion.

use std::fmt::Write;

use crdcheck_core::Manifest;
use crdcheck_ide::{self as ide, Completion, CompletionKind};
use lsp_types::{
    Command, CompletionContext, CompletionItem, CompletionItemKind, CompletionList, CompletionParams,
    CompletionResponse, CompletionTriggerKind, Documentation, InsertTextFormat, InsertTextMode, MarkupContent,
    MarkupKind, TextEdit,
};

use crate::markdown;
use crate::protocol::client_command;
use crate::server::Server;

impl Server {
    pub(crate) fn completion(&mut self, file: &Manifest, params: CompletionParams) -> Option<CompletionResponse> {
        let offset = self.offset_in(file, params.text_document_position_params.position);
        let text = file.source.text();
        let before = &text[..offset as usize];
        let is_explicit = self.is_explicit(file, offset, params.context);
        let line = &before[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let line_end = ide::line_end(text);

        let found = ide::complete(self.project.workspace(), file, offset);
        if found.explicit_only && !is_explicit {
            return None;
        }
        let range = self.client.encoding.range(&file.source, found.span);
        let items = found.items.into_iter().enumerate().map(|(rank, item)| {
            let is_snippet = self.client.snippets && (!item.stops.is_empty() || item.text.contains('\n'));
            let new_text = if is_snippet { snippet(&item, indentation) } else { item.text.replace('\n', line_end) };
            let mode = if is_snippet { InsertTextMode::AdjustIndentation } else { InsertTextMode::AsIs };
            let continues = item.continues && self.client.has_command(client_command::SUGGEST);
            CompletionItem {
                label: item.label,
                kind: Some(item_kind(item.kind, self.client.newer_completion_kinds)),
                detail: (!item.detail.is_empty()).then_some(item.detail),
                documentation: self.documentation(item.documentation),
                sort_text: Some(format!("{rank:05}")),
                insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
                insert_text_mode: (new_text.contains('\n') && self.client.insert_text_modes.contains(&mode))
                    .then_some(mode),
                text_edit: Some(TextEdit { range, new_text }.into()),
                command: continues.then(suggest_again),
                ..Default::default()
            }
        });
        // The next key may make the word whole, so the client has to ask again, and not only filter these.
        Some(CompletionList { is_incomplete: true, items: items.collect(), ..Default::default() }.into())
    }

    /// Whether the user asked for suggestions, as opposed to typing.
    fn is_explicit(&mut self, file: &Manifest, offset: u32, context: Option<CompletionContext>) -> bool {
        // The protocol calls both Ctrl+Space and a typed letter "invoked". A letter is asked about once, after its edit.
        let document = self.documents.get_mut(file.name());
        let follows_edit = document.and_then(|document| document.edited_to.take_if(|end| *end == offset)).is_some();
        let is_in_word = file.source.text()[..offset as usize].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let is_invoked = context.is_none_or(|context| context.trigger_kind == CompletionTriggerKind::Invoked);
        is_invoked && !(follows_edit && is_in_word)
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
    Command {
        title: "Suggest".to_owned(),
        command: client_command::SUGGEST.to_owned(),
        // Such a list closes when it runs empty. Any other stays open to say so, and takes the next Enter.
        arguments: Some(vec![serde_json::json!({ "auto": true })]),
        ..Default::default()
    }
}

fn item_kind(kind: CompletionKind, has_newer_kinds: bool) -> CompletionItemKind {
    match kind {
        CompletionKind::Function => CompletionItemKind::Function,
        CompletionKind::Field => CompletionItemKind::Field,
        CompletionKind::Variable => CompletionItemKind::Variable,
        CompletionKind::Snippet => CompletionItemKind::Snippet,
        CompletionKind::Value if has_newer_kinds => CompletionItemKind::EnumMember,
        CompletionKind::Value => CompletionItemKind::Value,
    }
}

/// Editors put the current line's indentation before each further line of a snippet.
fn snippet(item: &Completion, indentation: &str) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$");
    let (mut snippet, mut done) = (String::new(), 0);
    let mut places: Vec<_> = item.stops.iter().cloned().enumerate().chain(item.mirrors.iter().cloned()).collect();
    places.sort_by_key(|(_, place)| place.start);
    for (index, stop) in places {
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
