// The action and the hook take their binary from a release, which here is a local folder.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { load } from 'js-yaml';
import { NO_PROXIES, startCatalog } from '../support/catalog-server.mjs';
import { execute, root, temporaryFolder } from '../support/cli.mjs';
import { git, succeed } from './support.mjs';

const TAG = 'v1.2.3';
const workflow = load(fs.readFileSync(path.join(root, '.github/workflows/release.yml'), 'utf8'));
const action = load(fs.readFileSync(path.join(root, 'action.yml'), 'utf8'));

/** A checkout with the real scripts, its release, and a cargo. Each binary only says where it came from. */
async function released() {
  const checkout = temporaryFolder({ 'Cargo.toml': 'version = "1.2.3"\n', 'Cargo.lock': '', 'crates/main.rs': '' });
  fs.cpSync(path.join(root, 'scripts'), path.join(checkout, 'scripts'), { recursive: true });
  const bin = temporaryFolder({
    crdcheck: '#!/bin/sh\necho downloaded\n',
    built: '#!/bin/sh\necho built\n',
    cargo: '#!/bin/sh\nmkdir -p target/release && cp "$(dirname "$0")/built" target/release/crdcheck\n',
  });
  for (const name of fs.readdirSync(bin)) fs.chmodSync(path.join(bin, name), 0o755);

  const digest = await succeed(path.join(checkout, 'scripts/source-digest'), []);
  const releases = temporaryFolder({ [`${TAG}/SOURCE_DIGEST`]: digest });
  const release = path.join(releases, TAG);
  const archives = workflow.jobs.binary.strategy.matrix.include.map(({ target }) => `crdcheck-${TAG}-${target}.tar.gz`);
  for (const archive of archives) await succeed('tar', ['-czf', path.join(release, archive), 'crdcheck'], { cwd: bin });
  const sum = process.platform === 'darwin' ? 'shasum -a 256' : 'sha256sum';
  await succeed('sh', ['-c', `${sum} crdcheck-* > SHA256SUMS`], { cwd: release });

  const env = { ...NO_PROXIES, PATH: bin + path.delimiter + process.env.PATH, CRDCHECK_RELEASES: `file://${releases}` };
  const hook = (more) => execute(path.join(checkout, 'scripts/crdcheck'), [], { cwd: bin, env: { ...env, ...more } });
  return { checkout, release, archives: archives.map((name) => path.join(release, name)), env, hook };
}

test("the hook takes the release's binary, and only once", async () => {
  const { release, hook } = await released();
  const expected = { status: 0, stdout: 'downloaded\n', stderr: '' };
  assert.deepEqual(await hook(), expected);
  fs.rmSync(release, { recursive: true });
  assert.deepEqual(await hook(), expected);
});

test('the hook finds the releases by the URL that it was cloned from', async (t) => {
  const { checkout, release, hook } = await released();
  const { url, asked } = await startCatalog(t, (file) => [
    200,
    fs.readFileSync(path.join(release, path.basename(file))),
  ]);
  await git(checkout, 'init', '--quiet');
  await git(checkout, 'remote', 'add', 'origin', `${url}/team/crdcheck.git`);
  assert.equal((await hook({ CRDCHECK_RELEASES: undefined })).stdout, 'downloaded\n');
  assert.equal(asked[0], `/team/crdcheck/releases/download/${TAG}/SOURCE_DIGEST`);
});

test("the action takes the release's binary", async () => {
  const { checkout, env } = await released();
  const RUNNER_TEMP = temporaryFolder();
  const variables = { ...env, CRDCHECK_RELEASES: undefined, RELEASES: env.CRDCHECK_RELEASES };
  const { run } = action.runs.steps.find(({ id }) => id === 'install');
  await succeed('bash', ['-eo', 'pipefail', '-c', run], {
    env: { ...variables, GITHUB_ACTION_PATH: checkout, RUNNER_TEMP },
  });
  assert.equal(await succeed(path.join(RUNNER_TEMP, 'crdcheck/bin/crdcheck'), []), 'downloaded\n');
});

test('the action stops if it cannot tell its version', async () => {
  const { run } = action.runs.steps.find(({ id }) => id === 'sources');
  const env = { GITHUB_ACTION_PATH: temporaryFolder(), GITHUB_OUTPUT: path.join(temporaryFolder(), 'output') };
  assert.notEqual((await execute('bash', ['-eo', 'pipefail', '-c', run], { env })).status, 0);
  assert.ok(!fs.existsSync(env.GITHUB_OUTPUT));
});

for (const [what, change] of Object.entries({
  'there is no release': ({ release }) => fs.rmSync(release, { recursive: true }),
  'the release has none for this system': ({ archives }) => archives.forEach((archive) => fs.rmSync(archive)),
  'the sources have changed since': ({ checkout }) => fs.writeFileSync(path.join(checkout, 'crates/main.rs'), '// new'),
})) {
  test(`a binary is built if ${what}`, async () => {
    const setting = await released();
    change(setting);
    const { stdout, stderr } = await setting.hook();
    assert.equal(stdout, 'built\n');
    assert.match(stderr, /no released binary of this revision .* so it is built/);
  });
}

for (const [what, change] of Object.entries({
  'was changed': ({ archives }) => archives.forEach((archive) => fs.appendFileSync(archive, '\0')),
  'is not among the checksums': ({ release }) => fs.writeFileSync(path.join(release, 'SHA256SUMS'), ''),
  'has no checksums beside it': ({ release }) => fs.rmSync(path.join(release, 'SHA256SUMS')),
})) {
  test(`an archive that ${what} is never run`, async () => {
    const setting = await released();
    change(setting);
    const { status, stdout, stderr } = await setting.hook();
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /^error: .*checksum/);
  });
}
