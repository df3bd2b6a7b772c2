import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, chooseExample, codes, link, open, textOf } from './support.mjs';

test('a bare JSON Schema is converted to a CRD, which says what was loosened', async (t) => {
  const properties = { size: { enum: [1, 2, 'auto'] }, home: { type: 'string', format: 'uri' } };
  const page = await open(t, link({ schema: JSON.stringify({ title: 'Lamp', type: 'object', properties }, null, 2) }));
  await button(page, 'Convert to a CRD').click();
  assert.deepEqual(await codes(page), []);
  assert.match(await textOf(page, 'CRD'), /^# spec.home: the format `uri`.*kind: Lamp.*x-kubernetes-int-or-string/s);
  assert.ok(await button(page, 'Convert to a CRD').isHidden());
});

test('the example converts to a CRD with no problems', async (t) => {
  const page = await open(t);
  await chooseExample(page, 'From a JSON Schema');
  await button(page, 'Convert to a CRD').click();
  assert.deepEqual(await codes(page), []);
  assert.match(await textOf(page, 'CRD'), /kind: Website/);
});
