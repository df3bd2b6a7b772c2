//! Which code handles each message, and which work comes first.

use crdcheck_core::Manifest;
use lsp_types::json_rpc::Id;
use lsp_types::{
    CodeActionRequest, CompletionRequest, DefinitionRequest, DocumentSymbolRequest, ErrorCodes, HoverRequest,
    InitializeRequest, InlayHintRequest, LogMessageNotification, LogMessageParams, LspErrorCodes,
    LspNotificationMethod, LspRequestMethod, MessageType, RegistrationParams, RegistrationRequest, Request,
    ShutdownRequest,
};
use serde_json::{Value, from_value};

use crate::capabilities::{self, Client};
use crate::incoming::{self, Incoming, PendingRequest, Queued, document_of, part};
use crate::needs::{Purpose, Ticket};
use crate::protocol::{
    AddSchemaRequest, ClusterOption, DocumentTextRequest, GoverningSchemaRequest, SECTION, StatusRequest,
};
use crate::server::{Phase, Server};
use crate::{diagnostics, folders, uri};

impl Server {
    /// Does a slice of work. `false` means that there is none until the next message or answer.
    pub fn step(&mut self) -> bool {
        if self.phase != Phase::Running {
            return false;
        }
        self.apply_queued_changes()
            || self.parse_edited_document()
            || (!self.awaits_descriptions() && self.answer_request())
            || self.check_open_document()
            || self.advance_project()
            || self.check_closed_files()
            || self.finish_background_work()
    }

    /// Takes one JSON-RPC message, without framing.
    pub fn receive(&mut self, json: &str) {
        let Incoming { id, method, params, result, error } = match incoming::parse(json) {
            Ok(message) => message,
            Err(error) => {
                let code = if error.is_data() { ErrorCodes::InvalidRequest } else { ErrorCodes::ParseError };
                return self.outbox.refuse(Id::Null, code, &error.to_string());
            }
        };
        match (method, id) {
            (Some(method), Some(id)) => self.requested(PendingRequest { id, method, params }),
            (Some(method), None) if method.starts_with("textDocument/") && !self.queue.is_empty() => {
                self.queue.push_back(Queued::Change { method, params });
            }
            (Some(method), None) => self.notified(&method, params),
            (None, Some(Id::Number(id))) => self.responded(Ticket(id), result, error),
            (None, _) if error.is_some() => {}
            (None, id) => self.outbox.refuse(id.unwrap_or(Id::Null), ErrorCodes::InvalidRequest, "not a request"),
        }
    }

    fn requested(&mut self, request: PendingRequest) {
        let (code, why) = match (self.phase, request.method.as_str().into()) {
            (Phase::Starting, LspRequestMethod::Initialize) => return self.initialize(request.id, &request.params),
            (Phase::Starting, _) => (ErrorCodes::ServerNotInitialized, "`initialize` must come first"),
            (Phase::Running, LspRequestMethod::Initialize) => (ErrorCodes::InvalidRequest, "already initialized"),
            (Phase::Running, LspRequestMethod::Shutdown) => {
                while self.apply_queued_changes() || self.parse_edited_document() || self.answer_request() {}
                self.give_up_waiting_requests();
                self.phase = Phase::ShutDown;
                return self.outbox.reply::<ShutdownRequest>(request.id, ());
            }
            (Phase::Running, _) => return self.queue.push_back(Queued::Request(request)),
            _ => (ErrorCodes::InvalidRequest, "the server has shut down"),
        };
        self.outbox.refuse(request.id, code, why);
    }

    fn initialize(&mut self, id: Id, params: &Value) {
        self.phase = Phase::Running;
        self.client = Client::read(params);
        if self.client.wants_log {
            crdcheck_project::logging::start();
        }
        self.client.first_roots = folders::names(params, "/workspaceFolders");
        if self.client.first_roots.is_empty() {
            self.client.first_roots.extend(part(params, "/rootUri").as_ref().map(uri::to_folder_name));
        }
        match part(params, "/initializationOptions/cluster") {
            Some(ClusterOption::Chosen { context }) => self.use_cluster(context.as_deref()),
            Some(ClusterOption::Current(true)) => self.use_cluster(None),
            Some(ClusterOption::Current(false)) | None => {}
        }
        self.outbox.reply::<InitializeRequest>(id, capabilities::of_server(&self.client));
        if let Some(catalogs) = part::<Vec<String>>(params, "/initializationOptions/catalogs")
            && let Err(why) = self.use_catalogs(&catalogs)
        {
            self.outbox.complain(why);
        }
        if part(params, "/initializationOptions/render") == Some(true) {
            self.project.set_rendering(true);
        }
    }

