//! What the two sides can do.

use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DidChangeConfigurationNotification,
    DidChangeConfigurationRegistrationOptions, DidChangeWatchedFilesNotification,
    DidChangeWatchedFilesRegistrationOptions, DocumentSymbolOptions, ExecuteCommandOptions, FileSystemWatcher,
    GlobPattern, InitializeResult, MarkupKind, Notification, PositionEncodingKind, Registration, ResourceOperationKind,
    ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions, WatchKind,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use serde_json::Value;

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
    pub gives_settings: bool,
    pub registers_for_settings: bool,
    pub versioned_edits: bool,
    pub creates_files: bool,
    pub shows_documents: bool,
    pub refreshes_hints: bool,
    pub snippets: bool,
    pub markdown_hovers: bool,
    pub markdown_completions: bool,
    pub definition_links: bool,
    pub nested_symbols: bool,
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
        let has_markdown = |pointer| {
            part::<Vec<MarkupKind>>(capabilities, pointer).is_some_and(|all| all.contains(&MarkupKind::Markdown))
        };
        let encodings: Vec<PositionEncodingKind> = part(capabilities, "/general/positionEncodings").unwrap_or_default();
        let operations: Vec<ResourceOperationKind> =
            part(capabilities, "/workspace/workspaceEdit/resourceOperations").unwrap_or_default();
        Client {
            encoding: PositionEncoding::ALL
                .into_iter()
                .find(|ours| encodings.contains(&ours.kind()))
                .unwrap_or_default(),
            progress: can("/window/workDoneProgress"),
            watches_files: can("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            gives_settings: can("/workspace/configuration"),
            registers_for_settings: can("/workspace/didChangeConfiguration/dynamicRegistration"),
            versioned_edits: can("/workspace/workspaceEdit/documentChanges"),
            creates_files: can("/workspace/applyEdit") && operations.contains(&ResourceOperationKind::Create),
            shows_documents: can("/window/showDocument/support"),
            refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
            snippets: can("/textDocument/completion/completionItem/snippetSupport"),
            markdown_hovers: has_markdown("/textDocument/hover/contentFormat"),
            markdown_completions: has_markdown("/textDocument/completion/completionItem/documentationFormat"),
            definition_links: can("/textDocument/definition/linkSupport"),
            nested_symbols: can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            has_file_system: part(params, "/initializationOptions/fileSystem") == Some(true),
            has_descriptions: part(params, "/initializationOptions/descriptions") == Some(true),
            wants_log: part(params, "/initializationOptions/verbose") == Some(true),
            first_roots: Vec::new(),
        }
    }
}

/// The answer to `initialize`.
pub fn of_server(encoding: PositionEncoding) -> InitializeResult {
    let strings = |items: &[&str]| items.iter().map(|item| (*item).to_owned()).collect();
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let symbols = DocumentSymbolOptions { label: Some("crdcheck".to_owned()), ..Default::default() };
    let action_kinds = vec![CodeActionKind::QuickFix, CodeActionKind::Refactor, FIX_ALL];
    let actions = CodeActionOptions { code_action_kinds: Some(action_kinds), ..Default::default() };
    let folders = WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(true.into()) };
    let capabilities = ServerCapabilities {
        position_encoding: Some(encoding.kind()),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(strings(&[".", "\""])),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        document_symbol_provider: Some(symbols.into()),
        inlay_hint_provider: Some(true.into()),
        code_action_provider: Some(actions.into()),
        execute_command_provider: Some(ExecuteCommandOptions { commands: strings(&COMMANDS), ..Default::default() }),
        workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
        ..Default::default()
    };
    let info = ServerInfo { name: "crdcheck".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(info) }
}

/// What the server asks to be told of.
pub fn registrations(client: &Client) -> Vec<Registration> {
    let mut registrations = Vec::new();
    if client.watches_files {
        let watch =
            |glob: &str, kind| FileSystemWatcher { glob_pattern: GlobPattern::Pattern(glob.into()), kind: Some(kind) };
        let watchers = vec![
            // A folder that is moved or deleted is reported alone, under any name.
            watch("**/*", WatchKind::Custom(u32::from(WatchKind::Create) | u32::from(WatchKind::Delete))),
            watch("**/*.{yaml,yml,json,YAML,YML,JSON}", WatchKind::Change),
            watch("**/{Kustomization,.gitignore}", WatchKind::Change),
        ];
        let options = untyped(DidChangeWatchedFilesRegistrationOptions { watchers });
        registrations.push(registration::<DidChangeWatchedFilesNotification>("files", options));
    }
    if client.registers_for_settings {
        let options = untyped(DidChangeConfigurationRegistrationOptions { section: Some(SECTION.to_owned().into()) });
        registrations.push(registration::<DidChangeConfigurationNotification>("settings", options));
    }
    registrations
}

fn registration<N: Notification>(id: &str, options: Value) -> Registration {
    Registration { id: id.to_owned(), method: N::METHOD.to_string(), register_options: Some(options) }
}
