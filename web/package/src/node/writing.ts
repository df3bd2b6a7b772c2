// Writing files so that neither a failure nor Ctrl-C leaves half of one, or a draft.
import fs from 'node:fs';
import path from 'node:path';
import { uninterrupted } from './interruption.js';

export function withFile<T>(descriptor: number, use: (descriptor: number) => T): T {
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The length is set last, so the room that the old bytes need is not given up before then. */
function setBytes(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += fs.writeSync(descriptor, bytes, done, bytes.length - done, done);
  fs.ftruncateSync(descriptor, bytes.length);
  fs.fsyncSync(descriptor);
}

export function write(file: string, bytes: Uint8Array): void {
  const folder = path.dirname(file);
  // A link to a file that does not exist yet stays a link.
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() && !fs.statSync(file, { throwIfNoEntry: false }))
    return write(path.resolve(fs.realpathSync(folder), fs.readlinkSync(file)), bytes);
  const draft = path.join(folder, `.crdcheck-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  uninterrupted(() => {
    fs.mkdirSync(folder, { recursive: true });
    try {
      withFile(fs.openSync(draft, 'wx'), (descriptor) => setBytes(descriptor, bytes));
      fs.renameSync(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** Writes into the file itself, since Node can neither see nor copy extended attributes. */
export function replace(file: string, old: Uint8Array, bytes: Uint8Array): boolean {
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  // Root would get past this.
  if ((stats.mode & 0o222) === 0) throw new Error('it is read-only');
  const holdsOld = () => fs.readFileSync(file).equals(old);
  const overwrite = (descriptor: number) => {
    if (!holdsOld()) return false;
    try {
      setBytes(descriptor, bytes);
      return true;
    } catch (error) {
      try {
        setBytes(descriptor, old);
      } catch (cause) {
        if (!holdsOld()) throw new Error('it is damaged, since a write failed and could not be undone', { cause });
      }
      throw error;
    }
  };
  return uninterrupted(() => withFile(fs.openSync(file, 'r+'), overwrite));
}
