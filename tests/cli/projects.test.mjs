// The cases in projects/, with the real Kustomize and Helm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { crdcheck, execute, root, temporaryFolder } from '../support/cli.mjs';
import { withRenderers } from '../support/renderers.mjs';

const folder = path.join(root, 'tests/cli/projects');
const cases = fs
  .readdirSync(folder)
  .filter((name) => name.endsWith('.jsonl'))
  .flatMap((name) => fs.readFileSync(path.join(folder, name), 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line));

const isAt = ({ file, range: { start } }, [name, first, last]) =>
  path.normalize(file) === name && first <= start.line && start.line <= last;

async function run({ files, git, args, stdin, exit, errors, flagged = [], checked = 0, unchanged = [] }) {
  const cwd = temporaryFolder(files);
  for (const words of git ? [['init'], ['add', '--all', '--force']] : []) {
    assert.equal((await execute('git', words, { cwd })).status, 0);
  }
  const options = { cwd, input: stdin, env: withRenderers };
  const { status, stdout, stderr } = await crdcheck(['check', '--format', 'json', ...args], options);
  assert.ok([exit].flat().includes(status), `the status is ${status}: ${stderr}${stdout}`);
  for (const name of unchanged) assert.equal(fs.readFileSync(path.join(cwd, name), 'utf8'), files[name]);
  if (status === 2) return assert.match(stderr, /^crdcheck: /);

  const { diagnostics, summary } = JSON.parse(stdout);
  const found = diagnostics.filter(({ severity }) => severity === 'error');
  const warned = diagnostics.filter(({ severity }) => severity !== 'note');
  const stray = found.filter((error) => ![...errors, ...flagged].some((place) => isAt(error, place)));
  const missed = errors.filter((place) => !found.some((error) => isAt(error, place)));
  const unflagged = flagged.filter((place) => !warned.some((warning) => isAt(warning, place)));
  assert.deepEqual({ stray, missed, unflagged }, { stray: [], missed: [], unflagged: [] });
  assert.equal(summary.objects, summary.checked + summary.unchecked);
  assert.ok(summary.checked >= checked, `only ${summary.checked} objects were checked`);
}

describe('small projects', { concurrency: 2 }, () => {
  for (const one of cases) test(`${one.id}: ${one.why}`, () => run(one));
});
