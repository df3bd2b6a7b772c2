//! The server's state.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crdcheck_core::config::ConfigFile;
use crdcheck_core::{Finding, Manifest, SchemaCatalog};
use crdcheck_project::{LiveProject, OutsidePath};
use lsp_types::json_rpc::Id;
use lsp_types::{LogMessageNotification, LogMessageParams, MessageType, Uri};

use crate::capabilities::Client;
use crate::incoming::Queued;
use crate::needs::{Access, Need, Ticket};
use crate::outbox::Outbox;
use crate::progress::Progress;
use crate::repeats::Repeats;
use crate::walking_client::Listings;

pub struct Server {
    pub(crate) access: Access,
    pub(crate) phase: Phase,
    pub(crate) client: Client,
    pub(crate) outbox: Outbox,
    pub(crate) queue: VecDeque<Queued>,
    pub(crate) project: LiveProject,
    /// The open ones, by name. A name is a path for a `file:` URI, and otherwise the URI with its path decoded.
    pub(crate) documents: BTreeMap<String, OpenDocument>,
    /// How many requests for the settings are unanswered.
    pub(crate) awaited_settings: usize,
    /// The settings of a client that sends them, and cannot be asked.
    pub(crate) pushed_settings: ConfigFile,
    pub(crate) listings: Listings,
    pub(crate) verdicts: Verdicts,
    pub(crate) cluster: Fetches,
    /// Those that the user allows downloads from.
    pub(crate) catalogs: Vec<SchemaCatalog>,
    pub(crate) watchers: Watchers,
    pub(crate) descriptions: Descriptions,
    pub(crate) progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Starting,
    Running,
    ShutDown,
    Exited(u8),
}

pub struct OpenDocument {
    /// The offset at which the latest edit ended, until completion is asked for there.
    pub edited_to: Option<u32>,
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    /// The text, while it is newer than the workspace's.
    pub unparsed: Option<String>,
    /// `None` when something that they rest on has changed.
    pub findings: Option<Arc<[Finding]>>,
    /// The client has the diagnostics of this version.
    pub is_published: bool,
    /// The log says where its schemas come from. That is not repeated for each keystroke.
    pub is_logged: bool,
    /// What its CRDs are compared with.
    pub old: Option<Arc<Manifest>>,
}

#[derive(Default)]
pub struct Verdicts {
    /// The files that have diagnostics in the client.
    pub shown: BTreeMap<String, Shown>,
    pub stale_closed: BTreeSet<String>,
    pub repeats: Repeats,
    /// Some were given while the project was loading. They are renewed when it comes to rest.
    pub are_provisional: bool,
    /// Codes whose explanations the host has written.
    pub explained: BTreeSet<&'static str>,
    /// Requests that wait for the check of the whole workspace.
    pub waiting: Vec<Id>,
    /// The client holds an answer to `crdcheck/governingSchema` or `crdcheck/status`.
    pub has_named_a_schema: bool,
    /// That answer says that work is under way.
    pub has_said_it_is_busy: bool,
}

pub struct Shown {
    pub digest: u64,
    pub errors: usize,
    pub warnings: usize,
}

#[derive(Default)]
pub struct Fetches {
    pub is_on: bool,
    pub context: Option<String>,
    /// Until then one request goes at a time, since each run of kubectl could start a login of its own.
    pub has_answered: bool,
    pub failure: Option<String>,
    /// Answers to an earlier one are from another cluster, or out of date.
    pub generation: u32,
    pub under_way: BTreeSet<String>,
}

#[derive(Default)]
pub struct Watchers {
    /// Each with the id of its registration.
    pub paths: Vec<(OutsidePath, String)>,
    pub last_id: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descriptions {
    NotAsked,
    Awaited,
    /// Loaded, or not to be had.
    Settled,
}

impl Server {
    pub fn new(access: Access) -> Server {
        Server {
            access,
            phase: Phase::Starting,
            client: Default::default(),
            outbox: Default::default(),
            queue: Default::default(),
            project: Default::default(),
            documents: Default::default(),
            awaited_settings: 0,
            pushed_settings: Default::default(),
            listings: Default::default(),
            verdicts: Default::default(),
            cluster: Default::default(),
            catalogs: Vec::new(),
            watchers: Default::default(),
            descriptions: Descriptions::NotAsked,
            progress: Default::default(),
        }
    }

    /// JSON-RPC messages for the client, without framing.
    pub fn take_messages(&mut self) -> Vec<String> {
        if self.client.wants_log {
            for message in crdcheck_project::logging::take_lines() {
                self.outbox.notify::<LogMessageNotification>(LogMessageParams { kind: MessageType::Log, message });
            }
        }
        std::mem::take(&mut self.outbox.messages)
    }

    /// Always empty with [`Access::Client`].
    pub fn take_needs(&mut self) -> Vec<(Ticket, Need)> {
        std::mem::take(&mut self.outbox.needs)
    }

    /// What the process should end with, once the client has said `exit`.
    pub fn exit_code(&self) -> Option<u8> {
        if let Phase::Exited(code) = self.phase { Some(code) } else { None }
    }
}
