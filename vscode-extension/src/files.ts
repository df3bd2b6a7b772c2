// Files for the server, through `workspace.fs`, which every virtual file system provides.
import ignore, { type Ignore } from 'ignore';
import { FileType, Uri, workspace } from 'vscode';

const MAX_FILE_BYTES = 64 << 20;
const SKIPPED_FOLDERS = new Set(['.git', '.hg', '.jj', '.svn', 'node_modules']);
/** The entry of a folder that tells of each, the weakest first. */
const IGNORE_FILES = [
  ['.git', '.git/info/exclude'],
  ['.gitignore', '.gitignore'],
] as const;
const PARALLEL_LISTINGS = 16;

interface Folder {
  uri: Uri;
  /** The .gitignore files above it, nearest first, each with the path from its own folder to this one. */
  ignores: { rules: Ignore; prefix: string }[];
}

const isManifestName = (name: string) => /\.(ya?ml|json)$/i.test(name);

export async function readFile(uri: Uri): Promise<string | null> {
  try {
    if ((await workspace.fs.stat(uri)).size > MAX_FILE_BYTES) return null;
    const bytes = await workspace.fs.readFile(uri);
    const encoding =
      bytes[0] === 0xff && bytes[1] === 0xfe
        ? 'utf-16le'
        : bytes[0] === 0xfe && bytes[1] === 0xff
          ? 'utf-16be'
          : 'utf-8';
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return null;
  }
}

function isIgnored(ignores: Folder['ignores'], name: string) {
  for (const { rules, prefix } of ignores) {
    const { ignored, unignored } = rules.test(prefix + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

async function list({ uri, ignores }: Folder, files: string[], folders: Folder[]) {
  const entries = (await workspace.fs.readDirectory(uri).then(undefined, () => [])) as [string, FileType][];
  for (const [sign, file] of IGNORE_FILES) {
    if (!entries.some(([name]) => name === sign)) continue;
    const text = await readFile(Uri.joinPath(uri, file));
    ignores = [
      { rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text ?? ''), prefix: '' },
      ...ignores,
    ];
  }
  for (const [name, type] of entries) {
    // A link to a folder has another type, so loops are never entered.
    if (type === FileType.Directory && !SKIPPED_FOLDERS.has(name) && !isIgnored(ignores, `${name}/`)) {
      const below = ignores.map(({ rules, prefix }) => ({ rules, prefix: `${prefix}${name}/` }));
      folders.push({ uri: Uri.joinPath(uri, name), ignores: below });
    } else if (type & FileType.File && isManifestName(name) && !isIgnored(ignores, name)) {
      files.push(Uri.joinPath(uri, name).toString());
    }
  }
}

export async function findFiles(uris: Uri[]): Promise<string[]> {
  const files: string[] = [];
  const folders: Folder[] = [];
  for (const uri of uris) {
    const type = await workspace.fs.stat(uri).then(
      (stat) => stat.type,
      () => FileType.Unknown,
    );
    if (type & FileType.Directory) folders.push({ uri, ignores: [] });
    else if (type & FileType.File) files.push(uri.toString());
  }
  while (folders.length > 0) {
    await Promise.all(folders.splice(-PARALLEL_LISTINGS).map((folder) => list(folder, files, folders)));
  }
  return files;
}
