// A program that uses the npm package of crdcheck 0.1.0. It asserts codes and positions, never the wording of a message.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { check, CrashError, createWorkspace, explain, fix, init } from 'crdcheck';
import { createLanguageServer } from 'crdcheck/lsp';

/** @import { Action, ActionKind, Card, Cause, Completion, CompletionKind, Completions, Diagnostic } from 'crdcheck' */
/** @import { Fact, Feature, Fetch, FetchResponse, Fix, Governing, Hover, Location, Options } from 'crdcheck' */
/** @import { OutlineItem, Position, Range, Reason, Related, Resolved, RuleCost, SchemaField } from 'crdcheck' */
/** @import { SchemaOrigin, SchemaRoot, Severity, SymbolKind, TextEdit, TextOptions, Texts } from 'crdcheck' */
/** @import { WasmSource, Workspace } from 'crdcheck' */
/** @import { LanguageServer } from 'crdcheck/lsp' */

const require = createRequire(import.meta.url);

/** @param {string} name */
const read = (name) => fs.readFileSync(new URL(name, import.meta.url), 'utf8');
/** @param {string} spec */
const kite = (spec) => `apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: a}\nspec: ${spec}\n`;
/** @param {Diagnostic[]} diagnostics */
const said = (diagnostics) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);
/** @param {string} text @param {Range} range */
const marked = (text, { start, end }) => text.slice(start.offset, end.offset);

const crd = read('kite-crd.yaml');
const misspelt = kite('{size: 1, color: red}');

test('init takes the bytes of the wasm, or nothing', async () => {
  /** @type {WasmSource} */
  const wasm = fs.readFileSync(require.resolve('crdcheck/crdcheck.wasm'));
  await init(wasm);
  await init();
  assert.ok(new CrashError() instanceof Error);
});

test('a diagnostic has its fields', async () => {
  const [diagnostic] = await check(misspelt, { schemas: [crd], file: 'a.yaml' });
  assert.ok(diagnostic);
  const { file, range, severity, code, message, help, related, causes, fixes } = diagnostic;
  assert.deepEqual([file, severity, code, related], ['a.yaml', 'error', 'unknown-field', []]);
  assert.deepEqual([range.start.line, range.start.column, marked(misspelt, range)], [4, 17, 'color']);
  assert.ok(message.includes('color') && help);
  assert.deepEqual([causes[0]?.field, causes[0]?.reason], ['spec.color', 'UnknownField']);
  assert.ok(fixes[0]?.title && !fixes[0].safe);
  assert.deepEqual([fixes[0].edits[0]?.range, fixes[0].edits[0]?.text], [range, 'colour']);
});

test('check takes each option', async () => {
  assert.deepEqual(said(await check(kite('{}'))), ['warning unknown-kind']);
  assert.deepEqual(said(await check(kite('{}'), { strict: true })), ['error unknown-kind']);
  assert.deepEqual(said(await check(read('map-keys-crd.yaml'), { features: ['property-names'] })), []);

  /** @type {TextOptions} */
  const options = { schemas: { 'crd.yaml': crd }, previous: kite('{size: 1, owner: a}') };
  const found = await check(kite('{size: 1, owner: b}'), options);
  assert.deepEqual([said(found), found[0]?.file], [['error rule-failed'], 'input.yaml']);
  assert.deepEqual([found[0]?.related[0]?.file, found[0]?.related[0]?.range.start.line], ['crd.yaml', 27]);
});

test('fix guesses only when asked to', async () => {
  const fixable = read('fixable-crd.yaml');
  assert.equal(await fix(fixable), fixable.replace('const: nylon', 'enum: [nylon]'));
  assert.equal(await fix(misspelt, { schemas: crd }), misspelt);
  assert.equal(await fix(misspelt, { schemas: crd, unsafeFixes: true }), kite('{size: 1, colour: red}'));
});

test('explain knows every released code', async () => {
  for (const code of read('codes.txt').trim().split('\n')) assert.ok(await explain(code), code);
  assert.equal(await explain('no-such-code'), undefined);
});

test('require gives the same package', async () => {
  assert.deepEqual(said(await require('crdcheck').check(misspelt, { schemas: crd })), ['error unknown-field']);
});

test('a workspace adds and removes files, schemas and stored objects', async () => {
  /** @type {Workspace} */
  const workspace = await createWorkspace();
  workspace.set('a.yaml', kite('{size: 1, owner: b}'));
  workspace.setSchema('crd.yaml', crd);
  workspace.setPrevious('old.yaml', kite('{size: 1, owner: a}'));
  assert.deepEqual(said(workspace.check('a.yaml')), ['error rule-failed']);
  workspace.removePrevious('old.yaml');
  assert.deepEqual(said(workspace.check('a.yaml')), []);
  workspace.set('b.yaml', misspelt);
  assert.equal(workspace.fix('b.yaml', { unsafeFixes: true }), kite('{size: 1, colour: red}'));
  workspace.removeSchema('crd.yaml');
  assert.deepEqual(said(workspace.check('a.yaml')), ['warning unknown-kind']);
  workspace.remove('a.yaml');
  assert.deepEqual(workspace.check('a.yaml'), []);
  workspace.dispose();
});

