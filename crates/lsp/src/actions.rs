//! Code actions.

use std::collections::BTreeSet;

use crdcheck_core::yaml::Edit;
use crdcheck_core::{Finding, Manifest, Safety, Source};
use crdcheck_ide::{self as ide, Action, ActionKind, EXAMPLE_TITLE};
use crdcheck_project::paths;
use lsp_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionParams, CodeActionResponse, CodeActionTriggerKind,
    Command, DocumentChange, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier,
    TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};

use crate::outbox::untyped;
use crate::protocol::{APPLY_EDIT, CREATE_EXAMPLE, FIX_ALL};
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
        let fixes = offers.iter().take_while(|offer| offer.kind != ActionKind::Ignore).count();
        let mut actions: Vec<_> = offers.into_iter().map(|offer| self.code_action(file, &findings, offer)).collect();

        if wants(&params.context, &CodeActionKind::QuickFix) {
            let here =
                findings.iter().filter(|finding| finding.span.start <= span.end && span.start <= finding.span.end);
            let mut sources: Vec<_> = here.flat_map(|finding| self.schema_actions(file, finding)).collect();
            let mut titles = BTreeSet::new();
            sources.retain(|action| titles.insert(action.title.clone()));
            actions.splice(fixes..fixes, sources);
        }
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
                edit: Some(
                    self.workspace_edit(&file.source, ide::fix_all(self.project.workspace(), file, Safety::Safe)),
                ),
                ..Default::default()
            };
            actions.insert(last_safe_fix.map_or(actions.len(), |at| at + 1), fix_all);
        }
        Some(actions.into_iter().filter_map(|action| self.as_the_client_takes_it(action)).collect())
    }

    fn as_the_client_takes_it(&self, action: CodeAction) -> Option<CodeActionResponse> {
        if self.client.action_literals {
            return Some(action.into());
        }
        let CodeAction { title, edit, command, .. } = action;
        let Some(edit) = edit else { return command.map(Into::into) };
        let command =
            Command { title, command: APPLY_EDIT.to_owned(), arguments: Some(vec![untyped(edit)]), tooltip: None };
        self.client.applies_edits.then(|| command.into())
    }

    /// The CRD goes into a new file beside its schema.
    fn conversion(&self, file: &Manifest) -> Option<CodeAction> {
        let new_text = ide::converted_crd(file)?;
        let stem =
            [".json", ".yaml", ".yml"].iter().find_map(|end| file.name().strip_suffix(end)).unwrap_or(file.name());
        Some(CodeAction {
            title: ide::CONVERT_TITLE.to_owned(),
            kind: Some(CodeActionKind::Refactor),
            edit: Some(self.new_file(&format!("{stem}.crd.yaml"), new_text)),
            ..Default::default()
        })
    }

    fn code_action(&mut self, file: &Manifest, findings: &[Finding], offer: Action) -> CodeAction {
        CodeAction {
            kind: Some(kind_of(&offer)),
            title: offer.title,
            is_preferred: (offer.preferred && self.client.preferred_actions).then_some(true),
            diagnostics: offer.finding.map(|index| vec![self.diagnostic(file, &findings[index])]),
            edit: Some(self.workspace_edit(&file.source, offer.edits)),
            ..Default::default()
        }
    }

    /// The client refuses the edit if the file exists.
    pub(crate) fn new_file(&self, name: &str, new_text: String) -> WorkspaceEdit {
        let uri = self.uri_of(name);
        let create = lsp_types::CreateFile { uri: uri.clone(), options: None, annotation_id: None };
        let fill = document_change(uri, None, vec![TextEdit { range: Default::default(), new_text }]);
        WorkspaceEdit { document_changes: Some(vec![create.into(), fill]), ..Default::default() }
    }

    pub(crate) fn workspace_edit(&self, source: &Source, edits: Vec<Edit>) -> WorkspaceEdit {
        let text_edit =
            |edit: Edit| TextEdit { range: self.client.encoding.range(source, edit.span), new_text: edit.text };
        let (uri, edits) = (self.uri_of(&source.name), edits.into_iter().map(text_edit).collect());
        if self.client.versioned_edits {
            let version = self.documents.get(&source.name).map(|document| document.version);
            WorkspaceEdit { document_changes: Some(vec![document_change(uri, version, edits)]), ..Default::default() }
        } else {
            WorkspaceEdit { changes: Some([(uri, edits)].into()), ..Default::default() }
        }
    }
}

fn document_change(uri: Uri, version: Option<i32>, edits: Vec<TextEdit>) -> DocumentChange {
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