    fn initialized(&mut self) {
        let registrations = capabilities::registrations(&self.client);
        if !registrations.is_empty() {
            self.outbox.request::<RegistrationRequest>(RegistrationParams { registrations }, Purpose::Nothing);
        }
        let roots = std::mem::take(&mut self.client.first_roots);
        self.change_roots(roots, &[]);
    }

    fn apply_queued_changes(&mut self) -> bool {
        let length = self.queue.len();
        let is_change = |queued: &mut Queued| matches!(queued, Queued::Change { .. });
        while let Some(Queued::Change { method, params }) = self.queue.pop_front_if(is_change) {
            self.notified(&method, params);
        }
        self.queue.len() < length
    }

    fn notified(&mut self, method: &str, params: Value) {
        if let Err(error) = self.try_notified(method, params) {
            let message = format!("ignored a malformed {method}: {error}");
            self.outbox.notify::<LogMessageNotification>(LogMessageParams { kind: MessageType::Error, message });
        }
    }

    fn try_notified(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        use LspNotificationMethod as Method;
        match method.into() {
            Method::Exit => self.phase = Phase::Exited(u8::from(self.phase != Phase::ShutDown)),
            _ if self.phase != Phase::Running => {}
            Method::Initialized => self.initialized(),
            Method::CancelRequest => self.cancel(from_value(params["id"].clone())?),
            Method::TextDocumentDidOpen => self.opened(from_value(params)?),
            Method::TextDocumentDidChange => self.edited(from_value(params)?),
            Method::TextDocumentDidSave => self.saved(&from_value(params)?),
            Method::TextDocumentDidClose => self.closed(&from_value(params)?),
            Method::WorkspaceDidChangeWatchedFiles => self.files_changed(from_value(params)?),
            Method::WorkspaceDidChangeWorkspaceFolders => {
                self.change_roots(folders::names(&params, "/event/added"), &folders::names(&params, "/event/removed"));
            }
            Method::WorkspaceDidChangeConfiguration => self.settings_changed(&params["settings"][SECTION]),
            _ => {}
        }
        Ok(())
    }

    fn answer_request(&mut self) -> bool {
        let next = self.queue.pop_front_if(|queued| matches!(queued, Queued::Request(_)));
        let Some(Queued::Request(PendingRequest { id, method, params })) = next else { return false };
        match method.as_str().into() {
            CompletionRequest::METHOD => self.serve::<CompletionRequest, _>(id, params, Server::completion),
            HoverRequest::METHOD => self.serve::<HoverRequest, _>(id, params, Server::hover),
            DefinitionRequest::METHOD => self.serve::<DefinitionRequest, _>(id, params, Server::definition),
            DocumentSymbolRequest::METHOD => self.serve::<DocumentSymbolRequest, _>(id, params, Server::symbols),
            InlayHintRequest::METHOD => self.serve::<InlayHintRequest, _>(id, params, Server::hints),
            CodeActionRequest::METHOD => self.serve::<CodeActionRequest, _>(id, params, Server::code_actions),
            GoverningSchemaRequest::METHOD => {
                self.serve::<GoverningSchemaRequest, _>(id, params, Server::governing_schema);
            }
            StatusRequest::METHOD => {
                let status = from_value(params).ok().and_then(|params| self.status(params));
                self.outbox.reply::<StatusRequest>(id, status);
            }
            AddSchemaRequest::METHOD => {
                match from_value(params).map_err(|error| error.to_string()).and_then(|params| self.add_schema(&params))
                {
                    Ok(edit) => self.outbox.reply::<AddSchemaRequest>(id, edit),
                    Err(why) => self.outbox.refuse(id, ErrorCodes::Custom(LspErrorCodes::RequestFailed.into()), &why),
                }
            }
            DocumentTextRequest::METHOD => {
                let text = from_value(params)
                    .ok()
                    .and_then(|params| diagnostics::document_text(&params).or_else(|| self.old_text(&params.uri)));
                self.outbox.reply::<DocumentTextRequest>(id, text);
            }
            LspRequestMethod::WorkspaceExecuteCommand => self.execute(id, from_value(params).unwrap_or_default()),
            _ => self.outbox.refuse(id, ErrorCodes::MethodNotFound, &format!("unknown method {method}")),
        }
        true
    }

    /// Answers a request about an open document. The answer is null if it names no such document or no place in it.
    fn serve<R: Request<Result = Option<T>>, T>(
        &mut self,
        id: Id,
        params: Value,
        feature: fn(&mut Server, &Manifest, R::Params) -> Option<T>,
    ) {
        let file = document_of(&params).and_then(|document| self.open_file(&uri::to_name(&document)));
        let result = file.and_then(|file| feature(self, &file, from_value(params).ok()?));
        self.outbox.reply::<R>(id, result);
    }
}
