// The two ways to a schema for an unknown kind. A server on this machine stands in for the public catalog.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { startCatalog, WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { example } from '../support/examples.mjs';
import { button, codes, coverage, editor, link, open, pickFile, reload, show, squiggles, textOf } from './support.mjs';

const object = (kind) => `apiVersion: example.com/v1\nkind: ${kind}\nmetadata: {name: a}\nspec: {size: 10}\n`;
const CORS = { 'access-control-allow-origin': '*' };
const widgetsOnly = (path) => (path === '/example.com/widget_v1.json' ? [200, WIDGET_SCHEMA, CORS] : [404, '', CORS]);

test('the catalog is asked only after the button is pressed, and only for that document', async (t) => {
  const catalog = await startCatalog(t, widgetsOnly);
  const resource = `${object('Widget')}---\n${object('Other')}`;
  const page = await open(t, link({ resource }), { catalog });
  assert.deepEqual([await codes(page), catalog.asked], [['unknown-kind', 'unknown-kind'], []]);

  await button(page, 'Use the public catalog').first().click();
  assert.deepEqual(await squiggles(page), ['10', 'Other']);
  assert.deepEqual(catalog.asked.splice(0).sort(), ['/example.com/other_v1.json', '/example.com/widget_v1.json']);
  assert.ok((await coverage(page)).includes('Resource Widget checked against the catalog’s schema'));
  await button(page, 'Turn off').click();
  assert.deepEqual(await squiggles(page), ['Widget', 'Other']);

  await editor(page, 'Resource').press('F8');
  await page.keyboard.press('Control+.');
  await page.getByRole('menuitem', { name: 'Use the public catalog' }).click();
  assert.deepEqual(await squiggles(page), ['10', 'Other']);
  catalog.asked.length = 0;
  await show(page, { resource: object('Stranger') });
  await reload(page);
  assert.deepEqual([await codes(page), catalog.asked], [['unknown-kind'], []]);
});

test('a catalog that fails stays visible as failed, spares the other kinds, and can be tried again', async (t) => {
  let isDown = true;
  const catalog = await startCatalog(t, (path) =>
    isDown && path.includes('gadget') ? [503, '', CORS] : [200, WIDGET_SCHEMA, CORS],
  );
  const page = await open(t, link({ resource: `${object('Gadget')}---\n${object('Widget')}` }), { catalog });
  await button(page, 'Use the public catalog').first().click();
  assert.deepEqual(await squiggles(page), ['Gadget', '10']);
  assert.match((await coverage(page)).at(-1), /gadget_v1.json from the catalog: it answered with status 503/);
  isDown = false;
  await button(page, 'Try again').click();
  assert.deepEqual(await squiggles(page), ['10', '10']);
});

test("the page's policy allows its own folder and the public catalog", () => {
  const html = fs.readFileSync(new URL('../../dist/playground/index.html', import.meta.url), 'utf8');
  const address = /name="crdcheck-catalog" content="(.*?)"/.exec(html)[1];
  assert.equal(address, 'https://raw.githubusercontent.com/datreeio/CRDs-catalog/main/');
  assert.ok(html.includes(`default-src 'self'; connect-src 'self' ${address};`));
});

test('a picked CRD joins the one that is there', async (t) => {
  const [schema, picked] = ['types', 'resource-mistakes'].map((name) => example(`${name}/schema.yaml`));
  const page = await open(t, link({ schema, resource: example('resource-mistakes/resource.yaml') }));
  await pickFile(page, 'Open its CRD…', 'database.yaml', picked);
  assert.deepEqual(await squiggles(page), ['Postgress', '16.10', 'schedul']);
  assert.equal(await textOf(page, 'CRD'), `${schema}---\n${picked}`);
});
