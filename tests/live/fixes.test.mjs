// The server refuses each file in examples/fixable, accepts it once fixed, and after a safe fix agrees with ajv.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { load } from 'js-yaml';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { allExamples } from '../support/examples.mjs';
import { passes, probes } from './probes.mjs';

const examples = allExamples()
  .filter(([name]) => name.startsWith('examples/fixable/'))
  .map(([name, text]) => ({ name: path.basename(name), text, isSafe: !text.includes('--unsafe-fixes') }));

/** The text of each example after `crdcheck check FLAGS`. */
async function rewritten(flags) {
  const folder = temporaryFolder(Object.fromEntries(examples.map(({ name, text }) => [name, text])));
  const { status, stderr } = await crdcheck(['check', ...flags, folder]);
  assert.ok(status === 0 || status === 1, stderr);
  return Object.fromEntries(examples.map(({ name }) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

let server, safely, anyhow;
const collections = new Map();
before(async () => {
  server = await startApiServer();
  [safely, anyhow] = await Promise.all([rewritten(['--fix']), rewritten(['--fix', '--unsafe-fixes'])]);
  const safe = examples.filter(({ isSafe }) => isSafe);
  assert.ok(safe.length > 0 && safe.length < examples.length);
  // Under other names, so that the dry runs below do not meet them.
  const installed = await server.installCrds(
    safe.map(({ name }) => safely[name].replaceAll('fixable.example.com', 'fixed.example.com')),
  );
  safe.forEach(({ name }, index) => collections.set(name, installed[index].collection));
});
after(() => server?.stop());

for (const { name, text, isSafe } of examples) {
  test(`${name} is refused, and accepted once fixed`, async () => {
    assert.equal((await server.judge(CRDS, text)).accepted, false);
    assert.equal(safely[name], isSafe ? anyhow[name] : text);
    assert.equal((await server.judge(CRDS, anyhow[name])).message, '');
  });

  if (!isSafe) continue;
  test(`${name}, once fixed, takes the values that ajv took before`, async () => {
    const {
      names: { kind },
      versions: [
        {
          schema: { openAPIV3Schema: root },
        },
      ],
    } = load(text).spec;
    const schema = root.properties.spec;
    const values = probes(schema, root);
    const verdicts = await Promise.all(
      values.map(async (spec) => {
        const object = { apiVersion: 'fixed.example.com/v1', kind, metadata: { name: 'probe' }, spec };
        const { accepted, body } = await server.judge(collections.get(name), object);
        // The server drops a null that is not allowed, which is not taking it.
        return { spec, server: accepted && isDeepStrictEqual(body.spec, spec), ajv: passes(schema, root, spec) };
      }),
    );
    assert.deepEqual(
      verdicts.filter(({ server, ajv }) => server !== ajv),
      [],
    );
    assert.ok(verdicts.some(({ ajv }) => ajv) && verdicts.some(({ ajv }) => !ajv));
    assert.ok(values.some((spec) => Object.values(spec ?? {}).includes(null)));
  });
}
