//! What crdcheck adds to LSP. The other side is `vscode-extension/src/protocol.ts`.

use lsp_types::{
    CodeActionKind, Location, LspNotificationMethod, LspRequestMethod, MessageDirection, Notification, Request,
    TextDocumentPositionParams, Uri,
};
use serde::{Deserialize, Serialize};

pub const CHECK_WORKSPACE: &str = "crdcheck.server.checkWorkspace";
pub const USE_CLUSTER: &str = "crdcheck.server.useCluster";
pub const STOP_USING_CLUSTER: &str = "crdcheck.server.stopUsingCluster";
pub const CREATE_EXAMPLE: &str = "crdcheck.server.createExample";
pub const COMPARE_WITH: &str = "crdcheck.server.compareWith";
pub const COMMANDS: [&str; 5] = [COMPARE_WITH, CHECK_WORKSPACE, USE_CLUSTER, STOP_USING_CLUSTER, CREATE_EXAMPLE];

/// The start of the URIs of the texts that open CRDs are compared with.
pub const OLD_TEXTS: &str = "crdcheck:/old/";
pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.crdcheck");
/// The section of the editor's settings.
pub const SECTION: &str = "crdcheck";

macro_rules! requests {
    ($($name:ident = $method:literal, $direction:ident, $params:ty => $result:ty;)*) => {$(
        pub enum $name {}

        impl Request for $name {
            type Params = $params;
            type Result = $result;
            const METHOD: LspRequestMethod<'static> = LspRequestMethod::new($method);
            const MESSAGE_DIRECTION: MessageDirection = MessageDirection::$direction;
        }
    )*};
}

// In a list of results, null stands for a URI that cannot be read.
requests! {
    GoverningSchemaRequest = "crdcheck/governingSchema", ClientToServer, TextDocumentPositionParams => Option<GoverningSchema>;
    DocumentTextRequest = "crdcheck/documentText", ClientToServer, DocumentTextParams => Option<String>;
    FetchRequest = "crdcheck/fetch", ServerToClient, FetchParams => String;
    DescriptionsRequest = "crdcheck/descriptions", ServerToClient, NoParams => String;
    FileTypesRequest = "crdcheck/fileTypes", ServerToClient, Uris => Vec<Option<EntryType>>;
    ListFoldersRequest = "crdcheck/listFolders", ServerToClient, Uris => Vec<Option<Vec<(String, EntryType)>>>;
    ReadBytesRequest = "crdcheck/readBytes", ServerToClient, Uris => Vec<Option<Base64>>;
    FindFilesRequest = "crdcheck/findFiles", ServerToClient, Uris => Vec<Uri>;
    ReadFilesRequest = "crdcheck/readFiles", ServerToClient, Uris => Vec<Option<String>>;
}

/// The last answer to [`GoverningSchemaRequest`] may be out of date.
pub enum SchemasChangedNotification {}

impl Notification for SchemasChangedNotification {
    type Params = NoParams;
    const METHOD: LspNotificationMethod<'static> = LspNotificationMethod::new("crdcheck/schemasChanged");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ServerToClient;
}

#[derive(Serialize, Deserialize)]
pub struct NoParams {}

#[derive(Serialize, Deserialize)]
pub struct Uris {
    pub uris: Vec<Uri>,
}

pub type Base64 = String;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryType {
    File,
    Folder,
    Link,
    #[serde(other)]
    Other,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GoverningSchema {
    pub api_version: String,
    pub kind: String,
    pub origin: String,
    pub summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

#[derive(Serialize, Deserialize)]
pub struct DocumentTextParams {
    pub uri: Uri,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FetchParams {
    /// What to run kubectl with.
    pub arguments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cache_key: Option<String>,
    pub use_cache: bool,
}

/// The result of [`CHECK_WORKSPACE`].
#[derive(Serialize)]
pub struct WorkspaceSummary {
    pub files: usize,
    pub errors: usize,
    pub warnings: usize,
}

/// The initialization option `cluster`.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum ClusterOption {
    Current(bool),
    Chosen { context: Option<String> },
}
