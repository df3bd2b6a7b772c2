//! Code actions.

use crdcheck_core::yaml::Edit;
use crdcheck_core::{Finding, Manifest, Safety};
use crdcheck_ide::{self as ide, Action, ActionKind, EXAMPLE_TITLE};
use crdcheck_project::paths;
use lsp_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionParams, CodeActionResponse, CodeActionTriggerKind,
    Command, DocumentChange, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier,
    TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};

use crate::outbox::untyped;
use crate::protocol::{CREATE_EXAMPLE, FIX_ALL};
use crate::server::Server;

impl Server {
    pub(crate) fn code_actions(
        &mut self,
        file: &Manifest,
        params: CodeActionParams,
    ) -> Option<Vec<CodeActionResponse>> {
        let span = self.client.encoding.span(file.source.text(), params.range);
        let findings = self.findings(file.name());
        let wants_example = wants(&params.context, &CodeActionKind::Refactor);
        // An example goes into a file of its own where the client can make one.
        let creates_files = self.client.creates_files && paths::parent(file.name()).is_some();
        let mut offers = if wants_example && !creates_files {
            ide::actions(self.project.workspace(), file, &findings, span)
        } else {
            ide::finding_actions(self.project.workspace(), file, &findings, span)
        };
        offers.retain(|offer| wants(&params.context, &kind_of(offer)));
        let last_safe_fix = offers.iter().rposition(|offer| offer.preferred);
        let mut actions: Vec<_> = offers.into_iter().map(|offer| self.code_action(file, &findings, offer)).collect();

        if wants_example && creates_files && ide::offers_example(file, span.start) {
            let position = params.range.start;
            actions.push(example_command(TextDocumentPositionParams { text_document: params.text_document, position }));
        }
        if wants_example && creates_files {
            actions.extend(self.conversion(file));
        }
        if let Some(kind) = kind_of_fix_all(&params.context, &findings, last_safe_fix.is_some()) {
            let fix_all = CodeAction {
                title: "Fix all that can be fixed safely".to_owned(),
                kind: Some(kind),
                edit: Some(self.workspace_edit(file, ide::fix_all(self.project.workspace(), file, Safety::Safe))),
                ..Default::default()
            };
            actions.insert(last_safe_fix.map_or(actions.len(), |at| at + 1), fix_all);
        }
        Some(actions.into_iter().map(CodeActionResponse::from).collect())
    }

    /// The CRD goes into a new file beside its schema. The client refuses the edit if that file exists.
    fn conversion(&self, file: &Manifest) -> Option<CodeAction> {
        let new_text = ide::converted_crd(file)?;
        let stem =
            [".json", ".yaml", ".yml"].iter().find_map(|end| file.name().strip_suffix(end)).unwrap_or(file.name());
        let uri = self.uri_of(&format!("{stem}.crd.yaml"));
        let create = lsp_types::CreateFile { uri: uri.clone(), options: None, annotation_id: None };
        let fill = document_change(uri, None, vec![TextEdit { range: Default::default(), new_text }]);
        Some(CodeAction {
            title: ide::CONVERT_TITLE.to_owned(),
            kind: Some(CodeActionKind::Refactor),
            edit: Some(WorkspaceEdit { document_changes: Some(vec![create.into(), fill]), ..Default::default() }),
            ..Default::default()
        })
    }

    fn code_action(&mut self, file: &Manifest, findings: &[Finding], offer: Action) -> CodeAction {
        CodeAction {
            kind: Some(kind_of(&offer)),
            title: offer.title,
            is_preferred: offer.preferred.then_some(true),
            diagnostics: offer.finding.map(|index| vec![self.diagnostic(file, &findings[index])]),
            edit: Some(self.workspace_edit(file, offer.edits)),
            ..Default::default()
        }
    }

    fn workspace_edit(&self, file: &Manifest, edits: Vec<Edit>) -> WorkspaceEdit {
        let text_edit =
            |edit: Edit| TextEdit { range: self.client.encoding.range(&file.source, edit.span), new_text: edit.text };
        let (uri, edits) = (self.uri_of(file.name()), edits.into_iter().map(text_edit).collect());
        if self.client.versioned_edits {
            let version = self.documents.get(file.name()).map(|document| document.version);
            WorkspaceEdit { document_changes: Some(vec![document_change(uri, version, edits)]), ..Default::default() }
        } else {
            WorkspaceEdit { changes: Some([(uri, edits)].into()), ..Default::default() }
        }
    }
}

pub fn document_change(uri: Uri, version: Option<i32>, edits: Vec<TextEdit>) -> DocumentChange {
    let text_document =
        OptionalVersionedTextDocumentIdentifier { version, text_document_identifier: TextDocumentIdentifier { uri } };
    TextDocumentEdit { text_document, edits: edits.into_iter().map(Into::into).collect() }.into()
}

fn kind_of(offer: &Action) -> CodeActionKind {
    if matches!(offer.kind, ActionKind::Example | ActionKind::Convert) {
        CodeActionKind::Refactor
    } else {
        CodeActionKind::QuickFix
    }
}

fn wants(context: &CodeActionContext, kind: &CodeActionKind) -> bool {
    let covers = |prefix: &CodeActionKind| {
        kind.as_str().strip_prefix(prefix.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    context.only.as_ref().is_none_or(|only| only.is_empty() || only.iter().any(covers))
}

/// Fixing everything takes several checks, and editors ask for actions whenever the cursor moves.
fn kind_of_fix_all(context: &CodeActionContext, findings: &[Finding], is_on_safe_fix: bool) -> Option<CodeActionKind> {
    let fixable = findings.iter().filter(|finding| finding.fixes.iter().any(|fix| fix.safe)).count();
    let names_kinds = context.only.as_ref().is_some_and(|only| !only.is_empty());
    let is_automatic = context.trigger_kind == Some(CodeActionTriggerKind::Automatic);
    let is_asked_for = wants(context, &FIX_ALL) && (names_kinds || !is_automatic);
    if is_on_safe_fix && fixable > 1 && !(is_asked_for && names_kinds) {
        Some(CodeActionKind::QuickFix)
    } else if is_asked_for && fixable > 0 {
        Some(FIX_ALL)
    } else {
        None
    }
}

fn example_command(at: TextDocumentPositionParams) -> CodeAction {
    let title = EXAMPLE_TITLE.to_owned();
    let command = Command {
        title: title.clone(),
        command: CREATE_EXAMPLE.to_owned(),
        arguments: Some(vec![untyped(at)]),
        tooltip: None,
    };
    CodeAction { title, kind: Some(CodeActionKind::Refactor), command: Some(command), ..Default::default() }
}
