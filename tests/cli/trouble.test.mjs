// Exit statuses, the small commands, and all that keeps crdcheck from its job.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, crdcheck, execute, POSIX_ONLY, root, temporaryFolder } from '../support/cli.mjs';
import { BAD, GOOD, widget } from './fixtures.mjs';

const NO_SUCH_FILE =
  process.platform === 'win32' ? 'the system cannot find the file specified.' : 'no such file or directory';

async function refuses(args, message, options) {
  const { status, stderr } = await crdcheck(args, options);
  assert.match(stderr, message);
  assert.equal(status, 2);
}

test('only errors make the status 1', async () => {
  const status = async (input) => (await crdcheck(['check', '-'], { input })).status;
  assert.deepEqual([await status(GOOD), await status(widget('{}')), await status(BAD)], [0, 0, 1]);
});

test('a wrong command line is status 2', async () => {
  await refuses([], /Usage: crdcheck/);
  await refuses(['check'], /<PATH>/);
  await refuses(['check', '--fromat', 'json', '.'], /--format/);
  await refuses(['check', '--feature', 'x', '.'], /property-names/);
  await refuses(['check', '--context', 'x', '.'], /--cluster/);
  await refuses(['check', '--diff', '--format', 'json', '.'], /--diff prints a patch/);
});

test('a missing file is named, and the others are still checked', async () => {
  const { status, stdout, stderr } = await crdcheck(['check', '--format', 'json', 'gone.yaml', '-'], { input: BAD });
  assert.deepEqual([status, stderr], [2, `crdcheck: cannot read gone.yaml: ${NO_SUCH_FILE}\n`]);
  assert.equal(JSON.parse(stdout).diagnostics.length, 1);
});

test('a bad config, schema or stored object stops the run', async () => {
  const cwd = temporaryFolder({
    'a.yaml': GOOD,
    'broken.yaml': 'a: [',
    'x/.crdcheck.yaml': 'cluster: true\n',
    'x/a.yaml': GOOD,
    'y/.crdcheck.yaml': 'schemas: [gone]\n',
    'y/a.yaml': GOOD,
  });
  await refuses(['check', 'x'], /^crdcheck: x\/\.crdcheck\.yaml: .*`cluster`.*\n$/, { cwd });
  await refuses(
    ['check', 'y'],
    /^crdcheck: y\/\.crdcheck\.yaml: cannot read y\/gone: (no such file|the system cannot find)/,
    { cwd },
  );
  await refuses(['check', 'a.yaml', '--schema', 'a.yaml'], /^crdcheck: cannot take schemas from a\.yaml: /, { cwd });
  await refuses(
    ['check', 'a.yaml', '--previous', 'broken.yaml'],
    /^crdcheck: cannot take stored objects from broken\.yaml: /,
    { cwd },
  );
});

test('a file or folder that may not be read is named', POSIX_ONLY, async () => {
  const cwd = temporaryFolder({ 'locked/a.yaml': GOOD, 'secret.yaml': GOOD, 'z.yaml': BAD });
  const program = path.join(cwd, 'crdcheck');
  fs.copyFileSync(binary, program);
  fs.chmodSync(cwd, 0o755);
  for (const name of ['locked', 'secret.yaml']) fs.chmodSync(path.join(cwd, name), 0);
  // Root may read anything.
  const asUser = process.getuid() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : ['env'];
  const { status, stdout, stderr } = await execute(asUser[0], [...asUser.slice(1), program, 'check', '.'], { cwd });
  fs.chmodSync(path.join(cwd, 'locked'), 0o700);
  assert.equal(
    stderr,
    'crdcheck: cannot read locked: permission denied\ncrdcheck: cannot read secret.yaml: permission denied\n',
  );
  assert.match(stdout, /^The run is incomplete\. Checked 1 object in 1 file for Kubernetes 1.34: 1 error/m);
  assert.equal(status, 2);
});

test('links that loop end in a message', POSIX_ONLY, async () => {
  const cwd = temporaryFolder({ 'a/good.yaml': GOOD });
  fs.symlinkSync('..', path.join(cwd, 'a/up'));
  const { status, stdout, stderr } = await crdcheck(['check', '.'], { cwd });
  assert.deepEqual([status, stdout], [0, 'Checked 1 object in 1 file for Kubernetes 1.34: no problems.\n']);
  assert.match(stderr, /links to folders.*a\/up\n$/);
  fs.symlinkSync('self.yaml', path.join(cwd, 'self.yaml'));
  await refuses(['check', '.'], /cannot follow the link self\.yaml: too many (levels of )?symbolic links/, { cwd });
});

test('a file over the limit is refused by name', async () => {
  const cwd = temporaryFolder({ 'huge.yaml': GOOD });
  fs.truncateSync(path.join(cwd, 'huge.yaml'), 2 ** 32);
  await refuses(['check', '.'], /^crdcheck: cannot read huge\.yaml: it is over the limit of \d+ MiB\n$/, { cwd });
});

test('a closed pipe or a full disk is one message', POSIX_ONLY, async () => {
  const cwd = temporaryFolder(
    Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`${n}.yaml`, Array(200).fill(BAD).join('---\n')])),
  );
  const stderr = async (script) => (await execute('sh', ['-c', script, binary], { cwd })).stderr;
  assert.equal(
    await stderr('{ "$0" check .; echo $? >&2; } | true'),
    'crdcheck: cannot write the output: the pipe was closed\n2\n',
  );
  assert.equal(
    await stderr('trap "" XFSZ; ulimit -f 1; "$0" check . > out; echo $? >&2'),
    'crdcheck: cannot write the output: file too large\n2\n',
  );
});

test('explain gives a code’s entry, lists the codes and forgives a slip', async () => {
  assert.match((await crdcheck(['explain', 'unknown-field'])).stdout, /^# unknown-field\n[^]*```yaml/);
  assert.match((await crdcheck(['explain'])).stdout, /^unknown-field {2,}\S/m);
  await refuses(['explain', 'unknown-feild'], /did you mean `unknown-field`\?/);
});

test('completions work in bash', POSIX_ONLY, async () => {
  const script =
    'source <("$0" completions bash); COMP_WORDS=(crdcheck "$@"); COMP_CWORD=2; _crdcheck crdcheck "$2" "$1"; echo "${COMPREPLY[@]}"';
  const complete = async (...words) => (await execute('bash', ['-c', script, binary, ...words])).stdout;
  assert.equal(await complete('check', '--uns'), '--unsafe-fixes\n');
  assert.equal(await complete('explain', 'wrong-ty'), 'wrong-type\n');
});

test('the manual names every flag', async () => {
  const manual = fs.readFileSync(path.join(root, 'docs/cli.md'), 'utf8');
  const flags = (await crdcheck(['check', '--help'])).stdout.match(/--[a-z-]+/g);
  assert.deepEqual(
    flags.filter((flag) => flag !== '--help' && !manual.includes(`\`${flag}`)),
    [],
  );
});
