import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example, largeCrd } from '../support/examples.mjs';
import { trapOnMarker } from '../support/traps.mjs';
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
  reload,
  selection,
  squiggles,
  tab,
  textOf,
  typeAtEnd,
  typeOver,
} from './support.mjs';

test('it opens on the oneOf example, and the fix in the tooltip removes the squiggle', async (t) => {
  const page = await open(t);
  assert.deepEqual(
    [await squiggles(page), await codes(page)],
    [
      ['oneOf', 'Rollout'],
      ['enum-as-one-of', 'broken-crd'],
    ],
  );
  await page.locator('.cm-lintRange-error').hover();
  await page.locator('.cm-tooltip .tonal').click();
  assert.deepEqual(await squiggles(page), []);
  assert.match(await textOf(page, 'CRD'), /enum:[^]*Draining/);
  await editor(page, 'CRD').press('ControlOrMeta+z');
  assert.equal(await textOf(page, 'CRD'), example('enum-as-one-of/schema.yaml'));
});

test('type a mistake, see the squiggle, apply the fix from the list, see it go', async (t) => {
  const page = await open(t);
  await page.locator('#problems .tonal').click();
  await typeAtEnd(page, 'Resource', '  # 😀\nretrys: 2');
  assert.deepEqual(await squiggles(page), ['retrys']);
  const problem = page.locator('.problems li').last();
  await problem.locator('.message').click();
  assert.equal(await selection(page), 'retrys');
  await problem.locator('.tonal').first().click();
  assert.deepEqual(await squiggles(page), []);
  assert.match(await textOf(page, 'Resource'), / {2}retries: 2$/);
});

test('editing the CRD checks the resource again', async (t) => {
  const page = await open(
    t,
    link({ schema: example('any-json-enum/schema.yaml'), resource: example('any-json-enum/resource.yaml') }),
  );
  assert.equal((await codes(page)).length, 1);
  await typeOver(page, 'CRD', '1080', '1200');
  assert.deepEqual(await codes(page), []);
});

const isInView = (locator) =>
  locator.evaluate(
    (line) =>
      new Promise((resolve) => new IntersectionObserver(([entry]) => resolve(entry.isIntersecting)).observe(line)),
  );

test('each example shows what it is about', async (t) => {
  const page = await open(t);
  // The number of problems, their words, and the part of the CRD that is in view.
  const expected = {
    'Mistakes in a resource': [3, /Postgres[^]*version[^]*schedule/, 'SQLite'],
    'CEL cost': [1, /cost is over[^]*maxItems/, 'exists_one'],
    'Transition rules': [2, /storageClass is immutable[^]*a volume can only grow/, 'self == oldSelf'],
    'An older cluster': [1, /namespace[^]*1\.32/, 'self.namespace'],
    'A breaking change': [1, /must now match[^]*Witness/, 'a-z0-9-'],
    'A kind from the catalog': [1, /Certificate[^]*Use the public catalog/],
    'From a JSON Schema': [0, /can be converted/],
    'Types from a CRD': [0, /No problems/],
    'Enums of any JSON': [1, /resolution/, '1080'],
    'Map keys': [1, /http-proxy/, '^[A-Z]'],
    'A webhook with no rules': [0, /No problems/],
    'OpenAPI v3 as the schema': [1, /partitions.*64/, 'maximum'],
    Blank: [0, /Nothing to check/],
    'An enum written as oneOf': [2, /oneOf/, 'Idle'],
  };
  await button(page, 'Examples').click();
  assert.deepEqual(
    (await page.locator('[role=menuitem] strong').allTextContents()).sort(),
    Object.keys(expected).sort(),
  );
  await page.keyboard.press('Escape');
  for (const [title, [count, words, inView]] of Object.entries(expected)) {
    await chooseExample(page, title);
    assert.equal((await codes(page)).length, count, title);
    assert.match(await page.locator('#problems').innerText(), words);
    if (inView)
      await until(
        () => isInView(editor(page, 'CRD').locator('.cm-line', { hasText: inView })),
        `${inView} to be in view`,
      );
    if (title === 'CEL cost') assert.ok(await page.getByRole('tabpanel', { name: 'Costs' }).isVisible());
  }
});

