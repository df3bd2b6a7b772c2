import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'js-yaml';
import { crdcheck, diagnostics, temporaryFolder } from '../support/cli.mjs';

const NAMES = ['--group', 'example.com', '--kind', 'Policy'];
const convert = (schema) => crdcheck(['convert', '-', ...NAMES], { input: JSON.stringify(schema), timeout: 60_000 });
const specOf = ({ stdout }) => load(stdout).spec.versions[0].schema.openAPIV3Schema.properties.spec;

test('the flags name the CRD, and a status schema turns the subresource on', async () => {
  const schema = 'type: object\nproperties:\n  size: {type: integer, description: How many.}\n  y: {type: string}\n';
  const cwd = temporaryFolder({ 'spec.yaml': schema, 'status.yaml': schema });
  const flags = ['--version', 'v2', '--scope', 'cluster', '--status', 'status.yaml'];
  const result = await crdcheck(['convert', 'spec.yaml', ...NAMES, ...flags], { cwd });
  const { metadata, spec } = load(result.stdout);
  assert.deepEqual([metadata.name, spec.scope, result.stderr], ['policies.example.com', 'Cluster', '']);
  assert.deepEqual([spec.versions[0].name, spec.versions[0].subresources], ['v2', { status: {} }]);
  assert.deepEqual(specOf(result), load(schema));
});

test('what is loosened is named with its place, and nothing else is', async () => {
  const twice = { type: 'string', pattern: '(.)\\1' };
  const tags = { type: 'array', uniqueItems: true, items: { type: 'string' } };
  const { stderr } = await convert({ type: 'object', properties: { twice, tags } });
  assert.match(stderr, /^[^\n]*<stdin>:1:40: `spec.twice`: Go cannot match all of the pattern [^\n]*\n$/);
});

test('a rule with a message tells the types of a tagged union apart, and the result has no warning', async () => {
  const variant = (by, type) => ({
    type: 'object',
    required: ['by'],
    properties: { by: { const: by }, value: { type } },
  });
  const result = await convert({ oneOf: [variant('count', 'integer'), variant('name', 'string')] });
  assert.equal(specOf(result)['x-kubernetes-validations'][0].message, "value must be an integer when by is 'count'");
  assert.doesNotMatch(result.stdout, /minLength/);
  const mixed = await convert({ type: ['string', 'array'] });
  for (const { stdout } of [result, mixed]) assert.deepEqual(await diagnostics(['-'], { input: stdout }), []);
});

const doubling = Object.fromEntries(
  Array.from({ length: 25 }, (_, level) => {
    const next = level < 24 ? { $ref: `#/$defs/${level + 1}` } : { type: 'string' };
    return [level, { type: 'object', properties: { a: next, b: next } }];
  }),
);
const nested = (depth) => (depth === 0 ? true : { type: 'array', items: nested(depth - 1) });
for (const [what, schema, message] of [
  ['references that double', { $ref: '#/$defs/0', $defs: doubling }, /passes a limit/],
  ['deep nesting', nested(200), /passes a limit/],
  ['a reference to another file', { $ref: 'other.json' }, /1:9: .*other.json.* names no schema in this file/],
  ['an unknown type', { type: 'int' }, /expected the name of a JSON type/],
  ['a manifest', { apiVersion: 'v1', kind: 'Pod' }, /not a JSON Schema/],
]) {
  test(`convert refuses ${what}`, async () => {
    const { status, stdout, stderr } = await convert(schema);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  });
}

test('a reference to itself ends, and keeps any value', async () => {
  assert.equal(specOf(await convert({ $ref: '#' }))['x-kubernetes-preserve-unknown-fields'], true);
});

test('a fractional multiple allows for rounding, and `on` and `off` stay words', async () => {
  const schema =
    'type: object\nproperties:\n  price: {type: number, multipleOf: 0.01}\n  mode: {enum: [on, off], default: off}\n  lamp: {const: on}\n';
  const result = await crdcheck(['convert', '-', ...NAMES], { input: schema });
  const { mode, lamp } = specOf(result).properties;
  assert.deepEqual([mode.default, lamp.enum], ['off', ['on']]);
  const cwd = temporaryFolder({ 'crd.yaml': result.stdout });
  for (const [price, status] of [
    [19.99, 0],
    [0.07, 0],
    [-19.99, 0],
    [3, 0],
    [0.005, 1],
    [-1.001, 1],
  ]) {
    const input = JSON.stringify({
      apiVersion: 'example.com/v1',
      kind: 'Policy',
      metadata: { name: 'a' },
      spec: { price },
    });
    assert.equal(
      (await crdcheck(['check', '--strict', '--schema=crd.yaml', '-'], { cwd, input })).status,
      status,
      `${price}`,
    );
  }
});

test('JSON may spell an emoji as two escapes, as Python writes it', async () => {
  const input = String.raw`{"type": "string", "enum": ["\ud83d\ude00"]}`;
  assert.deepEqual(specOf(await crdcheck(['convert', '-', ...NAMES], { input })).enum, ['😀']);
});
