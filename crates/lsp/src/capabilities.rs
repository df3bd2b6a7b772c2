//! What the two sides can do.

use crdcheck_core::VersionRange;
use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DidChangeConfigurationNotification,
    DidChangeConfigurationRegistrationOptions, DidChangeWatchedFilesNotification,
    DidChangeWatchedFilesRegistrationOptions, DocumentSymbolOptions, ExecuteCommandOptions, FileSystemWatcher,
    GlobPattern, InitializeResult, InsertTextMode, MarkupKind, Notification, PositionEncodingKind, Registration,
    ResourceOperationKind, ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use serde_json::{Value, json};

use crate::incoming::part;
use crate::outbox::untyped;
use crate::positions::PositionEncoding;
use crate::protocol::{COMMANDS, FIX_ALL, SECTION};

/// What the client said in `initialize`.
#[derive(Default)]
pub struct Client {
    pub encoding: PositionEncoding,
    pub progress: bool,
    pub watches_files: bool,
    /// Also outside its workspace folders.
    pub watches_anywhere: bool,
    pub gives_settings: bool,
    pub registers_for_settings: bool,
    pub versioned_edits: bool,
    pub applies_edits: bool,
    pub creates_files: bool,
    pub shows_documents: bool,
    pub refreshes_hints: bool,
    pub snippets: bool,
    pub insert_text_modes: Vec<InsertTextMode>,
    /// It knows more kinds of completion than the first version of LSP had.
    pub newer_completion_kinds: bool,
    pub markdown_hovers: bool,
    pub markdown_completions: bool,
    pub definition_links: bool,
    pub nested_symbols: bool,
    pub symbol_labels: bool,
    /// Without this, a code action can only be a command.
    pub action_literals: bool,
    pub preferred_actions: bool,
    pub related_information: bool,
    pub code_descriptions: bool,
    pub versioned_diagnostics: bool,
    /// Those of its own commands that the server may refer to.
    commands: Vec<String>,
    /// It lists folders and reads bytes for the server.
    pub has_file_system: bool,
    /// It can send the descriptions of built-in kinds.
    pub has_descriptions: bool,
    pub wants_log: bool,
    /// Its workspace folders, which wait for `initialized`.
    pub first_roots: Vec<String>,
}

impl Client {
    /// Each capability is read on its own. As one typed value, all would be lost to a slip in one that we never use.
    pub fn read(params: &Value) -> Client {
        let capabilities = &params["capabilities"];
        let can = |pointer| part(capabilities, pointer) == Some(true);
        let has = |pointer| capabilities.pointer(pointer).is_some_and(|value| !value.is_null());
        let prefers_markdown = |pointer| part(capabilities, &format!("{pointer}/0")) == Some(MarkupKind::Markdown);
        let watches_files = can("/workspace/didChangeWatchedFiles/dynamicRegistration");
        let (applies_edits, versioned_edits) =
            (can("/workspace/applyEdit"), can("/workspace/workspaceEdit/documentChanges"));
        let encodings: Vec<PositionEncodingKind> = part(capabilities, "/general/positionEncodings").unwrap_or_default();
        let operations: Vec<ResourceOperationKind> =
            part(capabilities, "/workspace/workspaceEdit/resourceOperations").unwrap_or_default();
        Client {
            encoding: PositionEncoding::ALL
                .into_iter()
                .find(|ours| encodings.contains(&ours.kind()))
                .unwrap_or_default(),
            progress: can("/window/workDoneProgress"),
            watches_files,
            watches_anywhere: watches_files && can("/workspace/didChangeWatchedFiles/relativePatternSupport"),
            gives_settings: can("/workspace/configuration"),
            registers_for_settings: can("/workspace/didChangeConfiguration/dynamicRegistration"),
            versioned_edits,
            applies_edits,
            creates_files: applies_edits && versioned_edits && operations.contains(&ResourceOperationKind::Create),
            shows_documents: can("/window/showDocument/support"),
            refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
            snippets: can("/textDocument/completion/completionItem/snippetSupport"),
            insert_text_modes: part(
                capabilities,
                "/textDocument/completion/completionItem/insertTextModeSupport/valueSet",
            )
            .unwrap_or_default(),
            newer_completion_kinds: has("/textDocument/completion/completionItemKind/valueSet"),
            markdown_hovers: prefers_markdown("/textDocument/hover/contentFormat"),
            markdown_completions: prefers_markdown("/textDocument/completion/completionItem/documentationFormat"),
            definition_links: can("/textDocument/definition/linkSupport"),
            nested_symbols: can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            symbol_labels: can("/textDocument/documentSymbol/labelSupport"),
            action_literals: has("/textDocument/codeAction/codeActionLiteralSupport"),
            preferred_actions: can("/textDocument/codeAction/isPreferredSupport"),
            related_information: can("/textDocument/publishDiagnostics/relatedInformation"),
            code_descriptions: can("/textDocument/publishDiagnostics/codeDescriptionSupport"),
            versioned_diagnostics: can("/textDocument/publishDiagnostics/versionSupport"),
            commands: part(params, "/initializationOptions/commands").unwrap_or_default(),
            has_file_system: part(params, "/initializationOptions/fileSystem") == Some(true),
            has_descriptions: part(params, "/initializationOptions/descriptions") == Some(true),
            wants_log: part(params, "/initializationOptions/verbose") == Some(true),
            first_roots: Vec::new(),
        }
    }

