// What "safe" promises, for each generator's habit in each place that a schema can stand.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { passes, probes } from './probes.mjs';

const closed = { type: 'object', additionalProperties: false, properties: { name: { type: 'string' } } };
const HABITS = {
  const: { type: 'string', const: 'A' },
  'const of an int-or-string': { 'x-kubernetes-int-or-string': true, const: 'A' },
  'const of a number': { type: 'number', const: 1 },
  'closed object': closed,
  'wrapped closed object': { allOf: [closed] },
  'list of types': { type: ['string', 'null'] },
  'union of constants': { anyOf: [{ const: 'A' }, { const: 'ab' }] },
  'exclusive bound': { type: 'number', exclusiveMinimum: 0 },
  'limited keys': {
    type: 'object',
    maxProperties: 4,
    propertyNames: { maxLength: 2 },
    additionalProperties: { type: 'string' },
  },
};
const PLACES = {
  field: (schema) => ({ type: 'object', required: ['it'], properties: { it: schema } }),
  list: (items) => ({ type: 'array', maxItems: 4, items }),
  'preserving list': (items) => ({ type: 'array', maxItems: 4, 'x-kubernetes-preserve-unknown-fields': true, items }),
  map: (additionalProperties) => ({ type: 'object', maxProperties: 4, additionalProperties }),
};
const WRAPS = { field: (it) => ({ it }), map: (it) => ({ it }), list: (it) => [it], 'preserving list': (it) => [it] };

const crd = (group, spec) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `lamps.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Lamp', plural: 'lamps' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
        },
      ],
    },
  });

const cases = Object.entries(HABITS)
  .flatMap(([habit, inner]) =>
    Object.entries(PLACES).map(([place, put]) => ({ habit, place, inner, schema: put(inner) })),
  )
  .map((one, index) => ({ ...one, group: `case${index}.example.com` }));

let server;
before(async () => {
  server = await startApiServer();
  const folder = temporaryFolder(
    Object.fromEntries(cases.map(({ group, schema }) => [`${group}.json`, crd(group, schema)])),
  );
  await crdcheck(['check', '--fix', folder]);
  for (const one of cases) {
    one.fixed = fs.readFileSync(path.join(folder, `${one.group}.json`), 'utf8');
    one.isChanged = one.fixed !== crd(one.group, one.schema);
    one.wasAccepted = (await server.judge(CRDS, crd(one.group, one.schema))).accepted;
    one.isMended = one.isChanged && (await server.judge(CRDS, one.fixed)).accepted;
  }
  assert.ok(cases.filter(({ isMended }) => isMended).length > cases.length / 3);
  await server.installCrds(cases.filter(({ isMended }) => isMended).map(({ fixed }) => fixed));
});
after(() => server?.stop());

for (const one of cases) {
  test(`a safe fix keeps the meaning of a ${one.habit} in a ${one.place}`, async () => {
    assert.ok(!(one.wasAccepted && one.isChanged), 'a CRD that the server accepts may have stored objects');
    if (!one.isMended) return;
    for (const spec of [...probes(one.inner, {}), { name: 'a', extra: 1 }].map(WRAPS[one.place])) {
      const lamp = { apiVersion: `${one.group}/v1`, kind: 'Lamp', metadata: { name: 'lamp' }, spec };
      const { accepted, body } = await server.judge(`/apis/${one.group}/v1/lamps`, lamp);
      assert.equal(accepted && isDeepStrictEqual(body.spec, spec), passes(one.schema, {}, spec), JSON.stringify(spec));
    }
  });
}

test('not even a guess turns digits with a leading zero into another number', async () => {
  for (const type of ['integer', 'number']) {
    const input = crd('example.com', { type, default: '0400' });
    assert.equal((await crdcheck(['check', '--fix', '--unsafe-fixes', '-'], { input })).stdout, input);
  }
});
