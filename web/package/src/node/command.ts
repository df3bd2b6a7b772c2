#!/usr/bin/env node
// `npx crdcheck`: the native binary's code, in a wasm of its own that browsers never load.
import fs from 'node:fs';
import createBindings from 'bindings:command';
import { Instance } from '../instance.js';
import { host } from './host.js';

const module = new WebAssembly.Module(fs.readFileSync(new URL('./command.wasm', import.meta.url)));
const instance = new Instance(createBindings(), module);

function serve(): void {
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
}

// Node's own status would be 1, which means that errors were found.
process.on('uncaughtException', (error) => {
  console.error(`error: ${error.message.replace(/\p{Cc}+/gu, ' ')}`);
  process.exit(2);
});

const exitCode = instance.call(({ run }) => run(host, process.argv.slice(2)));
if (exitCode === undefined) serve();
else process.exitCode = exitCode;
