// The server's picture of the disk, of settings and of the session.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { CAPABILITIES, Client, frame } from './support/client.mjs';
import { CRD, WIDGET } from './support/widget.mjs';

const WITHOUT_SMALL = CRD.replace('small, ', 'tiny, ');
const NO_SCHEMA = ['Widget'];

test('CRDs are indexed with progress, and a resource never flashes "no schema" meanwhile', async (t) => {
  const others = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`a/${n}.yaml`, 'a: 1']));
  const client = await Client.start(t, { ...others, 'z/crd.yaml': WITHOUT_SMALL }, { roots: [] });
  client.atOnce(() => {
    client.notify('workspace/didChangeWorkspaceFolders', { event: { added: [{ uri: client.uri('.') }], removed: [] } });
    client.open('w.yaml', WIDGET);
  });
  await client.expect('w.yaml', ['small']);
  await client.hear('$/progress', ({ value }) => value.kind === 'end');
  const kinds = client.all('$/progress').map(({ value }) => value.kind);
  assert.deepEqual([...new Set(kinds)], ['begin', 'report', 'end']);
  assert.equal(client.published('w.yaml').flatMap(({ diagnostics }) => diagnostics).length, 1);
});

test('a catalog’s files and a patch count as they come and change', async (t) => {
  const client = await Client.start(t, {
    '.crdcheck.yaml': 'catalogs: [catalog]\n',
    'catalog/example.com/README.md': '',
  });
  const widget = (size) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: {size: ${size}}\n`;
  client.open('w.yaml', widget(10));
  await client.expect('w.yaml', NO_SCHEMA);
  client.write('catalog/example.com/widget_v1.json', WIDGET_SCHEMA);
  await client.expect('w.yaml', ['10']);
  client.write('size.yaml', widget(1));
  client.write('kustomization.yaml', 'resources: [w.yaml]\npatches: [{path: size.yaml}]\n');
  await client.expect('w.yaml', []);
  client.write('size.yaml', widget(1).replace('size: 1', ''));
  await client.expect('w.yaml', ['10']);
});

test('unsaved edits of a CRD count until it is closed', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': CRD, 'w.yaml': WIDGET });
  client.open('w.yaml');
  client.open('crd.yaml');
  await client.expect('w.yaml', []);
  client.replace('crd.yaml', 'small', 'tiny');
  await client.expect('w.yaml', ['small']);
  client.close('crd.yaml');
  await client.expect('w.yaml', []);
});

test('files and folders that are created, changed, renamed and deleted', async (t) => {
  const client = await Client.start(t, { 'w.yaml': WIDGET, 'crds/README.md': '', '.gitignore': 'build/' });
  const source = async () =>
    (await client.request('crdcheck/governingSchema', client.place('w.yaml', '|kind'))).location?.uri;
  assert.equal(client.all('client/registerCapability')[0].registrations[0].method, 'workspace/didChangeWatchedFiles');
  client.open('w.yaml');
  await client.expect('w.yaml', NO_SCHEMA);
  client.write('crds/a.yaml', CRD);
  await client.expect('w.yaml', []);
  client.write('crds/a.yaml', WITHOUT_SMALL);
  await client.expect('w.yaml', ['small']);
  assert.equal(await source(), client.uri('crds/a.yaml'));

  client.rename('crds', 'build');
  await client.expect('w.yaml', NO_SCHEMA);
  client.rename('build', 'example.com');
  await client.expect('w.yaml', ['small']);
  client.rename('example.com/a.yaml', 'example.com/a.txt');
  await client.expect('w.yaml', NO_SCHEMA);
  client.rename('example.com/a.txt', 'b.YML');
  await client.expect('w.yaml', ['small']);
  assert.equal(await source(), client.uri('b.YML'));
  client.write('b.YML', null);
  await client.expect('w.yaml', NO_SCHEMA);
});

test('a client that asked for the governing schema hears when it may have changed', async (t) => {
  const client = await Client.start(t, { 'a.yaml': CRD });
  const source = async () =>
    (await client.request('crdcheck/governingSchema', client.place('w.yaml', '|kind')))?.location.uri;
  client.open('w.yaml', WIDGET);
  await client.expect('w.yaml', []);
  assert.equal(await source(), client.uri('a.yaml'));
  assert.deepEqual(client.all('crdcheck/schemasChanged'), []);
  client.rename('a.yaml', 'b.yaml');
  await client.hear('crdcheck/schemasChanged');
  assert.equal(await source(), client.uri('b.yaml'));
});

test('workspace folders come and go, and each resource takes the nearest CRD', async (t) => {
  const files = { 'a/crd.yaml': CRD, 'a/w.yaml': WIDGET, 'b/crd.yaml': WITHOUT_SMALL, 'b/w.yaml': WIDGET };
  const client = await Client.start(t, files, { roots: ['a'] });
  const change = (added, removed) =>
    client.notify('workspace/didChangeWorkspaceFolders', { event: { added, removed } });
  const [a, b] = ['a', 'b'].map((name) => ({ name, uri: client.uri(name) }));
  client.open('a/w.yaml');
  client.open('b/w.yaml');
  await client.expect('b/w.yaml', []);
  change([b], []);
  await client.expect('b/w.yaml', ['Widget', 'small']);
  await client.expect('a/w.yaml', ['Widget']);
  change([], [a]);
  await client.expect('a/w.yaml', ['small']);
});

test('untitled buffers and JSON, with no folder at all', async (t) => {
  const client = await Client.start(t, {}, { roots: [] });
  const widget = {
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'é' },
    spec: { size: 'smal', owner: { team: 'a' } },
  };
  client.open('untitled:Untitled-1', CRD);
  client.open('w.json', JSON.stringify(widget, null, '\t').replace('é', 'a'));
  await client.expect('w.json', ['"smal"']);
  assert.deepEqual(
    (await client.actions('w.json', 'sm|al')).map(({ title }) => title.includes('small')),
    [true, false],
  );
  assert.deepEqual(
    (await client.ask('completion', 'w.json', 'sm|al')).map(({ textEdit }) => textEdit.newText),
    ['small', 'größer'],
  );
  assert.equal((await client.ask('definition', 'w.json', 'si|ze')).uri, 'untitled:Untitled-1');
  client.close('untitled:Untitled-1');
  await client.expect('w.json', ['"Widget"']);
});

test('.crdcheck.yaml above the folder gives schemas, severities and excludes, and is followed', async (t) => {
  const files = { '.crdcheck.yaml': 'schemas: [schemas]\n', 'schemas/crd.yaml': WITHOUT_SMALL, 'app/w.yaml': WIDGET };
  const client = await Client.start(t, files, { roots: ['app'] });
  client.open('app/w.yaml');
  const [{ code }] = await client.expect('app/w.yaml', ['small']);
  assert.equal((await client.ask('definition', 'app/w.yaml', 'si|ze')).uri, client.uri('schemas/crd.yaml'));
  client.write('.crdcheck.yaml', `schemas: [schemas]\nseverity: {${code}: "off"}\n`);
  await client.expect('app/w.yaml', []);
  client.write('.crdcheck.yaml', '');
  await client.expect('app/w.yaml', NO_SCHEMA);
  client.open('.crdcheck.yaml', 'exclude: [app/w.yaml]\n');
  await client.expect('app/w.yaml', []);
  client.replace('.crdcheck.yaml', ']\n', ']\ncluster: true\n');
  assert.match((await client.expect('.crdcheck.yaml', ['cluster: true\n']))[0].message, /unknown field `cluster`/);
});

test('the setting chooses the version, and a hover names the oldest that a CRD installs on', async (t) => {
  const files = { 'crd.yaml': CRD.replace('self.replicas <= 10', "isIP('10.0.0.1')") };
  const client = await Client.start(t, files, { settings: { kubernetesVersion: '1.30' } });
  client.open('crd.yaml');
  const [{ message }] = await client.expect('crd.yaml', ['isIP']);
  assert.match(message, /Kubernetes 1.31/);
  const { contents } = await client.ask('hover', 'crd.yaml', 'ki|nd: Custom');
  assert.match(contents.value, /oldest Kubernetes.*1\.31[^]*held there by line.*isIP/);
  client.settings = {};
  client.notify('workspace/didChangeConfiguration', { settings: null });
  await client.expect('crd.yaml', []);
});

test('settings mirror the config, and a bad one is named', async (t) => {
  const files = { 'schemas/crd.yaml': WITHOUT_SMALL, 'app/w.yaml': WIDGET };
  const client = await Client.start(t, files, { roots: ['app'], settings: { schemas: ['../schemas/crd.yaml'] } });
  const set = (settings) => {
    client.settings = settings;
    client.notify('workspace/didChangeConfiguration', { settings: null });
  };
  client.open('app/w.yaml');
  const [{ code }] = await client.expect('app/w.yaml', ['small']);
  set({ ...client.settings, severity: { [code]: 'note' } });
  await client.hear('textDocument/publishDiagnostics', ({ diagnostics }) => diagnostics[0]?.severity === 3);
  set({ exclude: ['w.*'] });
  await client.expect('app/w.yaml', []);
  set({ schemas: ['missing'] });
  await client.hear('window/showMessage', ({ message }) => message.endsWith('app/missing'));
  set({ features: ['flying'] });
  await client.hear('window/showMessage', ({ message }) => message.includes('`flying` is not a feature'));
});

test('many configs that name missing schemas give only a few messages', async (t) => {
  const configs = [...'abcdefgh'].map((folder) => [`${folder}/.crdcheck.yaml`, 'schemas: [gone]\n']);
  const manifests = [...'abcdefgh'].map((folder) => [`${folder}/w.yaml`, WIDGET]);
  const client = await Client.start(t, Object.fromEntries([...configs, ...manifests]));
  const messages = client.all('window/showMessage').map(({ message }) => message);
  assert.equal(messages.length, 4);
  assert.match(messages[3], /5 more sources/);
});

test('templates and patches never show errors, even for a moment or outside a folder', async (t) => {
  const partial = WIDGET.replace(/ {2}owner.*\n/, '');
  const files = {
    'chart/Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
    'chart/templates/w.yaml': `${partial}# {{ include "owner" . }}\n`,
    'overlay/kustomization.yaml': 'patches:\n  - path: patch.yaml\n',
    'overlay/patch.yaml': partial,
    'plain.yaml': partial,
  };
  const client = await Client.start(t, files, { roots: [] });
  client.open('crd.yaml', CRD);
  for (const name of ['chart/templates/w.yaml', 'overlay/patch.yaml', 'plain.yaml']) client.open(name);
  await client.expect('plain.yaml', ['spec']);
  await client.expect('overlay/patch.yaml', []);
  const severities = (name) =>
    client.published(name).flatMap(({ diagnostics }) => diagnostics.map(({ severity }) => severity));
  assert.deepEqual([severities('chart/templates/w.yaml'), severities('overlay/patch.yaml')], [[], []]);
});

