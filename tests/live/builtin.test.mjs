// Built-in kinds: never stricter than the server, and as strict as its decoder.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { loadAll } from 'js-yaml';
import { startApiServer } from '../support/apiserver.mjs';
import { diagnostics, root, temporaryFolder } from '../support/cli.mjs';

const bundled = JSON.parse(fs.readFileSync(path.join(root, 'crates/model/src/bundled/kinds.json'), 'utf8'));
const ordinary = loadAll(fs.readFileSync(new URL('built-ins.yaml', import.meta.url), 'utf8'));
/** Every value is removed, and replaced by this many of the others in turn. `MUTATIONS=all` tries them all. */
const PER_VALUE = process.env.MUTATIONS === 'all' ? Infinity : 3;
const REPLACEMENTS = [
  null,
  '',
  'Bad value!',
  '*',
  '*/*',
  'pods/*',
  ' 1Gi ',
  '1GB',
  '2024-01-02T03:04:05.123+01:00',
  0,
  -1,
  1.5,
  2 ** 31,
  1e19,
  true,
  [],
  [7],
  [null],
  {},
  { stray: 1 },
];

const kinds = Object.entries(bundled.paths).map(([collection, { post }]) => {
  const { group, version, kind } = post['x-kubernetes-group-version-kind'];
  return {
    collection: collection.replace('{namespace}', 'default'),
    apiVersion: group ? `${group}/${version}` : version,
    kind,
  };
});
const served = kinds.filter(({ apiVersion }) => !bundled['x-off-by-default'].includes(apiVersion));

let server;
before(async () => (server = await startApiServer()));
after(() => server.stop());

/** The server's reply and our diagnostics, for each object. */
async function compare(objects) {
  const cwd = temporaryFolder(
    Object.fromEntries(objects.map((object, index) => [`${index}.json`, JSON.stringify(object)])),
  );
  const found = objects.map(() => []);
  for (const diagnostic of await diagnostics(['--strict', '.'], { cwd }))
    found[Number.parseInt(diagnostic.file)].push(diagnostic);
  return Promise.all(
    objects.map(async (object, index) => {
      const { collection } = kinds.find(
        ({ apiVersion, kind }) => apiVersion === object.apiVersion && kind === object.kind,
      );
      const reply = await server.call('POST', `${collection}?dryRun=All&fieldValidation=Strict`, object);
      const errors = found[index].filter(({ severity }) => severity === 'error');
      return { object, reply, accepted: reply.status < 300, found: found[index], errors };
    }),
  );
}

function* places(value, steps = []) {
  if (value === null || typeof value !== 'object') return;
  for (const [key, child] of Object.entries(value)) {
    yield [...steps, key];
    yield* places(child, [...steps, key]);
  }
}

function changed(object, steps, value) {
  const copy = structuredClone(object);
  const parent = steps.slice(0, -1).reduce((node, step) => node[step], copy);
  if (value === undefined && Array.isArray(parent)) parent.splice(steps.at(-1), 1);
  else parent[steps.at(-1)] = value;
  return copy;
}

test('ordinary manifests are accepted in silence', async () => {
  for (const { object, reply, found } of await compare(ordinary)) {
    assert.ok(reply.status < 300, reply.text);
    assert.deepEqual(found, [], object.kind);
  }
});

test('with one value changed, errors are the server’s and the decoder’s are all found', async (t) => {
  let turn = 0;
  const cases = ordinary.flatMap((object) => {
    // kubectl, not the server, reads these.
    const editable = [...places(object)].filter(
      (steps) => !['apiVersion', 'kind', 'metadata.namespace'].includes(steps.join('.')),
    );
    return editable.flatMap((steps) => {
      const isExact = object.kind.endsWith('WebhookConfiguration');
      const values = REPLACEMENTS.slice(0, isExact ? Infinity : PER_VALUE).map(
        () => REPLACEMENTS[turn++ % REPLACEMENTS.length],
      );
      const title = (value) => `${object.kind} ${steps.join('.')} = ${JSON.stringify(value)}`;
      return [undefined, ...values].map((value) => ({
        title: title(value),
        isExact,
        value,
        object: changed(object, steps, value),
      }));
    });
  });
  const results = await compare(cases.map(({ object }) => object));
  const faults = results.flatMap(({ reply, accepted, found, errors }, index) => {
    const { title, isExact, value } = cases[index];
    const mustRefuse = isExact ? !accepted : /cannot be handled as/.test(reply.body.message);
    if (accepted && errors.length > 0) return `${title}: false error: ${errors[0].message}`;
    if (accepted && value === undefined && found.length > reply.warnings.length)
      return `${title}: needless warning: ${found[0].message}`;
    if (mustRefuse && errors.length === 0) return `${title}: missed: ${reply.body.message}`;
    const ours = errors.flatMap(({ causes }) => causes.map(({ field, reason }) => `${field} ${reason}`));
    const lacking = (reply.body.details?.causes ?? [])
      .map(({ field, reason }) => `${field} ${reason}`)
      .filter((cause) => !ours.includes(cause));
    return isExact && title.includes(' webhooks') && lacking.length > 0 ? `${title}: lacks ${lacking}` : [];
  });
  assert.deepEqual(faults, []);
  const accepted = results.filter((result) => result.accepted).length;
  t.diagnostic(`${results.length} cases, ${accepted} accepted by the server`);
  assert.ok(accepted > results.length / 10 && accepted < results.length * 0.9);
});

