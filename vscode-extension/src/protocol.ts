// What crdcheck adds to LSP; the other side is crates/lsp.
import { NotificationType, RequestType, type TextDocumentPositionParams, type Location } from 'vscode-languageclient';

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

export const GoverningSchema = new RequestType<TextDocumentPositionParams, Governing | null, void>(
  'crdcheck/governingSchema',
);

/** The last answer to `GoverningSchema` may be out of date. */
export const SchemasChanged = new NotificationType<object>('crdcheck/schemasChanged');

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
  useCluster: 'crdcheck.server.useCluster',
  stopUsingCluster: 'crdcheck.server.stopUsingCluster',
} as const;
