import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CRD } from '../editors/support/widget.mjs';
import { execute } from '../support/cli.mjs';
import { startCode } from './support/code.mjs';

test('a CRD is compared with HEAD, and the marks follow the typing', async (t) => {
  const code = await startCode({ host: 'desktop', files: { 'crd.yaml': CRD }, open: 'crd.yaml' });
  t.after(() => code.stop());
  const git = (args) =>
    execute('git', ['-C', code.folder, '-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args]);
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add a CRD']]) assert.equal((await git(args)).status, 0);

  await code.command('View: Focus Problems');
  await code.open('crd.yaml');
  await code.command('crdcheck: Compare the CRD with HEAD');
  await code.see('.notification-list-item', 'breaks of HEAD');
  await code.goToText(CRD, 'minimum: 0|');
  await code.page.keyboard.press('Backspace');
  await code.page.keyboard.type('1');
  await code.expectProblems(['crd.yaml:27']);
  await code.see('.markers-panel', 'must now be at least 1');

  await code.command('crdcheck: Stop Comparing the CRD');
  await code.expectProblems([]);
});
