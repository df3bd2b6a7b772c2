// What the page downloads, and what it does when a download fails.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example } from '../support/examples.mjs';
import { beforeFirstVerdict, MOST_BYTES } from './first-verdict.mjs';
import { browser, button, codes, coverage, link, open, tab, textOf, typeAtEnd } from './support.mjs';

const [previous, schema] = ['previous', 'schema'].map((name) => example(`breaking-change/${name}.yaml`));

/** The limit of crdcheck.wasm, which only an optimised build keeps to. */
const MOST_WASM_BYTES = 900e3;

test('the first verdict needs under 1.2 MB gzipped, even where more will be needed', async () => {
  const resource = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
  const files = await beforeFirstVerdict(browser, link({ schema, previous, resource }));
  const { 'crdcheck.wasm': wasm, ...rest } = files;
  const counted = process.env.CRDCHECK_QUICK === '1' ? Math.min(wasm, MOST_WASM_BYTES) : wasm;
  const total = Object.values(rest).reduce((sum, size) => sum + size, counted);
  assert.ok(total < MOST_BYTES, `${total} bytes: ${JSON.stringify(files)}`);
});

/** Makes the server fail for the files that match, until `mend` is called. */
function outage(pattern) {
  let isDown = true;
  return { intercept: (file) => (isDown && pattern.test(file) ? false : undefined), mend: () => (isDown = false) };
}

for (const [name, pattern] of Object.entries({ wasm: /\.wasm$/, worker: /worker.*\.js$/ })) {
  test(`a ${name} that does not load is said, and can be tried again with the work intact`, async (t) => {
    const { intercept, mend } = outage(pattern);
    const page = await open(t, '', { intercept });
    assert.match(await page.locator('#problems').innerText(), /Not checked\s+cannot (load crdcheck.wasm|start)/);
    await typeAtEnd(page, 'Resource', '# mine');
    mend();
    await button(page, 'Try again').click();
    assert.deepEqual([await codes(page), await page.locator('.toast').count()], [['enum-as-one-of', 'broken-crd'], 0]);
    assert.match(await textOf(page, 'Resource'), /# mine$/);
  });
}

test('without the second wasm the check stands, and comparing and types can be tried again', async (t) => {
  const { intercept, mend } = outage(/command.*\.wasm$/);
  const page = await open(t, link({ schema, previous }), { intercept });
  assert.match((await coverage(page)).at(-1), /^Previous not compared: cannot load command.wasm/);
  await tab(page, 'Types').click();
  const retryTypes = page.locator('#types').getByRole('button', { name: 'Try again' });
  await retryTypes.waitFor();
  mend();
  await retryTypes.click();
  await page.locator('#types').getByText('topic: string').waitFor();
  await button(page, 'Try again').click();
  assert.deepEqual(await codes(page), ['breaking-change']);
});
