//! What the two sides can do.

use serde_json::Value;

use crate::positions::Encoding;
use crate::rpc::{items, object};
use crate::{actions, commands};

#[derive(Default)]
pub struct Client {
    pub encoding: Encoding,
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
}

impl Client {
    pub fn read(capabilities: &Value) -> Client {
        let at = |pointer: &str| capabilities.pointer(pointer).unwrap_or(&Value::Null);
        let can = |pointer: &str| *at(pointer) == true;
        let lists = |pointer: &str, name: &str| items(at(pointer)).iter().any(|item| item == name);
        let encoding = Encoding::ALL.into_iter().find(|encoding| lists("/general/positionEncodings", encoding.name()));
        Client {
            encoding: encoding.unwrap_or_default(),
            progress: can("/window/workDoneProgress"),
            watches_files: can("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            gives_settings: can("/workspace/configuration"),
            registers_for_settings: can("/workspace/didChangeConfiguration/dynamicRegistration"),
            versioned_edits: can("/workspace/workspaceEdit/documentChanges"),
            creates_files: can("/workspace/applyEdit")
                && lists("/workspace/workspaceEdit/resourceOperations", "create"),
            shows_documents: can("/window/showDocument/support"),
            refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
            snippets: can("/textDocument/completion/completionItem/snippetSupport"),
            markdown_hovers: lists("/textDocument/hover/contentFormat", "markdown"),
            markdown_completions: lists("/textDocument/completion/completionItem/documentationFormat", "markdown"),
            definition_links: can("/textDocument/definition/linkSupport"),
            nested_symbols: can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
        }
    }
}

const INCREMENTAL_SYNC: u8 = 2;

/// The answer to `initialize`.
pub fn of_server(encoding: Encoding) -> Value {
    let capabilities = object! {
        "positionEncoding": encoding.name(),
        "textDocumentSync": object! {"openClose": true, "change": INCREMENTAL_SYNC, "save": true},
        "completionProvider": object! {"triggerCharacters": [".", " ", "\""].as_slice()},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": object! {"label": "crdcheck"},
        "inlayHintProvider": true,
        "codeActionProvider": object! {"codeActionKinds": actions::KINDS.as_slice()},
        "executeCommandProvider": object! {"commands": commands::ALL.as_slice()},
        "workspace": object! {"workspaceFolders": object! {"supported": true, "changeNotifications": true}},
    };
    let info = object! {"name": "crdcheck", "version": env!("CARGO_PKG_VERSION")};
    object! {"capabilities": capabilities, "serverInfo": info}
}

/// What the server asks to be told of.
pub fn registrations(client: &Client) -> Vec<Value> {
    const CREATE_OR_DELETE: u8 = 5;
    const CHANGE: u8 = 2;
    let mut registrations = Vec::new();
    if client.watches_files {
        // A folder that is moved or deleted is reported alone, under any name.
        let watchers = vec![
            object! {"globPattern": "**/*", "kind": CREATE_OR_DELETE},
            object! {"globPattern": "**/*.{yaml,yml,json,YAML,YML,JSON}", "kind": CHANGE},
            object! {"globPattern": "**/{Kustomization,.gitignore}", "kind": CHANGE},
        ];
        let options = object! {"watchers": watchers};
        registrations
            .push(object! {"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
    }
    if client.registers_for_settings {
        let options = object! {"section": "crdcheck"};
        registrations
            .push(object! {"id": "settings", "method": "workspace/didChangeConfiguration", "registerOptions": options});
    }
    registrations
}
