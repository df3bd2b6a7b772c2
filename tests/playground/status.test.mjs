// The page says what it checked, and what it did not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example } from '../support/examples.mjs';
import { coverage, link, open, show } from './support.mjs';

const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
const KUSTOMIZATION = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';
const CHECKED = 'Resource ConfigMap checked against the built-in schema';
const SKIPPED = 'Resource 1 object skipped: a tool’s settings never reach a server';

/** The work, the headline, the editors whose tab is green, and the lines under the headline. */
const CASES = [
  [{ resource: MAP, kubernetesVersion: '1.31' }, 'No problems', ['resource'], [CHECKED]],
  [{ resource: KUSTOMIZATION }, 'Nothing was checked', [], [SKIPPED]],
  [{ resource: `${MAP}---\n${KUSTOMIZATION}` }, 'No problems in what was checked', [], [CHECKED, SKIPPED]],
  [{ resource: 'on: push\n' }, 'Nothing was checked', [], ['Resource not checked: it has no apiVersion and kind']],
  [
    { resource: `# crdcheck: ignore-file unknown-field\n${MAP}datta: {}\n` },
    'No problems in what was checked',
    [],
    [CHECKED, 'Resource unknown-field ignored, as a comment asks'],
  ],
  [
    { resource: '# crdcheck: ignore-file unknown-kind\napiVersion: example.com/v1\nkind: Widget\n' },
    'Nothing was checked',
    [],
    ['Resource Widget not checked: there is no schema', 'Resource unknown-kind ignored, as a comment asks'],
  ],
  [
    { resource: MAP, previous: MAP },
    'No problems',
    ['resource', 'previous'],
    [CHECKED, 'Previous ConfigMap a taken as stored, for an update'],
  ],
  [
    { resource: MAP, previous: MAP.replace('name: a', 'name: b') },
    'No problems in what was checked',
    ['resource'],
    [CHECKED, 'Previous ConfigMap b not used: nothing has the same kind, namespace and name'],
  ],
  [
    { resource: MAP, previous: '# Nothing.\n' },
    'No problems in what was checked',
    ['resource'],
    [CHECKED, 'Previous not used: it holds no object'],
  ],
  [
    { schema: example('openapi-v3/schema.json') },
    'Nothing was checked',
    [],
    ['CRD an OpenAPI document, used as a schema but not checked'],
  ],
];

test('green is only for what was checked whole', async (t) => {
  const page = await open(t);
  for (const [work, headline, green, lines] of CASES) {
    await show(page, work);
    const tabs = await page.locator('.tab:has(.icon-ok)').evaluateAll((all) => all.map(({ id }) => id.split('-')[0]));
    const shown = await page.locator('#problems .placeholder > strong').textContent();
    assert.deepEqual([shown, tabs, await coverage(page)], [headline, green, lines]);
    assert.equal(await page.locator('#problems .placeholder > .icon-ok').isVisible(), headline === 'No problems');
  }
});

test('the status line names the schemas, the version and the share that was checked', async (t) => {
  const unknown = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n';
  const resource = [example('resource-mistakes/resource.yaml'), MAP, unknown].join('---\n');
  const work = { schema: example('resource-mistakes/schema.yaml'), resource, kubernetesVersion: '1.31' };
  const page = await open(t, link(work));
  assert.equal(
    await page.locator('#resource .origin').textContent(),
    '2 of 3 checked for Kubernetes 1.31, against its CRD and the built-in schema',
  );
  assert.ok((await coverage(page)).includes('Resource Widget not checked: there is no schema'));

  await show(page, { resource: MAP.replace('{name: a}', '\n  name: {{ .Values.name }}') });
  assert.deepEqual(await coverage(page), ['Resource ConfigMap not checked: a template has to be rendered first']);
});
