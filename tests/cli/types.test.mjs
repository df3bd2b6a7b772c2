import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { crdcheck, execute, root, temporaryFolder } from '../support/cli.mjs';

const crd = (group, spec, versions = ['v1']) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `lamps.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Lamp', plural: 'lamps' },
      versions: versions.map((name) => ({
        name,
        served: true,
        storage: name === 'v1',
        schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
      })),
    },
  });

const SPEC = {
  type: 'object',
  description: 'Ends */ export const broken: number = "x"; /* | <b>\n@internal',
  required: ['watts'],
  properties: {
    watts: { type: 'integer', default: 40, minimum: 0, exclusiveMinimum: true },
    shape: {
      'x-kubernetes-preserve-unknown-fields': true,
      enum: ['round', 2, [1, 'a'], { sides: 3 }],
      default: { sides: 3 },
    },
    tone: { type: 'string', nullable: true, allOf: [{ enum: ['warm', 'cold'] }] },
    port: { 'x-kubernetes-int-or-string': true },
    code: { type: 'string', pattern: '^[[:alpha:]]\\_\\z' },
    'by-room': { type: 'object', additionalProperties: { type: 'boolean' } },
    extra: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, example: { a: ['*/'] } },
    power: {
      type: 'object',
      required: ['from'],
      properties: { from: { type: 'string' }, volts: { type: 'integer' }, cells: { type: 'integer' } },
      oneOf: [
        { required: ['from', 'volts'], properties: { from: { enum: ['mains'] } }, not: { required: ['cells'] } },
        { required: ['from', 'cells'], properties: { from: { enum: ['battery'] } } },
      ],
    },
  },
};
const GOOD = [
  {},
  { shape: [1, 'a'], tone: null, port: 'http', code: 'a_' },
  { shape: { sides: 3 }, port: 80, 'by-room': { hall: true }, extra: { any: [1] } },
  { power: { from: 'mains', volts: 230 } },
];
const BAD = [
  { shape: 'square' },
  { shape: { sides: 4 } },
  { tone: 'hot' },
  { port: true },
  { 'by-room': { hall: 1 } },
  { wats: 1 },
  { power: { from: 'battery', volts: 1 } },
  { power: { from: 'mains', volts: 1, cells: 1 } },
];
const lamp = (spec) => ({ apiVersion: 'a.example.com/v1', kind: 'Lamp', metadata: { name: 'a' }, spec });
const folder = () =>
  temporaryFolder({ 'a.json': crd('a.example.com', SPEC, ['v1beta1', 'v1']), 'b.json': crd('b.example.com', SPEC) });

test('the types compile, take what the server takes, and refuse the rest', async () => {
  const cwd = folder();
  assert.equal((await crdcheck(['types', '.', '--output', 'types.ts'], { cwd })).status, 0);
  const use = (spec) => `take(${JSON.stringify(lamp(spec))});`;
  const program = [
    "import type { Lamp, LampV1beta1, LampBExampleCom } from './types.js';",
    'export type Others = LampV1beta1 | LampBExampleCom;',
    'declare function take(lamp: Lamp): void;',
    "export const volts = ({ spec }: Lamp): number => (spec?.power?.from === 'mains' ? spec.power.volts : 0);",
    ...GOOD.map(use),
    ...BAD.map((spec) => `// @ts-expect-error\n${use(spec)}`),
  ];
  fs.writeFileSync(path.join(cwd, 'use.ts'), program.join('\n'));
  const tsc = path.join(root, 'node_modules/typescript/bin/tsc');
  const { status, stdout } = await execute(
    process.execPath,
    [tsc, '--strict', '--noEmit', '--lib', 'es2022', 'use.ts'],
    { cwd },
  );
  assert.deepEqual([stdout, status], ['', 0]);
});

test('JSON Schema is written in the layout of a catalog, and judges as the server does', async () => {
  const cwd = folder();
  await crdcheck(['types', '.', '--format', 'json-schema', '--output', 'out'], { cwd });
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'out/a.example.com')).sort(), ['lamp_v1.json', 'lamp_v1beta1.json']);
  const schema = JSON.parse(fs.readFileSync(path.join(cwd, 'out/a.example.com/lamp_v1.json'), 'utf8'));
  const passes = new Ajv({ strict: false }).compile(schema);
  assert.deepEqual(
    [...GOOD, { watts: null, code: null }].filter((spec) => !passes(lamp(spec))),
    [],
  );
  assert.deepEqual(
    [...BAD, { watts: 0 }, { code: '1_' }].filter((spec) => passes(lamp(spec))),
    [],
  );
});

test('the reference has a row for each field, and a description stays text', async () => {
  const { stdout } = await crdcheck(['types', '-', '--format', 'markdown'], { input: crd('a.example.com', SPEC) });
  assert.match(stdout, /^\| `watts` \| integer \| no \| Default: `40`<br>Minimum: `0`, exclusive \|$/m);
  assert.match(stdout, /^### `spec.power`$/m);
  assert.ok(stdout.includes('\\| &lt;b>'));
});

test('a CRD that the server refuses, or none, is an error', async () => {
  const refused = await crdcheck(['types', '-'], { input: crd('a.example.com', { type: 'int' }) });
  const none = await crdcheck(['types', '-'], { input: 'a: 1' });
  assert.deepEqual([refused.status, refused.stdout, none.status], [2, '', 2]);
  assert.match(none.stderr, /found no CRD/);
});

test('a CRD of a newer Kubernetes has types, and one of a removed version is refused', async () => {
  const rule = { rule: 'self.sort() == self' };
  const sorted = crd('a.example.com', {
    type: 'array',
    maxItems: 9,
    items: { type: 'integer' },
    'x-kubernetes-validations': [rule],
  });
  const cwd = temporaryFolder({ 'new.json': sorted, 'old.json': sorted.replace('k8s.io/v1', 'k8s.io/v1beta1') });
  assert.match((await crdcheck(['types', 'new.json'], { cwd })).stdout, /spec\?: number\[\]/);
  const { status, stderr } = await crdcheck(['types', '.'], { cwd });
  assert.deepEqual([status, /old\.json.*v1beta1/.test(stderr)], [2, true]);
});

test('marks that steer a terminal do not reach it, and a name that is required twice is written once', async () => {
  const steering = '\u009b\u202e';
  const values = { type: 'string', description: steering, enum: [steering] };
  const input = crd('a.example.com', { type: 'object', required: ['k', 'k'], additionalProperties: values });
  const print = async (format) => (await crdcheck(['types', '-', `--format=${format}`], { input })).stdout;
  assert.equal((await print('typescript')).match(/\bk: "\\u009b\\u202e"/g).length, 1);
  for (const format of ['typescript', 'markdown']) assert.doesNotMatch(await print(format), /[\u009b\u202e]/);
});
