//! Requests, and the changes of documents that came after them. LSP wants a request answered for the text that it was
//! asked about, and forbids `ContentModified` for a change that is only waiting to be read.

use lsp_types::json_rpc::Id;
use lsp_types::{ErrorCodes, LspErrorCodes};

use crate::incoming::{PendingRequest, Queued};
use crate::server::Server;

impl Server {
    pub(crate) fn next_request(&self) -> Option<&PendingRequest> {
        if let Queued::Request(request) = self.queue.front()? { Some(request) } else { None }
    }

    pub(crate) fn cancel(&mut self, id: Id) {
        let unanswered = self.queue.len() + self.verdicts.waiting.len();
        self.queue.retain(|queued| !matches!(queued, Queued::Request(request) if request.id == id));
        self.verdicts.waiting.retain(|waiting| *waiting != id);
        if self.queue.len() + self.verdicts.waiting.len() < unanswered {
            self.outbox.refuse(id, ErrorCodes::Custom(LspErrorCodes::RequestCancelled.into()), "cancelled");
        }
    }

    /// Every request gets an answer, also when the server is about to end.
    pub(crate) fn give_up_waiting_requests(&mut self) {
        for id in std::mem::take(&mut self.verdicts.waiting) {
            self.outbox.refuse(id, ErrorCodes::Custom(LspErrorCodes::RequestFailed.into()), "the server has shut down");
        }
    }
}