test('a check of the whole workspace covers closed files, and stays current', async (t) => {
  const files = {
    'crd.yaml': WITHOUT_SMALL,
    'a.yaml': WIDGET,
    'old/b.yaml': WIDGET,
    'old/.crdcheck.yaml': 'exclude: [b.yaml]',
    'c.json': '{}',
  };
  const client = await Client.start(t, files);
  assert.deepEqual(client.all('textDocument/publishDiagnostics'), []);
  assert.deepEqual(await client.execute('checkWorkspace'), { files: 2, errors: 1, warnings: 0, unchecked: 0 });
  await client.expect('a.yaml', ['small']);
  client.write('crd.yaml', CRD);
  await client.expect('a.yaml', []);
  client.write('d.yaml', WIDGET.replace('small', 'huge'));
  await client.expect('d.yaml', ['huge']);
  client.write('d.yaml', null);
  await client.hear(
    'textDocument/publishDiagnostics',
    ({ uri, diagnostics }) => uri === client.uri('d.yaml') && diagnostics.length === 0,
  );
});

test('unsaved edits of a CRD reach its closed resources', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': CRD, 'a.yaml': WIDGET });
  await client.execute('checkWorkspace');
  client.open('crd.yaml');
  client.replace('crd.yaml', 'small', 'tiny');
  await client.expect('a.yaml', ['small']);
  client.replace('crd.yaml', WITHOUT_SMALL, '');
  await client.expect('a.yaml', NO_SCHEMA);
  client.close('crd.yaml');
  await client.expect('a.yaml', []);
});

