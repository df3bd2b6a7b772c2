// Schemas are edited at random. The server bears out every witness, and refuses nothing new where compare is silent.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { crdcheck, diagnostics, temporaryFolder } from '../support/cli.mjs';
import { seededRandom, SEEDS } from '../support/random.mjs';
import { until } from '../support/wait.mjs';
import { edited, randomSchema, randomValue } from './schema-edits.mjs';

const PAIRS = 80;
const VALUES = 15;

let server;
before(async () => (server = await startApiServer({ flags: ['--watch-cache=false'] })));
after(() => server.stop());

/** The server repeats `side` as a warning, which tells when an update of the CRD has taken effect. */
function crd(group, spec, side) {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, deprecated: true, deprecationWarning: side, schema }],
    },
  };
}

async function compare(args, options) {
  const { status, stdout, stderr } = await crdcheck(['compare', '--format', 'json', ...args], options);
  assert.ok(status === 0 || status === 1, stderr);
  return JSON.parse(stdout).diagnostics;
}

/** Pairs of valid CRDs, each with what compare says of it. */
async function comparedPairs(seed) {
  const random = seededRandom(seed);
  const pairs = Array.from({ length: PAIRS }, (_, index) => {
    const [group, schema] = [`s${seed}-${index}.example.com`, randomSchema(random)];
    const resource = () => ({ apiVersion: `${group}/v1`, kind: 'Widget', metadata: { name: 'random' } });
    const objects = Array.from({ length: VALUES }, () => ({ ...resource(), spec: randomValue(random, schema) }));
    return { group, objects, old: crd(group, schema, 'old'), new: crd(group, edited(random, schema), 'new') };
  });
  const files = pairs.flatMap((pair) => ['old', 'new'].map((side) => [`${side}/${pair.group}.json`, pair[side]]));
  const cwd = temporaryFolder(Object.fromEntries(files.map(([name, json]) => [name, JSON.stringify(json)])));
  const [faults, found] = await Promise.all([diagnostics(['.'], { cwd }), compare(['old', 'new'], { cwd })]);
  const about = (all, { group }) => all.filter(({ file }) => file.endsWith(`/${group}.json`));
  const valid = pairs.filter((pair) => about(faults, pair).every(({ severity }) => severity !== 'error'));
  return valid.map((pair) => ({ ...pair, found: about(found, pair) }));
}

/** A function that asks what the server makes of the object now. */
async function request(collection, object, previous, name) {
  if (!previous) return () => server.judge(collection, object);
  const stored = await server.call('POST', `${collection}?fieldValidation=Strict`, { ...previous, metadata: { name } });
  assert.equal(stored.status, 201, stored.text);
  const metadata = { name, resourceVersion: stored.body.metadata.resourceVersion };
  return () => server.judge(`${collection}/${name}`, { ...object, metadata }, 'PUT');
}

async function replaceCrd(pair, collection) {
  const patch = JSON.stringify([{ op: 'replace', path: '/spec', value: pair.new.spec }]);
  const path = `${CRDS}/${pair.new.metadata.name}`;
  const reply = await server.call('PATCH', path, patch, { type: 'application/json-patch+json' });
  assert.equal(reply.status, 200, reply.text);
  await until(async () => (await server.call('GET', collection)).warnings.includes('new'), 'the new CRD');
}

/** What the server says against compare's verdict on one pair. */
async function objections(pair, collection) {
  const proofs = pair.found.filter(({ witness }) => witness);
  const objects = pair.found.length === 0 ? pair.objects : [];
  const requests = await Promise.all([
    ...proofs.map(({ witness, previous }, index) => request(collection, witness, previous, `stored-${index}`)),
    ...objects.map((object) => request(collection, object)),
  ]);
  const before = await Promise.all(requests.map((ask) => ask()));
  await replaceCrd(pair, collection);
  const after = await Promise.all(requests.map((ask) => ask()));
  return requests.flatMap((_, index) => {
    const [was, is, proof] = [before[index], after[index], proofs[index]];
    const isRefused = was.accepted && !is.accepted;
    const isChanged = was.accepted && !isDeepStrictEqual(was.body.spec, is.body.spec);
    if (proof ? isRefused || isChanged : !isRefused) return [];
    const schemas = [pair.old, pair.new].map(({ spec }) => spec.versions[0].schema.openAPIV3Schema.properties.spec);
    return JSON.stringify([proof ?? objects[index - proofs.length], was.message, is.message, ...schemas]);
  });
}

for (const seed of SEEDS) {
  test(`the server agrees with compare on random edits (seed ${seed})`, async (t) => {
    const pairs = await comparedPairs(seed);
    const witnesses = pairs.flatMap(({ found }) => found.filter(({ witness }) => witness)).length;
    const silent = pairs.filter(({ found }) => found.length === 0).length;
    t.diagnostic(`${pairs.length} pairs, ${witnesses} witnesses, ${silent} silent`);
    assert.ok(witnesses >= 5 && silent >= 5);
    const installed = await server.installCrds(pairs.map((pair) => pair.old));
    const all = await Promise.all(pairs.map((pair, index) => objections(pair, installed[index].collection)));
    assert.deepEqual(all.flat(), []);
  });
}

test('--cluster takes the old CRD from the cluster', async () => {
  const group = 'cluster.example.com';
  const old = crd(group, { type: 'integer', maximum: 9 }, 'old');
  await server.installCrd(old);
  const cwd = temporaryFolder({
    'same.json': JSON.stringify(old),
    'tighter.json': JSON.stringify(crd(group, { type: 'integer', maximum: 5 }, 'new')),
    'unknown.json': JSON.stringify(crd('unknown.example.com', { type: 'integer' }, 'new')),
  });
  const options = { cwd, env: server.env };
  assert.deepEqual(await compare(['--cluster', 'same.json', 'unknown.json'], options), []);
  const [{ witness, related }, ...others] = await compare(['--cluster', 'tighter.json'], options);
  assert.deepEqual([witness.spec, related[0].file, others], [6, `cluster:widgets.${group}`, []]);
});

test('the server refuses a write to /status as `update-status` expects', async () => {
  const definition = crd('status.example.com', { type: 'integer', maximum: 9 }, 'old');
  const [version] = definition.spec.versions;
  version.subresources = { status: {} };
  version.schema.openAPIV3Schema.properties.status = { type: 'object', properties: { ready: { type: 'integer' } } };
  version.schema.openAPIV3Schema['x-kubernetes-validations'] = [
    { rule: 'self.?status.?ready.orValue(0) <= self.?spec.orValue(0)' },
  ];
  const { collection } = await server.installCrd(definition);
  const object = { apiVersion: 'status.example.com/v1', kind: 'Widget', metadata: { name: 'one' }, spec: 3 };
  const { metadata } = (await server.call('POST', collection, object)).body;
  for (const [ready, isAccepted] of [
    [3, true],
    [4, false],
  ]) {
    const write = { ...object, spec: 99, status: { ready } };
    const { accepted } = await server.judge(`${collection}/one/status`, { ...write, metadata }, 'PUT');
    const text = [definition, object, write].map((one) => `${JSON.stringify(one)}\n`);
    const input = `# YAML\n${text[0]}---\n${text[1]}---\n# crdcheck: update-status\n${text[2]}`;
    const errors = (await diagnostics(['-'], { input })).filter(({ severity }) => severity === 'error');
    assert.deepEqual([accepted, errors.map(({ code }) => code)], [isAccepted, isAccepted ? [] : ['rule-failed']]);
  }
});
