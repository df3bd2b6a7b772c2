// The limits on all that is read besides the checked files, under a cap on memory and processor time.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { NO_PROXIES, startCatalog, WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { binary, execute, temporaryFolder } from '../support/cli.mjs';
import { BAD, GOOD, widget } from './fixtures.mjs';

const MiB = 1 << 20;
const CAPPED = { skip: process.platform !== 'linux' && 'only Linux can cap the address space' };

const named = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
const fields = (count, schema) => ({ type: 'object', properties: named(count, (index) => [`f${index}`, schema]) });
const refer = (index) => ({ $ref: `#/$defs/T${index}` });

function run(args, cwd, { env, mebibytes = 1024 } = {}) {
  const script = `ulimit -v ${mebibytes << 10} && ulimit -t 30 && exec "$0" "$@"`;
  return execute('sh', ['-c', script, binary, ...args], { cwd, env: { MALLOC_ARENA_MAX: '2', ...env } });
}

async function refuses(args, cwd, said, options) {
  const { status, stderr } = await run(args, cwd, options);
  assert.match(stderr, said);
  assert.equal(status, 2);
}

/** A folder in which one file has 4 GiB, though it takes no room on the disk. */
function withHuge(name, files) {
  const cwd = temporaryFolder({ [name]: '{', ...files });
  fs.truncateSync(path.join(cwd, name), 2 ** 32);
  return cwd;
}

const CATALOG_FILE = 'catalog/example.com/widget_v1.json';
const WITH_CATALOG = ['check', '--catalog', 'catalog', 'a.yaml'];
const CONVERT = ['convert', 'spec.json', '--group', 'example.com', '--kind', 'Widget'];

test('running out of memory is one plain line', CAPPED, async () => {
  const cwd = temporaryFolder({ 'a.yaml': `${GOOD}a:\n${'- 1\n'.repeat(8e6)}` });
  await refuses(['check', 'a.yaml'], cwd, /^crdcheck: ran out of memory; [^\n]*\n$/, { mebibytes: 192 });
});

test("a catalog's file may have 32 MiB and no more", CAPPED, async () => {
  const sized = (size) =>
    temporaryFolder({ [CATALOG_FILE]: WIDGET_SCHEMA.padEnd(size), 'a.yaml': widget('{size: 10}') });
  assert.equal((await run(WITH_CATALOG, sized(32 * MiB))).status, 1);
  await refuses(WITH_CATALOG, sized(32 * MiB + 1), /over the limit of 32 MiB/);
  await refuses(WITH_CATALOG, withHuge(CATALOG_FILE, { 'a.yaml': widget('{}') }), /over the limit/);
});

test('so may a download', CAPPED, async (t) => {
  const { url } = await startCatalog(t, () => [200, WIDGET_SCHEMA.padEnd(40 * MiB)]);
  const [cwd, env] = [
    temporaryFolder({ 'a.yaml': widget('{}') }),
    { ...NO_PROXIES, XDG_CACHE_HOME: temporaryFolder() },
  ];
  await refuses(['check', '--catalog', url, 'a.yaml'], cwd, /over the limit of 32 MiB/, { env });
});

const usedOften = (schema) => ({ ...fields(90, refer(1)), $defs: { T0: schema, T1: fields(50, refer(0)) } });
const LONG = 'a'.repeat(MiB);

/** Small schemas that stand for enormous ones. */
const BOMBS = {
  'references that double': { ...refer(0), $defs: named(50, (n) => [`T${n}`, fields(n < 49 ? 2 : 0, refer(n + 1))]) },
  'references in a chain': {
    ...refer(0),
    $defs: named(5000, (n) => [`T${n}`, fields(n < 4999 ? 1 : 0, refer(n + 1))]),
  },
  'a long name': usedOften({ properties: { [LONG]: {} } }),
  'a long required name': usedOften({ type: 'object', required: [LONG] }),
  'a long pattern': usedOften({ type: 'string', pattern: LONG }),
  'many keywords': usedOften(named(20_000, (n) => [`x-${n}`, 0])),
};

for (const [name, schema] of Object.entries(BOMBS)) {
  test(`a catalog's file is refused for ${name}`, CAPPED, async () => {
    const cwd = temporaryFolder({ [CATALOG_FILE]: JSON.stringify(schema), 'a.yaml': widget('{}') });
    await refuses(WITH_CATALOG, cwd, /more than (100000 schemas|200 deep)/);
  });
}

