// Many resources, beside ajv with js-yaml. The peer's schema is compiled before the clock starts.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import Ajv from 'ajv';
import { createWorkspace } from 'crdcheck';
import { loadAll } from 'js-yaml';
import { Failure, once } from '../../scripts/lib/process.mjs';
import { binary, temporaryFolder } from '../support/cli.mjs';
import { copies } from './inputs.mjs';
import { expectClean, ms, output, race, row } from './measure.mjs';

const COUNT = 5000;

/** Two virtual cores are often halves of one. Then a second thread gains little, whatever the program. */
const coresAreIndependent = once(async () => {
  const work =
    'const text = JSON.stringify(process.versions); for (let turn = 0; turn < 5e4; turn++) JSON.parse(text);';
  const busy = () => promisify(execFile)(process.execPath, ['-e', work]);
  const { one, two } = await race({ one: busy, two: () => Promise.all([busy(), busy()]) }, { rounds: 5, warmUp: 1 });
  const gain = (2 * one) / two;
  if (gain < 1.9) console.error(`Two processes do ${gain.toFixed(2)} times the work of one, so threads get no row.`);
  return gain >= 1.9;
});

export async function resources({ name, crd, resource, schema }) {
  if (!resource) return;
  const texts = copies(resource, COUNT);
  const bundle = texts.join('---\n');
  const files = Object.fromEntries(texts.map((text, index) => [`many/${index % 50}/${index}.yaml`, text]));
  const folder = temporaryFolder({ 'crd.yaml': crd, 'bundle.yaml': bundle, ...files });
  const native = (threads, input) =>
    output(binary, [
      'check',
      '--strict',
      '--threads',
      threads,
      '--schema',
      path.join(folder, 'crd.yaml'),
      path.join(folder, input),
    ]);

  const validate = new Ajv({ strict: false, allErrors: true, validateFormats: false }).compile(schema);
  const workspace = await createWorkspace({ schemas: [crd] });
  const hasTwoCores = await coresAreIndependent();
  const times = await race(
    {
      peer() {
        if (!loadAll(bundle).every((object) => validate(object)))
          throw new Failure(`ajv refuses the resource of ${name}`);
      },
      wasm() {
        workspace.set('bundle.yaml', bundle);
        expectClean(workspace.check('bundle.yaml'));
        workspace.remove('bundle.yaml');
      },
      native: () => native('1', 'bundle.yaml'),
      ...(hasTwoCores && { oneCore: () => native('1', 'many'), twoCores: () => native('2', 'many') }),
    },
    { rounds: 15, warmUp: 3 },
  );
  workspace.dispose();

  const peer = `ajv and js-yaml ${ms(times.peer)}`;
  row(`wasm: 5,000 resources of ${name}`, ms(times.wasm), peer, times.wasm / times.peer, { most: 1 });
  row('native, one thread, whole process: the same (speed-up)', ms(times.native), peer, times.peer / times.native, {
    least: 4,
  });
  if (!hasTwoCores) return;
  row(
    'native: the same in 5,000 files, two threads (speed-up)',
    ms(times.twoCores),
    `one thread ${ms(times.oneCore)}`,
    times.oneCore / times.twoCores,
    { least: 1.7 },
  );
}