test('every kind’s rules for names and finalizers are the server’s', async () => {
  const names = ['a', 'a.b', '1a', 'Ab', 'a_b', 'a:b c', 'a%b', 'a'.repeat(53), 'a'.repeat(64), 'a'.repeat(254)];
  const metadata = [
    {},
    { generateName: 'a-' },
    { name: 'a', finalizers: ['plain'] },
    ...names.map((name) => ({ name })),
  ];
  // Their names must also match their `spec`.
  const isTiedToSpec = ({ kind }) => /APIService|IPAddress|Review|Binding$/.test(kind) && !kind.includes('Role');
  const results = await compare(
    served.flatMap(({ apiVersion, kind }) => metadata.map((metadata) => ({ apiVersion, kind, metadata }))),
  );
  const faults = results.filter(({ object, reply, accepted, errors }) => {
    const isRefused = (reply.body.details?.causes ?? []).some(({ field }) => field?.startsWith('metadata'));
    // These objects have no `spec`, which most kinds need.
    const isOurs = errors.some(({ causes }) => causes.some(({ field }) => field.startsWith('metadata')));
    // The server looks for a `%` only once all else is right.
    return isTiedToSpec(object) || object.metadata.name === 'a%b'
      ? accepted && errors.length > 0
      : isRefused !== isOurs;
  });
  assert.deepEqual(
    faults.map(({ object, errors, reply }) => `${JSON.stringify(object)}: ${errors[0]?.message ?? reply.body.message}`),
    [],
  );
});

test('the bundled kinds are those that the server can create', async () => {
  const { groups } = (await server.call('GET', '/apis')).body;
  const versions = ['v1', ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];
  const lists = await Promise.all(
    versions.map((version) => server.call('GET', version === 'v1' ? '/api/v1' : `/apis/${version}`)),
  );
  const creatable = lists.flatMap(({ body }) =>
    body.resources
      .filter(({ name, verbs }) => !name.includes('/') && verbs.includes('create'))
      .map(({ kind }) => `${body.groupVersion} ${kind}`),
  );
  assert.deepEqual(
    [
      ...served.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`),
      'apiextensions.k8s.io/v1 CustomResourceDefinition',
    ].sort(),
    creatable.sort(),
  );
});

test('a removed version names a successor that the server has', async () => {
  const removed = [
    ['extensions/v1beta1', 'Ingress', 'networking.k8s.io/v1'],
    ['extensions/v1beta1', 'Deployment', 'apps/v1'],
    ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', 'autoscaling/v2'],
    ['batch/v1beta1', 'CronJob', 'batch/v1'],
    ['admissionregistration.k8s.io/v1beta1', 'ValidatingAdmissionPolicy', 'admissionregistration.k8s.io/v1'],
    ['policy/v1beta1', 'PodSecurityPolicy', 'Pod Security Admission'],
  ];
  for (const [apiVersion, kind, successor] of removed) {
    const input = JSON.stringify({ apiVersion, kind, metadata: { name: 'a' } });
    const [{ code, severity, message }, ...others] = await diagnostics(['-'], { input });
    assert.deepEqual([code, severity, others], ['removed-version', 'error', []]);
    assert.equal(message.split('; use ')[1].replaceAll('`', ''), successor);
    assert.equal((await server.call('GET', `/apis/${apiVersion}`)).status, 404);
  }
});
