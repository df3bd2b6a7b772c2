import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example } from '../support/examples.mjs';
import { until } from '../support/wait.mjs';
import {
  button,
  checked,
  chooseExample,
  codes,
  editor,
  link,
  ONE_OF,
  open,
  pointAt,
  selection,
  tab,
  textOf,
  typeAtEnd,
  typeOver,
} from './support.mjs';

const schema = example('resource-mistakes/schema.yaml');
const start = '# 😀\napiVersion: example.com/v1\nkind: Database\nmetadata: {name: a}\nspec:\n  version: "1"\n';
const valid = link({ schema, resource: `${start}  engine: MySQL\n` });
const option = (page, name) => page.getByRole('option', { name });
const selects = (page, text) => until(async () => (await selection(page)) === text, `${text} to be selected`);

test('completion of a field, then of its value', async (t) => {
  const page = await open(t, link({ schema, resource: start }));
  await typeAtEnd(page, 'Resource', '  eng');
  await page.locator('.cm-completionInfo').getByText('Which database to run.').waitFor();
  await option(page, 'engine').click();
  await option(page, 'SQLite').click();
  assert.equal(await textOf(page, 'Resource'), `${start}  engine: SQLite`);
});

test('completion and hover in a rule', async (t) => {
  const page = await open(t, valid);
  // On a busy machine the page may still shift under a mouse that has stopped.
  const card = page.locator('.cm-tooltip .card');
  await until(async () => {
    await page.mouse.move(0, 0);
    await page.mouse.move(...(await pointAt(page, 'CRD', 'maxReplicas')));
    return card.waitFor({ timeout: 10_000 }).then(
      () => true,
      () => false,
    );
  }, 'the card');
  assert.match(await card.innerText(), /int/);
  await typeOver(page, 'CRD', 'maxReplicas', 'backup.');
  await option(page, 'retentionDays').click();
  assert.match(await textOf(page, 'CRD'), /<= self\.backup\.retentionDays\n/);
});

test('hover and go to definition, by mouse and by keyboard', async (t) => {
  const page = await open(t, valid);
  const engine = await pointAt(page, 'Resource', 'engine');
  await page.mouse.move(...engine);
  assert.match(await page.locator('.cm-tooltip .card').innerText(), /Which database to run[^]*SQLite/);
  await page.keyboard.down('Control');
  await page.mouse.click(...engine);
  await page.keyboard.up('Control');
  await selects(page, 'engine');
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'CRD editor');

  await page.mouse.click(...(await pointAt(page, 'Resource', 'version')));
  await page.keyboard.press('Control+k');
  await page.locator('.cm-tooltip').getByText('major and minor').waitFor();
  await page.keyboard.press('F12');
  await selects(page, 'version');
});

test('the list adds the missing fields, and the tooltip offers each allowed value', async (t) => {
  const page = await open(t, link({ schema, resource: start }));
  await page.locator('#problems .tonal').first().click();
  assert.deepEqual(await codes(page), []);
  assert.match(await textOf(page, 'Resource'), /^ {2}engine: Postgres$/m);

  await typeOver(page, 'Resource', 'Postgres', 'Oracle');
  await checked(page);
  await page.locator('.cm-lintRange-error').hover();
  await page.locator('.cm-tooltip .tonal', { hasText: 'SQLite' }).click();
  assert.match(await textOf(page, 'Resource'), /^ {2}engine: SQLite$/m);
});

