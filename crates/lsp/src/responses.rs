//! The answers to the server's own requests and needs.

use crdcheck_core::cluster::Failure;
use lsp_types::ApplyWorkspaceEditResult;
use serde_json::{Value, from_value};

use crate::incoming::ResponseError;
use crate::needs::{Answer, Purpose, Ticket};
use crate::server::Server;

impl Server {
    /// The host's answer to a need.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) {
        match (self.outbox.awaited.remove(&ticket), answer) {
            (Some(Purpose::Files(lane)), Answer::Files(answer)) => self.project.answer(lane, answer),
            (Some(Purpose::Fetching(fetch)), Answer::Fetched(result)) => self.fetched(fetch, result),
            _ => {}
        }
    }

    /// The client's response to a request.
    pub(crate) fn responded(&mut self, ticket: Ticket, result: Value, error: Option<ResponseError>) {
        let Some(purpose) = self.outbox.awaited.remove(&ticket) else { return };
        match purpose {
            Purpose::Nothing | Purpose::Files(_) => {}
            Purpose::Settings { roots } => self.settings_arrived(roots, from_value(result).unwrap_or_default()),
            Purpose::Progress => self.progress.granted(&mut self.outbox, error.is_none()),
            Purpose::ClientFiles(lane, request) => self.client_gave_files(lane, request, result),
            Purpose::Fetching(fetch) => {
                let complaint = error.and_then(|error| error.message).unwrap_or_else(|| "no answer".to_owned());
                self.fetched(fetch, from_value(result).map_err(|_| Failure::from_kubectl(&complaint)));
            }
            Purpose::ShowDocument { uri } => {
                let result: ApplyWorkspaceEditResult = from_value(result).unwrap_or_default();
                self.example_created(uri, result.applied);
            }
        }
    }
}
