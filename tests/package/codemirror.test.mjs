// `crdcheck/codemirror` as one extension, in a page of its own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { launchChromium, serve } from '../support/chromium.mjs';
import { root, temporaryFolder } from '../support/cli.mjs';

const SCRIPT = `
  import { EditorView } from '@codemirror/view';
  import { createWorkspace } from 'crdcheck';
  import { crdcheck } from 'crdcheck/codemirror';
  const doc = new URLSearchParams(location.search).get('doc');
  window.view = new EditorView({ doc, extensions: [crdcheck(await createWorkspace())], parent: document.body });
`;
const folder = temporaryFolder({
  'index.html': '<!doctype html><title>Test</title><script type="module" src="page.js"></script>',
});
await build({
  stdin: { contents: SCRIPT, resolveDir: root },
  bundle: true,
  format: 'esm',
  outfile: path.join(folder, 'page.js'),
});
for (const file of ['crdcheck.wasm', 'descriptions.json'])
  fs.symlinkSync(path.join(root, 'web/package/dist', file), path.join(folder, file));
const [site, browser] = await Promise.all([serve(folder), launchChromium()]);
after(() => Promise.all([site.close(), browser.close()]));

const POD = 'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n';

async function open(doc) {
  const page = await browser.newPage();
  await page.goto(`${site.url}?${new URLSearchParams({ doc })}`);
  return page;
}

const textOf = (page) => page.evaluate(() => globalThis.view.state.doc.toString());

/** The buttons in the tooltip of the only squiggle. */
async function fixesIn(page) {
  await page.locator('.cm-lintRange').hover();
  const buttons = page.locator('.cm-diagnosticAction');
  await buttons.first().waitFor();
  return buttons;
}

test('a tooltip offers each allowed value', async () => {
  const pod = (policy) => `${POD}  containers: [{name: a, image: a}]\n  restartPolicy: ${policy}\n`;
  const page = await open(pod('sometimes'));
  const fixes = await fixesIn(page);
  assert.deepEqual(await fixes.allTextContents(), ['Change to `Always`', 'Change to `OnFailure`', 'Change to `Never`']);
  await fixes.last().click();
  assert.equal(await textOf(page), pod('Never'));
});

test('a tooltip adds the missing fields', async () => {
  const page = await open(`${POD}  hostname: a\n`);
  await (await fixesIn(page)).click();
  assert.equal(await textOf(page), `${POD}  hostname: a\n  containers:\n  - name: main\n    image: nginx\n`);
});

test("a skeleton's places are filled in turn, and the linked ones together", async () => {
  const page = await open('');
  await page.locator('.cm-content').pressSequentially('Deployment');
  await page.locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]').click();
  for (const word of ['shop', 'server', 'httpd']) {
    await page.keyboard.type(word);
    await page.keyboard.press('Tab');
  }
  const text = await textOf(page);
  assert.deepEqual(text.match(/\w+: shop/g), ['name: shop', 'app: shop', 'app: shop']);
  assert.ok(text.endsWith('        - name: server\n          image: httpd'), text);
});
