import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { load } from 'js-yaml';
import { binary, crdcheck, diagnostics, execute, POSIX_ONLY, temporaryFolder } from '../support/cli.mjs';
import { BAD, FIXABLE, GOOD, crd, widget } from './fixtures.mjs';

const FORMATS = ['text', 'json', 'sarif', 'github', 'gitlab', 'junit'];
const ESCAPE = '\x1b';
const report = async (format, files, env) =>
  (await crdcheck(['check', '--format', format, '.'], { cwd: temporaryFolder(files), env })).stdout;

test('text shows the line, the mark, the help and a summary', async () => {
  const lines = (await report('text', { 'a.yaml': BAD, 'b.yaml': GOOD })).split('\n');
  assert.match(lines[0], /^error\[unknown-field\]: .*`datta`/);
  assert.deepEqual(lines.slice(1, 5), [' --> a.yaml:5:1', '  |', '5 | datta: {}', '  | ^^^^^']);
  assert.ok(lines.some((line) => /^ {2}= help: did you mean `data`/.test(line)));
  assert.equal(
    lines.at(-2),
    'Checked 2 objects in 2 files for Kubernetes 1.34: 1 error (1 fixable with --fix --unsafe-fixes).',
  );
  assert.equal(
    await report('text', { 'b.yaml': GOOD }),
    'Checked 1 object in 1 file for Kubernetes 1.34: no problems.\n',
  );
});

test('a very long line is shown only around the mark', async () => {
  const filler = 'é'.repeat(100_000);
  const text = JSON.stringify({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'a' },
    data: { a: filler, b: false, c: filler },
  });
  const output = await report('text', { 'a.json': text });
  const [, place, , line, mark] = output.split('\n');
  assert.equal(place, ` --> a.json:1:${text.indexOf('false') + 1}`);
  assert.equal(line.slice(mark.indexOf('^'), mark.lastIndexOf('^') + 1), 'false');
  assert.ok(output.length < 1000);
});

test('JSON has ranges that slice the text, the server’s causes, and fixes', async () => {
  const input = `# 😀\n${BAD}`;
  const [{ range, causes, fixes }] = await diagnostics(['-'], { input });
  assert.equal(input.slice(range.start.offset, range.end.offset), 'datta');
  assert.deepEqual(causes, [{ field: 'datta', reason: 'UnknownField' }]);
  assert.deepEqual(fixes[0].edits, [{ range, text: 'data' }]);
  const summary = { objects: 1, checked: 1, unchecked: 0, uncheckedKinds: [], kubernetesVersions: ['1.34'] };
  assert.deepEqual(JSON.parse(await report('json', { 'b.yaml': GOOD })), { diagnostics: [], summary, complete: true });
});

test('SARIF is valid against the 2.1.0 schema', async () => {
  // This package carries the schema, and the version of ajv that reads it.
  const require = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
  const Ajv = require('ajv');
  const validate = new Ajv({ schemaId: 'auto' })
    .addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'))
    .compile(require('./schemas/sarif-2.1.0-rtm.5.json'));
  const twice = crd().replace('maximum: 9', 'maximum: 8');
  const files = {
    'a b/ü#.yaml': BAD,
    'fixable.yaml': FIXABLE.replaceAll('idget', 'adget'),
    'one.yaml': crd(),
    'two.yaml': twice,
    'w.yaml': widget('{size: 10}'),
  };
  const [full, empty] = [
    JSON.parse(await report('sarif', files)),
    JSON.parse(await report('sarif', { 'b.yaml': GOOD })),
  ];
  for (const log of [full, empty]) assert.ok(validate(log), JSON.stringify(validate.errors));
  assert.ok(!validate({ ...full, version: '2.0.0' }));
  const [{ results, tool }] = full.runs;
  assert.deepEqual(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: 'a%20b/%C3%BC%23.yaml' },
    region: { startLine: 5, startColumn: 1, endLine: 5, endColumn: 6 },
  });
  assert.ok(results.some((result) => result.relatedLocations.length > 0));
  assert.deepEqual(
    tool.driver.rules.map(({ id }) => id),
    [...new Set(results.map(({ ruleId }) => ruleId))].sort(),
  );
});

test('github gives one annotation for each diagnostic', POSIX_ONLY, async () => {
  const [annotation, summary] = (await report('github', { 'a,b:100%.yaml': BAD })).split('\n');
  assert.match(
    annotation,
    /^::error file=a%2Cb%3A100%25\.yaml,line=5,endLine=5,col=1,endColumn=5,title=unknown-field::.*datta.*%0Ahelp: /,
  );
  assert.match(summary, /^Checked 1 object in 1 file for Kubernetes 1.34: 1 error/);
});

