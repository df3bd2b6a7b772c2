// Rendering, with the real Kustomize and Helm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { POSIX_ONLY, temporaryFolder } from '../support/cli.mjs';
import { until } from '../support/wait.mjs';
import { Client } from './support/client.mjs';
import { CHART, OVERLAY, RENDERERS } from './support/rendered.mjs';

test("an overlay's fault is marked where it was written, also in a closed file", async (t) => {
  const client = await Client.start(t, OVERLAY, { env: RENDERERS, settings: { render: true } });
  client.open('base/demo.yaml');
  await client.expect('base/demo.yaml', []);
  assert.equal((await client.status('base/demo.yaml')).isRendered, false);

  await client.execute('render');
  await client.expect('overlay/replicas.yaml', ['-1']);
  assert.equal((await client.status('base/demo.yaml')).isRendered, true);

  client.replace('base/demo.yaml', 'demo', 'renamed');
  assert.equal((await client.status('base/demo.yaml')).isRendered, false);
  client.write('overlay/kustomization.yaml', 'resources: [../base, gone.yaml]\n');
  assert.match((await client.status('base/demo.yaml')).renderFailures.join(), /cannot render .*gone\.yaml/);
  await client.hear('window/showMessage', ({ message }) => message.includes('gone.yaml'));
  await client.expect('overlay/replicas.yaml', []);
});

test('a template is checked as it renders, again at each save, until that is turned off', async (t) => {
  const client = await Client.start(t, CHART, { env: RENDERERS, options: { render: true } });
  const template = 'chart/templates/w.yaml';
  const expect = (codes) => {
    const shown = () =>
      client
        .published(template)
        .at(-1)
        ?.diagnostics.map(({ code }) => code);
    return until(() => String(shown()) === String(codes), `the codes [${codes}]`);
  };
  client.open(template);
  await expect(['not-in-enum']);
  client.replace(template, '.Values.size', '.Values.other');
  await expect(['template']);
  client.save(template);
  await expect([]);
  await client.execute('stopRendering');
  await expect(['template']);
  const [{ command }] = await client.actions(template, '{|{');
  await client.request('workspace/executeCommand', command);
  await expect([]);
});

test('the temporary files of a rendering do not call for another', POSIX_ONLY, async (t) => {
  const folder = temporaryFolder(OVERLAY);
  const bin = temporaryFolder();
  const [kustomize, log] = [path.join(bin, 'kustomize'), path.join(bin, 'log')];
  fs.writeFileSync(kustomize, `#!/bin/sh\necho "$3" >> '${log}'\n/bin/cat '${folder}/base/demo.yaml'\n`, {
    mode: 0o755,
  });
  const wrappers = () => fs.readFileSync(log, 'utf8').trim().split('\n');
  const client = await Client.start(t, {}, { folder, env: { PATH: bin, TMPDIR: folder }, options: { render: true } });
  client.open('overlay/kustomization.yaml');
  await until(() => fs.existsSync(log), 'a rendering');
  await client.status('overlay/kustomization.yaml');

  const wrapper = path.basename(wrappers()[0]);
  const uris = [wrapper, `${wrapper}/kustomization.yaml`].map((name) => client.uri(name));
  const [CREATED, DELETED] = [1, 3];
  const changes = [CREATED, DELETED].flatMap((type) => uris.map((uri) => ({ uri, type })));
  client.notify('workspace/didChangeWatchedFiles', { changes });
  await client.status('overlay/kustomization.yaml');
  assert.equal(wrappers().length, 1);
});
