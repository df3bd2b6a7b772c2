// What crdcheck adds to LSP; the other side is crates/lsp.
import {
  NotificationType,
  RequestType,
  type TextDocumentPositionParams,
  type Location,
  type WorkspaceEdit,
} from 'vscode-languageclient';

export type EntryType = 'file' | 'folder' | 'link' | 'other';

/** One result for each URI, or null where it cannot be read. */
const forUris = <Result>(method: string) => new RequestType<{ uris: string[] }, (Result | null)[], void>(method);

/** What a URI leads to, through links. */
export const FileTypes = forUris<EntryType>('crdcheck/fileTypes');

/** The names and types of a folder's entries. Links are not followed. */
export const ListFolders = forUris<[string, EntryType][]>('crdcheck/listFolders');

/** A file's bytes, in base64. */
export const ReadBytes = forUris<string>('crdcheck/readBytes');

/** The text of `crdcheck/descriptions.json`. */
export const Descriptions = new RequestType<object, string, void>('crdcheck/descriptions');

/** An API path of the cluster. A failure is an error whose message is kubectl's. */
export const Fetch = new RequestType<FetchParams, string, void>('crdcheck/fetch');

export interface FetchParams {
  /** What to run kubectl with. */
  arguments: string[];
  /** A file name under which the answer stays valid for ever. */
  cacheKey?: string;
  /** False when the stored answer has proved unusable. */
  useCache: boolean;
}

/** Files of a catalog, with one result for each URL. */
export const Download = new RequestType<{ urls: string[] }, Downloaded[], void>('crdcheck/download');

/** With neither field, there is no such file. */
export interface Downloaded {
  text?: string;
  error?: string;
}

/** A failure is an error whose message is the tool's. */
export const Render = new RequestType<RenderParams, Rendered, void>('crdcheck/render');

export interface RenderParams {
  tool: 'kustomize' | 'helm';
  folder: string;
  flags: string[];
}

export interface Rendered {
  output: string;
  /** The URI of the folder that the paths in Kustomize's origin annotations start at. */
  wrapper?: string;
}

/** The edit that names a schema in a document's config. */
export const AddSchema = new RequestType<{ textDocument: { uri: string }; schema: string }, WorkspaceEdit, void>(
  'crdcheck/addSchema',
);

export const StatusRequest = new RequestType<TextDocumentPositionParams, Status | null, void>('crdcheck/status');

/** The last answer to `StatusRequest` may be out of date. */
export const SchemasChanged = new NotificationType<object>('crdcheck/schemasChanged');

export interface Status {
  /** That of the object at the position. */
  schema: Governing | null;
  kubernetesVersion: string;
  isVersionInConfig: boolean;
  /** These two count the document's objects as they are written. */
  checked: number;
  unchecked: number;
  isExcluded: boolean;
  isRendered: boolean;
  /** All of that in words. */
  lines: string[];
  /** While there is one, the verdict is not final. */
  activity: 'loading' | 'fetching' | 'rendering' | null;
  clusterFailure: string | null;
  renderFailures: string[];
}

export interface Governing {
  apiVersion: string;
  kind: string;
  origin: 'crd' | 'openapi' | 'cluster' | 'built-in' | 'none';
  summary: string;
  location?: Location;
}

/** The text of a `crdcheck:` URI, such as a code's explanation. */
export const DocumentText = new RequestType<{ uri: string }, string | null, void>('crdcheck/documentText');

export const DOCUMENT_SCHEME = 'crdcheck';

export const ServerCommand = {
  checkWorkspace: 'crdcheck.server.checkWorkspace',
  compareWith: 'crdcheck.server.compareWith',
  createExample: 'crdcheck.server.createExample',
  generate: 'crdcheck.server.generate',
  render: 'crdcheck.server.render',
  stopRendering: 'crdcheck.server.stopRendering',
  useCatalog: 'crdcheck.server.useCatalog',
  stopUsingCatalog: 'crdcheck.server.stopUsingCatalog',
  useCluster: 'crdcheck.server.useCluster',
  stopUsingCluster: 'crdcheck.server.stopUsingCluster',
} as const;

/** `ServerCommand.generate` gives a list of these. */
export interface Generated {
  name: string;
  text: string;
}

/** The commands that the server may put in its code actions and completions. */
export const CLIENT_COMMANDS = [
  'crdcheck.useCatalog',
  'crdcheck.useCluster',
  'crdcheck.chooseSchemaFile',
  'crdcheck.render',
  'crdcheck.save',
  'editor.action.triggerSuggest',
];
