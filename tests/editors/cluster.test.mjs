import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { until } from '../support/wait.mjs';
import { pluginLogin } from './support/login.mjs';
import { Client } from './support/client.mjs';
import { CRD, WIDGET } from './support/widget.mjs';

test('a cluster is used only on request, can be refreshed, and fails with one message', async (t) => {
  const cluster = await startApiServer();
  t.after(() => cluster.stop());
  // The index can lag behind the document, and its hash is what the cache goes by.
  let lastUrl;
  const published = async (word) => {
    const hasIt = async () => {
      const url = JSON.parse((await cluster.call('GET', '/openapi/v3')).text).paths['apis/example.com/v1']
        ?.serverRelativeURL;
      return (
        url &&
        url !== lastUrl &&
        (await cluster.call('GET', '/openapi/v3/apis/example.com/v1')).text.includes(word) &&
        url
      );
    };
    lastUrl = await until(hasIt, word);
  };
  await cluster.call('POST', CRDS, CRD);
  await published('small');

  const client = await Client.start(t, {}, { env: cluster.env, settings: { cluster: true } });
  const origin = async () => (await client.request('crdcheck/governingSchema', client.place('w.yaml', '|kind'))).origin;
  client.open('w.yaml', WIDGET.replace('small', 'huge'));
  await client.expect('w.yaml', ['Widget']);
  await client.execute('useCluster', 'admin');
  await client.expect('w.yaml', ['huge']);
  assert.equal(await origin(), 'cluster');
  assert.match((await client.ask('hover', 'w.yaml', 'te|am')).contents.value, /Who is paged/);
  assert.equal(await client.ask('definition', 'w.yaml', 'te|am'), null);

  const changed = await cluster.call(
    'PATCH',
    `${CRDS}/widgets.example.com?fieldManager=test&force=true`,
    CRD.replace('small', 'huge'),
    { type: 'application/apply-patch+yaml' },
  );
  assert.equal(changed.status, 200);
  await published('huge');
  await client.execute('useCluster', 'admin');
  await client.expect('w.yaml', []);
  await client.execute('stopUsingCluster');
  await client.expect('w.yaml', ['Widget']);

  const lost = await Client.start(t, {}, { env: cluster.env, options: { cluster: { context: 'nowhere' } } });
  lost.open('w.yaml', WIDGET);
  await lost.expect('w.yaml', ['Widget']);
  lost.replace('w.yaml', 'demo', 'other');
  await lost.expect('w.yaml', ['Widget']);
  assert.deepEqual(
    lost.all('window/showMessage').map(({ message }) => message.includes('nowhere')),
    [true],
  );
  assert.match((await lost.status('w.yaml')).clusterFailure, /nowhere/);
  await lost.execute('useCluster', 'admin');
  assert.equal((await lost.status('w.yaml')).clusterFailure, null);

  await t.test(
    'a kubeconfig that logs in through a plugin does so once, and a refusal stays in the status',
    async (t) => {
      const login = pluginLogin(cluster);
      const user = await Client.start(t, {}, { env: login.env, options: { cluster: true } });
      user.open('w.yaml', `${WIDGET}---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n`);
      await user.expect('w.yaml', ['small']);
      assert.equal(fs.readFileSync(login.log, 'utf8'), 'logged in\n');

      login.expire();
      await user.execute('useCluster');
      await user.expect('w.yaml', ['Widget']);
      assert.match((await user.status('w.yaml')).clusterFailure, /getting credentials/);
    },
  );
});