test('JUnit has a case for each file', POSIX_ONLY, async () => {
  const xml = await report('junit', { '<a>&".yaml': BAD, 'b.yaml': GOOD, 'c.yaml': widget('{}') });
  assert.match(xml, /<testsuite name="crdcheck" tests="3" failures="1"/);
  assert.match(xml, /name="&lt;a&gt;&amp;&quot;\.yaml".*>\s+<failure type="unknown-field" message="[^"]*datta/);
  assert.match(xml, /file="b\.yaml"><\/testcase>/);
  assert.match(xml, /file="c\.yaml">\s+<system-out>warning/);
});

test('every report says what was not checked, and text says it once', async () => {
  const files = { 'a.yaml': widget('{}'), 'b.yaml': widget('{}'), 'c.yaml': GOOD.replace('demo', '{{ name }}') };
  const text = await report('text', files);
  assert.match(text, /2 objects, because there is no schema:\n +2 Widget \(example.com\/v1\)\n +help: add --catalog/);
  assert.match(text, /1 ConfigMap \(v1\)\n +help: add --render.*\nChecked 0 of 3 objects in 3 files/);
  assert.doesNotMatch(text, /unknown-kind/);
  assert.match(await report('text', { 'a.yaml': GOOD.replace('ConfigMap', 'Configmap') }), /did you mean `ConfigMap`/);
  const { diagnostics, summary } = JSON.parse(await report('json', files));
  assert.deepEqual([diagnostics.length, summary.unchecked], [3, 3]);
  assert.deepEqual(JSON.parse(await report('sarif', files)).runs[0].properties.summary, summary);
  for (const format of ['github', 'junit']) assert.match(await report(format, files), /Checked 0 of 3 objects/);
});

test('--quiet reports only errors', async () => {
  const quiet = async (files) => (await crdcheck(['check', '-q', '.'], { cwd: temporaryFolder(files) })).stdout;
  const warned = { 'a.yaml': `${GOOD}data: {}\n`, 'w.yaml': widget('{}') };
  assert.equal(await quiet(warned), '');
  assert.match(
    await quiet({ ...warned, 'b.yaml': BAD }),
    /^error[^]*\n\nChecked 2 of 3 objects in 3 files for Kubernetes 1.34: 1 error /,
  );
});

test('GitLab gets a fingerprint for each issue, which moving it does not change', async () => {
  const issues = async (text) => JSON.parse(await report('gitlab', { 'a.yaml': text }));
  const [[first], [moved, repeated]] = [await issues(BAD), await issues(`# moved\n${BAD}---\n${BAD}`)];
  assert.deepEqual(
    [first.check_name, first.severity, first.location],
    ['unknown-field', 'major', { path: 'a.yaml', lines: { begin: 5 } }],
  );
  assert.equal(moved.fingerprint, first.fingerprint);
  assert.notEqual(repeated.fingerprint, first.fingerprint);
  assert.deepEqual(await issues(GOOD), []);
});

test('SARIF escapes braces, and keeps errors within the results that GitHub takes', async () => {
  const warned = `${GOOD}${'data: {}\n'.repeat(9000)}`;
  const files = { 'a.yaml': warned, 'b.yaml': warned, 'c.yaml': warned, 'd.yaml': `${GOOD}"{0}": 1\n` };
  const [{ results, invocations }] = JSON.parse(await report('sarif', files)).runs;
  assert.equal(results.length, 25_000);
  assert.match(results.at(-1).message.text, /unknown field `\{\{0}}`/);
  assert.match(invocations[0].toolExecutionNotifications[0].message.text, /^2001 results/);
});

test('JUnit shows that a run was incomplete', async () => {
  const { stdout } = await crdcheck(['check', '--format', 'junit', 'gone.yaml'], { cwd: temporaryFolder() });
  assert.match(stdout, /tests="1" failures="0" errors="1">[^]*<error message="the run is incomplete">cannot read gone/);
});