test('a request that an edit overtakes is answered for its own text, and stale checks are dropped', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': CRD });
  client.open('w.yaml', WIDGET);
  await client.expect('w.yaml', []);
  const replies = client.atOnce(() => {
    const overtaken = client.ask('hover', 'w.yaml', 'si|ze');
    client.replace('w.yaml', 'spec:', '# a new line\nspec:');
    for (const [old, text] of [
      ['small', 's'],
      ['size: s', 'size: sm'],
      ['size: sm', 'size: sma'],
    ])
      client.replace('w.yaml', old, text);
    const cancelled = client.ask('hover', 'w.yaml', 'si|ze');
    client.notify('$/cancelRequest', { id: client.lastId });
    return Promise.allSettled([overtaken, cancelled, client.ask('hover', 'w.yaml', 'si|ze')]);
  });
  assert.deepEqual(
    (await replies).map(({ value, reason }) => reason?.code ?? value.range.start.line),
    [6, -32800, 7],
  );
  await client.expect('w.yaml', ['sma']);
  assert.deepEqual(
    client.published('w.yaml').map(({ version }) => version),
    [1, 5],
  );
});

test('bad messages are refused and the session goes on', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': CRD });
  client.process.stdin.write('Content-Length: 3\r\n\r\n{{{');
  assert.equal((await client.hear('stray')).code, -32700);
  await assert.rejects(client.request('textDocument/rename', {}), { code: -32601 });
  assert.equal(await client.request('textDocument/hover', 7), null);
  client.open('w.yaml', WIDGET.replace('é', '\ud83d'));
  const far = { textDocument: { uri: client.uri('w.yaml') }, position: { line: 2 ** 32, character: 2 ** 40 } };
  assert.equal(await client.request('textDocument/hover', far), null);
  client.replace('w.yaml', 'team', 'taem');
  await client.expect('w.yaml', ['taem']);
  await client.request('shutdown');
  client.notify('exit');
  assert.equal(await client.ended, 0);
});

