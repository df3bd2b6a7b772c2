// What a host needs in order to say what was checked.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorkspace } from 'crdcheck';

const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const WIDGET = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n';

test("a file's kinds are counted, each with its schema", async () => {
  const workspace = await createWorkspace();
  workspace.set('a.yaml', [map('a'), WIDGET, map('b')].join('---\n'));
  const kinds = workspace
    .kinds('a.yaml')
    .map(({ governing, count }) => `${count} ${governing.kind} ${governing.origin}`);
  assert.deepEqual([kinds, workspace.kinds('other.yaml')], [['2 ConfigMap built-in', '1 Widget none'], []]);
});

test('the codes that comments silence are named once, and a string is no comment', async () => {
  const workspace = await createWorkspace();
  const lines = [
    '# crdcheck: ignore-file unknown-field, unknown-kind -- not syntax',
    'a: 1 # crdcheck: expect rule-failed syntax',
    'b: 2 # crdcheck: ignore unknown-field',
    'c: "# crdcheck: ignore missing-field"',
  ];
  workspace.set('a.yaml', map('a') + lines.join('\n'));
  assert.deepEqual(workspace.silencedCodes('a.yaml'), ['unknown-field', 'unknown-kind', 'rule-failed']);
});

test('stored objects are told apart by whether a file updates them', async () => {
  const workspace = await createWorkspace({ previous: [map('a'), map('b')] });
  workspace.set('a.yaml', map('a'));
  assert.deepEqual(workspace.previousObjects(), { replaced: ['ConfigMap a'], unreplaced: ['ConfigMap b'] });
});
