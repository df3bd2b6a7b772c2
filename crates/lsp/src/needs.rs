//! What the server wants from the world, and how the answers come back.

use crdcheck_core::catalog::cluster::{Failure, Request, kubectl_arguments};
use serde_json::Value;

use crate::rpc::{self, object};
use crate::{Server, uri};

/// Who reads files and runs kubectl.
pub enum Access {
    /// The LSP client, through `crdcheck/*` requests. It also shows `crdcheck:` URIs.
    Client,
    /// The host, through [`Server::take_needs`]. `documents` is a folder for the explanations of codes.
    Host { documents: Option<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// Paths are absolute and have `/` between folders.
#[derive(Debug, PartialEq, Eq)]
pub enum Need {
    /// Each path that is a file, and the YAML and JSON files below each that is a folder, .gitignore respected.
    FindFiles(Vec<String>),
    ReadFiles(Vec<String>),
    /// An API path of the cluster. `None` is kubectl's current context.
    Fetch {
        context: Option<String>,
        request: Request,
        use_cache: bool,
    },
    /// It takes no answer.
    WriteFile {
        path: String,
        text: String,
    },
}

pub enum Answer {
    Found(Vec<String>),
    /// `None` for a file that cannot be read.
    Read(Vec<Option<String>>),
    Fetched(Result<String, Failure>),
}

pub enum Purpose {
    Nothing,
    Settings { roots: Vec<String> },
    Progress,
    Listing(Listing),
    Reading { names: Vec<String>, is_context: bool },
    Fetching(crate::cluster::Fetch),
    ShowDocument { uri: String },
}

pub enum Listing {
    Root(String),
    Schemas(String),
    /// Paths that have appeared and may be folders.
    Created,
}

impl Server {
    /// Always empty with [`Access::Client`].
    pub fn take_needs(&mut self) -> Vec<(Ticket, Need)> {
        std::mem::take(&mut self.outbox.needs)
    }

    pub fn answer(&mut self, ticket: Ticket, answer: Answer) {
        match (self.outbox.awaited.remove(&ticket.0), answer) {
            (Some(Purpose::Listing(listing)), Answer::Found(names)) => self.listed(listing, names),
            (Some(Purpose::Reading { names, is_context }), Answer::Read(texts)) => self.read(names, texts, is_context),
            (Some(Purpose::Fetching(fetch)), Answer::Fetched(result)) => self.fetched(fetch, result),
            _ => {}
        }
    }

    pub(crate) fn need(&mut self, need: Need, purpose: Purpose) {
        if let Access::Host { .. } = self.access {
            let id = if let Purpose::Nothing = purpose { 0 } else { self.outbox.await_answer(purpose) };
            return self.outbox.needs.push((Ticket(id), need));
        }
        let uris =
            |names: Vec<String>| object! {"uris": names.iter().map(|name| uri::from_name(name)).collect::<Value>()};
        let (method, params) = match need {
            Need::FindFiles(names) => ("crdcheck/findFiles", uris(names)),
            Need::ReadFiles(names) => ("crdcheck/readFiles", uris(names)),
            Need::Fetch { context, request, use_cache } => {
                let arguments = kubectl_arguments(context.as_deref(), &request.path);
                (
                    "crdcheck/fetch",
                    object! {"arguments": arguments, "cacheKey": request.cache_key, "useCache": use_cache},
                )
            }
            Need::WriteFile { .. } => return,
        };
        self.outbox.request(method, params, purpose);
    }

    /// The client's response to one of our requests.
    pub(crate) fn responded(&mut self, id: u64, result: Value, error: &Value) {
        let Some(purpose) = self.outbox.awaited.remove(&id) else { return };
        let strings = |list: Value| {
            let list = if let Value::Array(list) = list { list } else { Vec::new() };
            list.into_iter().map(rpc::into_string)
        };
        match purpose {
            Purpose::Nothing => {}
            Purpose::Settings { roots } => self.settings_arrived(&roots, rpc::items(&result)),
            Purpose::Progress => self.progress_granted(error.is_null()),
            Purpose::Listing(listing) => {
                self.listed(listing, strings(result).flatten().map(|uri| uri::to_name(&uri)).collect());
            }
            Purpose::Reading { names, is_context } => self.read(names, strings(result).collect(), is_context),
            Purpose::Fetching(fetch) => {
                let complaint = || Failure::from_kubectl(error["message"].as_str().unwrap_or("no answer"));
                self.fetched(fetch, rpc::into_string(result).ok_or_else(complaint));
            }
            Purpose::ShowDocument { uri } => self.example_created(&uri, result["applied"] == true),
        }
    }
}
