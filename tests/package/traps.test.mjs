import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, CrashError, createWorkspace } from 'crdcheck';
import { execute } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';
import { trapOnMarker } from '../support/traps.mjs';

const instances = trapOnMarker();
const oneOf = example('enum-as-one-of/schema.yaml');

test('after a trap every workspace carries on in one fresh instance, with all that it held', async () => {
  const index = JSON.stringify({
    paths: { 'apis/example.com/v1': { serverRelativeURL: '/openapi/v3/apis/example.com/v1' } },
  });
  const bystander = await createWorkspace({
    schemas: [example('transition-rules/schema.yaml')],
    previous: [example('transition-rules/previous.yaml')],
    features: ['property-names'],
    fetch: (path) => (path === '/openapi/v3' ? index : example('openapi-v3/schema.json')),
  });
  const files = [
    'transition-rules/resource.yaml',
    'openapi-v3/resource.yaml',
    'map-keys/schema.yaml',
    'map-keys/resource.yaml',
  ];
  for (const file of files) bystander.set(file, example(file));
  await bystander.resolve();
  const before = files.map((file) => bystander.check(file));
  assert.deepEqual(
    before.map((found) => found.length),
    [2, 1, 0, 1],
  );

  const workspace = await createWorkspace();
  workspace.set('good.yaml', oneOf);
  workspace.set('bad.yaml', '# TRAP-IN-CHECK');
  assert.throws(
    () => workspace.check('bad.yaml'),
    (error) => error instanceof CrashError && error.cause instanceof WebAssembly.RuntimeError,
  );

  assert.equal(workspace.check('good.yaml').length, 1);
  assert.deepEqual(
    files.map((file) => bystander.check(file)),
    before,
  );
  assert.equal(instances.length, 2);
});

test('a file that trapped as it was read is not read again, and does not pass for fine', async () => {
  const workspace = await createWorkspace();
  workspace.set('good.yaml', oneOf);
  assert.throws(() => workspace.set('bad.yaml', '# TRAP-IN-SET'), CrashError);
  assert.equal(workspace.check('good.yaml').length, 1);
  const count = instances.length;
  assert.throws(() => workspace.check('bad.yaml'), CrashError);
  workspace.set('bad.yaml', oneOf);
  assert.equal(workspace.check('bad.yaml').length, 1);
  assert.equal(instances.length, count);
});

test('a call of check that traps does not affect the next', async () => {
  await assert.rejects(check('# TRAP-IN-CHECK'), /^CrashError: crdcheck crashed: memory access out of bounds/);
  assert.equal((await check(oneOf)).length, 1);
});

test('running out of memory is survived too', async () => {
  const script = `
    import { createWorkspace } from 'crdcheck';
    const workspace = await createWorkspace();
    workspace.set('good.yaml', process.env.GOOD);
    try { workspace.set('huge.yaml', '- 1\\n'.repeat(5e6)); } catch (error) { console.log(String(error)); }
    console.log(workspace.check('good.yaml')[0].code);`;
  const flags = ['--wasm-max-mem-pages=400', '--input-type=module', '--eval', script];
  const { stdout, stderr } = await execute(process.execPath, flags, { env: { GOOD: oneOf } });
  assert.deepEqual([stdout, stderr], ['CrashError: crdcheck ran out of memory\nenum-as-one-of\n', '']);
});
