//! What crdcheck adds to LSP. The other side is `vscode-extension/src/protocol.ts`.

use lsp_types::{
    CodeActionKind, Location, LspNotificationMethod, LspRequestMethod, MessageDirection, Notification, Request,
    TextDocumentIdentifier, TextDocumentPositionParams, Uri, WorkspaceEdit,
};
use serde::{Deserialize, Serialize};

pub const CHECK_WORKSPACE: &str = "crdcheck.server.checkWorkspace";
pub const USE_CLUSTER: &str = "crdcheck.server.useCluster";
pub const STOP_USING_CLUSTER: &str = "crdcheck.server.stopUsingCluster";
pub const CREATE_EXAMPLE: &str = "crdcheck.server.createExample";
pub const COMPARE_WITH: &str = "crdcheck.server.compareWith";
pub const USE_CATALOG: &str = "crdcheck.server.useCatalog";
pub const STOP_USING_CATALOG: &str = "crdcheck.server.stopUsingCatalog";
pub const RENDER: &str = "crdcheck.server.render";
pub const STOP_RENDERING: &str = "crdcheck.server.stopRendering";
pub const GENERATE: &str = "crdcheck.server.generate";
/// It carries a code action's edit, for a client whose actions can only be commands.
pub const APPLY_EDIT: &str = "crdcheck.server.applyEdit";
pub const COMMANDS: [&str; 11] = [
    COMPARE_WITH,
    CHECK_WORKSPACE,
    USE_CLUSTER,
    STOP_USING_CLUSTER,
    CREATE_EXAMPLE,
    USE_CATALOG,
    STOP_USING_CATALOG,
    RENDER,
    STOP_RENDERING,
    GENERATE,
    APPLY_EDIT,
];

/// The server uses one of these only if the client lists it in the initialization option `commands`.
pub mod client_command {
    pub const USE_CATALOG: &str = "crdcheck.useCatalog";
    pub const USE_CLUSTER: &str = "crdcheck.useCluster";
    pub const CHOOSE_SCHEMA_FILE: &str = "crdcheck.chooseSchemaFile";
    pub const RENDER: &str = "crdcheck.render";
    /// It takes a URI.
    pub const SAVE: &str = "crdcheck.save";
    pub const SUGGEST: &str = "editor.action.triggerSuggest";
}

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
    StatusRequest = "crdcheck/status", ClientToServer, TextDocumentPositionParams => Option<Status>;
    AddSchemaRequest = "crdcheck/addSchema", ClientToServer, AddSchemaParams => WorkspaceEdit;
    DocumentTextRequest = "crdcheck/documentText", ClientToServer, DocumentTextParams => Option<String>;
    FetchRequest = "crdcheck/fetch", ServerToClient, FetchParams => String;
    DownloadRequest = "crdcheck/download", ServerToClient, DownloadParams => Vec<Download>;
    RenderRequest = "crdcheck/render", ServerToClient, RenderParams => Rendered;
    DescriptionsRequest = "crdcheck/descriptions", ServerToClient, NoParams => String;
    FileTypesRequest = "crdcheck/fileTypes", ServerToClient, Uris => Vec<Option<EntryType>>;
    ListFoldersRequest = "crdcheck/listFolders", ServerToClient, Uris => Vec<Option<Vec<(String, EntryType)>>>;
    ReadBytesRequest = "crdcheck/readBytes", ServerToClient, Uris => Vec<Option<Base64>>;
    FindFilesRequest = "crdcheck/findFiles", ServerToClient, Uris => Vec<Uri>;
    ReadFilesRequest = "crdcheck/readFiles", ServerToClient, Uris => Vec<Option<String>>;
}

/// The last answer to [`GoverningSchemaRequest`] or [`StatusRequest`] may be out of date.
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
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// That of the object at the position.
    pub schema: Option<GoverningSchema>,
    pub kubernetes_version: String,
    /// Then no setting can change it.
    pub is_version_in_config: bool,
    /// These two count the document's objects as they are written.
    pub checked: u32,
    pub unchecked: u32,
    pub is_excluded: bool,
    pub is_rendered: bool,
    /// All of that in words.
    pub lines: Vec<String>,
    /// While there is one, the verdict is not final.
    pub activity: Option<Activity>,
    pub cluster_failure: Option<String>,
    pub render_failures: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activity {
    Loading,
    Fetching,
    Rendering,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AddSchemaParams {
    pub text_document: TextDocumentIdentifier,
    /// A file or a folder.
    pub schema: Uri,
}

#[derive(Serialize, Deserialize)]
pub struct DownloadParams {
    pub urls: Vec<String>,
}

/// With neither field, there is no such file.
#[derive(Serialize, Deserialize)]
pub struct Download {
    pub text: Option<String>,
    pub error: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct RenderParams {
    /// `kustomize` or `helm`.
    pub tool: String,
    pub folder: Uri,
    pub flags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Rendered {
    pub output: String,
    /// The folder that the paths in Kustomize's origin annotations start at.
    pub wrapper: Option<Uri>,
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
    /// How many objects were not checked.
    pub unchecked: u32,
}

/// The initialization option `cluster`.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum ClusterOption {
    Current(bool),
    Chosen { context: Option<String> },
}
