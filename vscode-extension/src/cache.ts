// Files in the extension's own storage. They only save time, so one that cannot be read or written is no failure.
import { type Uri, workspace } from 'vscode';

export async function readCached(file: Uri): Promise<{ text: string; ageMs: number } | undefined> {
  try {
    const [bytes, { mtime }] = await Promise.all([workspace.fs.readFile(file), workspace.fs.stat(file)]);
    return { text: new TextDecoder().decode(bytes), ageMs: Date.now() - mtime };
  } catch {
    return undefined;
  }
}

export async function writeCached(file: Uri, text: string) {
  await workspace.fs.writeFile(file, new TextEncoder().encode(text)).then(undefined, () => {});
}
