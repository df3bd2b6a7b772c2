//! The descriptions of built-in kinds. They are large, so they are loaded when a hover or a completion first needs them.

use crdcheck_model::{may_be_built_in, split_api_version};
use lsp_types::{CompletionRequest, HoverRequest, LogMessageNotification, LogMessageParams, MessageType, Request};

use crate::needs::{Access, Need, Purpose};
use crate::protocol::{DescriptionsRequest, NoParams};
use crate::server::{Descriptions, Server};
use crate::uri;

impl Server {
    /// Whether the next request has to wait for the descriptions. Asks for them, once.
    pub(crate) fn awaits_descriptions(&mut self) -> bool {
        if self.descriptions == Descriptions::Settled || !self.next_request_shows_descriptions() {
            return false;
        }
        if self.descriptions == Descriptions::NotAsked {
            self.descriptions = Descriptions::Awaited;
            match self.access {
                Access::Host { .. } => self.outbox.need(Need::Descriptions, Purpose::Descriptions),
                Access::Client if self.client.has_descriptions => {
                    self.outbox.request::<DescriptionsRequest>(NoParams {}, Purpose::Descriptions);
                }
                Access::Client => self.descriptions = Descriptions::Settled,
            }
        }
        self.descriptions == Descriptions::Awaited
    }

    pub(crate) fn descriptions_arrived(&mut self, json: Result<String, String>) {
        self.descriptions = Descriptions::Settled;
        if let Err(cause) = json.and_then(|json| self.project.workspace_mut().set_descriptions(json)) {
            let message = format!("cannot load the descriptions of built-in kinds: {cause}");
            self.outbox.notify::<LogMessageNotification>(LogMessageParams { kind: MessageType::Warning, message });
        }
    }

    fn next_request_shows_descriptions(&mut self) -> bool {
        let Some(request) = self.next_request() else { return false };
        if ![HoverRequest::METHOD, CompletionRequest::METHOD].contains(&request.method.as_str().into()) {
            return false;
        }
        let file = request.document().and_then(|document| self.open_file(&uri::to_name(&document)));
        file.is_some_and(|file| {
            file.objects().any(|object| !object.is_crd() && may_be_built_in(split_api_version(object.api_version).0))
        })
    }
}