test('the actions menu ignores a code', async (t) => {
  const page = await open(t, ONE_OF);
  await editor(page, 'CRD').press('F8');
  await page.keyboard.press('Control+.');
  await page
    .getByRole('menuitem', { name: /ignore/i })
    .first()
    .click();
  assert.deepEqual(await codes(page), []);
  assert.match(await textOf(page, 'CRD'), /# crdcheck: ignore enum-as-one-of/);
});

test('an example resource passes its CRD, and is added to what is there', async (t) => {
  const page = await open(t, valid);
  await button(page, 'Example resource').click();
  await editor(page, 'Resource').getByText('---').waitFor();
  assert.match(await textOf(page, 'Resource'), /MySQL\n---\napiVersion: example.com\/v1\nkind: Database/);
  assert.deepEqual(await codes(page), []);
});

test('the stored view adds defaults, drops unknown fields and follows edits', async (t) => {
  const page = await open(t, valid);
  await tab(page, 'Stored').click();
  const stored = page.getByRole('tabpanel', { name: 'Stored' });
  await stored.getByText('maxReplicas: 3').waitFor();
  await typeAtEnd(page, 'Resource', '  colour: red\nbackup: {}');
  await stored.getByText('retentionDays: 7').waitFor();
  assert.doesNotMatch(await stored.innerText(), /colour/);
});

test('the schema tree opens by keyboard, describes a field and leads to it', async (t) => {
  const page = await open(t, valid);
  await page.getByRole('treeitem', { name: /^engine/ }).click();
  assert.match(await page.locator('.details').innerText(), /Which database to run/);
  await page.getByRole('treeitem', { name: /^backup/ }).click();
  await page.getByRole('treeitem', { name: /^schedule/ }).waitFor();
  await page.keyboard.press('ArrowLeft');
  await page.getByRole('treeitem', { name: /^schedule/ }).waitFor({ state: 'detached' });
  await page.keyboard.press('Enter');
  await selects(page, 'backup');

  await chooseExample(page, 'A webhook with no rules');
  await page.getByRole('treeitem', { name: /^webhooks/ }).click();
  await page.getByRole('treeitem', { name: /^sideEffects/ }).waitFor();
});

test('the outline leads to a field', async (t) => {
  const page = await open(t, valid);
  await tab(page, 'Outline').click();
  await page
    .getByRole('treeitem', { name: /^backup/ })
    .locator('.twisty')
    .click();
  await page.getByRole('tree', { name: 'Outline' }).getByText('retentionDays').click();
  await selects(page, 'retentionDays');
});

test('cost hints and the chart, before and after the cost fix', async (t) => {
  const page = await open(t, link({ schema: example('cel-cost/schema.yaml') }));
  await tab(page, 'Costs').click();
  assert.deepEqual([await page.locator('.cost-hint').count(), await page.locator('.cost-hint.over').count()], [3, 1]);
  const rules = page.locator('button.cost');
  const passesTheLine = (rule) =>
    rule
      .locator('.track')
      .evaluate((track) => track.firstChild.offsetWidth > parseFloat(getComputedStyle(track, '::after').left));
  assert.deepEqual(await Promise.all((await rules.all()).map(passesTheLine)), [true, false, false]);
  await rules.first().click();
  await selects(page, 'self.all(a, self.exists_one(b, a == b))');

  await page.locator('#problems .tonal').first().click();
  await checked(page);
  assert.deepEqual(await Promise.all((await rules.all()).map(passesTheLine)), [false, false, false]);
  assert.equal(await page.locator('.over').count(), 0);
});

test('each CRD has its own total, though their versions have one name', async (t) => {
  const both = `${example('cel-cost/schema.yaml')}---\n${schema}`;
  const page = await open(t, link({ schema: both }));
  await tab(page, 'Costs').click();
  const totals = page.locator('.cost.total');
  assert.equal(await totals.count(), 2);
  assert.equal(await totals.last().textContent(), 'Database.example.com v11 rule together<0.1%');
});

test("a rule's long message leaves room for the rule in the field's card", async (t) => {
  const page = await open(t, valid);
  await page.getByRole('treeitem', { name: /^spec/ }).click();
  const [card, rule] = await Promise.all(
    ['.details', '.details dd:has-text("self.minReplicas")'].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(rule.width > card.width / 3, `${rule.width} of ${card.width} pixels`);
});

test('the descriptions of built-in kinds load once, and only for such a kind', async (t) => {
  const loads = [];
  const intercept = (file) => void loads.push(file);
  const descriptions = () => loads.filter((url) => url.includes('descriptions'));
  const resource = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nimmutable: true\n';
  const custom = await open(t, valid, { intercept });
  await custom.mouse.move(...(await pointAt(custom, 'Resource', 'engine')));
  await custom.locator('.cm-tooltip .card').waitFor();
  assert.deepEqual(descriptions(), []);

  const page = await open(t, link({ resource }), { intercept });
  await page.mouse.move(...(await pointAt(page, 'Resource', 'immutable')));
  assert.match(await page.locator('.cm-tooltip .card').innerText(), /cannot be updated/);
  assert.equal(descriptions().length, 1);
});