test('a workspace fetches schemas from a cluster', async () => {
  const path = '/openapi/v3/apis/example.com/v1';
  const index = JSON.stringify({ paths: { 'apis/example.com/v1': { serverRelativeURL: path } } });
  /** @type {Fetch} */
  const fetch = (asked) => (asked === path ? new Response(read('pulled-v3/example.com_v1.openapi.json')) : index);
  const workspace = await createWorkspace({ fetch, timeout: 60_000 });
  workspace.set('a.yaml', kite('{size: 11}'));
  /** @type {Resolved} */
  const { notice } = await workspace.resolve({ refresh: true });
  assert.deepEqual([notice, said(workspace.check('a.yaml'))], [undefined, ['error out-of-range']]);
});

test('a workspace answers an editor', async () => {
  const workspace = await createWorkspace();
  workspace.set('crd.yaml', crd);
  workspace.set('a.yaml', misspelt);
  const atSize = misspelt.indexOf('size');

  const hover = workspace.hover('a.yaml', atSize);
  assert.ok(hover?.card.title && hover.card.facts.every(({ label, value }) => `${label}${value}` !== ''));
  assert.deepEqual([marked(misspelt, hover.range), hover.card.description], ['size', 'The span in metres.']);
  const definition = workspace.definition('a.yaml', atSize);
  assert.deepEqual([definition?.file, definition?.range.start.line], ['crd.yaml', 21]);
  const governing = workspace.governing('a.yaml', atSize);
  assert.ok(governing?.summary);
  assert.deepEqual(
    [governing.apiVersion, governing.kind, governing.origin, governing.source],
    ['example.com/v1', 'Kite', 'crd', 'crd.yaml'],
  );
  const action = workspace.actions('a.yaml', misspelt.indexOf('color')).find(({ kind }) => kind === 'fix');
  assert.ok(action?.title);
  assert.deepEqual([typeof action.preferred, action.edits[0]?.text], ['boolean', 'colour']);

  const unfinished = kite('\n  colour: ');
  workspace.set('b.yaml', unfinished);
  const completions = workspace.complete('b.yaml', unfinished.length - 1);
  const blue = completions?.items.find(({ label }) => label === 'blue');
  assert.ok(completions && blue);
  assert.deepEqual([blue.kind, blue.text, completions.range.start.line], ['value', 'blue', 5]);
  assert.deepEqual(
    [typeof blue.detail, typeof blue.documentation, Array.isArray(blue.stops), blue.continues],
    ['string', 'string', true, false],
  );

  const [item] = workspace.outline('crd.yaml');
  assert.ok(item?.name && typeof item.detail === 'string' && item.range.end.offset >= item.nameRange.end.offset);
  assert.deepEqual([item.kind, item.children[0]?.kind, item.children[0]?.name], ['object', 'version', 'v1']);
  const [rule] = workspace.ruleCosts('crd.yaml');
  assert.ok(rule?.label && rule.path && rule.hintOffset > 0 && rule.cost > 0 && rule.schemaCost >= rule.cost);
  assert.deepEqual(
    [marked(crd, rule.range), rule.expression, rule.version, rule.limit, rule.schemaLimit],
    ['self == oldSelf', 'self == oldSelf', 'v1', 10_000_000, 100_000_000],
  );

  assert.deepEqual(
    workspace.schemaRoots('a.yaml').map(({ apiVersion, kind }) => `${apiVersion} ${kind}`),
    ['example.com/v1 Kite'],
  );
  const fields = workspace.schemaFields('a.yaml', { apiVersion: 'example.com/v1', kind: 'Kite' }, ['spec']);
  const size = fields.find(({ name }) => name === 'size');
  assert.ok(size?.required && !size.hasFields && size.typeName && size.card.title);
  assert.equal(size.location?.file, 'crd.yaml');
  assert.deepEqual(await check(workspace.exampleResource('crd.yaml') ?? '', { schemas: crd, strict: true }), []);
  assert.match(workspace.storedForms('a.yaml')[0] ?? '', /colour: red/);
});

test('the language server answers without a transport', async () => {
  /** @type {LanguageServer} */
  const server = await createLanguageServer(fs.readFileSync(require.resolve('crdcheck/lsp.wasm')));
  /** @param {object} message */
  const send = (message) => {
    server.receive(JSON.stringify({ jsonrpc: '2.0', ...message }));
    while (server.step());
    return server.takeMessages().map((json) => JSON.parse(json));
  };
  const replies = send({ id: 1, method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } });
  assert.ok(replies.find(({ id }) => id === 1).result.capabilities.hoverProvider);
  assert.equal(server.exitCode(), undefined);
  send({ id: 2, method: 'shutdown' });
  send({ method: 'exit' });
  assert.equal(server.exitCode(), 0);
});
