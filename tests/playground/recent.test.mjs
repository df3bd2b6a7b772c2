// Each way in which work could be lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../support/wait.mjs';
import {
  button,
  checked,
  chooseExample,
  editor,
  link,
  open,
  pickFile,
  reload,
  site,
  textOf,
  typeAtEnd,
} from './support.mjs';

const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const stored = (page) => page.evaluate(() => Object.values(localStorage).join());
const saved = (page, text) => until(async () => (await stored(page)).includes(text), `${text} to be saved`);

async function write(page, name) {
  await editor(page, 'Resource').press('ControlOrMeta+a');
  // Firefox's driver inserts text by script, which leaves a line of the selection behind. A key does not.
  await page.keyboard.type(map(name).slice(0, 1));
  await page.keyboard.insertText(map(name).slice(1));
  await checked(page);
}

/** A page with one document of the user's own. */
async function openMine(t, options) {
  const page = await open(t, link({}), options);
  await write(page, 'mine');
  return page;
}

async function recent(page) {
  await button(page, 'Recent').click();
  const titles = await page.locator('.document strong').allTextContents();
  await button(page, 'Close').click();
  return titles.map((title) => title.replace('ConfigMap ', ''));
}

async function goBackTo(page, name) {
  await button(page, 'Recent').click();
  await button(page, new RegExp(`^ConfigMap ${name}`)).click();
  assert.equal(await textOf(page, 'Resource'), map(name));
}

test('editing a shared link starts another document', async (t) => {
  const page = await openMine(t);
  await page.goto(site.url + link({ resource: map('theirs') }));
  await button(page, 'Back to mine').waitFor();
  assert.deepEqual(await recent(page), ['mine']);
  await typeAtEnd(page, 'Resource', '# edited');
  await reload(page);
  assert.equal(await textOf(page, 'Resource'), `${map('theirs')}# edited`);
  assert.deepEqual(await recent(page), ['theirs', 'mine']);
  await goBackTo(page, 'mine');
});

test('an example, a reload and an edit leave the work before them', async (t) => {
  const page = await openMine(t);
  await chooseExample(page, 'Transition rules');
  await reload(page);
  assert.match(await textOf(page, 'Resource'), /kind: Volume/);
  await write(page, 'other');
  assert.deepEqual(await recent(page), ['other', 'mine']);
  await chooseExample(page, 'Blank');
  await button(page, 'Back to mine').click();
  assert.equal(await textOf(page, 'Resource'), map('other'));
  await goBackTo(page, 'mine');
  await typeAtEnd(page, 'Resource', '#');
  assert.deepEqual(await recent(page), ['mine', 'other']);
});

test('undo leads neither past a reload nor into another document', async (t) => {
  const page = await openMine(t);
  await reload(page);
  assert.equal(await textOf(page, 'Resource'), map('mine'));
  await editor(page, 'Resource').press('ControlOrMeta+z');
  assert.equal(await textOf(page, 'Resource'), map('mine'));
  await chooseExample(page, 'CEL cost');
  await goBackTo(page, 'mine');
  await editor(page, 'Resource').press('ControlOrMeta+z');
  await reload(page);
  assert.equal(await textOf(page, 'Resource'), map('mine'));
});

test('two tabs on one document each keep what they show', async (t) => {
  const first = await openMine(t);
  await saved(first, 'mine');
  const second = await first.context().newPage();
  await second.goto(site.url);
  await checked(second);
  assert.equal(await textOf(second, 'Resource'), map('mine'));
  await write(second, 'second');
  await saved(first, 'second');
  await saved(first, 'mine');
  assert.deepEqual(await recent(second), ['second', 'mine']);
  await first.bringToFront();
  await write(first, 'first');
  for (const [name, page] of Object.entries({ first, second })) {
    await page.bringToFront();
    await reload(page);
    assert.equal(await textOf(page, 'Resource'), map(name));
  }
  assert.deepEqual((await recent(second)).sort(), ['first', 'second']);
});

test('opening a file over a text, or clearing it, leaves the text under Recent', async (t) => {
  const page = await openMine(t);
  await pickFile(page, 'Open a file as Resource', 'file.yaml', map('file'));
  await saved(page, 'file');
  await editor(page, 'Resource').press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  assert.deepEqual(await recent(page), ['file', 'mine']);
});

test('the work of the first release is listed beside new work, and a damaged entry is left alone', async (t) => {
  const page = await open(t);
  await page.evaluate((resource) => {
    localStorage['crdcheck.work.v1'] = JSON.stringify({ resource, strict: true });
    localStorage['crdcheck.work.v1.damaged'] = '{"resource": "cut sho';
  }, map('old'));
  await reload(page);
  assert.equal(await textOf(page, 'Resource'), map('old'));
  await button(page, 'Recent').click();
  await button(page, 'New document').click();
  await write(page, 'new');
  await reload(page);
  assert.deepEqual(await recent(page), ['new', 'old']);
  await goBackTo(page, 'old');
  assert.ok(await page.getByRole('switch', { name: 'Strict' }).isChecked());
  assert.match(await stored(page), /cut sho/);
});

test('a document is deleted only when asked, and that can be undone', async (t) => {
  const page = await openMine(t);
  await chooseExample(page, 'Blank');
  await button(page, 'Recent').click();
  await button(page, 'Delete ConfigMap mine').click();
  assert.doesNotMatch(await stored(page), /mine/);
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  assert.match(await stored(page), /mine/);
});

const warnsOnLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('full storage is said, drops nothing, and takes the work once there is room', async (t) => {
  const page = await openMine(t);
  await typeAtEnd(page, 'Resource', '# This takes more room than the next document needs.');
  await chooseExample(page, 'Blank');
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        for (let count = 0; ; count++) localStorage[`${size}-${count}`] = 'x'.repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await write(page, 'late');
  await page.getByText('will not keep this work').waitFor();
  assert.deepEqual([await recent(page), await warnsOnLeaving(page)], [['late', 'mine'], true]);
  await button(page, 'Recent: not saved').click();
  await button(page, 'Delete ConfigMap mine').click();
  await button(page, 'Close').click();
  await typeAtEnd(page, 'Resource', '#');
  assert.equal(await warnsOnLeaving(page), false);
  await reload(page);
  assert.deepEqual([await textOf(page, 'Resource'), await recent(page)], [`${map('late')}#`, ['late']]);
});

test('blocked storage is said, and the list lasts as long as the page', async (t) => {
  const block = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
  const page = await openMine(t, { prepare: (context) => context.addInitScript(block) });
  await page.getByText('will not keep this work').waitFor();
  await chooseExample(page, 'CEL cost');
  await goBackTo(page, 'mine');
  assert.deepEqual([await button(page, 'Recent: not saved').isVisible(), await warnsOnLeaving(page)], [true, true]);
});
