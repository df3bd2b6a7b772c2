// node memory-probe.mjs FOLDER EDITS...: prints the size of the wasm's memory after each run of edits.
import fs from 'node:fs';
import path from 'node:path';
import { createWorkspace } from 'crdcheck';

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};

const [folder, ...runs] = process.argv.slice(2);
const files = fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]);
const workspace = await createWorkspace();
let edit = 0;
const sizes = runs.map((count) => {
  for (const end = edit + Number(count); edit < end; edit++) {
    // Each edit makes a rule that was never seen, so that no cache can be at rest.
    for (const [name, text] of files)
      workspace.set(name, text.replace('self.weight <= 100\n', `self.weight <= ${100 + edit}\n`));
    for (const [name] of files) workspace.check(name);
  }
  return memory.buffer.byteLength;
});
console.log(JSON.stringify(sizes));
