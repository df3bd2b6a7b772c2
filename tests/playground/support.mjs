import assert from 'node:assert/strict';
import path from 'node:path';
import { after } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { launchChromium, serve } from '../support/chromium.mjs';
import { root } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';
import { launchFirefox } from '../support/firefox.mjs';

const isFirefox = process.env.PLAYGROUND_BROWSER === 'firefox';

// Every test runs below a sub-path.
const servePage = (intercept) => serve(path.join(root, 'dist/playground'), '/some/sub-path/', intercept);

export const [site, browser] = await Promise.all([servePage(), isFirefox ? launchFirefox() : launchChromium()]);
after(() => Promise.all([site.close(), browser.close()]));

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

/** Written from the documented format, not with the page's code. */
export const link = (work) => `#v1=${deflateRawSync(JSON.stringify(work)).toString('base64url')}`;

export const checked = (page) => page.locator('main[data-state=checked]').waitFor();

/** Puts a server in the public catalog's place, as whoever hosts the page can. */
const withCatalog =
  ({ url }) =>
  (file, body) =>
    file.endsWith('.html') ? String(body).replaceAll(/https:\/\/raw\.githubusercontent\.com\/\S*\/main/g, url) : body;

/**
 * Opens the page in a new profile. The test fails if the page throws or asks for anything outside its folder and the
 * `catalog`. `intercept` is that of `serve`.
 */
export async function open(
  t,
  fragment = '',
  { prepare, catalog, intercept = catalog && withCatalog(catalog), ...options } = {},
) {
  const { url, close } = intercept ? await servePage(intercept) : { url: site.url };
  const context = await browser.newContext({
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  const faults = [];
  const isAllowed = (address) =>
    !/^http/.test(address) || [url, catalog?.url].some((start) => start && address.startsWith(start));
  // Firefox also reports a worker that it could not download, which the page handles.
  context.on('weberror', (error) => /Loading Worker/.test(error.error().stack) || faults.push(error.error()));
  context.on('request', (request) => isAllowed(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    close?.();
    assert.deepEqual(faults, []);
  });
  context.setDefaultTimeout(90_000);
  await prepare?.(context);
  const page = await context.newPage();
  await page.goto(url + fragment);
  await checked(page);
  return page;
}

export async function reload(page) {
  await page.reload();
  await checked(page);
}

/** Follows a link to other work, in the page that is open. */
export async function show(page, work) {
  await page.evaluate((fragment) => {
    delete document.querySelector('main').dataset.state;
    location.hash = fragment;
  }, link(work));
  await checked(page);
}

/** The first example's CRD, alone. */
export const ONE_OF = link({ schema: example('enum-as-one-of/schema.yaml') });

export const editor = (page, title) => page.getByRole('textbox', { name: `${title} editor` });
export const button = (page, name) => page.getByRole('button', { name });
export const tab = (page, name) => page.getByRole('tab', { name });

/** Firefox does not tell its driver of a download from a `blob:` address, so there the link's file is read in the page. */
async function offeredForDownload(page, control) {
  await page.evaluate(() => {
    let file;
    URL.createObjectURL = (blob) => {
      file = blob;
      return 'blob:';
    };
    window.offered = new Promise((resolve) => (HTMLAnchorElement.prototype.click = () => resolve(file.text())));
  });
  await control.click();
  return page.evaluate(() => window.offered);
}

export async function downloaded(page, control) {
  if (isFirefox) return offeredForDownload(page, control);
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** The whole text, of which the page draws only a part, as the user would download it. */
export async function textOf(page, title) {
  await tab(page, title).click();
  return downloaded(page, button(page, `Download ${title}`));
}

export async function pickFile(page, buttonName, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, buttonName).click()]);
  await chooser.setFiles({ name, mimeType: 'text/yaml', buffer: Buffer.from(contents) });
  await page.locator('.toast').getByText(name).waitFor();
}

/** The lines that say what was checked. */
export async function coverage(page) {
  await checked(page);
  return page.locator('.coverage li').allTextContents();
}

export async function codes(page) {
  await checked(page);
  return page.locator('#problems .code').allTextContents();
}

export async function squiggles(page) {
  await checked(page);
  return page.locator('.cm-lintRange:visible').allTextContents();
}

export async function typeAtEnd(page, title, text) {
  await editor(page, title).press('ControlOrMeta+End');
  await page.keyboard.type(text);
}

/** A point in the first `word` in an editor, for the mouse. `share` says how far into the word it is. */
export function pointAt(page, title, word, share = 0.5) {
  return editor(page, title).evaluate(
    (content, [word, share]) => {
      const nodes = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
      while (nodes.nextNode() && !nodes.currentNode.data.includes(word));
      nodes.currentNode.parentElement.scrollIntoView({ block: 'nearest' });
      const range = new Range();
      range.setStart(nodes.currentNode, nodes.currentNode.data.indexOf(word));
      range.setEnd(nodes.currentNode, range.startOffset + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width * share, y + height / 2];
    },
    [word, share],
  );
}

/** Types over the first `word` in an editor. On a busy machine a double click can count as two single ones. */
export async function typeOver(page, title, word, text) {
  await page.mouse.click(...(await pointAt(page, title, word, 0.02)));
  for (let left = word.length; left > 0; left--) await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.type(text);
}

/** Playwright cannot touch the screen in Firefox. */
export const tap = (locator) => (isFirefox ? locator.click() : locator.tap());

export const selection = (page) => page.evaluate(() => String(getSelection()));

export async function chooseExample(page, name) {
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name }).click();
  await checked(page);
}
