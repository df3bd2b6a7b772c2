import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { button, chooseExample, codes, editor, open, PHONE, squiggles, tab, tap, typeAtEnd } from './support.mjs';

async function scan(page, state) {
  await page.evaluate(`window.axe || ${axe.source}`);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id}: ${target}: ${failureSummary}`),
  );
  assert.deepEqual(found, [], state);
  assert.ok(passes.some(({ id }) => id === 'color-contrast'));
}

for (const [name, options] of Object.entries({ light: {}, dark: { colorScheme: 'dark' }, phone: PHONE })) {
  test(`axe finds nothing: ${name}`, async (t) => {
    const page = await open(t, '', options);
    // Firefox cannot be told to prefer dark.
    if (name === 'dark' && !(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)))
      await button(page, 'Switch between light and dark').click();
    await scan(page, 'at first');
    await typeAtEnd(page, 'CRD', '# mine');
    const overlays = {
      'Fix all': '.cm-deletedChunk',
      'enum-as-one-of': 'dialog',
      Examples: '.menu',
      Recent: '.document',
    };
    for (const [opener, shown] of Object.entries(overlays)) {
      await button(page, opener).click();
      await page.locator(shown).first().waitFor();
      await scan(page, opener);
      await page.keyboard.press('Escape');
    }
    await chooseExample(page, 'CEL cost');
    for (const panel of ['Schema', 'Stored', 'Costs', 'Outline']) {
      await tab(page, panel).click();
      await page.getByRole('tabpanel', { name: panel }).getByText('spec').first().waitFor();
      await scan(page, panel);
    }
    await chooseExample(page, 'Types from a CRD');
    await page.locator('.types').waitFor();
    await scan(page, 'Types');
  });
}

test('the keyboard alone gets through the editors and applies a fix', async (t) => {
  const page = await open(t);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (name) => {
    for (let presses = 0; (await focused()) !== name; presses++) {
      assert.ok(presses < 40, `Tab never reached ${name}`);
      if ((await focused()).endsWith('editor')) await page.keyboard.press('Escape');
      await page.keyboard.press('Tab');
    }
  };
  await tabTo('CRD editor');
  await page.keyboard.press('F8');
  await page.keyboard.press('Control+.');
  await page.getByRole('menu').waitFor();
  await page.keyboard.press('Enter');
  assert.deepEqual([await codes(page), await focused()], [[], 'CRD editor']);

  await tabTo('Height of the editors');
  const height = async () => (await page.locator('#schema').boundingBox()).height;
  const before = await height();
  await page.keyboard.press('ArrowDown');
  assert.ok((await height()) > before);

  await tabTo('Schema');
  await page.keyboard.press('ArrowRight');
  assert.ok(await page.getByRole('tabpanel', { name: 'Stored' }).isVisible());
});

test('on a phone one editor shows at a time, everything fits, and a tap fixes', async (t) => {
  const page = await open(t, '', PHONE);
  assert.deepEqual([await editor(page, 'CRD').isVisible(), await editor(page, 'Resource').isVisible()], [true, false]);
  const overflowing = await page
    .locator('html, header, .bar')
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
  assert.equal(overflowing, 0);
  await tap(tab(page, 'Resource'));
  await tap(page.locator('#problems .tonal').first());
  assert.deepEqual([await editor(page, 'CRD').isVisible(), await squiggles(page)], [true, []]);
});