for (const [name, schema] of Object.entries({
  ...BOMBS,
  'a long name': usedOften({ properties: named(50, (n) => [`${n}`.padEnd(1000, 'a'), true]) }),
  'a long description': usedOften({ type: 'string', description: LONG }),
  'a large default': usedOften({ type: 'array', default: [Array(100_000).fill(0)] }),
  'a long enum': usedOften({ enum: Object.keys(fields(2000).properties) }),
  'too many fields': fields(2001, {}),
})) {
  test(`convert refuses ${name}`, CAPPED, async () => {
    await refuses(CONVERT, temporaryFolder({ 'spec.json': JSON.stringify(schema) }), /passes a limit/);
  });
}

test('a huge JSON Schema or baseline is refused', CAPPED, async () => {
  const cwd = withHuge('spec.json', { 'a.yaml': GOOD });
  await refuses(CONVERT, cwd, /over the limit of 128 MiB/);
  await refuses(['check', '--baseline', 'spec.json', 'a.yaml'], cwd, /over the limit of 128 MiB/);
});

test('a baseline that nests without end is refused', CAPPED, async () => {
  const cwd = temporaryFolder({ 'known.json': `{"version": 1, "errors": ${'['.repeat(MiB)}`, 'a.yaml': GOOD });
  await refuses(['check', '--baseline', 'known.json', 'a.yaml'], cwd, /cannot use known.json as a baseline/);
});

test('a huge patch does not keep the resources from being checked', CAPPED, async () => {
  const files = { 'kustomization.yaml': 'resources: [a.yaml]\npatches: [{path: huge.txt}]\n', 'a.yaml': GOOD };
  const { status, stdout } = await run(['check', 'a.yaml'], withHuge('huge.txt', files));
  assert.deepEqual([status, stdout], [0, 'Checked 1 object in 1 file for Kubernetes 1.34: no problems.\n']);
});

test('kustomizations in a long circle, each used twice, are followed once', CAPPED, async () => {
  const uses = (index) => `resources: [../${(index + 1) % 2000}, ../${(index + 2) % 2000}, ../a.yaml]\n`;
  const files = named(2000, (index) => [`${index}/kustomization.yaml`, uses(index)]);
  assert.equal((await run(['check', '.'], temporaryFolder({ ...files, 'a.yaml': BAD }))).status, 1);
});

test('a tool may print 128 MiB, and complain without limit', CAPPED, async () => {
  const cwd = temporaryFolder({ 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': GOOD });
  for (const [script, said] of [
    ['exec yes', /the output of kustomize is over the limit of 128 MiB/],
    ['yes oops | head -c 1200000000 >&2; exit 1', /^.{0,100}kustomize says: oops .{0,2000}\n$/],
  ]) {
    const bin = temporaryFolder({ kustomize: `#!/bin/sh\n${script}\n` });
    fs.chmodSync(path.join(bin, 'kustomize'), 0o755);
    await refuses(['check', '--render', '.'], cwd, said, { env: { PATH: bin + path.delimiter + process.env.PATH } });
  }
});

/** An index of version 4 in which each entry of 64 bytes repeats the long path of the one before. */
function repetitiveIndex(count) {
  const entry = (added) => Buffer.concat([Buffer.alloc(60), Buffer.from([0x0f, 0xa0, 0]), Buffer.from(`${added}\0`)]);
  const header = Buffer.from('DIRC\0\0\0\x04\0\0\0\0');
  header.writeUInt32BE(count, 8);
  return Buffer.concat([header, entry('a'.repeat(0xfa0)), ...Array(count - 1).fill(entry(''))]);
}

test("git's index is passed over, with a note, if it or its paths are too large", CAPPED, async () => {
  const files = { '.gitignore': 'b.yaml\n', 'a.yaml': GOOD, 'b.yaml': BAD };
  const withIndex = (count) => temporaryFolder({ ...files, '.git/index': repetitiveIndex(count) });
  assert.equal((await run(['check', '.'], withIndex(10))).stderr, '');
  for (const cwd of [withHuge('.git/index', files), withIndex(400_000)]) {
    const { status, stderr } = await run(['check', '.'], cwd);
    assert.match(stderr, /index is damaged, split or too large/);
    assert.equal(status, 0);
  }
});
