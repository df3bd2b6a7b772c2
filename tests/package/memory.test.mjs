import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, createWorkspace } from 'crdcheck';
import { example, largeCrd } from '../support/examples.mjs';

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};

// Memory never shrinks, so the small texts go first.
test('memory is flat over edits and over calls of check', async () => {
  const crd = example('resource-mistakes/schema.yaml');
  const workspace = await createWorkspace();
  workspace.set('resource.yaml', example('resource-mistakes/resource.yaml'));
  const run = async (from, to) => {
    for (let edit = from; edit < to; edit++) {
      const text = crd.replace('<= self.maxReplicas', `<= self.maxReplicas + ${edit}`);
      workspace.set('crd.yaml', text);
      assert.deepEqual(workspace.check('crd.yaml'), []);
      assert.notEqual(workspace.check('resource.yaml').length, 0);
      if (edit % 10 === 0) await check(text);
    }
    return memory.buffer.byteLength;
  };
  const settled = await run(0, 5000);
  const growth = (await run(5000, 10_000)) - settled;
  assert.ok(growth <= 2 ** 17, `grew by ${growth} bytes`);
});

test('a 1 MB CRD is edited within 20 MB', async () => {
  const crd = largeCrd(1e6);
  const workspace = await createWorkspace();
  for (let edit = 0; edit < 10; edit++) {
    workspace.set('crd.yaml', `${crd}#${'x'.repeat(edit)}`);
    assert.deepEqual(
      workspace.check('crd.yaml').filter(({ severity }) => severity === 'error'),
      [],
    );
  }
  assert.ok(memory.buffer.byteLength <= 20e6, `${memory.buffer.byteLength} bytes`);
});