test('nothing in a file or its name can steer a terminal or a CI runner', POSIX_ONLY, async () => {
  const nasty = '\\e[31m\\x9b\\u202e\\u200f\\U000e0041\\n::error::forged ##[error]forged';
  const files = {
    [`${ESCAPE}[2J\n::error::forged.yaml`]: BAD,
    'escaped.yaml': `${GOOD}"${nasty}": 1\n`,
    'raw.yaml': `${BAD.trimEnd()} # ${ESCAPE}]0;title\x07 \x9b \u202e\u200f ##[error]forged\n`,
    'context.yaml': `${BAD}immutable: |\n  ::error::forged ##[error]forged\n`,
  };
  const env = { GITHUB_ACTIONS: 'true' };
  const diff = await crdcheck(['check', '--diff', '--unsafe-fixes', '.'], { cwd: temporaryFolder(files), env });
  for (const output of [diff.stdout, ...(await Promise.all(FORMATS.map((format) => report(format, files, env))))]) {
    assert.match(output, /forged/);
    assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\p{Cf}]|##\[/u);
    assert.doesNotMatch(output, /^\s*::error::/m);
  }
  const named = JSON.parse(await report('json', files)).diagnostics.map(({ file }) => file);
  assert.deepEqual(new Set(named), new Set(Object.keys(files)), 'JSON keeps the true names');
});

/** Runs a shell command in a terminal, where `$CRDCHECK` is the binary. */
async function inTerminal(command, options) {
  const args =
    process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', command] : ['-qec', command, '/dev/null'];
  const env = { TERM: 'xterm', NO_COLOR: '', SHELL: '/bin/sh', CRDCHECK: binary, ...options.env };
  return (await execute('script', args, { ...options, env })).stdout;
}

test('invisible characters are spelt out by every command in a terminal', POSIX_ONLY, async () => {
  const hidden = 'a\u200f\u200b\u{e0041}z';
  const schema = (members) => `{type: string, description: "${hidden}", enum: [${members}]}`;
  const cwd = temporaryFolder({
    'old.yaml': crd(schema(`"${hidden}", b`)),
    'new.yaml': crd(schema('b')),
    'schema.yaml': schema(`"${hidden}"`),
    'bad.yaml': `${BAD.trimEnd()} # ${hidden}\n`,
  });
  for (const command of [
    'check bad.yaml',
    'check --diff --unsafe-fixes bad.yaml',
    'check --fix - < bad.yaml',
    'compare old.yaml new.yaml',
    'convert schema.yaml --group example.com --kind Widget',
    'types old.yaml',
    `check ${hidden}`,
  ]) {
    const output = await inTerminal(`"$CRDCHECK" ${command}`, { cwd });
    assert.match(output, /\\u\{?200f.*(\{|U000)e0041/, command);
    assert.doesNotMatch(output, /\p{Cf}/u, command);
  }
  const { stdout } = await crdcheck(['compare', 'old.yaml', 'new.yaml'], { cwd });
  assert.equal(load(/witness:\n((?: {4}.*\n)+)/.exec(stdout)[1]).spec.size, hidden, 'the witness means the same');
});

test('SARIF keeps the error that says that checking stopped, however many come before it', async () => {
  const many = Array(9000).fill(BAD).join('---\n');
  const files = { 'a.yaml': many, 'b.yaml': many, 'c.yaml': many, 'z.yaml': `${GOOD}a: ${'['.repeat(501)}` };
  const { results } = JSON.parse(await report('sarif', files)).runs[0];
  assert.deepEqual([results.length, results.at(-1).ruleId], [25_000, 'limit']);
});

test('colour is for terminals, unless NO_COLOR or --color says otherwise', POSIX_ONLY, async () => {
  const cwd = temporaryFolder({ 'a.yaml': BAD });
  assert.ok((await inTerminal('"$CRDCHECK" check .', { cwd })).includes(ESCAPE));
  for (const plain of ['NO_COLOR=1 "$CRDCHECK" check .', '"$CRDCHECK" check --color never .']) {
    assert.match(await inTerminal(plain, { cwd }), /^error\[unknown-field\]/);
  }
  assert.ok((await crdcheck(['check', '--color', 'always', '.'], { cwd })).stdout.includes(ESCAPE));
});

test('a long run shows a progress bar in a terminal, and erases it', POSIX_ONLY, async () => {
  const cwd = temporaryFolder({ 'a.yaml': GOOD });
  // Opening the pipe waits for its reader, so the delay falls inside the run.
  const slow = 'mkfifo pipe; { sleep 0.7; echo "a: 1"; } > pipe & "$CRDCHECK" check a.yaml pipe';
  const output = await inTerminal(slow, { cwd });
  assert.match(output, /Reading \[=+\] 2\/2/);
  assert.equal(output.split(`${ESCAPE}[K`).at(-1), 'Checked 1 object in 2 files for Kubernetes 1.34: no problems.\r\n');
  fs.rmSync(`${cwd}/pipe`);
  assert.equal((await execute('sh', ['-c', slow], { cwd, env: { CRDCHECK: binary } })).stderr, '');
});
