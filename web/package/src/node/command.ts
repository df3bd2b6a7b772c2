#!/usr/bin/env node
// `npx crdcheck`: the native binary's code, in a wasm of its own that browsers never load.
import fs from 'node:fs';
import { isMainThread, parentPort, SHARE_ENV, Worker } from 'node:worker_threads';
import createBindings from 'bindings:command';
import { Instance } from '../instance.js';
import { host } from './host.js';
import { watchSignals } from './interruption.js';

function supervise(): void {
  const worker = new Worker(new URL(import.meta.url), {
    argv: process.argv.slice(2),
    env: SHARE_ENV,
    workerData: watchSignals(),
    // The host writes to the descriptors itself, and Node's streams would make them non-blocking.
    stdout: true,
    stderr: true,
    stdin: true,
  });
  // Only the language server asks for this. All else reads the descriptor.
  worker.once('message', () => worker.stdin && process.stdin.pipe(worker.stdin));
  worker.on('exit', (exitCode) => process.exit(exitCode));
  // Node's own status would be 1, which means that errors were found.
  worker.on('error', (error: Error) => {
    console.error(`error: ${error.message.replace(/[\p{Cc}\p{Cf}]+/gu, ' ')}`);
    process.exit(2);
  });
}

function serve(instance: Instance<ReturnType<typeof createBindings>>): void {
  const session = instance.call(({ Session }) => new Session(host));
  let next: NodeJS.Immediate | undefined;
  // One slice for each turn of the event loop, so that new input can make stale work unnecessary.
  const step = () => {
    next = instance.call(() => session.step()) ? setImmediate(step) : undefined;
    const exitCode = instance.call(() => session.exitCode());
    if (exitCode !== undefined) process.exit(exitCode);
  };
  const feed = (bytes: Uint8Array = new Uint8Array()) => {
    instance.call(() => session.feed(bytes));
    next ??= setImmediate(step);
  };
  process.stdin.on('data', feed).on('end', feed);
  parentPort?.postMessage('send the input');
}

function work(): void {
  const module = new WebAssembly.Module(fs.readFileSync(new URL('./command.wasm', import.meta.url)));
  const instance = new Instance(createBindings(), module);
  const exitCode = instance.call(({ run }) => run(host, process.argv.slice(2)));
  if (exitCode === undefined) serve(instance);
  else process.exit(exitCode);
}

if (isMainThread) supervise();
else work();
