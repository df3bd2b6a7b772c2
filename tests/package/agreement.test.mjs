// Native and wasm agree, on the examples and on seeded damage to them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createWorkspace } from 'crdcheck';
import { crdcheck, diagnostics, temporaryFolder } from '../support/cli.mjs';
import { allExamples } from '../support/examples.mjs';
import { seededRandom, SEEDS } from '../support/random.mjs';

const SCRAPS = [
  'é',
  '😀',
  ': ',
  '- ',
  '"',
  '[',
  '}',
  '\t',
  '\r\n',
  '&a ',
  '*a',
  'no',
  '1e999',
  '-0.1',
  '9223372036854775808',
  '4294967297',
  'null',
];

function damage(text, random) {
  const lines = text.split('\n');
  const at = random.int(0, lines.length - 1);
  const letters = [...lines[at]];
  const harms = [
    () => [],
    () => [lines[at], random.pick(lines)],
    () => [lines[at].replace(/: .*/, `: ${random.pick(SCRAPS)}`)],
    () => [letters.toSpliced(random.int(0, letters.length), random.int(0, 1), random.pick(SCRAPS)).join('')],
  ];
  return lines.toSpliced(at, 1, ...random.pick(harms)()).join('\n');
}

/** Each round has its own group, or its CRDs would compete with those of the other rounds. */
function inputs(seed) {
  const random = seededRandom(seed);
  const files = {};
  for (let round = 0; round < 15; round++) {
    for (const [index, [name, text]] of allExamples().entries()) {
      const own = text.replaceAll('example.com', `round${round}.example.com`);
      files[`${round}-${index}${path.extname(name)}`] = round === 0 ? own : damage(own, random);
    }
  }
  return files;
}

async function workspaceOf(files, options) {
  const workspace = await createWorkspace(options);
  for (const name of Object.keys(files).sort()) workspace.set(name, files[name]);
  return workspace;
}

for (const seed of SEEDS) {
  for (const strict of [false, true]) {
    test(`the same diagnostics${strict ? ', strict' : ''}, seed ${seed}`, async () => {
      const files = inputs(seed);
      const names = Object.keys(files).sort();
      const native = await diagnostics([...(strict ? ['--strict'] : []), ...names], { cwd: temporaryFolder(files) });
      const workspace = await workspaceOf(files, { strict });
      for (const name of names)
        assert.deepEqual(
          workspace.check(name),
          native.filter(({ file }) => file === name),
          files[name],
        );
      assert.ok(new Set(native.map(({ code }) => code)).size >= 15, 'the inputs reach too few checks');
    });
  }

  test(`the same fixes, seed ${seed}`, async () => {
    const files = Object.fromEntries(
      Object.entries(inputs(seed)).filter(([, text]) => text.includes('kind: CustomResourceDefinition')),
    );
    const cwd = temporaryFolder(files);
    await crdcheck(['check', '--fix', '--unsafe-fixes', '.'], { cwd });
    const workspace = await workspaceOf(files, { unsafeFixes: true });
    const names = Object.keys(files);
    for (const name of names)
      assert.equal(workspace.fix(name), fs.readFileSync(path.join(cwd, name), 'utf8'), files[name]);
    assert.ok(names.filter((name) => workspace.fix(name) !== files[name]).length >= 20, 'too few inputs were fixed');
  });
}
