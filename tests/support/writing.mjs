// The tests of writing files, which the binary and `npx crdcheck` each do in their own way.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { BAD, crd, FIXABLE, isFixed } from '../cli/fixtures.mjs';
import { execute, POSIX_ONLY, temporaryFolder } from './cli.mjs';
import { until } from './wait.mjs';

const LINUX_ONLY = { skip: process.platform !== 'linux' && 'needs the extended attributes of Linux' };
const AS_ROOT = { skip: LINUX_ONLY.skip || (process.getuid() !== 0 && 'only root can act as two users') };

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

/** Node has no calls for extended attributes. */
async function python(script, file) {
  const { status, stdout, stderr } = await execute('python3', [
    '-c',
    `import os, sys; f = sys.argv[1]; ${script}`,
    file,
  ]);
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

/** Each command that writes `out`, with a text that it would change there. */
const WRITERS = [
  [['check', '--fix', 'out'], FIXABLE],
  [['check', '--write-baseline', 'out', 'bad.yaml'], '{"version": 1, "errors": []}'],
  [['types', '--output', 'out', 'crd.yaml'], '// old\n'.repeat(1000)],
];

export function testWriting([program, ...first]) {
  const run = (args, cwd) => execute(program, [...first, ...args], { cwd });
  const project = (files) => temporaryFolder({ 'bad.yaml': BAD, 'crd.yaml': crd(), ...files });

  for (const [args, old] of WRITERS) {
    const name = args.slice(0, 2).join(' ');

    test(`${name} keeps the mode and the extended attributes`, LINUX_ONLY, async () => {
      const cwd = project({ out: old });
      const file = path.join(cwd, 'out');
      fs.chmodSync(file, 0o640);
      await python('os.setxattr(f, "user.team", b"storage")', file);
      assert.equal((await run(args, cwd)).status, 0);
      assert.notEqual(read(file), old);
      assert.equal(await python('print(os.getxattr(f, "user.team").decode())', file), 'storage');
      assert.equal(fs.statSync(file).mode & 0o777, 0o640);
    });

    test(`${name} keeps symbolic and hard links`, POSIX_ONLY, async () => {
      const [cwd, plain] = [project({ real: old }), project({ out: old })];
      fs.symlinkSync('real', path.join(cwd, 'out'));
      fs.linkSync(path.join(cwd, 'real'), path.join(cwd, 'twin'));
      await Promise.all([run(args, cwd), run(args, plain)]);
      assert.notEqual(read(cwd, 'twin'), old);
      assert.equal(read(cwd, 'twin'), read(plain, 'out'));
      assert.deepEqual(fs.readdirSync(cwd), ['bad.yaml', 'crd.yaml', 'out', 'real', 'twin']);
    });
  }

  test('a link to a file that is yet to be written stays a link', POSIX_ONLY, async () => {
    const cwd = project();
    fs.symlinkSync('real.ts', path.join(cwd, 'out'));
    assert.equal((await run(['types', '--output', 'out', 'crd.yaml'], cwd)).status, 0);
    assert.match(read(cwd, 'real.ts'), /Widget/);
  });

  test("another user's file keeps its owner, whether or not it may be given away", AS_ROOT, async () => {
    for (const prefix of [['env'], ['setpriv', '--bounding-set=-chown']]) {
      const cwd = temporaryFolder({ 'crd.yaml': FIXABLE });
      fs.chownSync(path.join(cwd, 'crd.yaml'), 1234, 5678);
      const { stderr } = await execute(prefix[0], [...prefix.slice(1), program, ...first, 'check', '--fix', '.'], {
        cwd,
      });
      const { uid, gid } = fs.statSync(path.join(cwd, 'crd.yaml'));
      assert.deepEqual([stderr, uid, gid, isFixed(read(cwd, 'crd.yaml'))], ['', 1234, 5678, true]);
    }
  });

  test('a write that fails halfway leaves the file whole and no draft', POSIX_ONLY, async () => {
    const text = `${FIXABLE}${'# padding\n'.repeat(500)}`;
    const cwd = temporaryFolder({ 'crd.yaml': text });
    const script = 'ulimit -f 1; exec "$@" check --fix .';
    const { status, stderr } = await execute('sh', ['-c', script, 'sh', program, ...first], { cwd });
    assert.equal(stderr, 'crdcheck: cannot fix crd.yaml: file too large\n');
    assert.deepEqual([status, read(cwd, 'crd.yaml'), fs.readdirSync(cwd)], [2, text, ['crd.yaml']]);
  });

  for (const signal of ['SIGINT', 'SIGTERM']) {
    test(`${signal} in the middle of fixing leaves each file old or fixed, and no draft`, POSIX_ONLY, async () => {
      const names = Array.from({ length: 300 }, (_, index) => `${1000 + index}.yaml`);
      const text = (name) => FIXABLE.replaceAll('example.com', `${name}.example.com`);
      const cwd = temporaryFolder(Object.fromEntries(names.map((name) => [name, text(name)])));
      const child = spawn(program, [...first, 'check', '--fix', '.'], { cwd, stdio: 'ignore' });
      const watcher = fs.watch(cwd).once('change', () => child.kill(signal));
      const [status, ending] = await once(child, 'exit');
      watcher.close();
      // On a busy machine, the run may be over before the signal is sent.
      assert.ok(ending === signal || status === 0, `ended with ${status ?? ending}`);
      assert.deepEqual(fs.readdirSync(cwd), names);
      for (const name of names) assert.ok(read(cwd, name) === text(name) || isFixed(read(cwd, name)), name);
    });
  }

  test('Ctrl-C while Kustomize runs leaves no temporary folder', POSIX_ONLY, async () => {
    const cwd = temporaryFolder({ 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': BAD });
    const [bin, TMPDIR] = [temporaryFolder({ kustomize: '#!/bin/sh\ntouch started\nsleep 60\n' }), temporaryFolder()];
    fs.chmodSync(path.join(bin, 'kustomize'), 0o755);
    const env = { ...process.env, TMPDIR, PATH: bin + path.delimiter + process.env.PATH };
    const child = spawn(program, [...first, 'check', '--render', '.'], { cwd, env, stdio: 'ignore', detached: true });
    await until(() => fs.existsSync(path.join(cwd, 'started')), 'Kustomize to start');
    assert.equal(fs.readdirSync(TMPDIR).length, 1);
    // To the whole group, as a terminal does.
    process.kill(-child.pid, 'SIGINT');
    assert.deepEqual([await once(child, 'exit'), fs.readdirSync(TMPDIR)], [[null, 'SIGINT'], []]);
  });
}
