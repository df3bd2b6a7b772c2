// The pre-commit hooks under the real pre-commit, and the action's script under bash.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { load } from 'js-yaml';
import { nativeRust, tool } from '../../scripts/lib/tools.mjs';
import { widget } from '../cli/fixtures.mjs';
import { WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { binary, execute, root, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';
import { checksAndFixes, commitAll, git, project, repository } from './support.mjs';

test('the hooks refuse a mistake, and fix it when told', async () => {
  const repo = await repository();
  const rev = (await git(repo, 'rev-parse', 'HEAD')).trim();
  const hooks = [
    { id: 'crdcheck' },
    { id: 'crdcheck-system' },
    { id: 'crdcheck', alias: 'fix', args: ['--fix'], stages: ['manual'] },
  ];
  const cwd = await commitAll(
    project({ '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo, rev, hooks }] }) }),
  );
  // A cargo that copies the built binary saves a second release build. The test below runs the real one.
  const bin = temporaryFolder({ cargo: `#!/bin/sh\nmkdir -p target/release && cp '${binary}' target/release/\n` });
  fs.chmodSync(path.join(bin, 'cargo'), 0o755);
  const env = {
    PRE_COMMIT_HOME: temporaryFolder(),
    PATH: [bin, path.dirname(binary), process.env.PATH].join(path.delimiter),
  };
  const run = (...args) => execute(tool('pre-commit', 'pre-commit'), ['run', '--all-files', ...args], { cwd, env });

  const refused = await run();
  assert.equal(refused.status, 1);
  assert.equal(refused.stdout.match(/error\[enum-as-one-of\]/g)?.length, 2, refused.stdout);
  assert.match((await run('--hook-stage', 'manual', 'fix')).stdout, /files were modified/);
  assert.equal((await run()).status, 0);
});

test(
  "the hook's script builds and runs the binary from another folder",
  { skip: process.env.CRDCHECK_QUICK === '1' && 'it makes a release build' },
  async () => {
    const variables = [`PATH=${(await nativeRust()).PATH}`, `CRDCHECK_RELEASES=file://${temporaryFolder()}`];
    await checksAndFixes(['env', ...variables, path.join(root, 'scripts/crdcheck')], project());
  },
);

const action = load(fs.readFileSync(path.join(root, 'action.yml'), 'utf8'));

/** Runs the action's last step as a runner would, with the binary already in its cache. */
function runAction(cwd, inputs) {
  const { env, run } = action.runs.steps.find(({ id }) => id === 'check');
  const fill = (value) =>
    value.replace(/\$\{\{ inputs\.(\S+) }}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const RUNNER_TEMP = temporaryFolder();
  fs.mkdirSync(path.join(RUNNER_TEMP, 'crdcheck/bin'), { recursive: true });
  fs.symlinkSync(binary, path.join(RUNNER_TEMP, 'crdcheck/bin/crdcheck'));
  const variables = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)]));
  return execute('bash', ['-eo', 'pipefail', '-c', run], { cwd, env: { ...variables, RUNNER_TEMP } });
}

test('the action annotates and fails, and writes SARIF even then', async () => {
  const cwd = project();
  const { status, stdout } = await runAction(cwd, { 'sarif-file': 'out.sarif' });
  assert.equal(status, 1);
  assert.match(stdout, /^::error file=crd.yaml,line=24,/m);
  assert.equal(JSON.parse(fs.readFileSync(path.join(cwd, 'out.sarif'), 'utf8')).runs[0].results.length, 1);
});

test('the action takes catalogs and a baseline', async () => {
  const files = { 'catalog/example.com/widget_v1.json': WIDGET_SCHEMA, 'w.yaml': widget('{size: 10}') };
  const cwd = temporaryFolder(files);
  assert.equal((await runAction(cwd, { catalogs: 'catalog' })).status, 1);
  await execute(binary, ['check', '--catalog', 'catalog', '--write-baseline', 'known.json', '.'], { cwd });
  assert.equal((await runAction(cwd, { catalogs: 'catalog', baseline: 'known.json' })).status, 0);
  assert.equal((await runAction(cwd, { render: 'maybe' })).status, 2);
});

test("the action's inputs are lines of plain text", async () => {
  const names = ['--a $(touch ran).yaml', 'b c.yaml'];
  const resource = example('map-keys/resource.yaml').replace('http-proxy', 'PROXY');
  const cwd = project({
    [names[0]]: resource,
    [names[1]]: resource,
    'my crds/a.yaml': example('map-keys/schema.yaml'),
  });
  const inputs = { paths: `${names.join('\n')}\n`, features: 'property-names', strict: 'true' };
  assert.equal((await runAction(cwd, { ...inputs, schemas: 'my crds' })).status, 0);
  assert.equal((await runAction(cwd, inputs)).status, 1);
  assert.equal((await runAction(cwd, { strict: 'maybe' })).status, 2);
  assert.ok(!fs.existsSync(path.join(cwd, 'ran')));
});
