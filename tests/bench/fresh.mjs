// The first large input of a new instance of the wasm, whose memory has yet to grow, beside the same input later.
import fs from 'node:fs';
import { copies, generatedCrd, generatedResource } from './inputs.mjs';
import { median, ms, row } from './measure.mjs';

const ROUNDS = 15;
const WARM_UP = 10;

const resources = (count) => copies(generatedResource, count).join('---\n');
const INPUTS = {
  'a CRD of 4 MB': { 'crd.yaml': generatedCrd(160) },
  '10,000 resources': { 'crd.yaml': generatedCrd(2), 'all.yaml': resources(10_000) },
  '9,000 diagnostics': { 'crd.yaml': generatedCrd(2), 'all.yaml': resources(9000).replaceAll('Prefix', 'Prefx') },
};

async function timeOf({ createWorkspace }, files) {
  const start = performance.now();
  const workspace = await createWorkspace();
  for (const [name, text] of Object.entries(files)) workspace.set(name, text);
  for (const name of Object.keys(files)) workspace.check(name);
  workspace.dispose();
  return performance.now() - start;
}

export async function fresh() {
  // All instances share one module, and with it the code that V8 has optimised.
  const wasm = new WebAssembly.Module(fs.readFileSync(new URL(import.meta.resolve('crdcheck/crdcheck.wasm'))));
  let instances = 0;
  for (const [what, files] of Object.entries(INPUTS)) {
    const [first, later] = [[], []];
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      // Each copy of the package makes an instance of its own.
      const library = await import(`${import.meta.resolve('crdcheck')}?${instances++}`);
      await library.init(wasm);
      first.push(await timeOf(library, files));
      await timeOf(library, files);
      later.push(await timeOf(library, files));
    }
    const [cold, warm] = [first, later].map((times) => median(times.slice(WARM_UP)));
    row(`wasm: ${what}, first in a new instance`, ms(cold), `later ${ms(warm)}`, cold / warm, { most: 2 });
  }
}
