import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { crdcheck, diagnostics, root, temporaryFolder } from '../support/cli.mjs';

const release = path.join(root, 'tests/compatibility/0.1.0');
const read = (name) => fs.readFileSync(path.join(release, name), 'utf8');
const kite = (spec) => `apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: a}\nspec: ${spec}\n`;
const said = (found) => found.map(({ file, severity, code }) => `${file} ${severity} ${code}`);

test('every key of a version 1 config has its effect', async () => {
  // `schemas/` is left out of the run, so that only the config leads to it.
  assert.deepEqual(said(await diagnostics(['deploy', 'drafts'], { cwd: path.join(release, 'project') })), [
    'deploy/too-large.yaml warning out-of-range',
    'deploy/unknown-field.yaml note unknown-field',
    'deploy/unknown-kind.yaml error unknown-kind',
  ]);
});

for (const folder of ['pulled-v3', 'pulled-v2']) {
  test(`the schemas in ${folder} still judge resources`, async () => {
    const cwd = temporaryFolder({
      'good.yaml': kite('{size: 1, colour: blue}'),
      'green.yaml': kite('{size: 1, colour: green}'),
      'large.yaml': kite('{size: 11}'),
      'misspelt.yaml': kite('{size: 1, color: red}'),
    });
    assert.deepEqual(said(await diagnostics(['--strict', '--schema', path.join(release, folder), '.'], { cwd })), [
      'green.yaml error not-in-enum',
      'large.yaml error out-of-range',
      'misspelt.yaml error unknown-field',
    ]);
  });
}

test('the released commands and flags give the same exit statuses', async () => {
  const cwd = temporaryFolder({
    'crd.yaml': read('kite-crd.yaml'),
    'fixable.yaml': read('fixable-crd.yaml'),
    'map-keys.yaml': read('map-keys-crd.yaml'),
    'old.yaml': kite('{size: 1, owner: a}'),
    'new.yaml': kite('{size: 1, owner: b}'),
  });
  const runs = [
    ['check new.yaml', 0],
    ['check --strict new.yaml', 1],
    ['check --schema crd.yaml --color never --threads 1 new.yaml', 0],
    ...['text', 'json', 'sarif', 'github', 'junit'].map((format) => [
      `check --format ${format} --schema crd.yaml --previous old.yaml new.yaml`,
      1,
    ]),
    ['check --feature property-names map-keys.yaml', 0],
    ['check --stdin-filename piped.yaml -', 1],
    ['check --diff fixable.yaml', 1],
    ['check --fix --unsafe-fixes fixable.yaml', 0],
    ['check absent.yaml', 2],
    ['explain', 0],
    ['explain unknown-field', 0],
    ['completions bash', 0],
  ];
  for (const [line, expected] of runs) {
    const { status, stderr } = await crdcheck(line.split(' '), { cwd, input: read('fixable-crd.yaml') });
    assert.equal(status, expected, `crdcheck ${line}\n${stderr}`);
  }
});
