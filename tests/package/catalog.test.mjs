import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, createWorkspace, summary } from 'crdcheck';
import { GOOD, crd, widget } from '../cli/fixtures.mjs';
import { WIDGET_SCHEMA } from '../support/catalog-server.mjs';

const WIDGET = 'example.com/widget_v1.json';
const TOO_LARGE = `# yaml-language-server: $schema=nowhere.json\n${widget('{size: 10}')}`;

test('the catalog is asked for the kinds that lack a schema, once, until refreshed', async () => {
  const asked = [];
  const workspace = await createWorkspace({ catalog: (path) => (asked.push(path), WIDGET_SCHEMA) });
  workspace.set('a.yaml', TOO_LARGE);
  workspace.set('b.yaml', GOOD);
  const uncheckedKinds = [{ reason: 'no-schema', kind: 'Widget', apiVersion: 'example.com/v1', count: 1 }];
  assert.deepEqual(workspace.summary(), {
    objects: 2,
    checked: 1,
    unchecked: 1,
    uncheckedKinds,
    kubernetesVersions: ['1.34'],
  });
  await Promise.all([workspace.resolve(), workspace.resolve()]);
  const [{ code, related }] = workspace.check('a.yaml');
  assert.deepEqual([code, related[0].file, asked], ['out-of-range', WIDGET, [WIDGET]]);
  assert.deepEqual(workspace.summary('a.yaml'), {
    objects: 1,
    checked: 1,
    unchecked: 0,
    uncheckedKinds: [],
    kubernetesVersions: ['1.34'],
  });
  await workspace.resolve({ refresh: true });
  assert.deepEqual(asked, [WIDGET, WIDGET]);
  assert.equal((await check(TOO_LARGE, { schemas: crd(), catalog: assert.fail })).length, 1);
});

test('a 404 is no schema, and any other failure rejects', async () => {
  assert.equal((await summary(TOO_LARGE, { catalog: () => null })).unchecked, 1);
  await assert.rejects(check(TOO_LARGE, { catalog: () => new Response('', { status: 503 }) }), /widget_v1.*503/);
  await assert.rejects(check(TOO_LARGE, { catalog: () => '<html>' }), /not a JSON Schema/);
});
