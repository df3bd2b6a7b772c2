import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, createWorkspace, explain, fix } from 'crdcheck';
import { example } from '../support/examples.mjs';

const oneOf = example('enum-as-one-of/schema.yaml');
const database = example('resource-mistakes/schema.yaml');
const orders = (spec) => `apiVersion: example.com/v1\nkind: Database\nmetadata: {name: orders}\nspec: ${spec}\n`;
const marked = (text, diagnostics) => diagnostics.map(({ range }) => text.slice(range.start.offset, range.end.offset));
const severities = (diagnostics) => diagnostics.map(({ severity }) => severity);

test('check gives plain objects in the documented shape', async () => {
  const found = await check(oneOf, { file: 'crd.yaml' });
  assert.deepEqual(found, JSON.parse(JSON.stringify(found)));
  assert.deepEqual(marked(oneOf, found), ['oneOf']);
  const [{ file, severity, code, causes, fixes }] = found;
  assert.deepEqual([file, severity, code, fixes[0].safe], ['crd.yaml', 'error', 'enum-as-one-of', true]);
  assert.ok(causes.some(({ reason }) => reason === 'FieldValueRequired'));
});

test('any text crosses into the wasm and back unchanged, and offsets stay UTF-16', async () => {
  for (const filler of ['', 'é', '日本語'.repeat(500), '😀'.repeat(999), `${'a'.repeat(5000)}😀`, 'é'.repeat(31)]) {
    const text = `# ${filler}\r\n${oneOf}# ${filler}`;
    assert.deepEqual(marked(text, await check(text, { file: filler })), ['oneOf']);
    assert.equal((await check(text, { file: filler }))[0].file, filler);
    assert.ok((await fix(text)).endsWith(`# ${filler}`));
  }
  const loneSurrogate = `# \ud83d\n${oneOf}`;
  assert.deepEqual(marked(loneSurrogate, await check(loneSurrogate)), ['oneOf']);
  assert.ok((await fix(`\ufeff${oneOf}`)).startsWith('\ufeff# A documented'));
});

test('fix applies safe fixes, and guesses only when asked', async () => {
  assert.deepEqual(await check(await fix(oneOf)), []);
  const misspelt = orders('{engine: Postgress, version: "16"}');
  assert.equal(await fix(misspelt, { schemas: [database] }), misspelt);
  assert.equal(
    await fix(misspelt, { schemas: [database], unsafeFixes: true }),
    misspelt.replace('Postgress', 'Postgres'),
  );
});

test('in a workspace, a CRD governs the other files as it changes', async () => {
  const workspace = await createWorkspace();
  const resource = orders('{engine: Redis, version: "7"}');
  workspace.set('orders.yaml', resource);
  assert.deepEqual(severities(workspace.check('orders.yaml')), ['warning']);
  workspace.set('crd.yaml', database);
  assert.deepEqual(marked(resource, workspace.check('orders.yaml')), ['Redis']);
  workspace.set('crd.yaml', database.replace('SQLite', 'Redis'));
  assert.deepEqual(workspace.check('orders.yaml'), []);
  workspace.remove('crd.yaml');
  assert.deepEqual(severities(workspace.check('orders.yaml')), ['warning']);
  assert.deepEqual(workspace.check('crd.yaml'), []);
  assert.throws(() => workspace.fix('crd.yaml'), /crd.yaml is not in the workspace/);
  workspace.dispose();
  assert.throws(() => workspace.check('orders.yaml'), /disposed/);
});

test('strict', async () => {
  assert.deepEqual(await check('on: push\n'), []);
  assert.deepEqual(severities(await check('on: push\n', { strict: true })), ['error']);
});

test('schemas may be one text, a list, or texts by name, and may be OpenAPI', async () => {
  const resource = example('openapi-v3/resource.yaml');
  const schema = example('openapi-v3/schema.json');
  for (const schemas of [schema, [database, schema], { 'queue.json': schema }]) {
    assert.deepEqual(marked(resource, await check(resource, { schemas })), ['128']);
  }
  await assert.rejects(check(resource, { schemas: [schema, 'a: 1'] }), /^Error: schemas\[1\]: /);
});

test('previous makes the check an update', async () => {
  const [schema, resource, previous] = ['schema', 'resource', 'previous'].map((file) =>
    example(`transition-rules/${file}.yaml`),
  );
  assert.deepEqual(marked(resource, await check(resource, { schemas: [schema] })), ['Team-A']);
  const messages = (await check(resource, { schemas: [schema], previous: [previous] })).map(({ message }) => message);
  assert.deepEqual(messages, ['storageClass is immutable', 'a volume can only grow']);
});

test('features', async () => {
  const crd = example('map-keys/schema.yaml');
  assert.deepEqual(marked(crd, await check(crd)), ['x-kubernetes-property-names']);
  assert.deepEqual(await check(crd, { features: ['property-names'] }), []);
});

test('explain', async () => {
  assert.match(await explain('enum-as-one-of'), /oneOf/);
  assert.equal(await explain('no-such-code'), undefined);
});

test('a wrong argument is named, and harms nothing', async () => {
  await assert.rejects(check(Buffer.from(oneOf)), /TypeError: the text must be a string, not object/);
  await assert.rejects(check(oneOf, { schema: [] }), /`schema` is not an option; the options are: .*schemas/);
  await assert.rejects(check(oneOf, { strict: 'yes' }), /`strict` must be true or false/);
  await assert.rejects(check(oneOf, { schemas: [{}] }), /`schemas` must be a string/);
  for (const previous of [Promise.resolve(oneOf), new Map([['a', oneOf]]), new Set([oneOf])]) {
    await assert.rejects(check(oneOf, { previous }), /`previous` must be a string/);
  }
  await assert.rejects(check(oneOf, Promise.resolve({})), /the options must be an object/);
  await assert.rejects(
    check(oneOf, { features: ['keys'] }),
    /`keys` is not a feature; the features are: property-names/,
  );
  const workspace = await createWorkspace();
  assert.throws(() => workspace.set(undefined, oneOf), /the name must be a string/);
  assert.throws(() => workspace.hover('a', -1), /an offset must be a whole number/);
  assert.equal((await check(oneOf)).length, 1);
});
