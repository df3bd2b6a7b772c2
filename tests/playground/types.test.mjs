import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, chooseExample, downloaded, editor, open, typeOver } from './support.mjs';

test('the Types panel shows the CRD in each format, follows edits and downloads', async (t) => {
  const page = await open(t);
  await chooseExample(page, 'Types from a CRD');
  const panel = page.getByRole('tabpanel', { name: 'Types' });
  await panel
    .getByText(/export (interface|type) Alert\b/)
    .first()
    .waitFor();

  await typeOver(page, 'CRD', 'Alert', 'Alarm');
  await panel
    .getByText(/export (interface|type) Alarm\b/)
    .first()
    .waitFor();

  await panel.getByRole('combobox', { name: 'Format' }).selectOption('JSON Schema');
  await panel.getByText('$schema').waitFor();
  const schema = JSON.parse(await downloaded(page, button(page, 'Download the types')));
  assert.deepEqual(schema.properties.spec.required, ['query']);
  await panel.getByRole('combobox', { name: 'Format' }).selectOption('Markdown');
  await panel
    .getByText(/^#+ .*Alarm/)
    .first()
    .waitFor();

  await editor(page, 'CRD').press('ControlOrMeta+End');
  await page.keyboard.insertText('  scope: Twice');
  await panel.getByText('No types').waitFor();
});