test('a session that is broken off ends with status 1', async () => {
  assert.equal((await crdcheck(['lsp'], { input: frame({ method: 'exit' }) })).status, 1);
  assert.equal((await crdcheck(['lsp'], { input: '' })).status, 1);
  const { status, stderr } = await crdcheck(['lsp'], { input: 'hello\r\n\r\n' });
  assert.deepEqual([status, stderr.includes('Content-Length')], [1, true]);
});

test('a schema that appears takes its place in the order, and one that goes gives way', async (t) => {
  const files = { '.crdcheck.yaml': 'schemas: [out]\n', '.gitignore': 'out/\n', 'out/b.yaml': CRD, 'w.yaml': WIDGET };
  const client = await Client.start(t, files);
  client.open('w.yaml');
  await client.expect('w.yaml', []);
  client.write('out/a.yaml', WITHOUT_SMALL);
  await client.expect('w.yaml', ['small']);
  client.write('out/a.yaml', 'half: [');
  await client.expect('w.yaml', []);
  client.write('out/a.yaml', WITHOUT_SMALL);
  await client.expect('w.yaml', ['small']);
  client.write('out/a.yaml', null);
  await client.expect('w.yaml', []);
});

// Editors report it as a deletion and a creation, or as one change.
for (const types of [[3, 1], [2]]) {
  test(`a folder that is replaced whole is read again, after the events ${types}`, async (t) => {
    const client = await Client.start(t, { 'crds/v1/crd.yaml': CRD, 'w.yaml': WIDGET });
    const replaceWith = (name, text) => {
      fs.rmSync(client.path('crds'), { recursive: true });
      fs.cpSync(temporaryFolder({ [name]: text }), client.path('crds'), { recursive: true });
      const changes = types.map((type) => ({ uri: client.uri('crds'), type }));
      client.notify('workspace/didChangeWatchedFiles', { changes });
    };
    client.open('w.yaml');
    await client.expect('w.yaml', []);
    replaceWith('v1/crd.yaml', WITHOUT_SMALL);
    await client.expect('w.yaml', ['small']);
    replaceWith('README.md', '');
    await client.expect('w.yaml', NO_SCHEMA);
    replaceWith('v2/crd.yaml', CRD);
    await client.expect('w.yaml', []);
  });
}

const OUTSIDE = { 'app/.crdcheck.yaml': 'schemas: [../platform]\n', 'platform/crd.yaml': CRD, 'app/w.yaml': WIDGET };

test('a schema folder outside the workspace is watched for as long as it is named', async (t) => {
  const client = await Client.start(t, OUTSIDE, { roots: ['app'] });
  const [{ id, registerOptions }] = client.all('client/registerCapability').at(-1).registrations;
  assert.deepEqual(
    registerOptions.watchers.map(({ globPattern }) => globPattern),
    [
      { baseUri: client.uri('.'), pattern: 'platform' },
      { baseUri: client.uri('platform'), pattern: '**/*' },
    ],
  );
  client.open('app/w.yaml');
  await client.expect('app/w.yaml', []);
  client.write('platform/crd.yaml', WITHOUT_SMALL);
  await client.expect('app/w.yaml', ['small']);
  client.write('app/.crdcheck.yaml', '');
  assert.equal((await client.hear('client/unregisterCapability')).unregisterations[0].id, id);
});

