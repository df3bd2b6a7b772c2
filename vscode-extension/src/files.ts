// The server's disk, through `workspace.fs`, which every virtual file system provides. Which files count and what
// their bytes mean is the server's business.
import { FileType, Uri, workspace } from 'vscode';
import type { EntryType } from './protocol';

const MAX_FILE_BYTES = 64 << 20;
const AT_ONCE = 32;

/** The result of `work` for each URI, or null where it fails. */
export async function forEachUri<T>(uris: string[], work: (uri: Uri) => Promise<T | null>): Promise<(T | null)[]> {
  const results: (T | null)[] = [];
  for (let start = 0; start < uris.length; start += AT_ONCE) {
    const batch = uris.slice(start, start + AT_ONCE).map((uri) => work(Uri.parse(uri)).catch(() => null));
    results.push(...(await Promise.all(batch)));
  }
  return results;
}

function targetType(type: FileType): EntryType {
  if (type & FileType.Directory) return 'folder';
  return type & FileType.File ? 'file' : 'other';
}

export async function fileType(uri: Uri): Promise<EntryType> {
  return targetType((await workspace.fs.stat(uri)).type);
}

export async function listFolder(uri: Uri): Promise<[string, EntryType][]> {
  const entries = await workspace.fs.readDirectory(uri);
  return entries.map(([name, type]) => [name, type & FileType.SymbolicLink ? 'link' : targetType(type)]);
}

export async function readBytes(uri: Uri): Promise<string | null> {
  const { type, size } = await workspace.fs.stat(uri);
  if (targetType(type) !== 'file' || size > MAX_FILE_BYTES) return null;
  return base64(await workspace.fs.readFile(uri));
}

/** A browser has no `Buffer`, and a function takes only so many arguments. */
function base64(bytes: Uint8Array): string {
  const CHUNK = 3 << 12;
  let encoded = '';
  for (let start = 0; start < bytes.length; start += CHUNK) {
    encoded += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + CHUNK)) as string);
  }
  return encoded;
}
