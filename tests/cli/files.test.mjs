// Which files a run looks at, and what it knows about them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { crdcheck, diagnostics, execute, temporaryFolder } from '../support/cli.mjs';
import { BAD, GOOD, crd, failing, utf16, widget } from './fixtures.mjs';

const allBad = (names) => Object.fromEntries(names.map((name) => [name, BAD]));

test('a folder gives its YAML and JSON files in order, once each, under the name that was typed', async () => {
  const cwd = temporaryFolder(allBad(['b.yml', 'a/z.YAML', '.deploy/c.json', 'notes.txt', 'node_modules/x.yaml']));
  assert.deepEqual(await failing(['.', 'a/../b.yml'], { cwd }), ['.deploy/c.json', 'a/z.YAML', 'b.yml']);
  assert.deepEqual(await failing(['notes.txt', './a/'], { cwd }), ['notes.txt', './a/z.YAML']);
});

test('a folder is ignored as git ignores it', async () => {
  const names = [
    'a',
    'out/a',
    'sub/out/a',
    'sub/a',
    'sub/keep',
    'sub/deep/a',
    'top',
    'sub/top',
    'x/y/z/gen',
    'x/gen',
    '{a,b}',
    '#c',
    '!d',
    'n1',
    'n2',
    'nx',
    'local',
    'logs/a',
    'logs/keep',
  ];
  const cwd = temporaryFolder({
    ...allBad(names.map((name) => `${name}.yaml`)),
    '.gitignore':
      '# comment\r\nout/\r\n/top.yaml  \nx/**/gen.yaml\n{a,b}.yaml\n\\#c.yaml\n\\!d.yaml\nn[0-9].yaml\n!n2.yaml\nlogs/*\n!logs/keep.yaml\n',
    'sub/.gitignore': '*.yaml\n!keep.yaml\n!/top.yaml\n',
  });
  assert.equal((await execute('git', ['init', '-q'], { cwd })).status, 0);
  fs.mkdirSync(path.join(cwd, '.git/info'), { recursive: true });
  fs.writeFileSync(path.join(cwd, '.git/info/exclude'), 'local.yaml\n');
  for (const folder of ['.', 'sub', 'x']) {
    const listed = await execute(
      'git',
      ['-c', 'core.excludesFile=', 'ls-files', '--others', '--exclude-standard', folder],
      { cwd },
    );
    assert.deepEqual(
      (await failing([folder], { cwd })).sort(),
      listed.stdout
        .split('\n')
        .filter((name) => name.endsWith('.yaml'))
        .sort(),
    );
  }
  assert.deepEqual(
    await failing(['top.yaml', 'sub/out'], { cwd }),
    ['top.yaml', 'sub/out/a.yaml'],
    'what is named is checked',
  );
});

test('standard input can stand for a file, with that file’s config', async () => {
  const cwd = temporaryFolder({
    'app/.crdcheck.yaml': 'schemas: [../crd.yaml]\n',
    'crd.yaml': crd(),
    'app/w.yaml': widget('{size: 1}'),
  });
  const input = widget('{size: 10}');
  assert.deepEqual(await failing(['-'], { cwd, input: BAD }), ['<stdin>']);
  assert.deepEqual(await failing(['-'], { cwd, input }), []);
  assert.deepEqual(await failing(['--stdin-filename', 'app/w.yaml', 'app', '-'], { cwd, input }), ['app/w.yaml']);
});

test('a CRD governs resources from the run, from --schema and from a config above', async () => {
  const files = {
    'crds/crd.yaml': crd(),
    'crds/.gitignore': '*\n',
    'crds/README.yaml': 'title: none\n',
    'a/b/w.yaml': widget('{size: 10}'),
  };
  const cwd = temporaryFolder(files);
  assert.deepEqual(await failing(['a'], { cwd }), []);
  assert.deepEqual(await failing(['a', 'crds/crd.yaml'], { cwd }), ['a/b/w.yaml']);
  assert.deepEqual(await failing(['a', '--schema', 'crds'], { cwd }), ['a/b/w.yaml']);
  const configured = temporaryFolder({ ...files, '.crdcheck.yaml': 'schemas: [crds]\n' });
  assert.deepEqual(await failing(['w.yaml'], { cwd: path.join(configured, 'a/b') }), ['w.yaml']);
});

test('the nearest config excludes files, named or found, and sets severities', async () => {
  const cwd = temporaryFolder({
    ...allBad(['a.yaml', 'vendor/b.yaml', 'lax/c.yaml']),
    '.crdcheck.yaml': 'exclude: [vendor]\n',
    'vendor/inner/.crdcheck.yaml': 'broken: [',
    'lax/.crdcheck.yaml': 'severity: {unknown-field: warning}\n',
  });
  const found = await diagnostics(['.', 'vendor/b.yaml'], { cwd });
  assert.deepEqual(
    found.map(({ file, severity }) => `${file} ${severity}`),
    ['a.yaml error', 'lax/c.yaml warning'],
  );
});

