import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.mjs';
import { CRD } from './support/widget.mjs';

test('once given an old text, the server marks breaks as one types', async (t) => {
  const client = await Client.start(t, { 'my crd.yaml': CRD });
  const crd = 'my crd.yaml';
  const compareWith = (text) => client.execute('compareWith', { uri: client.uri(crd), text });
  client.open(crd);
  await compareWith(CRD);
  client.replace(crd, 'maxLength: 20', 'maxLength: 19');
  const [{ message, relatedInformation }] = await client.expect(crd, ['19']);
  assert.match(message, /\nwitness:\n {2}apiVersion: example.com\/v1\n/);
  assert.equal(await client.request('crdcheck/documentText', { uri: relatedInformation[0].location.uri }), CRD);

  client.replace(crd, 'minimum: 0', 'minimum: 1');
  await client.expect(crd, ['1', '19']);
  await compareWith(undefined);
  await client.expect(crd, []);
});
