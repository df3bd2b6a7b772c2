//! Which code handles each message.

use serde_json::Value;

use crate::needs::Purpose;
use crate::rpc::{self, Request, items, object};
use crate::{Phase, Server, capabilities, uri};

impl Server {
    /// Takes one JSON-RPC message, without framing.
    pub fn receive(&mut self, message: &str) {
        let mut message: Value = match serde_json::from_str(message).or_else(|_| serde_json::from_str(&mend(message))) {
            Ok(message) => message,
            Err(error) => return self.outbox.refuse(&Value::Null, rpc::PARSE_ERROR, &error.to_string()),
        };
        let (id, params) = (rpc::take(&mut message, "/id"), rpc::take(&mut message, "/params"));
        match (rpc::into_string(rpc::take(&mut message, "/method")), id) {
            (Some(method), Value::Null) => self.notified(&method, params),
            (Some(method), id) => self.requested(Request { id, method, params }),
            (None, id) => match id.as_u64() {
                Some(id) => self.responded(id, rpc::take(&mut message, "/result"), &message["error"]),
                None if message["error"].is_null() => self.outbox.refuse(&id, rpc::INVALID_REQUEST, "not a request"),
                None => {}
            },
        }
    }

    fn requested(&mut self, request: Request) {
        let id = &request.id;
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => self.initialize(&request),
            (Phase::Starting, _) => self.outbox.refuse(id, rpc::NOT_INITIALIZED, "`initialize` must come first"),
            (Phase::Running, "initialize") => self.outbox.refuse(id, rpc::INVALID_REQUEST, "already initialized"),
            (Phase::Running, "shutdown") => {
                while self.parse_edited_document() || self.answer_request() {}
                self.phase = Phase::ShutDown;
                self.outbox.reply(id, &Value::Null);
            }
            (Phase::Running, _) => self.requests.push_back(request),
            _ => self.outbox.refuse(id, rpc::INVALID_REQUEST, "the server has shut down"),
        }
    }

    fn initialize(&mut self, Request { id, params, .. }: &Request) {
        self.phase = Phase::Running;
        self.client = capabilities::Client::read(&params["capabilities"]);
        self.index.roots = folder_names(&params["workspaceFolders"]);
        if self.index.roots.is_empty() {
            self.index.roots.extend(params["rootUri"].as_str().map(folder_name));
        }
        let cluster = &params["initializationOptions"]["cluster"];
        if cluster.is_object() || *cluster == true {
            self.use_cluster(cluster["context"].as_str());
        }
        self.outbox.reply(id, &capabilities::of_server(self.client.encoding));
    }

    fn initialized(&mut self) {
        let registrations = capabilities::registrations(&self.client);
        if !registrations.is_empty() {
            self.outbox.request(
                "client/registerCapability",
                object! {"registrations": registrations},
                Purpose::Nothing,
            );
        }
        let roots = std::mem::take(&mut self.index.roots);
        self.change_roots(roots, &[]);
    }

    fn notified(&mut self, method: &str, mut params: Value) {
        if method == "exit" {
            self.phase = Phase::Exited(u8::from(self.phase != Phase::ShutDown));
        }
        if self.phase != Phase::Running {
            return;
        }
        let uri = params["textDocument"]["uri"].as_str().map(str::to_owned);
        match (method, uri) {
            ("initialized", _) => self.initialized(),
            ("$/cancelRequest", _) => self.drop_requests(rpc::CANCELLED, &|request| request.id == params["id"]),
            ("textDocument/didOpen", Some(uri)) => self.opened(uri, &mut params),
            ("textDocument/didChange", Some(uri)) => {
                self.drop_requests_about(&uri);
                self.edited(&uri, &mut params);
            }
            ("textDocument/didSave", Some(uri)) => self.saved(&uri::to_name(&uri)),
            ("textDocument/didClose", Some(uri)) => {
                self.drop_requests_about(&uri);
                self.closed(&uri::to_name(&uri));
            }
            ("workspace/didChangeWatchedFiles", _) => self.files_changed(items(&params["changes"])),
            ("workspace/didChangeWorkspaceFolders", _) => {
                self.change_roots(folder_names(&params["event"]["added"]), &folder_names(&params["event"]["removed"]));
            }
            ("workspace/didChangeConfiguration", _) => self.settings_changed(&params["settings"]["crdcheck"]),
            _ => {}
        }
    }

    fn drop_requests_about(&mut self, uri: &str) {
        self.drop_requests(rpc::CONTENT_MODIFIED, &|request| request.params["textDocument"]["uri"] == uri);
    }

    fn drop_requests(&mut self, code: i32, is_stale: &dyn Fn(&Request) -> bool) {
        self.requests.retain(|request| {
            let stale = is_stale(request);
            if stale {
                self.outbox.refuse(&request.id, code, "no longer needed");
            }
            !stale
        });
    }

    pub(crate) fn answer_request(&mut self) -> bool {
        let Some(Request { id, method, params }) = self.requests.pop_front() else { return false };
        let feature = match method.as_str() {
            "textDocument/completion" => Server::completion,
            "textDocument/hover" => Server::hover,
            "textDocument/definition" => Server::definition,
            "textDocument/documentSymbol" => Server::symbols,
            "textDocument/inlayHint" => Server::hints,
            "textDocument/codeAction" => Server::code_actions,
            "crdcheck/governingSchema" => Server::governing_schema,
            other => {
                match other {
                    "crdcheck/documentText" => {
                        self.outbox.reply(&id, &crate::diagnostics::document_text(&params).into())
                    }
                    "workspace/executeCommand" => self.execute(id, &params),
                    _ => self.outbox.refuse(&id, rpc::METHOD_NOT_FOUND, &format!("unknown method {other}")),
                }
                return true;
            }
        };
        let name = uri::to_name(params["textDocument"]["uri"].as_str().unwrap_or_default());
        let file = self.open_file(&name);
        let result = file.and_then(|file| feature(self, &file, &params));
        self.outbox.reply(&id, &result.unwrap_or_default());
        true
    }
}

fn folder_name(uri: &str) -> String {
    uri::to_name(uri).trim_end_matches('/').to_owned()
}

fn folder_names(folders: &Value) -> Vec<String> {
    items(folders).iter().filter_map(|folder| folder["uri"].as_str().map(folder_name)).collect()
}

/// JavaScript sends half a surrogate pair as an escape that Rust refuses. Dropping that message would leave the two
/// sides with different texts, so it becomes U+FFFD, which is as wide.
fn mend(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_lone) = match unit(rest) {
            Some(0xD800..0xDC00) if matches!(unit(&rest[6..]), Some(0xDC00..0xE000)) => (12, false),
            Some(0xD800..0xE000) => (6, true),
            _ => (rest.ceil_char_boundary(2), false),
        };
        mended.push_str(if is_lone { "\u{fffd}" } else { &rest[..length] });
        rest = &rest[length..];
    }
    mended + rest
}