test('a chart or a kustomization above a file counts even when it is not in the run', async () => {
  const files = {
    'chart/templates/a.yaml': `${GOOD}immutable: '{{ .Values.fixed }}'\n`,
    'overlay/patches/p.yaml': widget('{}'),
    'crd.yaml': crd().replace(
      '  properties:\n                size',
      '  required: [size]\n              properties:\n                size',
    ),
  };
  const args = ['--schema', 'crd.yaml', 'chart/templates/a.yaml', 'overlay/patches/p.yaml'];
  assert.deepEqual(await failing(args, { cwd: temporaryFolder(files) }), args.slice(2));
  const context = {
    'chart/Chart.yaml': 'apiVersion: v2\nname: demo\n',
    'overlay/Kustomization': 'patches:\n  - path: patches/p.yaml\n',
  };
  assert.deepEqual(await failing(args, { cwd: temporaryFolder({ ...files, ...context }) }), []);
});

test('--previous makes a check an update', async () => {
  const cwd = temporaryFolder({
    'crd.yaml': crd(),
    'w.yaml': widget('{size: 10}'),
    'stored/w.yaml': widget('{size: 10}'),
  });
  assert.deepEqual(await failing(['crd.yaml', 'w.yaml'], { cwd }), ['w.yaml']);
  assert.deepEqual(await failing(['crd.yaml', 'w.yaml', '--previous', 'stored'], { cwd }), []);
});

test('--feature and --strict reach the checks', async () => {
  const keyed = crd(
    '{type: object, additionalProperties: {type: string}, x-kubernetes-property-names: {type: string}}',
  );
  const cwd = temporaryFolder({ 'crd.yaml': keyed, 'values.yaml': 'a: 1\n' });
  assert.deepEqual(await failing(['.'], { cwd }), ['crd.yaml']);
  assert.deepEqual(await failing(['.', '--feature', 'property-names', '--strict'], { cwd }), ['values.yaml']);
});

test('encodings that kubectl reads give the plain file’s result, and the others are named', async () => {
  const utf32 = (text) => Buffer.from(Uint32Array.from(text, (c) => c.codePointAt(0)).buffer);
  const result = async (input) =>
    (await diagnostics(['-'], { input })).map((one) => `${one.severity} ${one.code} ${one.range.start.line}`);
  for (const input of [
    `\ufeff${BAD}`,
    BAD.replaceAll('\n', '\r\n'),
    BAD.trimEnd(),
    utf16(`\ufeff${BAD}`),
    utf16(`\ufeff${BAD}`, 'be'),
  ]) {
    assert.deepEqual(await result(input), ['error unknown-field 5']);
  }
  for (const input of [utf16(GOOD), utf16(GOOD, 'be'), utf32(`\ufeff${GOOD}`)])
    assert.deepEqual(await result(input), ['error encoding 1']);
  assert.deepEqual(await result(Buffer.from(`${GOOD}# größe\n`, 'latin1')), ['warning encoding 6']);
  assert.deepEqual(await result(Buffer.from('not: größe\n', 'latin1')), []);
});

test('the output is the same on any number of threads, for many files and for one long one', async () => {
  const widgets = Array.from({ length: 1500 }, (_, n) => widget(`{size: ${n % 11}}`, `w${n}`));
  const cwd = temporaryFolder({
    'crd.yaml': crd(),
    'long.yaml': widgets.join('---\n'),
    ...Object.fromEntries(widgets.slice(0, 200).map((text, n) => [`many/${n}.yaml`, text])),
  });
  for (const [target, errors] of [
    ['long.yaml', 136],
    ['many', 18],
  ]) {
    const [one, four] = await Promise.all(
      ['1', '4'].map((n) => crdcheck(['check', '--threads', n, '--schema', 'crd.yaml', target], { cwd })),
    );
    assert.match(one.stdout, new RegExp(`: ${errors} errors`));
    assert.deepEqual(four, one);
  }
});

test('a config’s schemas serve its own files, before those of --schema, where the first flag wins', async () => {
  const upTo = (maximum) => crd(`{type: integer, maximum: ${maximum}}`);
  const cwd = temporaryFolder({
    'small.yaml': upTo(1),
    'large.yaml': upTo(9),
    'own/.crdcheck.yaml': 'schemas: [../large.yaml, ../small.yaml]\n',
    'own/w.yaml': widget('{size: 5}'),
    'other/w.yaml': widget('{size: 5}'),
  });
  const found = async (...args) =>
    (await diagnostics(args, { cwd })).map(({ file, severity }) => `${severity} ${file}`);
  for (const paths of [
    ['own', 'other'],
    ['other', 'own'],
  ]) {
    assert.deepEqual(await found(...paths), ['warning other/w.yaml']);
    assert.deepEqual(await found(...paths, '--schema', 'small.yaml', '--schema', 'large.yaml'), ['error other/w.yaml']);
    assert.deepEqual(await found(...paths, '--schema', 'large.yaml', '--schema', 'small.yaml'), []);
  }
});

