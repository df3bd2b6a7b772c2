import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import * as vite from 'vite';
import { launchChromium, serve } from '../support/chromium.mjs';
import { root } from '../support/cli.mjs';
import { checksAndFixes, importsAndRequires, project, runsTheTools, succeed } from './support.mjs';

const manifest = (folder) => JSON.parse(fs.readFileSync(path.join(root, folder, 'package.json'), 'utf8'));
const tarball = path.join(root, `dist/crdcheck-${manifest('web/package').version}.tgz`);
const tool = (name) => path.join(root, 'node_modules/.bin', name);

const TYPED = `
  import { check, createWorkspace, type Diagnostic } from 'crdcheck';
  import type { LanguageServer } from 'crdcheck/lsp';
  export async function use(server: LanguageServer): Promise<[number | undefined, Diagnostic[], boolean]> {
    const workspace = await createWorkspace({ features: ['property-names'], fetch: (path, init) => fetch(path, init) });
    // @ts-expect-error: there is no such feature
    await check('', { features: ['other'] });
    // @ts-expect-error: there is no such severity
    if (workspace.check('a')[0]?.severity === 'fatal') throw new Error();
    return [workspace.check('a')[0]?.fixes[0]?.edits[0]?.range.start.offset, await check(''), server.step()];
  }`;

const cwd = project({
  'typed.mts': TYPED,
  'typed.cts': TYPED,
  'index.html': '<!doctype html><title>App</title><script type="module" src="/app.js"></script>',
  'app.js': `
    import { check } from 'crdcheck';
    import text from './crd.yaml?raw';
    const [{ code }] = await check(text);
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => (document.body.textContent = 'page: ' + code + ', worker: ' + data[0].code);
    worker.postMessage(text);`,
  'worker.js': "import { check } from 'crdcheck'; onmessage = async ({ data }) => postMessage(await check(data));",
});
await succeed('npm', ['install', '--offline', '--no-audit', '--no-fund', tarball], { cwd });

test('import and require', () => importsAndRequires(cwd));

test('npx', () => checksAndFixes(['npx', '--no-install', 'crdcheck'], cwd));

test('npx runs the other tools', () => runsTheTools(['npx', '--no-install', 'crdcheck'], cwd));

test('it has a licence, a README and no dependencies', () => {
  assert.deepEqual(fs.readdirSync(path.join(cwd, 'node_modules/crdcheck')).sort(), [
    'LICENSE',
    'README.md',
    'dist',
    'package.json',
  ]);
  assert.deepEqual(
    fs.readdirSync(path.join(cwd, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['crdcheck'],
  );
});

test('TypeScript, with nodenext and with bundler resolution', async () => {
  const tsc = (...flags) => succeed(tool('tsc'), ['--noEmit', '--strict', '--target', 'es2022', ...flags], { cwd });
  const nodeTypes = ['--lib', 'es2022', '--types', 'node', '--typeRoots', path.join(root, 'node_modules/@types')];
  await tsc('--module', 'nodenext', ...nodeTypes, 'typed.mts', 'typed.cts');
  await tsc('--module', 'esnext', '--moduleResolution', 'bundler', 'typed.mts');
});

test('a Vite app with no plugin, built and in development', async (t) => {
  const config = { root: cwd, configFile: false, logLevel: 'warn' };
  await vite.build(config);
  const development = await (await vite.createServer({ ...config, server: { host: '127.0.0.1', port: 0 } })).listen();
  const [built, browser] = await Promise.all([serve(path.join(cwd, 'dist')), launchChromium()]);
  t.after(() => Promise.all([browser.close(), built.close(), development.close()]));
  for (const url of [built.url, development.resolvedUrls.local[0]]) {
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByText('page: enum-as-one-of, worker: enum-as-one-of').waitFor();
  }
  assert.equal(
    fs.readdirSync(path.join(cwd, 'dist/assets')).filter((file) => /^crdcheck.*\.wasm$/.test(file)).length,
    1,
  );
});

test('publint', () => succeed(tool('publint'), ['run', tarball, '--strict']));

test('are-the-types-wrong', () =>
  succeed(tool('attw'), [
    tarball,
    '--no-definitely-typed',
    '--exclude-entrypoints',
    'command.wasm',
    'crdcheck.wasm',
    'lsp.wasm',
    'descriptions.json',
  ]));

test('the root package.json, which git installs use, matches the package', () => {
  const [own, stand] = [manifest('web/package'), manifest('.')].map(({ name, version, bin, exports }) =>
    JSON.stringify({ name, version, bin, exports }),
  );
  assert.equal(stand.replaceAll('web/package/', ''), own);
});

test('every part has one version', () => {
  const cargo = /^version = "(.+)"/m.exec(fs.readFileSync(path.join(root, 'Cargo.toml'), 'utf8'))[1];
  assert.deepEqual(
    ['web/package', 'vscode-extension'].map((folder) => manifest(folder).version),
    [cargo, cargo],
  );
});
