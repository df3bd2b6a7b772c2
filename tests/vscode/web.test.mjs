import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../support/wait.mjs';
import { startCode } from './support/code.mjs';
import { EDITING, FILES, mistakeAndFix, runSteps, STATUS, WRITING } from './support/editing.mjs';

/** The server's worker, which runs inside that of the extension host. */
async function serverWorker({ page }) {
  for (const worker of page.workers()) {
    if (await worker.evaluate(() => self.name.includes('crdcheck')).catch(() => false)) return worker;
  }
}

/** No input is known to trap, so this makes the next call into the wasm throw as a trap does. */
async function trap(code) {
  const worker = await until(() => serverWorker(code), "the server's worker");
  await worker.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
  });
  await code.page.keyboard.press('ArrowLeft');
  await until(() => !code.page.workers().includes(worker), 'the worker to end');
}

test('web host', async (t) => {
  const code = await startCode({ host: 'web', files: FILES, open: 'widget.yaml' });
  t.after(() => code.stop());
  await runSteps(t, code, {
    ...EDITING,
    ...WRITING,

    async 'a trap is reported once, and checking goes on'() {
      await code.command('Notifications: Clear All Notifications');
      await code.open('widget.yaml');
      await trap(code);
      await code.see('.notification-toast', 'crdcheck crashed and has restarted');
      await code.see(STATUS, 'Widget: crd.yaml');
      await trap(code);
      await mistakeAndFix(code);
      await code.command('Notifications: Show Notifications');
      await code.see('.notifications-center .notification-list-item', 'crashed');
      assert.equal(
        await code.page.locator('.notifications-center .notification-list-item', { hasText: 'crdcheck' }).count(),
        1,
      );
      await code.command('Notifications: Clear All Notifications');
    },

    async 'a cluster cannot be used, and the message says what can'() {
      await code.command('crdcheck: Use a Cluster Context');
      await code.see('.notification-list-item', 'kubectl cannot run in a browser');
    },
  });
});
