// Kinds with no schema or with two: what is said of them, and the ways out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NO_PROXIES, startCatalog, WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { Client } from './support/client.mjs';
import { CRD, WIDGET } from './support/widget.mjs';

const WITHOUT_SMALL = CRD.replace('small, ', 'tiny, ');
const RIVALS = { 'crds/experimental/crd.yaml': CRD, 'crds/standard/crd.yaml': WITHOUT_SMALL };
const titles = (actions) => actions.map(({ title }) => title).filter((title) => !title.startsWith('Ignore'));

test('the status says what was checked, against what, and what was not', async (t) => {
  const files = {
    '.crdcheck.yaml': 'exclude: [old.yaml]\nkubernetes-version: "1.31"\nseverity: {not-in-enum: "off"}\n',
    'crd.yaml': CRD,
    'old.yaml': WIDGET,
    'two.yaml': `${WIDGET}---\n${WIDGET.replace('Widget', 'Sprocket')}`,
    'template.yaml': `{{- if .Values.on }}\n${WIDGET}{{- end }}\n`,
    'other.yaml': 'on: push\n',
  };
  const client = await Client.start(t, files);
  const status = (name) => {
    client.open(name);
    return client.status(name);
  };
  const two = await status('two.yaml');
  assert.deepEqual(two.lines, [
    'Checked 1 of 2 objects for Kubernetes 1.31',
    'Not checked: 1 Sprocket (example.com/v1), because there is no schema',
    'Turned off: `not-in-enum`',
  ]);
  assert.deepEqual([two.schema.location.uri, two.isVersionInConfig], [client.uri('crd.yaml'), true]);
  assert.match((await status('old.yaml')).lines.join(), /^Not checked, because `exclude`/);
  assert.match((await status('template.yaml')).lines[1], /^Not checked: 1 Widget .* a template/);
  assert.match((await status('other.yaml')).lines.join(), /^Not checked, because it holds no object/);
  client.open('.crdcheck.yaml', 'schema: []\n');
  assert.match((await client.status('two.yaml')).lines.at(-1), /\.crdcheck\.yaml has an error/);
});

test('an unknown kind offers only the ways that the client has', async (t) => {
  const offers = async (options) => {
    const client = await Client.start(t, {}, { options });
    client.open('w.yaml', WIDGET);
    const [{ message }] = await client.expect('w.yaml', ['Widget']);
    assert.doesNotMatch(message, /--/);
    return (await client.actions('w.yaml', 'Wid|get')).flatMap(({ command }) => command?.command ?? []);
  };
  assert.deepEqual(await offers(), ['crdcheck.server.useCatalog', 'crdcheck.server.useCluster']);
  const commands = ['crdcheck.useCatalog', 'crdcheck.useCluster', 'crdcheck.chooseSchemaFile'];
  assert.deepEqual(await offers({ commands }), commands);
});

test('a catalog is asked only once it is turned on, and only for its own files', async (t) => {
  const answers = { '/top/example.com/widget_v1.json': [200, WIDGET_SCHEMA], '/top/example.com/gizmo_v1.json': [403] };
  const catalog = await startCatalog(t, (path) => answers[path] ?? [404]);
  const client = await Client.start(t, {}, { env: NO_PROXIES, settings: { catalogs: [catalog.url] } });
  const modeline = `# yaml-language-server: $schema=${catalog.url}/top/../elsewhere.json\n`;
  client.open('w.yaml', `${modeline}apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: {size: 10}\n`);
  await client.expect('w.yaml', ['Widget']);
  assert.deepEqual(catalog.asked, []);

  await client.execute('useCatalog', `${catalog.url}/top`);
  await client.expect('w.yaml', ['10']);
  client.replace('w.yaml', 'Widget', 'Gizmo');
  assert.match((await client.expect('w.yaml', ['Gizmo']))[0].message, /status 403/);
  assert.deepEqual(catalog.asked, Object.keys(answers));

  client.replace('w.yaml', 'Gizmo', 'Widget');
  await client.execute('stopUsingCatalog');
  await client.expect('w.yaml', ['Widget']);
  await assert.rejects(client.execute('useCatalog', 'folder'), /neither `public` nor/);
});

test('of two CRDs either can be chosen, in a new config', async (t) => {
  const client = await Client.start(t, { ...RIVALS, 'apps/w.yaml': WIDGET });
  client.open('apps/w.yaml');
  await client.expect('apps/w.yaml', ['Widget']);
  const actions = await client.actions('apps/w.yaml', 'Wid|get');
  assert.deepEqual(titles(actions), ['Use the CRDs in `crds/experimental`', 'Use the CRDs in `crds/standard`']);
  const [create, { edits }] = actions[1].edit.documentChanges;
  assert.deepEqual(create, { kind: 'create', uri: client.uri('.crdcheck.yaml') });
  client.write('.crdcheck.yaml', edits[0].newText);
  await client.expect('apps/w.yaml', ['small']);
});

test('a chosen file, or an excluded CRD, is added to the nearest config', async (t) => {
  const config = '# ours\nexclude: [vendor]\n';
  const client = await Client.start(t, { 'a/.crdcheck.yaml': config, 'a/w.yaml': WIDGET, 'a/vendor/crd.yaml': CRD });
  client.open('a/w.yaml');
  client.open('a/vendor/crd.yaml');
  await client.expect('a/w.yaml', ['Widget']);
  assert.equal(titles(await client.actions('a/w.yaml', 'Wid|get'))[0], 'Use the CRD in `vendor/crd.yaml`');

  client.write('crd.txt', WITHOUT_SMALL);
  const params = { textDocument: { uri: client.uri('a/w.yaml') }, schema: client.uri('crd.txt') };
  const [{ textDocument, edits }] = (await client.request('crdcheck/addSchema', params)).documentChanges;
  assert.equal(textDocument.uri, client.uri('a/.crdcheck.yaml'));
  client.open('a/.crdcheck.yaml');
  client.apply('a/.crdcheck.yaml', edits);
  assert.ok(client.text('a/.crdcheck.yaml').startsWith(config));
  await client.expect('a/w.yaml', ['small']);
  await assert.rejects(client.request('crdcheck/addSchema', params), /names it already/);
});

test('a check of the workspace reports two CRDs, or none, once for each kind', async (t) => {
  const both = `${WIDGET}---\n${WIDGET.replace('Widget', 'Sprocket')}`;
  const client = await Client.start(t, { ...RIVALS, 'a.yaml': both, 'b.yaml': both, 'c.yaml': both });
  const KINDS = ['Widget', 'Sprocket'];
  assert.deepEqual(await client.execute('checkWorkspace'), { files: 5, errors: 0, warnings: 2, unchecked: 3 });
  for (const { message } of await client.expect('a.yaml', KINDS)) assert.match(message, /also in 2 other files/);

  client.open('c.yaml');
  await client.expect('c.yaml', KINDS);
  await client.expect('a.yaml', []);
  client.close('c.yaml');
  await client.expect('a.yaml', KINDS);
  client.write('a.yaml', null);
  for (const { message } of await client.expect('b.yaml', KINDS)) assert.match(message, /also in 1 other file\)/);

  client.write('.crdcheck.yaml', 'severity: {unknown-kind: error}\n');
  await client.expect('c.yaml', ['Sprocket']);
});
