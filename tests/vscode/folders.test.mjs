import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { CHART, OVERLAY, RENDERERS } from '../editors/support/rendered.mjs';
import { CRD, WIDGET } from '../editors/support/widget.mjs';
import { startCatalog, WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { until } from '../support/wait.mjs';
import { startCode } from './support/code.mjs';
import { runSteps, STATUS } from './support/editing.mjs';

const as = (kind, text) => text.replaceAll('Widget', kind).replaceAll('widget', kind.toLowerCase());
const below = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);

const FILES = {
  'both.code-workspace': JSON.stringify({ folders: [{ path: 'apps' }, { path: 'platform' }] }),
  ...Object.fromEntries([...below('platform', OVERLAY), ...below('platform', CHART)]),
  'platform/.vscode/settings.json': '{"crdcheck.kubernetesVersion": "1.30"}',
  'platform/experimental/lamps.yaml': as('Lamp', CRD),
  'platform/standard/lamps.yaml': as('Lamp', CRD.replace('small', 'tiny')),
  'apps/widget.yaml': WIDGET,
  'apps/lamp.yaml': as('Lamp', WIDGET),
  'apps/kite.yaml': 'apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: a}\nspec: {size: 10}\n',
  'apps/gizmo.yaml': as('Gizmo', WIDGET),
  'outside/gizmos.yaml': as('Gizmo', CRD),
};

test('two workspace folders', async (t) => {
  const catalog = await startCatalog(t, (url) => (url === '/example.com/kite_v1.json' ? [200, WIDGET_SCHEMA] : [404]));
  const code = await startCode({
    host: 'desktop',
    files: FILES,
    workspace: 'both.code-workspace',
    open: 'apps/widget.yaml',
    settings: { 'crdcheck.catalogUrl': catalog.url },
    env: RENDERERS,
  });
  t.after(() => code.stop());
  const file = (name) => path.join(code.folder, name);
  const saved = (name, text) =>
    until(() => fs.existsSync(file(name)) && fs.readFileSync(file(name), 'utf8').includes(text), `${text} in ${name}`);
  const only = async (name) => {
    await code.command('View: Close All Editors');
    await code.open(name);
  };

  await runSteps(t, code, {
    async "one folder's CRD governs the other's resource, and each has its own settings"() {
      await code.see(STATUS, 'Widget: crd.yaml · 1.34');
      await code.page.click('[id="status.problems"]');
      await code.open('crd.yaml');
      await code.see(STATUS, 'CustomResourceDefinition: built-in · 1.30');
    },

    async 'the palette makes types of a CRD, and chooses the version'() {
      await code.command('crdcheck: Make TypeScript Types of the CRD');
      await code.seeLine('Widget');
      await code.see('[id="status.editor.mode"]', 'TypeScript');
      await code.command('View: Revert and Close Editor');
      await only('widget.yaml');
      await code.command('crdcheck: Choose the Kubernetes Version');
      await code.choose('1.32');
      await code.see(STATUS, 'Widget: crd.yaml · 1.32');
    },

    async 'a quick fix chooses between two CRDs'() {
      await only('lamp.yaml');
      await code.expectProblems(['lamp.yaml:2']);
      await code.goTo(2, 8);
      await code.takeAction('platform/standard');
      await code.expectProblems(['lamp.yaml:7']);
      await saved('apps/.crdcheck.yaml', '../platform/standard');
    },

    async 'a quick fix picks a file, which is followed although it is outside the workspace'() {
      await only('gizmo.yaml');
      await code.see(STATUS, 'Gizmo: no schema · Not checked');
      await code.goTo(2, 8);
      await code.takeAction('from a file');
      await code.pickFile(file('outside/gizmos.yaml'));
      await code.see(STATUS, 'Gizmo: gizmos.yaml');
      await saved('apps/.crdcheck.yaml', '../outside/gizmos.yaml');
      // The watcher starts a moment after the schema is read.
      const change = () => fs.writeFileSync(file('outside/gizmos.yaml'), as('Gizmo', CRD.replace('small', 'tiny')));
      await code.retry(change, code.page.locator('.editor-instance .squiggly-error'));
      await code.expectProblems(['gizmo.yaml:7']);
    },

    async 'a quick fix turns on the catalog, which was not asked before'() {
      await only('kite.yaml');
      await code.expectProblems(['kite.yaml:2']);
      assert.deepEqual(catalog.asked, []);
      await code.goTo(2, 8);
      await code.takeAction('public catalog');
      await code.expectProblems(['kite.yaml:4']);
      await code.see(STATUS, 'Kite: catalog');
      await code.page.click(STATUS);
      await code.choose('Stop Using the Catalog');
      await code.expectProblems(['kite.yaml:2']);
    },

    async 'a chart and an overlay are rendered on request'() {
      await only('templates/w.yaml');
      await code.see(STATUS, 'Not checked');
      await code.goTo(7, 10);
      await code.takeAction('Render the chart');
      await code.see(STATUS, 'Checked as rendered · 1.30');
      await code.expectProblems(['w.yaml:7']);
      await only('base/demo.yaml');
      await code.expectProblems(['replicas.yaml:1']);
      await code.command('crdcheck: Stop Rendering');
      await code.expectProblems([]);
    },
  });
});
