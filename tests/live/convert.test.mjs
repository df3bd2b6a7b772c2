// The rewriter's promise, on a live server: for generators' schemas, and for random ones with ajv as the judge.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import Ajv from 'ajv/dist/2020.js';
import { startApiServer } from '../support/apiserver.mjs';
import { crdcheck, root, temporaryFolder } from '../support/cli.mjs';
import { SEEDS, seededRandom } from '../support/random.mjs';
import { randomSchemas } from './random-schemas.mjs';

const lines = fs.readFileSync(path.join(root, 'tests/generators/cases.jsonl'), 'utf8').trim().split('\n');
const generated = lines.map((line) => JSON.parse(line));

async function converted(schema, group) {
  const input = JSON.stringify(schema);
  const { status, stdout, stderr } = await crdcheck(['convert', '-', '--group', group, '--kind', 'Lamp'], { input });
  assert.equal(status, 0, `${stderr}${input}`);
  return { crd: stdout, loosened: stderr };
}

/** As a user would paste it: definitions move up to the root, and other pointers follow the schema. */
async function fixed(schema, group) {
  const pointer = /("\$ref":"#)(?!\/\$defs\/|\/definitions\/)(?=["/])/g;
  const { $defs, definitions, ...spec } = JSON.parse(JSON.stringify(schema).replace(pointer, '$1/properties/spec'));
  const openAPIV3Schema = { type: 'object', properties: { spec }, $defs, definitions };
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }];
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `lamps.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind: 'Lamp', plural: 'lamps' }, versions },
  };
  const file = path.join(temporaryFolder({ 'crd.json': JSON.stringify(crd, null, 2) }), 'crd.json');
  await crdcheck(['check', '--fix', '--unsafe-fixes', file]);
  return { crd: fs.readFileSync(file, 'utf8') };
}

function randomCases(seed) {
  const ajv = new Ajv({ strict: false });
  const random = randomSchemas(seededRandom(seed).next);
  return Array.from({ length: 12 }, (_, index) => {
    const schema = { type: 'object', properties: { it: random.schema(2) }, required: ['it'] };
    const texts = new Set(Array.from({ length: 20 }, () => JSON.stringify({ it: random.value(schema.properties.it) })));
    const [values, passes] = [[...texts].map((text) => JSON.parse(text)), ajv.compile(schema)];
    const [valid, invalid] = [values.filter((it) => passes(it)), values.filter((it) => !passes(it))];
    return { id: `random/${seed}.${index}`, schema, valid, invalid, isRandom: true };
  });
}

const trials = [
  ...generated.map((one) => ({ ...one, via: converted })),
  ...generated.map((one) => ({ ...one, via: fixed })),
  ...SEEDS.flatMap(randomCases).map((one) => ({ ...one, via: converted })),
].map((trial, index) => ({ ...trial, group: `case${index}.example.com` }));

let server;
before(async () => {
  const starting = startApiServer();
  try {
    for (const trial of trials) Object.assign(trial, await trial.via(trial.schema, trial.group));
  } finally {
    server = await starting;
  }
  await server.installCrds(trials.map(({ crd }) => crd));
});
after(() => server?.stop());

/** Whether all that was sent is stored. The server may have added defaults. */
function holds(stored, sent) {
  if (sent === null || typeof sent !== 'object') return stored === sent;
  if (Array.isArray(sent) && stored?.length !== sent.length) return false;
  return Object.entries(sent).every(([name, value]) => holds(stored?.[name], value));
}

for (const trial of trials) {
  const { id, via, group, schema, valid, invalid, isRandom } = trial;
  test(`${id}, once ${via.name}, keeps its valid values and refuses the others`, async () => {
    const create = async (spec) => {
      const lamp = { apiVersion: `${group}/v1`, kind: 'Lamp', metadata: { name: 'lamp' }, spec };
      return { spec, ...(await server.judge(`/apis/${group}/v1/namespaces/default/lamps`, lamp)) };
    };
    const about = (spec) => `${JSON.stringify(spec)} under ${JSON.stringify(schema)}`;
    for (const { spec, accepted, body, message } of await Promise.all(valid.map(create))) {
      assert.ok(accepted && holds(body.spec, spec), `not kept: ${about(spec)}: ${message}`);
    }
    for (const { spec, accepted, body } of await Promise.all(invalid.map(create))) {
      // The server drops a null that is not allowed, which is not taking it.
      const isExcused = isRandom && (trial.loosened !== '' || !isDeepStrictEqual(body.spec, spec));
      assert.ok(!accepted || isExcused, `not refused: ${about(spec)}`);
    }
  });
}
