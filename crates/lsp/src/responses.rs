//! The answers to the server's own requests and needs.

use crdcheck_core::cluster::Failure;
use lsp_types::ApplyWorkspaceEditResult;
use serde::de::DeserializeOwned;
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
            (Some(Purpose::Downloading(_)), Answer::Downloaded(results)) => self.project.downloaded(results),
            (Some(Purpose::Rendering(root)), Answer::Rendered(output)) => self.rendered(root, output),
            (Some(Purpose::Descriptions), Answer::Descriptions(json)) => self.descriptions_arrived(json),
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
                self.fetched(fetch, outcome(result, error).map_err(|complaint| Failure::from_kubectl(&complaint)));
            }
            Purpose::Downloading(wanted) => self.client_downloaded(wanted, result),
            Purpose::Rendering(root) => self.client_rendered(root, outcome(result, error)),
            Purpose::Descriptions => self.descriptions_arrived(outcome(result, error)),
            Purpose::ShowDocument { uri } => {
                let result: ApplyWorkspaceEditResult = from_value(result).unwrap_or_default();
                self.example_created(uri, result.applied);
            }
        }
    }
}

/// A result of the right type, or else the client's complaint.
fn outcome<T: DeserializeOwned>(result: Value, error: Option<ResponseError>) -> Result<T, String> {
    from_value(result).map_err(|_| error.and_then(|error| error.message).unwrap_or_else(|| "no answer".to_owned()))
}
