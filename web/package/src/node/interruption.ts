// Node handles a signal only on a main thread that is idle. So the command runs in a worker, and the main thread
// waits for a write to finish, and clears up, before it lets a signal end the process.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { workerData } from 'node:worker_threads';

/** What the two threads share. */
export interface Shared {
  /** Its one number is 1 while a thread holds it. */
  writeLock: Int32Array;
  /** It holds all temporary folders, and is made with the first. */
  scratch: string;
}

const shared = () => workerData as Shared;

function acquire(lock: Int32Array): void {
  while (Atomics.compareExchange(lock, 0, 0, 1) !== 0) Atomics.wait(lock, 0, 1);
}

/** On the main thread. The worker takes the result as its `workerData`. */
export function watchSignals(): Shared {
  const writeLock = new Int32Array(new SharedArrayBuffer(4));
  // By its start, the language server knows the folder for its own.
  const name = `crdcheck-scratch-${process.pid}-${Math.random().toString(36).slice(2)}`;
  const scratch = path.join(os.tmpdir(), name);
  const clearUp = () => {
    // Most runs need no temporary folder, and must end quietly even where none could be made.
    if (fs.existsSync(scratch)) fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 2 });
  };
  process.on('exit', clearUp);
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const) {
    const end = () => {
      acquire(writeLock);
      clearUp();
      process.off(signal, end).kill(process.pid, signal);
    };
    process.on(signal, end);
  }
  return { writeLock, scratch };
}

/** In the worker. A signal takes effect only once the action is over. */
export function uninterrupted<T>(action: () => T): T {
  const { writeLock } = shared();
  acquire(writeLock);
  try {
    return action();
  } finally {
    Atomics.store(writeLock, 0, 0);
    Atomics.notify(writeLock, 0);
  }
}

let hasScratch = false;

/** In the worker. The folder is removed when the process ends, at the latest. */
export function createTemporaryFolder(): string {
  const { scratch } = shared();
  return uninterrupted(() => {
    // It fails if the folder is there already, and so is someone else's.
    if (!hasScratch) fs.mkdirSync(scratch, { mode: 0o700 });
    hasScratch = true;
    return fs.mkdtempSync(scratch + path.sep);
  });
}
