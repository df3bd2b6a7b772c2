// Start-up, download size and memory.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { root, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';
import { generatedCrd } from './inputs.mjs';
import { ms, output, race, row } from './measure.mjs';

const dist = path.join(root, 'web/package/dist');
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

async function startUp() {
  // Loading them can triple the time of `node -e 0`, which would flatter the ratio.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const crd = JSON.stringify(example('resource-mistakes/schema.yaml'));
  const script = `import { check } from ${JSON.stringify(path.join(dist, 'node.js'))};
    process.exitCode = (await check(${crd})).length;`;
  const file = path.join(temporaryFolder({ 'first.mjs': script }), 'first.mjs');
  const node = (...args) => output(process.execPath, args);
  const { bare, ours } = await race({ bare: () => node('-e', '0'), ours: () => node(file) }, { rounds: 41, warmUp: 3 });
  row('Node: import to first verdict, time added', ms(ours - bare), `\`node -e 0\` ${ms(bare)}`, (ours - bare) / bare, {
    most: 1,
  });
}

/** The wasm memory of a new process after each of several runs of edits to the files. */
export function memoryAfter(files, ...edits) {
  const script = path.join(root, 'tests/bench/memory-probe.mjs');
  return JSON.parse(output(process.execPath, [script, temporaryFolder(files), ...edits.map(String)]));
}

export async function footprint() {
  await startUp();
  const size = gzipSync(fs.readFileSync(path.join(dist, 'crdcheck.wasm')), { level: 9 }).length;
  row("the browser's wasm, gzipped", `${Math.round(size / 1000)} KB`, '900 KB', size / 900e3, { most: 1 });

  const crd = generatedCrd(40);
  const [early, late] = memoryAfter({ 'crd.yaml': crd }, 1000, 9000);
  row(`wasm memory for a CRD of ${megabytes(crd.length)}`, megabytes(late), '20 MB', late / 20e6, { most: 1 });
  row('the same after 10,000 edits', megabytes(late), `after 1,000: ${megabytes(early)}`, late / early, { most: 1.05 });
}
