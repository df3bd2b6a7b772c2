import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { BAD, GOOD, failing } from './fixtures.mjs';

const listed = (cwd) =>
  JSON.parse(fs.readFileSync(path.join(cwd, 'known.json'), 'utf8')).errors.map(({ file }) => file);

test('a baseline excuses old errors wherever they move, and no new one', async () => {
  const cwd = temporaryFolder({ 'app/a.yaml': BAD, 'app/b.yaml': GOOD });
  const write = (name, text) => fs.writeFileSync(path.join(cwd, name), text);
  const { status, stdout } = await crdcheck(['check', '--write-baseline', 'known.json', '.'], { cwd });
  assert.deepEqual(
    [status, stdout],
    [0, 'Checked 2 objects in 2 files for Kubernetes 1.34: no problems, beside 1 error in the baseline.\n'],
  );
  write('app/a.yaml', `${GOOD.replace('demo', 'first')}---\n# moved\n${BAD}`);
  assert.deepEqual(await failing(['--baseline', '../known.json', '.'], { cwd: path.join(cwd, 'app') }), []);
  for (const text of [`${BAD}---\n${BAD}`, BAD.replace('demo', 'other'), BAD.replace('datta', 'date')]) {
    write('app/a.yaml', text);
    assert.deepEqual(await failing(['--baseline', 'known.json', '.'], { cwd }), ['app/a.yaml']);
  }
});

test('a baseline of version 1 is read', async () => {
  const entry = { file: 'a.yaml', code: 'unknown-field', object: 'ConfigMap/demo', field: 'datta', digest: '2cf3f1c6' };
  const known = JSON.stringify({ version: 1, errors: [{ ...entry, count: 1 }] });
  const cwd = temporaryFolder({ 'a.yaml': BAD, 'known.json': known });
  assert.deepEqual(await failing(['--baseline', 'known.json', '.'], { cwd }), []);
});

test('writing for some files keeps the errors of the others that are still there', async () => {
  const cwd = temporaryFolder({ 'a.yaml': BAD, 'b.yaml': BAD, 'c.yaml': BAD });
  await crdcheck(['check', '--write-baseline', 'known.json', '.'], { cwd });
  fs.writeFileSync(path.join(cwd, 'a.yaml'), GOOD);
  fs.rmSync(path.join(cwd, 'c.yaml'));
  await crdcheck(['check', '--write-baseline', 'known.json', 'a.yaml'], { cwd });
  assert.deepEqual(listed(cwd), ['b.yaml']);
});

test('what is no baseline is neither used nor overwritten, and an incomplete run writes none', async () => {
  const cwd = temporaryFolder({ 'a.yaml': BAD, 'newer.json': '{"version": 2}' });
  for (const [args, said] of [
    [['--baseline', 'gone.json'], /cannot read gone.json/],
    [['--baseline', 'newer.json'], /version 2 needs a newer crdcheck/],
    [['--write-baseline', 'a.yaml'], /cannot use a.yaml as a baseline/],
    [['--write-baseline', 'known.json', 'gone.yaml'], /did not write known.json/],
  ]) {
    const { status, stderr } = await crdcheck(['check', ...args, 'a.yaml'], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, said);
  }
  assert.deepEqual(fs.readdirSync(cwd), ['a.yaml', 'newer.json']);
  assert.equal(fs.readFileSync(path.join(cwd, 'a.yaml'), 'utf8'), BAD);
});
