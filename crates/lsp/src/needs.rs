//! What the server wants from the world, and why.

use crdcheck_core::cluster::{Failure, Request};
use crdcheck_core::{Reference, Retrieved};
use crdcheck_project::render::Root;
use crdcheck_project::{IoAnswer, IoRequest, Lane, Output};
use lsp_types::Uri;

/// Who reads files, downloads and runs tools.
pub enum Access {
    /// The LSP client, through `crdcheck/*` requests. It also shows `crdcheck:` URIs.
    Client,
    /// The host, through [`Server::take_needs`](crate::Server::take_needs). `documents` is a folder for the
    /// explanations of codes.
    Host { documents: Option<String> },
}

impl Access {
    pub(crate) fn is_host(&self) -> bool {
        matches!(self, Access::Host { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub(crate) i64);

#[derive(Debug, PartialEq, Eq)]
pub enum Need {
    /// Its paths are absolute, unless the client has named a file by another scheme than `file:`.
    Files(IoRequest),
    /// An API path of the cluster. `None` is kubectl's current context.
    Fetch { context: Option<String>, request: Request, use_cache: bool },
    /// Files of a catalog that the user has turned on.
    Download(Vec<Reference>),
    /// What Kustomize or Helm prints for a root.
    Render { root: Root, helm_flags: Vec<String> },
    /// The JSON of `crdcheck-descriptions`.
    Descriptions,
    /// It takes no answer.
    WriteFile { path: String, text: String },
}

pub enum Answer {
    Files(IoAnswer),
    Fetched(Result<String, Failure>),
    Downloaded(Vec<(Reference, Retrieved)>),
    Rendered(Result<Output, String>),
    Descriptions(Result<String, String>),
}

/// Why a request or a need was sent.
pub enum Purpose {
    Nothing,
    Settings {
        roots: Vec<String>,
    },
    Progress,
    /// A need of files.
    Files(Lane),
    /// A request for files, to the client.
    ClientFiles(Lane, FileRequest),
    Fetching(Fetch),
    Downloading(Vec<Reference>),
    Rendering(Root),
    Descriptions,
    ShowDocument {
        uri: Uri,
    },
}

pub enum FileRequest {
    FileTypes,
    ListFolders,
    ReadBytes,
    /// It stands in for asking the types of these paths.
    FindFiles(Vec<String>),
    ReadFiles,
}

pub struct Fetch {
    pub request: Request,
    pub generation: u32,
    pub use_cache: bool,
}
