// The server accepts the skeleton that an editor offers for each kind, built in or custom.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { load, loadAll } from 'js-yaml';
import { Client } from '../editors/support/client.mjs';
import { startApiServer } from '../support/apiserver.mjs';
import { allExamples } from '../support/examples.mjs';

/** The one place that cannot stay as it is. */
const SIGNING_REQUEST = `\
-----BEGIN CERTIFICATE REQUEST-----
MIGRMEUCAQAwEjEQMA4GA1UEAwwHZXhhbXBsZTAqMAUGAytlcAMhAFJHNk7t9RK3
pEsWXRvgLTX7C40taVfpm5p2mrd33ZWroAAwBQYDK2VwA0EAzDIgmfTxeq36SSqC
ancxW6K7jyvL6yHpqnK437NBnsbkbLvNTC6Lpp2CZ5MY8OFjq9wa26jstHwB+4KB
qrqICA==
-----END CERTIFICATE REQUEST-----
`;
const SNIPPET = 15;

const crds = allExamples()
  .filter(([name]) => name.startsWith('examples/valid/'))
  .flatMap(([, text]) => loadAll(text))
  .filter((object) => object?.kind === 'CustomResourceDefinition');

let server;
before(async () => {
  server = await startApiServer();
  await server.installCrds(crds);
});
after(() => server?.stop());

async function collectionOf({ apiVersion, kind }) {
  const base = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  const { resources } = (await server.call('GET', base)).body;
  const { name, namespaced } = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'));
  return `${base}${namespaced ? '/namespaces/default' : ''}/${name}`;
}

test('every skeleton is accepted', async (t) => {
  // A client that takes no snippets gets each place with its sample.
  const client = await Client.start(t, {}, { capabilities: {} });
  crds.forEach((crd, index) => client.open(`crd-${index}.json`, JSON.stringify(crd)));
  client.open('new.yaml', '');
  const items = (await client.ask('completion', 'new.yaml', '|')).filter(({ kind }) => kind === SNIPPET);
  const texts = items.map(({ textEdit }) => textEdit.newText.replace('PEM-in-base64', btoa(SIGNING_REQUEST)));
  const kinds = items.map(({ label }) => label);
  assert.ok(crds.length > 0 && kinds.length > 60);
  for (const kind of ['CustomResourceDefinition', ...crds.map(({ spec }) => spec.names.kind)])
    assert.ok(kinds.includes(kind), kind);

  const refused = [];
  const judge = async (text) => {
    const { accepted, message } = await server.judge(await collectionOf(load(text)), text);
    if (!accepted) refused.push(`${text}\n${message}`);
  };
  // A Binding is for a Pod that exists.
  const binding = texts[kinds.indexOf('Binding')];
  await Promise.all(texts.filter((text) => text !== binding).map(judge));
  await server.call('POST', '/api/v1/namespaces/default/pods', texts[kinds.indexOf('Pod')]);
  await judge(binding);
  assert.deepEqual(refused, []);
});
