// `npx crdcheck` is the native binary's code on another host, so each test runs both and compares.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { binary, execute, root, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';
import { withRenderers } from '../support/renderers.mjs';
import { until } from '../support/wait.mjs';

const script = path.join(root, 'web/package/dist/command.js');
const oneOf = example('enum-as-one-of/schema.yaml');

const FILES = {
  '.gitignore': 'ignored/\n',
  'ignored/crd.yaml': 'apiVersion: v1\nkind: Pod\nspex: {}\n',
  'crds/é.yaml': oneOf,
  'crds/utf16.YML': Buffer.from(`\ufeff${example('resource-mistakes/schema.yaml')}`, 'utf16le'),
  'app/kustomization.yaml': 'resources: [a.yaml]\nnamespace: Not_Valid\n',
  'app/a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n',
  'orders.yaml': example('resource-mistakes/resource.yaml'),
  'queue.yaml': example('openapi-v3/resource.yaml'),
  'bin/index': JSON.stringify({
    paths: { 'apis/example.com/v1': { serverRelativeURL: '/openapi/v3/apis/example.com/v1?hash=AB' } },
  }),
  'bin/queues': example('openapi-v3/schema.json'),
  'bin/kubectl':
    '#!/bin/sh\ncase "$*" in *down*) echo "no route to host" >&2; exit 1;; *example.com*) /bin/cat bin/queues;; *) /bin/cat bin/index;; esac\n',
};

function snapshot(folder) {
  const describe = (file, stats = fs.lstatSync(file)) => [
    stats.mode,
    stats.isFile() && fs.readFileSync(file, 'latin1'),
  ];
  return Object.fromEntries(
    fs.readdirSync(folder, { recursive: true }).map((name) => [name, describe(path.join(folder, name))]),
  );
}

/** Runs both in copies of one folder, and returns what they agree on. */
async function both(args, { input, env } = {}) {
  const run = async (program, first) => {
    const cwd = temporaryFolder(FILES);
    fs.chmodSync(path.join(cwd, 'bin/kubectl'), 0o755);
    fs.chmodSync(path.join(cwd, 'crds/é.yaml'), 0o640);
    fs.symlinkSync('crds/é.yaml', path.join(cwd, 'link'));
    fs.symlinkSync('loop', path.join(cwd, 'loop'));
    const own = { PATH: path.join(cwd, 'bin'), XDG_CACHE_HOME: path.join(cwd, 'cache'), ...env };
    const { status, stdout, stderr } = await execute(program, [...first, ...args], { cwd, input, env: own });
    return { status, stdout: stdout.replaceAll(cwd, '.'), stderr: stderr.replaceAll(cwd, '.'), files: snapshot(cwd) };
  };
  const [native, node] = await Promise.all([run(binary, []), run(process.execPath, [script])]);
  assert.deepEqual(node, native);
  return node;
}

for (const format of ['text', 'json', 'sarif', 'github', 'gitlab', 'junit']) {
  test(`a folder, as ${format}`, async () => {
    const { status, stdout } = await both(['check', '--format', format, '.']);
    assert.equal(status, 1);
    assert.match(stdout, /enum-as-one-of/);
  });
}

test('standard input, longer than a pipe holds', async () => {
  const { stdout } = await both(['check', '--stdin-filename', 'piped.yaml', '-'], {
    input: '# filler\n'.repeat(30_000) + oneOf,
  });
  assert.match(stdout, /piped.yaml:30024/);
});

test('--render', async () => {
  const { status, stdout } = await both(['check', '--render', 'app'], { env: withRenderers });
  assert.equal(status, 1);
  assert.match(stdout, /app\/kustomization.yaml:2:12/);
});

test('--fix through a link', async () => {
  const { status, files } = await both(['check', '--fix', 'link']);
  assert.equal(status, 0);
  assert.doesNotMatch(files['crds/é.yaml'][1], /oneOf/);
});

test('a cluster, through kubectl', async () => {
  assert.equal((await both(['check', '--cluster', 'queue.yaml'])).status, 1);
  assert.equal((await both(['pull', 'saved'])).status, 0);
  assert.match((await both(['check', '--cluster', '--context', 'down', 'queue.yaml'])).stderr, /no route to host/);
  assert.equal((await both(['check', '--cluster', 'queue.yaml'], { env: { PATH: '/nowhere' } })).status, 2);
});

test('help, explanations and mistakes', async () => {
  for (const args of [['--help'], ['--version'], ['explain', 'enum-as-one-of']])
    assert.equal((await both(args)).status, 0);
  for (const args of [
    ['check', '--stric'],
    ['check', 'missing.yaml'],
    ['check', 'loop'],
  ])
    assert.equal((await both(args)).status, 2);
});

test('a check needs no temporary folder', async () => {
  assert.equal((await both(['check', 'app/a.yaml'], { env: { TMPDIR: '/dev/null' } })).stderr, '');
});

test('a closed pipe and a full disk', async () => {
  const cwd = temporaryFolder({ 'many.yaml': Array(500).fill(oneOf).join('---\n') });
  for (const sink of ['| true', '> /dev/full']) {
    const run = (...command) =>
      execute('bash', ['-o', 'pipefail', '-c', `"$@" check many.yaml ${sink}`, '', ...command], { cwd });
    assert.deepEqual(await run(process.execPath, script), await run(binary));
  }
});

test('lsp indexes the folder, answers, and exits when told', async (t) => {
  const cwd = temporaryFolder(FILES);
  const server = spawn(process.execPath, [script, 'lsp', '--stdio'], { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  let output = '';
  server.stdout.setEncoding('utf8').on('data', (chunk) => (output += chunk));
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  send({ id: 1, method: 'initialize', params: { capabilities: {}, rootUri: pathToFileURL(cwd) } });
  send({ method: 'initialized', params: {} });
  const textDocument = {
    uri: pathToFileURL(path.join(cwd, 'orders.yaml')),
    languageId: 'yaml',
    version: 1,
    text: FILES['orders.yaml'],
  };
  send({ method: 'textDocument/didOpen', params: { textDocument } });
  await until(() => output.includes('Postgress'), 'a diagnostic from the CRD on disk');
  send({ id: 2, method: 'shutdown' });
  send({ method: 'exit' });
  assert.deepEqual(await once(server, 'exit'), [0, null]);
});
