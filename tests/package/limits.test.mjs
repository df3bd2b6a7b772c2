// Each limit, at and past it, in wasm, whose stack is small. A trap would throw.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { check, createWorkspace, fix } from 'crdcheck';
import { DEEPEST, testLimits } from '../support/limits.mjs';

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};

// Memory never shrinks, so its size is the most that any test has needed.
afterEach(() => assert.ok(memory.buffer.byteLength <= 2 ** 31, `${memory.buffer.byteLength} bytes`));

testLimits({
  check: ({ text, schema }) => check(text, { schemas: schema ?? [] }),
  checkFixed: async ({ text }) => check(await fix(text, { unsafeFixes: true })),
});

for (const [name, { text: broken, bottom }] of Object.entries(DEEPEST)) {
  test(`the editor features answer at the bottom of ${name}`, async () => {
    const workspace = await createWorkspace();
    workspace.set('a.yaml', broken);
    const offset = broken.lastIndexOf(bottom) + 1;
    assert.notEqual(workspace.actions('a.yaml', 0, broken.length).length, 0);
    for (const text of [broken, workspace.fix('a.yaml', { unsafeFixes: true })]) {
      workspace.set('a.yaml', text);
      for (const feature of ['complete', 'hover', 'definition', 'governing', 'actions'])
        workspace[feature]('a.yaml', offset);
      for (const feature of ['ruleCosts', 'exampleResource', 'storedForms']) workspace[feature]('a.yaml');
      for (const root of workspace.schemaRoots('a.yaml')) workspace.schemaFields('a.yaml', root, ['spec']);
      assert.notEqual(workspace.outline('a.yaml').length, 0);
    }
    workspace.dispose();
  });
}
