import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pluginLogin } from '../editors/support/login.mjs';
import { CRD, WIDGET } from '../editors/support/widget.mjs';
import { startApiServer } from '../support/apiserver.mjs';
import { temporaryFolder } from '../support/cli.mjs';
import { startCode } from './support/code.mjs';
import { EDITING, FILES, runSteps, STATUS } from './support/editing.mjs';

const gadget = (text) => text.replaceAll('Widget', 'Gadget').replaceAll('widget', 'gadget');

test('desktop host', async (t) => {
  const cluster = await startApiServer();
  t.after(() => cluster.stop());
  const installed = cluster.installCrd(gadget(CRD));
  const login = pluginLogin(cluster);

  const planted = path.join(temporaryFolder({ kubectl: '#!/bin/sh\ntouch "$0.ran"\n' }), 'kubectl');
  fs.chmodSync(planted, 0o755);
  const files = {
    ...FILES,
    'build/gadget.yaml': gadget(WIDGET).replace('small', 'huge'),
    '.vscode/settings.json': JSON.stringify({ 'crdcheck.kubectlPath': planted, 'search.useIgnoreFiles': false }),
  };
  const code = await startCode({ host: 'desktop', files, open: 'widget.yaml', trusted: false, env: login.env });
  t.after(() => code.stop());

  await runSteps(t, code, {
    'the workspace starts in Restricted Mode': () => code.see('[id="status.workspaceTrust"]', 'Restricted Mode'),

    ...EDITING,

    async 'no program runs in Restricted Mode'() {
      await code.open('crd.yaml');
      await code.command('crdcheck: Compare the CRD with HEAD');
      await code.see('.notification-list-item', 'git runs only in a trusted workspace');
      await code.command('crdcheck: Render with Kustomize and Helm');
      await code.see('.notification-list-item', 'Kustomize and Helm run only in a trusted workspace');
      await code.open('gadget.yaml');
      await code.see(STATUS, 'Gadget: no schema');
      await code.command('crdcheck: Use a Cluster Context');
      await code.see('.notification-list-item', 'kubectl runs only in a trusted workspace');
    },

    async "once trusted and asked, it runs the user's kubectl and not the workspace's"() {
      await installed;
      await code.page.click('[id="status.workspaceTrust"]');
      await code.page
        .locator('.workspace-trust-editor .monaco-button', { hasText: /^Trust/ })
        .first()
        .click();
      await code.page.waitForSelector('[id="status.workspaceTrust"]', { state: 'detached' });
      await code.page.keyboard.press('Escape');
      await code.open('gadget.yaml');
      await code.expectProblems(['gadget.yaml:2']);

      await code.goTo(2, 8);
      await code.takeAction('from a cluster');
      await code.choose('admin');
      await code.expectProblems(['gadget.yaml:7']);
      await code.see(STATUS, 'Gadget: cluster admin');
      assert.equal(fs.existsSync(`${planted}.ran`), false);
      assert.equal(fs.readFileSync(login.log, 'utf8'), 'logged in\n');
    },

    async 'a login that has expired stays in the status item, whose menu stops using the cluster'() {
      login.expire();
      await code.command("crdcheck: Refresh the Cluster's Schemas");
      await code.see(STATUS, 'cluster failed');
      await code.open('widget.yaml');
      await code.see(STATUS, 'Widget: crd.yaml · 1.34 · cluster failed');
      await code.page.click(STATUS);
      await code.see('.quick-input-list', 'from the cluster');
      await code.choose('Stop Using the Cluster');
      await code.see(STATUS, /1\.34\s*$/);
      await code.expectProblems(['gadget.yaml:2']);
    },
  });
});
