#!/usr/bin/env node
// `npx crdcheck`: the native binary's code, in a wasm of its own that browsers never load.
import fs from 'node:fs';
import createBindings from 'bindings:command';
import { Instance } from '../instance.js';
import { host } from './host.js';

try {
  const module = new WebAssembly.Module(fs.readFileSync(new URL('./command.wasm', import.meta.url)));
  process.exitCode = new Instance(createBindings(), module).call(({ run }) => run(host, process.argv.slice(2)));
} catch (error) {
  console.error(`error: ${(error as Error).message.replace(/\p{Cc}+/gu, ' ')}`);
  process.exitCode = 2;
}