test('where the client cannot watch it, a save reads it again', async (t) => {
  const workspace = { ...CAPABILITIES.workspace, didChangeWatchedFiles: { dynamicRegistration: true } };
  const client = await Client.start(t, OUTSIDE, { roots: ['app'], capabilities: { ...CAPABILITIES, workspace } });
  client.open('app/w.yaml');
  await client.expect('app/w.yaml', []);
  fs.writeFileSync(client.path('platform/crd.yaml'), WITHOUT_SMALL);
  client.save('app/w.yaml');
  await client.expect('app/w.yaml', ['small']);
  assert.equal(client.all('client/registerCapability').length, 1);
});

test('the first verdict does not wait for the folder, and holds back what another file may cure', async (t) => {
  const service = `\
apiVersion: v1
kind: Service
metadata: {name: a}
spec:
  ports: [{port: "\${PORT}"}]
  colour: red
`;
  const flux = `\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps}
spec: {path: ./apps, postBuild: {substitute: {PORT: "80"}}}
`;
  const files = { 'apps/all.yaml': `${service}---\n${WIDGET}`, 'apps/crd.yaml': CRD, 'clusters/apps.yaml': flux };
  const client = await Client.start(t, files, { roots: [] });
  client.atOnce(() => {
    client.notify('workspace/didChangeWorkspaceFolders', { event: { added: [{ uri: client.uri('.') }], removed: [] } });
    client.open('untitled:old', WITHOUT_SMALL);
    client.open('apps/all.yaml');
  });
  const { checked } = await client.status('apps/all.yaml');
  assert.equal(checked, 2);
  const errors = client
    .published('apps/all.yaml')
    .map(({ diagnostics }) => diagnostics.filter(({ code }) => code !== 'ambiguous-crd'));
  assert.deepEqual([...new Set(errors.map((all) => all.map(({ code }) => code).join()))], ['unknown-field']);
  const first = client.heard.findIndex(({ params }) => params?.uri === client.uri('apps/all.yaml'));
  assert.ok(first < client.heard.findIndex(({ params }) => params?.value?.kind === 'report'));
});

test('a change of .gitignore is followed, and a broken config keeps its last meaning', async (t) => {
  const client = await Client.start(t, { 'crds/crd.yaml': WITHOUT_SMALL, 'w.yaml': WIDGET });
  client.open('w.yaml');
  await client.expect('w.yaml', ['small']);
  client.write('.gitignore', 'crds\n');
  await client.expect('w.yaml', NO_SCHEMA);
  client.write('.crdcheck.yaml', 'schemas: [crds]\n');
  await client.expect('w.yaml', ['small']);
  client.write('.crdcheck.yaml', '# ours\nschema: []\n');
  assert.match((await client.expect('.crdcheck.yaml', ['schema: []\n']))[0].message, /did you mean `schemas`/);
  await client.execute('checkWorkspace');
  await client.expect('w.yaml', ['small']);
  client.write('.crdcheck.yaml', '# ours\nschemas: []\n');
  await client.expect('.crdcheck.yaml', []);
  await client.expect('w.yaml', NO_SCHEMA);
});

test('the log says what was skipped and where a schema comes from, to a client that asks', async (t) => {
  const files = { 'crd.yaml': CRD, '.gitignore': 'out/\n', 'out/a.yaml': CRD };
  const client = await Client.start(t, files, { options: { verbose: true } });
  client.open('w.yaml', WIDGET);
  await client.hear('window/logMessage', ({ message }) => /^skipped .*\/out: `out\/` in .*\.gitignore/.test(message));
  await client.hear('window/logMessage', ({ message }) => /w\.yaml: Widget .* CRD, in .*\/crd\.yaml$/.test(message));
});

test('a message that lacks a field which the server does not need still counts', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': WITHOUT_SMALL });
  const textDocument = { uri: client.uri('w.yaml') };
  client.notify('textDocument/didOpen', { textDocument: { ...textDocument, text: `${WIDGET}# the end` } });
  const range = { start: { line: 99, character: 0 }, end: { line: 2 ** 53, character: 2 ** 53 } };
  client.notify('textDocument/didChange', { textDocument, contentChanges: [{ range, text: '\nextra: 1\n' }] });
  await client.hear('textDocument/publishDiagnostics', ({ diagnostics }) => diagnostics.length === 2);
});
