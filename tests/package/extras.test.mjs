// Objects as input, the functions of the second wasm, and the examples of docs/package.md as they are printed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { check, convert, formatDiagnostics, toJsonSchema, toMarkdown } from 'crdcheck';
import { build } from 'esbuild';
import { launchChromium, serve } from '../support/chromium.mjs';
import { crdcheck, execute, root, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';

/** A project that holds the example under a heading as `example.mjs`. */
function project(heading) {
  const section = fs.readFileSync(path.join(root, 'docs/package.md'), 'utf8').split(`\n## ${heading}\n`)[1];
  const cwd = temporaryFolder({ 'example.mjs': /```js\n(.*?)```/s.exec(section)[1] });
  fs.symlinkSync(path.join(root, 'node_modules'), path.join(cwd, 'node_modules'), 'junction');
  return cwd;
}

test('check takes objects, and says which one and which field', async () => {
  const service = (ports) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { ports } });
  const manifests = [
    service([{ port: 80 }]),
    service([
      { name: 'a', port: 80 },
      { name: 'b', port: 81, protocl: 'TCP' },
    ]),
  ];
  const found = await check(manifests);
  assert.deepEqual(
    found.map(({ document, path }) => [document, path]),
    [[1, ['spec', 'ports', 1, 'protocl']]],
  );
  assert.match(await formatDiagnostics(found, manifests), /"protocl": "TCP"\n.*\^+/);
  await assert.rejects(check(Promise.resolve({})), TypeError);
});

test('the path of a missing field ends with its name', async () => {
  const schema = { type: 'object', required: ['size'], properties: { size: { type: 'integer' } } };
  const { crd } = await convert(schema, { group: 'example.com', kind: 'Box' });
  const box = { apiVersion: 'example.com/v1', kind: 'Box', metadata: { name: 'a' }, spec: {} };
  assert.deepEqual((await check(box, { schemas: crd }))[0].path, ['spec', 'size']);
  assert.deepEqual(Object.keys(await toJsonSchema([crd])), ['example.com/box_v1.json']);
  assert.match(await toMarkdown(crd), /\| `size` \| integer \| yes \|/);
});

test('the formatter prints what the command line prints', async () => {
  const text = example('enum-as-one-of/schema.yaml');
  const { stdout } = await crdcheck(['check', 'crd.yaml'], { cwd: temporaryFolder({ 'crd.yaml': text }) });
  assert.equal(await formatDiagnostics(await check(text, { file: 'crd.yaml' }), text), stdout.split('Checked ')[0]);
});

test('convert names what it loosened, and rejects with the reason', async () => {
  const names = { group: 'example.com', kind: 'Box' };
  const { loosened } = await convert(
    { type: 'object', properties: { home: { type: 'string', format: 'uri' } } },
    names,
  );
  assert.deepEqual(
    loosened.map(({ path }) => path),
    ['spec.home'],
  );
  await assert.rejects(convert({ $ref: '#/nowhere' }, names), /names no schema/);
  await assert.rejects(convert({}, { ...names, plurals: 'boxes' }), /`plurals` is not an option/);
});

test('the example of a build script writes a CRD and its types', async () => {
  const cwd = project('Converting and generating');
  const { status, stderr } = await execute(process.execPath, ['example.mjs'], { cwd });
  assert.deepEqual([stderr, status], ['', 0]);
  assert.deepEqual(await check(fs.readFileSync(path.join(cwd, 'backup.crd.yaml'), 'utf8')), []);
  assert.match(fs.readFileSync(path.join(cwd, 'backup.ts'), 'utf8'), /export type Backup = .*keep\?: number/s);
});

test('the example of a unit test passes', async () => {
  const cwd = project('Testing generated manifests');
  assert.equal((await execute(process.execPath, ['example.mjs'], { cwd })).status, 0);
});

test('the example of an editor marks a mistake and fixes it, and the second wasm waits for its first use', async (t) => {
  const cwd = project('An editor in a page');
  fs.appendFileSync(path.join(cwd, 'example.mjs'), "import { convert } from 'crdcheck'; globalThis.convert = convert;");
  await build({ absWorkingDir: cwd, entryPoints: ['example.mjs'], bundle: true, format: 'esm', outfile: 'page.js' });
  fs.writeFileSync(path.join(cwd, 'index.html'), '<body><script type="module" src="page.js"></script>');
  for (const name of ['crdcheck.wasm', 'command.wasm']) {
    fs.copyFileSync(new URL(import.meta.resolve(`crdcheck/${name}`)), path.join(cwd, name));
  }
  const [site, browser] = await Promise.all([serve(cwd), launchChromium()]);
  t.after(() => Promise.all([site.close(), browser.close()]));
  const [page, requests] = [await browser.newPage(), []];
  page.setDefaultTimeout(90_000);
  page.on('request', (request) => requests.push(path.basename(request.url())));
  await page.goto(site.url);
  await page.locator('.cm-lintRange', { hasText: 'datta' }).hover();
  await page.locator('.cm-diagnosticAction').click();
  assert.match(await page.locator('.cm-content').innerText(), /^data: \{\}/m);
  assert.ok(!requests.includes('command.wasm'));
  const { crd } = await page.evaluate(() => globalThis.convert({ type: 'object' }, { group: 'a.io', kind: 'Box' }));
  assert.match(crd, /name: boxes.a.io/);
});
