import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { open, site, textOf } from '../playground/support.mjs';

const read = (name) => fs.readFileSync(new URL(`0.1.0/${name}`, import.meta.url), 'utf8');
const savedWork = read('saved-work.json');

/** The link and the saved work hold the same three texts, with both switches on. */
async function assertWhole(page) {
  const { schema, resource, previous } = JSON.parse(savedWork);
  // A later release may add warnings.
  assert.deepEqual(await page.locator('#problems .problem.error .code').allTextContents(), ['rule-failed']);
  assert.equal(await textOf(page, 'CRD'), schema);
  assert.equal(await textOf(page, 'Resource'), resource);
  assert.equal(await textOf(page, 'Previous'), previous);
  const switches = await page.getByRole('switch').evaluateAll((inputs) => inputs.map((input) => input.checked));
  assert.deepEqual(switches, [true, true]);
}

test('a #v1= link opens whole', async (t) => {
  await assertWhole(await open(t, read('link.txt').trim()));
});

test('work saved as crdcheck.work.v1 opens whole', async (t) => {
  const localStorage = [{ name: 'crdcheck.work.v1', value: savedWork }];
  const storageState = { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage }] };
  await assertWhole(await open(t, '', { storageState }));
});
