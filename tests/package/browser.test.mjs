// The package with no bundler at all.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launchChromium, serve } from '../support/chromium.mjs';
import { root, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';

const dist = path.join(root, 'web/package/dist');
const oneOf = example('enum-as-one-of/schema.yaml');
const folder = temporaryFolder({
  'index.html': '<!doctype html><title>Test</title>',
  'worker.js':
    "import { check } from './dist/browser.js'; onmessage = async ({ data }) => postMessage(await check(data));",
});
fs.symlinkSync(dist, path.join(folder, 'dist'));
const [site, browser] = await Promise.all([serve(folder), launchChromium()]);
after(() => Promise.all([site.close(), browser.close()]));

async function open() {
  const page = await browser.newPage();
  await page.goto(site.url);
  return page;
}

const firstCode = async (text) => (await (await import('./dist/browser.js')).check(text))[0].code;

test('in a page, loading one script and one wasm', async () => {
  const page = await open();
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url().slice(site.url.length)));
  assert.equal(await page.evaluate(firstCode, oneOf), 'enum-as-one-of');
  assert.deepEqual(
    loaded.filter((file) => file !== 'favicon.ico'),
    ['dist/browser.js', 'dist/crdcheck.wasm'],
  );
});

test('in a worker', async () => {
  const inWorker = (text) =>
    new Promise((resolve) =>
      Object.assign(new Worker('worker.js', { type: 'module' }), {
        onmessage: ({ data }) => resolve(data),
      }).postMessage(text),
    );
  assert.equal((await (await open()).evaluate(inWorker, oneOf))[0].code, 'enum-as-one-of');
});

test('a failed download is named and tried again, and any media type will do', async () => {
  const page = await open();
  await page.route('**/*.wasm', (route) =>
    route.fulfill({ contentType: 'text/plain', path: path.join(dist, 'crdcheck.wasm') }),
  );
  await page.route('**/*.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await assert.rejects(page.evaluate(firstCode, oneOf), /cannot load crdcheck.wasm: .* answered 503/);
  assert.equal(await page.evaluate(firstCode, oneOf), 'enum-as-one-of');
});

test(
  'the wasm is at most 900 KB gzipped',
  { skip: process.env.CRDCHECK_QUICK === '1' && 'this build is not optimised' },
  () => {
    const size = gzipSync(fs.readFileSync(path.join(dist, 'crdcheck.wasm')), { level: 9 }).length;
    assert.ok(size <= 900_000, `${size} bytes`);
  },
);
