// Links, reloads and files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { example } from '../support/examples.mjs';
import {
  button,
  checked,
  chooseExample,
  codes,
  editor,
  link,
  open,
  pickFile,
  pointAt,
  site,
  squiggles,
  tab,
  textOf,
  typeAtEnd,
} from './support.mjs';

const texts = async (page) => [
  await textOf(page, 'CRD'),
  await textOf(page, 'Resource'),
  await textOf(page, 'Previous'),
];
const switches = (page) => page.getByRole('switch').evaluateAll((inputs) => inputs.map((input) => input.checked));
const toast = (page) => page.locator('.toast').innerText();

test('a shared link brings everything to another browser', async (t) => {
  const page = await open(t);
  await chooseExample(page, 'Transition rules');
  await page.getByRole('switch', { name: 'Strict' }).check();
  await typeAtEnd(page, 'Resource', '# é 😀 &#+=');
  await button(page, 'Share').click();
  await page.getByText('Link copied').waitFor();
  const url = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(url.slice(site.url.length), /^#v1=[\w-]+$/);

  const other = await open(t, new URL(url).hash);
  assert.deepEqual(
    [await texts(other), await switches(other), await codes(other)],
    [await texts(page), [true, false], await codes(page)],
  );
  await typeAtEnd(other, 'CRD', '#');
  assert.equal(await other.evaluate(() => location.href), site.url);
});

test('a version 1 link opens for ever', async (t) => {
  // Never regenerate this: it stands for the links that people have already posted.
  const page = await open(
    t,
    '#v1=HclBCsIwEAXQq4Tvti7czlXURYhfGqRJmJkUpAgew13XnsML9QhCt-8tsDRyihAcwu97KRigtNo1EYJHLjcJ2_p579OUc67dIIgSTruZa04Oce0ccGf0rjTIGU1ro_rzWOJEw_X1Bw',
  );
  assert.deepEqual(
    [await texts(page), await switches(page)],
    [
      ['# é\n', 'kind: 😀\n', 'a: 1\n'],
      [true, true],
    ],
  );
});

test('a link that cannot be read says why, and leaves the page usable', async (t) => {
  const page = await open(t, '#v2=abc');
  assert.match(await toast(page), /version 2/);
  const links = [
    [link({ schema: example('cel-cost/schema.yaml') }).slice(0, 200), 'cut short'],
    [link({ schema: ' '.repeat(40e6) }), 'more than 32 MB'],
    [link({ schema: 7 }), 'damaged'],
  ];
  for (const [fragment, words] of links) {
    await button(page, 'Dismiss').click();
    await page.goto(site.url + fragment);
    await page.locator('.toast').getByText(words).waitFor();
  }
  assert.deepEqual(await codes(page), ['enum-as-one-of', 'broken-crd']);
});

test('work and theme survive a reload, and a look at a link', async (t) => {
  const page = await open(t);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await button(page, 'Switch between light and dark').click();
  const dark = await background();
  assert.notEqual(dark, light);
  await page.getByRole('switch', { name: 'Map keys' }).check();
  await typeAtEnd(page, 'Resource', '# mine');
  await page.reload();
  await checked(page);
  assert.match(await textOf(page, 'Resource'), /# mine$/);
  assert.deepEqual([await switches(page), await background()], [[false, true], dark]);

  await page.goto(site.url + link({ resource: '# theirs' }));
  await button(page, 'Back to mine').waitFor();
  assert.equal(await textOf(page, 'Resource'), '# theirs');
  await page.goto(site.url);
  await checked(page);
  assert.match(await textOf(page, 'Resource'), /# mine$/);
});

test('files are opened and dropped, as people save them', async (t) => {
  const page = await open(t, link({}));
  const crd = example('resource-mistakes/schema.yaml');
  const pick = (name, contents) => pickFile(page, 'Open a file as CRD', name, contents);
  await pick('powershell.yaml', Buffer.from(`\ufeff${crd.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await pick('picture.png', Buffer.from([0x89, 0xff, 0xfe]));
  assert.match(await toast(page), /not UTF-8 or UTF-16/);
  assert.equal(await textOf(page, 'CRD'), crd);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'orders.yaml'));
    return transfer;
  }, example('resource-mistakes/resource.yaml'));
  await editor(page, 'Resource').dispatchEvent('drop', { dataTransfer });
  await page.getByText('Opened orders.yaml').waitFor();
  assert.deepEqual(await squiggles(page), ['Postgress', '16.10', 'schedul']);
});

test("a stranger's text stays text everywhere", async (t) => {
  const markup = '<img src=x><a href=y>z</a> ![i](x.png) [c](command:x) `<i>`';
  const schema = example('resource-mistakes/schema.yaml')
    .replace('Which database to run.', JSON.stringify(markup))
    .replace('minReplicas must not exceed maxReplicas', JSON.stringify(markup))
    .replace('self.maxReplicas', "self.maxReplicas + size('<img src=x>')")
    .replace('backup:', "'<img src=x>':");
  const resource = `apiVersion: example.com/v1\nkind: Database\nmetadata: {name: a}\nspec:\n  version: '<img src=x>'\n  minReplicas: 99\n  engine: MySQL\n`;
  // The page's Content-Security-Policy is a second line of defence, and must not hide a fault in the first.
  const page = await open(t, link({ schema, resource }), { bypassCSP: true });
  const staysText = async (place) => {
    await place.getByText('<img src=x>').first().waitFor();
    assert.equal(await page.locator('main :is(img[src], a, i)').count(), 0);
  };
  await staysText(page.locator('#problems'));
  await page.locator('.cm-lintRange').first().hover();
  await staysText(page.locator('.cm-tooltip .problem'));
  await page.mouse.move(...(await pointAt(page, 'Resource', 'engine')));
  await staysText(page.locator('.cm-tooltip .card'));
  await page.getByRole('treeitem', { name: /^engine/ }).click();
  await staysText(page.locator('.details'));
  await staysText(page.getByRole('tree', { name: 'Schema' }));
  for (const name of ['Stored', 'Costs']) {
    await tab(page, name).click();
    await staysText(page.getByRole('tabpanel', { name }));
  }
  await typeAtEnd(page, 'Resource', '  ');
  await page.keyboard.press('Control+Space');
  await staysText(page.locator('.cm-tooltip-autocomplete'));
});
