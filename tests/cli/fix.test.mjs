import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, crdcheck, execute, POSIX_ONLY, temporaryFolder } from '../support/cli.mjs';
import { BAD, FIXABLE, GOOD, isFixed, utf16, widget } from './fixtures.mjs';

const read = (folder, name, encoding = 'utf8') => fs.readFileSync(path.join(folder, name), encoding);

test('--fix applies safe fixes, and --unsafe-fixes the guesses too', async () => {
  const cwd = temporaryFolder({ 'crd.yaml': FIXABLE, 'map.yaml': BAD });
  assert.match(
    (await crdcheck(['check', '.'], { cwd })).stdout,
    /2 errors \(1 fixable with --fix, 1 more with --unsafe-fixes\)\.\n$/,
  );
  const safe = await crdcheck(['check', '--fix', '.'], { cwd });
  assert.match(safe.stdout, /fixed 1 problem in 1 file, leaving 1 error/);
  assert.deepEqual([safe.status, isFixed(read(cwd, 'crd.yaml')), read(cwd, 'map.yaml')], [1, true, BAD]);
  assert.equal((await crdcheck(['check', '--fix', '--unsafe-fixes', '.'], { cwd })).status, 0);
  assert.equal(read(cwd, 'map.yaml'), GOOD);
  assert.deepEqual(fs.readdirSync(cwd), ['crd.yaml', 'map.yaml']);
});

test('resources are judged by their CRD as fixed', async () => {
  const cwd = temporaryFolder({ 'a.yaml': widget('{size: big}'), 'crd.yaml': FIXABLE });
  const { stdout } = await crdcheck(['check', '--fix', '--format', 'json', '.'], { cwd });
  assert.deepEqual(
    JSON.parse(stdout).diagnostics.map(({ file, severity }) => [file, severity]),
    [['a.yaml', 'error']],
  );
});

test('--diff changes nothing and prints a patch that does what --fix does', async () => {
  const files = { 'a/crd.yaml': FIXABLE.replaceAll('\n', '\r\n'), 'map.yaml': BAD.trimEnd() };
  const [cwd, fixed] = [temporaryFolder(files), temporaryFolder(files)];
  const { status, stdout, stderr } = await crdcheck(['check', '--diff', '--unsafe-fixes', '.'], { cwd });
  assert.deepEqual(
    [status, stderr],
    [1, 'Checked 2 objects in 2 files for Kubernetes 1.34: would fix 2 problems in 2 files, leaving no problems.\n'],
  );
  for (const name in files) assert.equal(read(cwd, name), files[name]);
  assert.equal((await execute('git', ['-c', 'core.autocrlf=false', 'apply', '-p0'], { cwd, input: stdout })).status, 0);
  await crdcheck(['check', '--fix', '--unsafe-fixes', '.'], { cwd: fixed });
  for (const name in files) assert.equal(read(cwd, name), read(fixed, name));
});

test('--fix on standard input is a filter', async () => {
  const fixed = await crdcheck(['check', '--fix', '-'], { input: FIXABLE });
  assert.ok(isFixed(fixed.stdout) && fixed.status === 0, fixed.stderr);
  const unfixed = await crdcheck(['check', '--fix', '-'], { input: BAD });
  assert.deepEqual([unfixed.status, unfixed.stdout], [1, BAD]);
  assert.match(unfixed.stderr, /unknown-field/);
});

test('a fixed file keeps its encoding, its mode and the link to it', POSIX_ONLY, async () => {
  const cwd = temporaryFolder({ 'real/crd.yaml': utf16(`\ufeff${FIXABLE}`) });
  fs.chmodSync(path.join(cwd, 'real/crd.yaml'), 0o751);
  fs.symlinkSync('real/crd.yaml', path.join(cwd, 'link.yaml'));
  assert.equal((await crdcheck(['check', '--fix', '.'], { cwd })).status, 0);
  const text = read(cwd, 'real/crd.yaml', 'utf16le');
  assert.ok(text.startsWith('\ufeffapiVersion') && isFixed(text));
  assert.equal(fs.statSync(path.join(cwd, 'real/crd.yaml')).mode & 0o777, 0o751);
  assert.equal(fs.readlinkSync(path.join(cwd, 'link.yaml')), 'real/crd.yaml');
});

test('a file that is read-only, or has bytes that would be lost, is left alone', async () => {
  const latin1 = `# größe\n${BAD}`;
  const cwd = temporaryFolder({ 'latin1.yaml': Buffer.from(latin1, 'latin1'), 'locked.yaml': BAD });
  fs.chmodSync(path.join(cwd, 'locked.yaml'), 0o444);
  const { status, stderr } = await crdcheck(['check', '--fix', '--unsafe-fixes', '.'], { cwd });
  assert.match(
    stderr,
    /^crdcheck: cannot fix latin1.yaml: .*UTF-8\ncrdcheck: cannot fix locked.yaml: it is read-only\n$/,
  );
  assert.deepEqual([status, read(cwd, 'latin1.yaml', 'latin1'), read(cwd, 'locked.yaml')], [2, latin1, BAD]);
});

test('a file that changed since it was read is not overwritten', POSIX_ONLY, async () => {
  // The run reads crd.yaml, then waits on the pipe, whose writer changes crd.yaml first.
  const cwd = temporaryFolder({ 'crd.yaml': FIXABLE });
  const script =
    'mkfifo pipe; { echo "# mine" >> crd.yaml; echo "a: 1"; } > pipe & exec "$0" check --fix --threads 1 crd.yaml pipe';
  const { status, stderr } = await execute('sh', ['-c', script, binary], { cwd });
  assert.match(stderr, /cannot fix crd.yaml: it changed after it was read/);
  assert.deepEqual([status, read(cwd, 'crd.yaml')], [2, `${FIXABLE}# mine\n`]);
});

test('the patch for a path with a space applies', async () => {
  for (const [program, ...args] of [['patch'], ['git', 'apply']]) {
    const cwd = temporaryFolder({ 'my crds/a b.yaml': FIXABLE });
    const { stdout: input } = await crdcheck(['check', '--diff', '.'], { cwd });
    assert.equal((await execute(program, [...args, '-p0'], { cwd, input })).status, 0);
    assert.ok(isFixed(fs.readFileSync(path.join(cwd, 'my crds/a b.yaml'), 'utf8')));
  }
});
