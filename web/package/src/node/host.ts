// The world as crates/command sees it. Every call is synchronous, and an error is thrown as Node's own.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import tty from 'node:tty';
import { fileURLToPath } from 'node:url';
import type { Job, Outcome } from './download.js';
import { createTemporaryFolder } from './interruption.js';
import { replace, withFile, write } from './writing.js';

type FileType = 'file' | 'folder' | 'link' | 'other';

const STDIN = 0;
const CHUNK = 1 << 16;
/** Within what a string can hold. */
const MAX_DOWNLOADS = 500_000_000;

function typeOf(entry: fs.Stats | fs.Dirent): FileType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A descriptor shared with another process may be non-blocking, and Node cannot wait for one synchronously. */
function whenReady(action: () => number): number {
  for (let pause = 1; ; pause = Math.min(pause * 2, 16)) {
    try {
      return action();
    } catch (error) {
      // Windows ends a pipe with an error.
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      sleep(pause);
    }
  }
}

function readSome(descriptor: number, limit: number): Buffer {
  const buffer = Buffer.allocUnsafe(limit);
  return buffer.subarray(
    0,
    whenReady(() => fs.readSync(descriptor, buffer)),
  );
}

function readAll(descriptor: number, limit: number): Buffer {
  const chunks = [];
  for (let left = limit, size = Math.max(fs.fstatSync(descriptor).size, 1024); left > 0; size = CHUNK) {
    const chunk = readSome(descriptor, Math.min(size, left));
    if (chunk.length === 0) break;
    chunks.push(chunk);
    left -= chunk.length;
  }
  return Buffer.concat(chunks);
}

export const host = {
  currentFolder: () => process.cwd().replaceAll(path.sep, '/'),

  variable: (name: string) => process.env[name],

  fileType: (file: string) => typeOf(fs.statSync(file)),

  list: (folder: string) => fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, typeOf(entry)]),

  read: (file: string, limit: number) => withFile(fs.openSync(file, 'r'), (descriptor) => readAll(descriptor, limit)),

  readStdin: (limit: number) => readAll(STDIN, limit),

  write,

  replace,

  print(descriptor: number, bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length;) done += whenReady(() => fs.writeSync(descriptor, bytes, done));
  },

  isTerminal: (descriptor: number) => tty.isatty(descriptor),

  descriptions: () => fs.readFileSync(new URL('./descriptions.json', import.meta.url), 'utf8'),

  seconds: () => process.uptime(),

  sleep,

  run(
    program: string,
    args: string[],
    timeout: number,
    maxBuffer: number,
  ): [success: boolean, stdout: Buffer, stderr: Buffer] {
    const limits = { timeout, killSignal: 'SIGKILL', maxBuffer } as const;
    const { error, status, stdout, stderr } = spawnSync(program, args, {
      stdio: ['ignore', 'pipe', 'pipe'],
      ...limits,
    });
    if (error) throw error;
    return [status === 0, stdout, stderr];
  },

  download(urls: string[], milliseconds: number, limit: number) {
    const program = fileURLToPath(new URL('./download.js', import.meta.url));
    const input = JSON.stringify({ urls, milliseconds, limit } satisfies Job);
    const { status, stdout } = spawnSync(process.execPath, [program], {
      input,
      encoding: 'utf8',
      maxBuffer: MAX_DOWNLOADS,
    });
    if (status !== 0) return urls.map(() => ({ code: '', message: 'the download broke off' }));
    return (JSON.parse(stdout) as Outcome[]).map((outcome) =>
      'status' in outcome ? [outcome.status, outcome.retryAfter, Buffer.from(outcome.base64, 'base64')] : outcome,
    );
  },

  createTemporaryFolder: () => fs.realpathSync(createTemporaryFolder()).replaceAll(path.sep, '/'),

  removeTemporaryFolder: (folder: string) => fs.rmSync(folder, { recursive: true, force: true }),
};