test("once a resource's mistakes are fixed, its rule runs", async (t) => {
  const page = await open(t);
  await chooseExample(page, 'Mistakes in a resource');
  await button(page, 'Fix all').click();
  await page.getByRole('switch', { name: 'Include guesses' }).check();
  await button(page, 'Apply').click();
  assert.deepEqual([await codes(page), await squiggles(page)], [['rule-failed'], ['5']]);
});

test('the switches', async (t) => {
  const page = await open(t, link({ schema: example('map-keys/schema.yaml'), resource: 'on: push\n' }));
  assert.deepEqual(await squiggles(page), ['x-kubernetes-property-names']);
  await page.getByRole('switch', { name: 'Map keys' }).check();
  assert.deepEqual(await codes(page), []);
  await page.getByRole('switch', { name: 'Strict' }).check();
  assert.equal((await codes(page)).length, 1);
});

test('the menu chooses the version, which a reload keeps, and the oldest is named', async (t) => {
  const page = await open(t, link({ schema: example('older-cluster/schema.yaml'), kubernetesVersion: '1.31' }));
  const menu = page.getByRole('combobox', { name: 'Kubernetes' });
  assert.equal((await codes(page)).length, 1);
  await menu.selectOption('All');
  await page.locator('#problems').getByText('(Kubernetes 1.29 to 1.31)').waitFor();
  await menu.selectOption('1.33');
  assert.match(await page.locator('.oldest').innerText(), /installs from Kubernetes 1\.32\. Line 28 holds it there/);
  await reload(page);
  assert.equal(await menu.inputValue(), '1.33');
});

test('without the previous version the check is a create', async (t) => {
  const page = await open(t);
  await chooseExample(page, 'Transition rules');
  await tab(page, 'Previous').click();
  await editor(page, 'Previous').fill('');
  await tab(page, 'Resource').click();
  assert.deepEqual(await squiggles(page), ['Team-A']);
});

test('fix all shows a diff first, and guesses only when asked', async (t) => {
  const schema = example('enum-as-one-of/schema.yaml').replace('minimum', 'minimun');
  const page = await open(t, link({ schema }));
  const removed = async () => (await page.locator('.cm-deletedChunk').allInnerTexts()).join();
  await button(page, 'Fix all').click();
  await button(page, 'Apply').waitFor();
  assert.match(await removed(), /oneOf/);
  assert.doesNotMatch(await removed(), /minimun/);
  await button(page, 'Cancel').click();
  assert.equal(await textOf(page, 'CRD'), schema);

  await button(page, 'Fix all').click();
  await page.getByRole('switch', { name: 'Include guesses' }).check();
  assert.match(await removed(), /minimun/);
  await button(page, 'Apply').click();
  assert.deepEqual(await codes(page), []);
});

test("a code leads to its explanation and the server's causes", async (t) => {
  const page = await open(t);
  await button(page, 'enum-as-one-of').click();
  assert.match(
    await page.getByRole('dialog').innerText(),
    /oneOf[^]*The server would answer with \d+ causes[^]*FieldValueForbidden/,
  );
});

test('a 1 MB CRD is edited with only a screenful in the page', async (t) => {
  const page = await open(t, link({ schema: largeCrd(1e6) }));
  await typeAtEnd(page, 'CRD', `${' '.repeat(22)}maximun: 5`);
  assert.ok((await squiggles(page)).includes('maximun'));
  for (const name of ['Costs', 'Outline', 'Schema']) {
    await tab(page, name).click();
    await page
      .getByRole('tabpanel', { name })
      .getByText(/section\d/)
      .first()
      .waitFor();
  }
  assert.ok((await page.locator('*').count()) < 15_000);
});

test('a trap is reported once, and checking carries on', async (t) => {
  const intercept = (file, body) => (/worker.*\.js$/.test(file) ? `(${trapOnMarker})();${body}` : body);
  const page = await open(t, ONE_OF, { intercept });
  await typeAtEnd(page, 'Resource', '# TRAP-IN-CHECK');
  await checked(page);
  assert.match(await page.locator('.toast').innerText(), /crashed/);
  assert.match(await page.locator('#problems').innerText(), /Not checked/);
  await button(page, 'Dismiss').click();
  await typeAtEnd(page, 'Resource', '!');
  await checked(page);
  assert.equal(await page.locator('.toast').count(), 0);
  await editor(page, 'Resource').fill('# Fine');
  assert.deepEqual(await codes(page), ['enum-as-one-of']);
});