test('-v says what was used or skipped, and why, and leaves the report alone', async () => {
  const cwd = temporaryFolder({
    '.crdcheck.yaml': 'schemas: [out]\nexclude: [old]\n',
    '.gitignore': 'out/\n',
    'out/crd.yaml': crd(),
    'old/a.yaml': BAD,
    'w.yaml': widget('{size: 1}'),
  });
  const { stdout, stderr } = await crdcheck(['check', '-v', '.'], { cwd });
  assert.equal(stdout, (await crdcheck(['check', '.'], { cwd })).stdout);
  assert.deepEqual(stderr.replaceAll('crdcheck: ', '').trimEnd().split('\n'), [
    'skipped .gitignore: it is not named as YAML or JSON',
    'using .crdcheck.yaml, the nearest config above some files',
    'skipped old: `exclude` in .crdcheck.yaml matches it',
    'skipped out: `out/` in .gitignore ignores it',
    'took schemas from out/crd.yaml, for the files of .crdcheck.yaml',
    'checking w.yaml',
    'w.yaml: Widget (example.com/v1) takes its schema from out/crd.yaml, the first source that has it',
  ]);
});

test('a file that git tracks is checked though it is ignored, with any form of index and in a worktree', async () => {
  for (const [format, version] of [
    ['sha1', '2'],
    ['sha1', '4'],
    ['sha256', '2'],
  ]) {
    const cwd = temporaryFolder({
      ...allBad(['out/deep/a.yaml', 'out/deep/b.yaml', 'out/new.yaml']),
      '.gitignore': 'out\n',
    });
    const linked = path.join(temporaryFolder(), 'linked');
    for (const args of [
      ['init', `--object-format=${format}`],
      ['add', '--force', '.gitignore', 'out/deep'],
      ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--message', 'first'],
      ['worktree', 'add', linked],
      ['update-index', '--index-version', version, '--skip-worktree', 'out/deep/a.yaml'],
    ]) {
      assert.equal((await execute('git', args, { cwd })).status, 0);
    }
    for (const folder of [cwd, linked]) {
      assert.deepEqual(await failing(['.'], { cwd: folder }), ['out/deep/a.yaml', 'out/deep/b.yaml']);
    }
  }
});

test('an index that does not tell which ignored files are tracked gets a note', async () => {
  const split = (cwd) => execute('git', ['update-index', '--split-index'], { cwd });
  const truncate = (cwd) => fs.truncateSync(path.join(cwd, '.git/index'), 100);
  for (const spoil of [split, truncate]) {
    const cwd = temporaryFolder({ 'out/a.yaml': BAD, 'b.yaml': GOOD, '.gitignore': 'out\n' });
    for (const args of [['init'], ['add', '--all', '--force']]) await execute('git', args, { cwd });
    await spoil(cwd);
    const { status, stderr } = await crdcheck(['check', '.'], { cwd });
    assert.equal(status, 0);
    assert.match(stderr, /index is damaged, split or too large, so ignored files are skipped even if tracked/);
  }
});

test('a named schema settles a tie between two CRDs', async () => {
  const files = { 'crds/a/crd.yaml': crd('{type: integer}'), 'crds/b/crd.yaml': crd(), 'w.yaml': widget('{size: 10}') };
  const codes = async (more, ...args) =>
    (await diagnostics([...args, '.'], { cwd: temporaryFolder({ ...files, ...more }) })).map(({ code }) => code);
  assert.deepEqual(await codes({}), ['ambiguous-crd']);
  assert.deepEqual(await codes({}, '--schema', 'crds/a'), []);
  assert.deepEqual(await codes({}, '--schema', 'crds/b'), ['out-of-range']);
  assert.deepEqual(await codes({ '.crdcheck.yaml': 'schemas: [crds/b]\n' }), ['out-of-range']);
});

test('text names two rival CRDs once for their kind, and JSON for each file', async () => {
  const widgets = Object.fromEntries(['one', 'two', 'six'].map((name) => [`${name}.yaml`, widget('{size: 1}', name)]));
  const cwd = temporaryFolder({ 'crds/a/crd.yaml': crd('{type: integer}'), 'crds/b/crd.yaml': crd(), ...widgets });
  const { stdout } = await crdcheck(['check', '.'], { cwd });
  assert.equal(stdout.match(/warning\[ambiguous-crd\]/g).length, 1);
  assert.match(stdout, /the one in `a` is used, not the one in `b`/);
  assert.match(stdout, /: 1 warning\.\n$/);
  assert.equal((await diagnostics(['.'], { cwd })).length, 3);
});
