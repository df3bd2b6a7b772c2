import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, compare } from 'crdcheck';
import { load } from 'js-yaml';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';

const [OLD, NEW] = ['previous', 'schema'].map((name) => example(`breaking-change/${name}.yaml`));

test('compare says what the command line says, and check bears out its witness', async () => {
  const breaks = await compare(OLD, NEW);
  const cwd = temporaryFolder({ 'old.yaml': OLD, 'new.yaml': NEW });
  const { stdout } = await crdcheck(['compare', '--format', 'json', 'old.yaml', 'new.yaml'], { cwd });
  assert.deepEqual(breaks, JSON.parse(stdout).diagnostics);
  const codes = async (schemas) => (await check(breaks[0].witness, { schemas })).map(({ code }) => code);
  assert.deepEqual([await codes(OLD), await codes(NEW)], [[], ['pattern-mismatch']]);
});

test('compare takes objects and names, and is silent on the same CRD', async () => {
  const [{ file, related }] = await compare(load(OLD), load(NEW), { file: 'b', oldFile: 'a' });
  assert.deepEqual([file, related[0].file], ['b', 'a']);
  assert.deepEqual(await compare(OLD, load(OLD)), []);
});

test('compare rejects what it cannot compare', async () => {
  await assert.rejects(compare('a: 1', NEW), /old.yaml holds no CRD/);
  await assert.rejects(compare(OLD, 'a: ['), /cannot read new.yaml: line 1/);
  await assert.rejects(compare(OLD, NEW, { strict: true }), /not an option of compare/);
});
