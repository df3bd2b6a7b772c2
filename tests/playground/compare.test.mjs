import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example } from '../support/examples.mjs';
import { codes, editor, link, open, squiggles } from './support.mjs';

const [previous, schema] = ['previous', 'schema'].map((name) => example(`breaking-change/${name}.yaml`));

test('a CRD in Previous is compared with the one being edited', async (t) => {
  const page = await open(t, link({ schema, previous }));
  assert.deepEqual([await codes(page), await squiggles(page)], [['breaking-change'], ['^[a-z0-9-]+$']]);
  assert.equal(JSON.parse(await page.locator('#problems .witness pre').textContent()).spec.topic, '_');

  await editor(page, 'CRD').fill(schema.replace('a-z0-9-', 'a-z0-9_-'));
  assert.deepEqual(await codes(page), []);
  await editor(page, 'CRD').fill(`${schema}  a: [`);
  assert.ok(!(await codes(page)).includes('breaking-change'));
});
