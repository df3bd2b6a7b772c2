//! What waits to go out: JSON-RPC messages for the client, and needs for the host.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::json_rpc::{Error, Id, RequestObject, ResponseObject};
use lsp_types::{ErrorCodes, MessageType, Notification, Request, ShowMessageNotification, ShowMessageParams};
use serde::Serialize;

use crate::needs::{Need, Purpose, Ticket};

#[derive(Default)]
pub struct Outbox {
    pub messages: Vec<String>,
    pub needs: Vec<(Ticket, Need)>,
    /// Why each unanswered request or need was sent.
    pub awaited: BTreeMap<Ticket, Purpose>,
    last_id: i64,
    complaints: BTreeSet<String>,
}

impl Outbox {
    pub fn notify<N: Notification>(&mut self, params: N::Params) {
        self.send(&RequestObject::from_notification::<N>(params));
    }

    pub fn request<R: Request>(&mut self, params: R::Params, purpose: Purpose) {
        let Ticket(id) = self.await_answer(purpose);
        self.send(&RequestObject::from_request::<R>(id.into(), params));
    }

    pub fn need(&mut self, need: Need, purpose: Purpose) {
        let ticket = self.await_answer(purpose);
        self.needs.push((ticket, need));
    }

    pub fn reply<R: Request>(&mut self, id: Id, result: R::Result) {
        self.send(&ResponseObject::from_success::<R>(id, result));
    }

    pub fn refuse(&mut self, id: Id, code: ErrorCodes, message: &str) {
        self.send(&ResponseObject::from_error(id, Error { code, message: message.to_owned(), data: None }));
    }

    pub fn show(&mut self, kind: MessageType, message: &str) {
        // VS Code makes a link of `[text](command:...)` in a notification.
        let message = format!("crdcheck: {}", message.replace("](", "] ("));
        self.notify::<ShowMessageNotification>(ShowMessageParams { kind, message });
    }

    /// Shows a warning, unless it has been shown before.
    pub fn complain(&mut self, message: String) {
        if self.complaints.insert(message.clone()) {
            self.show(MessageType::Warning, &message);
        }
    }

    fn await_answer(&mut self, purpose: Purpose) -> Ticket {
        self.last_id += 1;
        if !matches!(purpose, Purpose::Nothing) {
            self.awaited.insert(Ticket(self.last_id), purpose);
        }
        Ticket(self.last_id)
    }

    fn send(&mut self, message: &impl Serialize) {
        self.messages.push(serde_json::to_string(message).expect("JSON values can be written"));
    }
}

/// For the fields to which LSP gives no type, since it depends on another field.
pub fn untyped(value: impl Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("LSP's types are JSON")
}