    pub fn has_command(&self, command: &str) -> bool {
        self.commands.iter().any(|own| own == command)
    }
}

/// The answer to `initialize`.
pub fn of_server(client: &Client) -> InitializeResult {
    let strings = |items: &[&str]| items.iter().map(|item| (*item).to_owned()).collect();
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let symbols =
        DocumentSymbolOptions { label: client.symbol_labels.then(|| "crdcheck".to_owned()), ..Default::default() };
    let action_kinds = vec![CodeActionKind::QuickFix, CodeActionKind::Refactor, FIX_ALL];
    let actions = CodeActionOptions { code_action_kinds: Some(action_kinds), ..Default::default() };
    let folders = WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(true.into()) };
    let versions: Vec<_> = VersionRange::KNOWN.versions().map(|version| version.to_string()).collect();
    let capabilities = ServerCapabilities {
        position_encoding: Some(client.encoding.kind()),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(strings(&[".", "\""])),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        document_symbol_provider: Some(symbols.into()),
        inlay_hint_provider: Some(true.into()),
        code_action_provider: Some(if client.action_literals { actions.into() } else { true.into() }),
        execute_command_provider: Some(ExecuteCommandOptions { commands: strings(&COMMANDS), ..Default::default() }),
        workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
        experimental: Some(json!({ "kubernetesVersions": versions })),
        ..Default::default()
    };
    let info = ServerInfo { name: "crdcheck".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(info) }
}

/// What the server asks to be told of.
pub fn registrations(client: &Client) -> Vec<Registration> {
    let mut registrations = Vec::new();
    if client.watches_files {
        // A folder that is moved, deleted or replaced is reported alone, under any name.
        let watchers = vec![FileSystemWatcher { glob_pattern: GlobPattern::Pattern("**/*".into()), kind: None }];
        let options = untyped(DidChangeWatchedFilesRegistrationOptions { watchers });
        registrations.push(registration::<DidChangeWatchedFilesNotification>("files", options));
    }
    if client.registers_for_settings {
        let options = untyped(DidChangeConfigurationRegistrationOptions { section: Some(SECTION.to_owned().into()) });
        registrations.push(registration::<DidChangeConfigurationNotification>("settings", options));
    }
    registrations
}

pub fn registration<N: Notification>(id: &str, options: Value) -> Registration {
    Registration { id: id.to_owned(), method: N::METHOD.to_string(), register_options: Some(options) }
}
