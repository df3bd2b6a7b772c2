// The features themselves are tested in crates/ide. Here: that each arrives, in UTF-16 offsets.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { createWorkspace } from 'crdcheck';
import { createLanguageServer } from 'crdcheck/lsp';
import { example } from '../support/examples.mjs';

const WIDE = '# 😀 é 日本\n';
const crd = WIDE + example('resource-mistakes/schema.yaml');
const resource = `${WIDE}apiVersion: example.com/v1\nkind: Database\nmetadata: {name: a}\nspec:\n  version: "1"\n  colour: red\n  engine: My\n`;
const slice = (text, { start, end }) => text.slice(start.offset, end.offset);

const workspace = await createWorkspace();
workspace.set('crd.yaml', crd);
workspace.set('db.yaml', resource);

test('complete, hover and definition', () => {
  const { range, items } = workspace.complete('db.yaml', resource.length - 1);
  assert.equal(slice(resource, range), 'My');
  assert.ok(items.some(({ label }) => label === 'MySQL'));

  const hover = workspace.hover('db.yaml', resource.indexOf('engine'));
  assert.deepEqual([slice(resource, hover.range), hover.card.description], ['engine', 'Which database to run.']);

  const target = workspace.definition('db.yaml', resource.indexOf('engine'));
  assert.deepEqual([target.file, target.range.start.offset], ['crd.yaml', crd.indexOf('engine:')]);

  assert.equal(workspace.hover('other.yaml', 0), null);
  assert.equal(workspace.definition('db.yaml', 2 ** 32 - 1), null);
});

test('outline, costs and the schema', () => {
  const names = (items) => items.flatMap(({ nameRange, children }) => [slice(crd, nameRange), ...names(children)]);
  assert.ok(names(workspace.outline('crd.yaml')).includes('retentionDays'));

  const [rule] = workspace.ruleCosts('crd.yaml');
  assert.deepEqual([slice(crd, rule.range), rule.limit], ['self.minReplicas <= self.maxReplicas', 10_000_000]);

  const [root] = workspace.schemaRoots('db.yaml');
  assert.deepEqual(root, { apiVersion: 'example.com/v1', kind: 'Database' });
  assert.deepEqual(
    workspace
      .schemaFields('db.yaml', root, ['spec', 'backup'])
      .map(({ name }) => name)
      .sort(),
    ['retentionDays', 'schedule'],
  );
  assert.equal(workspace.governing('db.yaml').source, 'crd.yaml');
});

test('actions, an example and the stored form', () => {
  assert.ok(workspace.actions('db.yaml', resource.indexOf('colour')).some(({ kind }) => kind === 'ignore'));

  workspace.set('example.yaml', workspace.exampleResource('crd.yaml'));
  assert.deepEqual(workspace.check('example.yaml'), []);

  const [stored] = workspace.storedForms('db.yaml');
  assert.match(stored, /maxReplicas: 3/);
  assert.doesNotMatch(stored, /colour/);
});

test('crdcheck/lsp answers JSON-RPC', async () => {
  const server = await createLanguageServer(fs.readFileSync(new URL(import.meta.resolve('crdcheck/lsp.wasm'))));
  const send = (message) => {
    server.receive(JSON.stringify({ jsonrpc: '2.0', ...message }));
    while (server.step());
    return server.takeMessages().map((json) => JSON.parse(json));
  };
  assert.ok(send({ id: 1, method: 'initialize', params: { capabilities: {} } })[0].result.capabilities.hoverProvider);
  send({ method: 'initialized', params: {} });
  const textDocument = {
    uri: 'untitled:a',
    languageId: 'yaml',
    version: 1,
    text: example('enum-as-one-of/schema.yaml'),
  };
  const published = send({ method: 'textDocument/didOpen', params: { textDocument } }).find(
    ({ params }) => params?.diagnostics,
  );
  assert.equal(published.params.diagnostics[0].code, 'enum-as-one-of');
  send({ id: 2, method: 'shutdown' });
  send({ method: 'exit' });
  assert.equal(server.exitCode(), 0);
});

test('a built-in field has a description once they are loaded', async () => {
  const text = 'apiVersion: v1\nkind: ConfigMap\nimmutable: true\n';
  const own = await createWorkspace();
  own.set('map.yaml', text);
  const description = () => own.hover('map.yaml', text.indexOf('immutable')).card.description;
  assert.equal(description(), '');
  await assert.rejects(own.loadDescriptions('<html>'), /cannot load descriptions.json: it holds no descriptions/);
  await own.loadDescriptions();
  assert.match(description(), /cannot be updated/);
});
