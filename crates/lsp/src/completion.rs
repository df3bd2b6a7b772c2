//! Completion.

use std::fmt::Write;

use crdcheck_core::Manifest;
use crdcheck_ide::{self as ide, Completion, CompletionKind};
use serde_json::Value;

use crate::rpc::object;
use crate::{Access, Server, markdown};

const SNIPPET_FORMAT: u8 = 2;
const AS_IS: u8 = 1;
const ADJUST_INDENTATION: u8 = 2;

impl Server {
    pub(crate) fn completion(&mut self, file: &Manifest, params: &Value) -> Option<Value> {
        let offset = self.offset_in(file, params);
        let text = file.source.text();
        let before = &text[..offset as usize];
        // A list that opens on every space would take the Enter that was meant for a new line.
        if params["context"]["triggerCharacter"] == " " && !before.ends_with(": ") && !before.ends_with("- ") {
            return None;
        }
        let line = &before[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let line_end = ide::line_end(text);

        let found = ide::complete(&self.workspace, file, offset);
        let range = self.client.encoding.range(&file.source, found.span);
        let items = found.items.into_iter().enumerate().map(|(rank, item)| {
            let is_snippet = self.client.snippets && (!item.stops.is_empty() || item.text.contains('\n'));
            let new_text = if is_snippet { snippet(&item, indentation) } else { item.text.replace('\n', line_end) };
            let documentation = (!item.documentation.is_empty()).then(|| match self.client.markdown_completions {
                true => object! {"kind": "markdown", "value": markdown::prose(&item.documentation)},
                false => item.documentation.as_str().into(),
            });
            // Only VS Code knows this command.
            let continues = item.continues && matches!(self.access, Access::Client);
            object! {
                "label": item.label,
                "kind": kind_number(item.kind),
                "detail": (!item.detail.is_empty()).then_some(item.detail),
                "documentation": documentation,
                "sortText": format!("{rank:05}"),
                "insertTextFormat": is_snippet.then_some(SNIPPET_FORMAT),
                "insertTextMode": new_text.contains('\n').then_some(if is_snippet { ADJUST_INDENTATION } else { AS_IS }),
                "textEdit": object! {"range": range.clone(), "newText": new_text},
                "command": continues.then(|| object! {"title": "Suggest", "command": "editor.action.triggerSuggest"}),
            }
        });
        Some(items.collect())
    }
}

fn kind_number(kind: CompletionKind) -> u8 {
    match kind {
        CompletionKind::Function => 3,
        CompletionKind::Field => 5,
        CompletionKind::Variable => 6,
        CompletionKind::Snippet => 15,
        CompletionKind::Value => 20,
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
