// Examples that say how they must fail, and the advice that authors get.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { CRD, crlf, WIDGET } from '../editors/support/widget.mjs';
import { crdcheck, diagnostics, root, temporaryFolder } from '../support/cli.mjs';

const TESTED = fs.readFileSync(path.join(root, 'examples/tested/volume.yaml'), 'utf8');

const run = (files, ...args) => crdcheck(args, { cwd: temporaryFolder(files) });
const check = (text) => diagnostics(['.'], { cwd: temporaryFolder({ 'a.yaml': text }) });
const codes = async (text) => (await check(text)).map(({ code }) => code);

test('examples that fail as they expect pass, and cover their rules', async () => {
  assert.deepEqual(await check(crlf(TESTED)), []);
  const { status, stdout } = await run({ 'a.yaml': TESTED }, 'test', '.');
  assert.deepEqual([status, stdout], [0, 'Ran 4 examples, which made 3 of 3 rules fail: no problems.\n']);
});

test('an expectation that is not met is an error', async () => {
  assert.deepEqual(await codes(TESTED.replace('size: 5', 'size: 50')), ['unmet-expectation']);
  assert.deepEqual(await codes(TESTED.replace('# crdcheck: update\n', '')), ['unmet-expectation']);
  const [failure, unmet] = await check(TESTED.replace('rule-failed cannot shrink', 'rule-failed "cannot grow"'));
  assert.deepEqual([failure.code, unmet.help], ['rule-failed', 'it gets `rule-failed`: a volume cannot shrink']);
  const [, slip] = await check(TESTED.replace('rule-failed cannot', 'rule-faild cannot'));
  assert.equal(slip.help, 'did you mean `rule-failed`?');
});

test('an update needs a stored object, and a write to /status the subresource', async () => {
  const twice = ['impossible-update', 'unmet-expectation'];
  assert.deepEqual(await codes(TESTED.replace('{name: data}', '{name: other}')), [...twice, ...twice]);
  assert.deepEqual(await codes(TESTED.replace('status: {}', '{}')), twice);
});

test('a rule that no example makes fail is reported, also in a CRD from --schema', async () => {
  const [crd, ...examples] = TESTED.split('---\n');
  const files = { 'crd.yaml': crd, 'tests/a.yaml': examples.slice(0, -1).join('---\n') };
  const { status, stdout } = await run(files, 'test', 'tests', '--schema', 'crd.yaml');
  assert.equal(status, 0);
  assert.match(stdout, /^warning\[untested-rule\]: no example makes the rule `self >= 0` fail\n +--> crd.yaml:42:/);
  assert.match(stdout, /2 of 3 rules fail: 1 warning/);
  assert.equal((await run(files, 'test', 'crd.yaml')).status, 2);
});

test('a --previous object that matches nothing is named', async () => {
  const files = { 'crd.yaml': CRD, 'w.yaml': WIDGET, stored: `${WIDGET}---\n${WIDGET.replace('demo', 'dmeo')}` };
  const { stderr } = await run(files, 'check', 'crd.yaml', 'w.yaml', '--previous', 'stored');
  assert.match(stderr, /1 object in --previous: Widget dmeo\n$/);
});

test('a failed `all` points at the item, or at the entry of a map', async () => {
  const plain = TESTED.replace(' # crdcheck: expect rule-failed stay in Europe', '');
  const asMap = plain
    .replace(/type: array\s+maxItems: 8(\s+)items:/, 'type: object$1maxProperties: 8$1additionalProperties:')
    .replace(/- (\w\w-\w+)$/gm, '$1: x');
  for (const text of [plain, asMap]) {
    const [{ related }] = await check(text);
    const { start, end } = related.at(-1).range;
    assert.equal(text.slice(start.offset, end.offset), 'us-east');
  }
});

test('the help for a generated CRD names the marker', async () => {
  const costly = TESTED.split('---')[0]
    .replace(/ +maxItems: 8\n/, '')
    .replace(', maxLength: 20', '')
    .replace('startsWith', 'matches');
  const annotation = 'metadata:\n  annotations: {controller-gen.kubebuilder.io/version: v0.18.0}\n';
  const help = async (text) => (await check(text))[0].help;
  assert.match(
    await help(costly.replace('metadata:\n', annotation)),
    /`\+kubebuilder:validation:Max(Items|Length)=\d+`/,
  );
  assert.doesNotMatch(await help(costly), /kubebuilder/);
});
