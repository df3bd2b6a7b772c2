import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { CRD, crlf, WIDGET } from '../editors/support/widget.mjs';
import { crdcheck, execute, temporaryFolder } from '../support/cli.mjs';

const TIGHTER = CRD.replace('maxLength: 20', 'maxLength: 2');
const GADGETS = CRD.replaceAll('Widget', 'Gadget').replaceAll('widget', 'gadget');

const compare = (files, ...args) => crdcheck(['compare', ...args], { cwd: temporaryFolder(files) });
const found = ({ stdout }) => JSON.parse(stdout).diagnostics;
const messages = async (old, changed) =>
  found(await compare({ 'a.yaml': old, 'b.yaml': changed }, '--format=json', 'a.yaml', 'b.yaml')).map(
    (it) => it.message,
  );

test('a break is shown with its witness, which check accepts under OLD and refuses under NEW', async () => {
  const files = { 'old.yaml': CRD, 'new.yaml': TIGHTER };
  const { status, stdout } = await compare(files, 'old.yaml', 'new.yaml');
  assert.equal(status, 1);
  assert.match(stdout, /`spec.owner.team` must now have at most 2 characters\n +--> new.yaml:36:[^]*old.yaml:36:/);
  assert.match(stdout, /\nCompared 1 CRD: 1 error\.\n$/);
  const input = /witness:\n((?: {4}.*\n)+)/.exec(stdout)[1].replace(/^ {4}/gm, '');
  const check = (schema) => crdcheck(['check', '--schema', schema, '-'], { cwd: temporaryFolder(files), input });
  assert.deepEqual([(await check('old.yaml')).status, (await check('new.yaml')).status], [0, 1]);
});

test('every report has the witness', async () => {
  for (const format of ['json', 'sarif', 'github', 'gitlab', 'junit']) {
    const { status, stdout } = await compare({ a: CRD, b: TIGHTER }, '--format', format, 'a', 'b');
    assert.equal(status, 1);
    assert.match(stdout, /witness.*team\W+(quot;:&quot;)?aaa/, format);
  }
});

test('another spelling of the same CRD is silent', async () => {
  assert.deepEqual(await messages(CRD, `\uFEFF${crlf(CRD.replace('Who is paged', 'Whom to page'))}`), []);
});

test('what is gone or refused is an error', async () => {
  const rich = CRD.replace('plural: widgets', 'plural: widgets, shortNames: [w]').replace(
    'storage: true',
    'storage: true\n      subresources: {status: {}}',
  );
  assert.deepEqual(await messages(rich, CRD), [
    'the short name `w` is gone',
    'the `status` subresource of `v1` is gone',
  ]);
  assert.deepEqual(await messages(CRD, CRD.replace('served: true', 'served: false')), [
    'version `v1` is no longer served',
  ]);
  assert.deepEqual(await messages(CRD, GADGETS), ['the CRD `widgets.example.com` is gone']);
  assert.match(String(await messages(CRD, CRD.replace('Namespaced', 'Cluster'))), /^an update cannot change `scope`/);
});

test('a comment or the config accepts a break, and check does not mind the comment', async () => {
  const accepted = TIGHTER.replace('maxLength: 2}', 'maxLength: 2} # crdcheck: ignore breaking-change -- agreed');
  assert.deepEqual(await messages(CRD, accepted), []);
  assert.match((await crdcheck(['check', '-'], { input: accepted })).stdout, /no problems/);
  const config = 'version: 1\nseverity: {breaking-change: warning}\n';
  const { status, stdout } = await compare({ a: CRD, b: TIGHTER, '.crdcheck.yaml': config }, 'a', 'b');
  assert.equal(status, 0);
  assert.match(stdout, /^warning\[breaking-change\][^]*witness:/);
});

test('--base takes OLD from git', async () => {
  const cwd = temporaryFolder({ 'crds/my widgets.yaml': CRD, 'crds/gadgets.yaml': GADGETS, 'crds/notes.md': GADGETS });
  const git = (...args) => execute('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add CRDs']])
    assert.equal((await git(...args)).status, 0);
  const run = (...args) => crdcheck(['compare', '--format=json', '--base', ...args], { cwd });
  assert.deepEqual(found(await run('HEAD', '.')), []);

  fs.writeFileSync(path.join(cwd, 'crds/my widgets.yaml'), TIGHTER);
  fs.rmSync(path.join(cwd, 'crds/gadgets.yaml'));
  const places = async (target) => found(await run('HEAD', target)).map((it) => [it.file, it.related[0]?.file]);
  const tighter = ['crds/my widgets.yaml', 'HEAD:crds/my widgets.yaml'];
  assert.deepEqual(await places('crds'), [tighter, ['HEAD:crds/gadgets.yaml', undefined]]);
  assert.deepEqual(await places('crds/my widgets.yaml'), [tighter]);
  const { status, stderr } = await run('nowhere', 'crds');
  assert.equal(status, 2);
  assert.match(stderr, /git knows no revision `nowhere`/);
});

test('--objects lists what would be refused or pruned, but not what was wrong before', async () => {
  const changed = TIGHTER.replace(/ +note: .*\n/, '');
  const others = WIDGET.replace('note: "é日😀", team: ops', 'team: it').replace('small', 'huge');
  const files = { a: CRD, b: changed, 'live/one.yaml': WIDGET, 'live/other.yaml': others };
  const all = found(await compare(files, '--format=json', 'a', 'b', '--objects', 'live'));
  const broken = all.filter(({ code }) => code === 'broken-object');
  assert.deepEqual(
    broken.map(({ file, help }) => [file, /loses the field|ratcheting spares/.exec(help)[0]]),
    [
      ['live/one.yaml', 'loses the field'],
      ['live/one.yaml', 'ratcheting spares'],
    ],
  );
});

test('what cannot be compared ends with status 2 and the cause', async () => {
  const files = { 'a.yaml': CRD, 'broken.yaml': CRD.replace('[size, owner]', '[size'), 'w.yaml': WIDGET };
  for (const [args, cause] of [
    [['a.yaml'], /give two paths/],
    [['a.yaml', 'missing.yaml'], /missing.yaml/],
    [['a.yaml', 'broken.yaml'], /cannot read broken.yaml: line/],
    [['w.yaml', 'w.yaml'], /no CRD to compare/],
  ]) {
    const { status, stdout, stderr } = await compare(files, ...args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, cause);
  }
});

test('a bound beyond 2^53 has a witness too', async () => {
  const bounded = CRD.replace(/^( +)type: integer$/m, '$&\n$1maximum: 9007199254740992');
  const unruled = (text) => text.replace('self.replicas <= 10', 'true');
  assert.match((await messages(unruled(CRD), unruled(bounded))).join(), /must now be at most/);
});
