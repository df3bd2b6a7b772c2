//! The language server as a state machine: messages in; messages and requests for files or schemas out.
//!
//! [`Server::receive`] only takes note, and [`Server::step`] does one slice of work, most urgent first. A host
//! delivers all waiting input between steps, so work that an edit or a cancellation has made stale is never done.
//!
//! Messages are read and written as plain JSON, because a crate of LSP types adds about 90 KB to the wasm.

mod actions;
mod capabilities;
mod cluster;
mod commands;
mod completion;
mod configs;
mod diagnostics;
mod dispatch;
mod documents;
mod index;
mod markdown;
mod navigation;
mod needs;
mod positions;
mod progress;
mod rpc;
mod uri;

use std::collections::{BTreeMap, VecDeque};

use crdcheck_core::Workspace;

pub use needs::{Access, Answer, Need, Ticket};

pub struct Server {
    access: Access,
    phase: Phase,
    client: capabilities::Client,
    outbox: rpc::Outbox,
    requests: VecDeque<rpc::Request>,
    workspace: Workspace,
    /// The open ones, by name. A name is a path for a `file:` URI, and otherwise the URI with its path decoded.
    documents: BTreeMap<String, documents::Document>,
    index: index::Index,
    configs: configs::Configs,
    verdicts: diagnostics::Verdicts,
    cluster: cluster::Fetches,
    progress: progress::Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
    Exited(u8),
}

impl Server {
    pub fn new(access: Access) -> Server {
        Server {
            access,
            phase: Phase::Starting,
            client: Default::default(),
            outbox: Default::default(),
            requests: Default::default(),
            workspace: Default::default(),
            documents: Default::default(),
            index: Default::default(),
            configs: Default::default(),
            verdicts: Default::default(),
            cluster: Default::default(),
            progress: Default::default(),
        }
    }

    /// Does a slice of work. `false` means that there is none until the next message or answer.
    pub fn step(&mut self) -> bool {
        if self.phase != Phase::Running {
            return false;
        }
        self.parse_edited_document()
            || self.answer_request()
            || self.check_open_document()
            || self.advance_index()
            || self.check_closed_files()
            || self.finish_workspace_check()
    }

    /// JSON-RPC messages for the client, without framing.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outbox.messages)
    }

    /// What the process should end with, once the client has said `exit`.
    pub fn exit_code(&self) -> Option<u8> {
        if let Phase::Exited(code) = self.phase { Some(code) } else { None }
    }
}
