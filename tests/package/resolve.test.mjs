// What `fetch` may give and how it may fail. tests/live has the same against real servers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, createWorkspace } from 'crdcheck';
import { example } from '../support/examples.mjs';

const resource = example('openapi-v3/resource.yaml');
const QUEUES = '/openapi/v3/apis/example.com/v1?hash=AB';
const paths = {
  'apis/example.com/v1': { serverRelativeURL: QUEUES },
  'apis/unused.example.com/v1': { serverRelativeURL: '/unused' },
};
const cluster = { '/openapi/v3': JSON.stringify({ paths }), [QUEUES]: example('openapi-v3/schema.json') };
const severities = (diagnostics) => diagnostics.map(({ severity }) => severity);

async function workspaceWith(options) {
  const workspace = await createWorkspace(options);
  workspace.set('queue.yaml', resource);
  return workspace;
}

test('resolve fetches what is in use, once, until refreshed', async () => {
  const asked = [];
  const workspace = await workspaceWith({ fetch: (path) => (asked.push(path), new Response(cluster[path])) });
  assert.deepEqual([severities(workspace.check('queue.yaml')), asked], [['warning'], []]);
  assert.deepEqual(await Promise.all([workspace.resolve(), workspace.resolve()]), [{}, {}]);
  assert.deepEqual(
    [severities(workspace.check('queue.yaml')), asked],
    [['error'], ['/openapi/v3', '/version', QUEUES]],
  );
  await workspace.resolve({ refresh: true });
  assert.equal(asked.length, 6);
});

test('check resolves by itself, and fetch may give the body', async () => {
  assert.deepEqual(severities(await check(resource, { fetch: async (path) => cluster[path] })), ['error']);
});

test('each way of saying 404 leads to the fallbacks, and v2 is said to be lossy', async () => {
  const v2 = JSON.stringify({ swagger: '2.0', definitions: JSON.parse(cluster[QUEUES]).components.schemas });
  const old = {
    '/openapi/v2': v2,
    '/apis/example.com/v1': JSON.stringify({ resources: [{ name: 'queues', kind: 'Queue' }] }),
  };
  const notFound = [() => null, () => new Response('', { status: 404 }), () => Promise.reject({ statusCode: 404 })];
  for (const missing of notFound) {
    const workspace = await workspaceWith({ fetch: (path) => old[path] ?? missing() });
    assert.match((await workspace.resolve()).notice, /v2/);
    assert.deepEqual(severities(workspace.check('queue.yaml')), ['error']);
  }
});

test('a failure is one message, and the next call starts again', async () => {
  const failures = [
    [() => Promise.reject(new Error('fetch failed', { cause: new Error('connection refused') })), /connection refused/],
    [() => new Response('', { status: 403 }), /403|refus|forbid|permi/i],
    [() => new Promise(() => {}), /no answer within 0.05 s/],
    [() => ({ paths: {} }), /must give a Response, a string or null/],
  ];
  for (const [fail, message] of failures) {
    let isDown = true;
    const workspace = await workspaceWith({ fetch: (path) => (isDown ? fail() : cluster[path]), timeout: 50 });
    await assert.rejects(workspace.resolve(), message);
    isDown = false;
    await workspace.resolve();
    assert.deepEqual(severities(workspace.check('queue.yaml')), ['error']);
  }
});

test("the cluster's version judges, unless another is chosen", async () => {
  const served =
    'apiVersion: networking.k8s.io/v1\nkind: ServiceCIDR\nmetadata: {name: a}\nspec: {cidrs: [10.1.0.0/16]}\n';
  const fetch = (path) => ({ ...cluster, '/version': '{"gitVersion": "v1.31.4"}' })[path];
  const judging = async (options) => {
    const workspace = await workspaceWith({ fetch, ...options });
    await workspace.resolve();
    return workspace.summary().kubernetesVersions;
  };
  assert.deepEqual(await judging({}), ['1.31']);
  assert.deepEqual(await judging({ kubernetesVersion: '1.33-1.34' }), ['1.33', '1.34']);
  assert.match((await check(served, { kubernetesVersion: '1.32' }))[0].message, /needs Kubernetes 1.33/);
  await assert.rejects(check(served, { kubernetesVersion: '1.3' }), /knows Kubernetes 1.29 to 1.36, not 1.3$/);
  await assert.rejects(check(served, { kubernetesVersion: 1.3 }), /must be a string/);
});
