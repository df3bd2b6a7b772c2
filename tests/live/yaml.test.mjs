// Reads generated YAML with our reader and with kubectl. YAML_CASES is the number of files for each seed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { nativeRust, tool } from '../../scripts/lib/tools.mjs';
import { execute, root, temporaryFolder } from '../support/cli.mjs';
import { seededRandom, SEEDS } from '../support/random.mjs';
import { spelling } from './yaml-spellings.mjs';

const CASES = Number(process.env.YAML_CASES ?? 4000);
const BATCH = 2000;

async function buildReader() {
  const args = ['build', '--quiet', '--package', 'crdcheck-yaml', '--example', 'to_json', '--message-format=json'];
  const { status, stdout, stderr } = await execute('cargo', args, { cwd: root, env: await nativeRust() });
  assert.equal(status, 0, stderr);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).executable)
    .findLast(Boolean);
}

/** The server reads the JSON `-0` as 0. */
const parse = (text) => JSON.parse(text, (_, value) => (value === 0 ? 0 : value));

/** For each file, its objects, or undefined if kubectl cannot read it. */
async function readWithKubectl(folder, count) {
  const args = ['label', '--local', '--filename', '.', 'a=b', '--output', 'json'];
  const { stdout, stderr } = await execute(tool('kube', 'kubectl'), args, { cwd: folder, env: { KUBECONFIG: 'none' } });
  const results = Array.from({ length: count }, () => []);
  for (const text of stdout.split(/(?<=^\}\n)/m).filter(Boolean)) {
    const object = parse(text);
    delete object.metadata;
    results[object.kind.slice(1)].push(object);
  }
  for (const [, index] of stderr.matchAll(/case(\d+)\.yaml/g)) results[index] = undefined;
  return results;
}

/** Keys such as `1` and `"1"` differ in YAML and not in JSON, and kubectl keeps either one. */
const mayDependOnChance = (ours) =>
  ours.hasNotices && /"(true|false|[-+.\de]+|-?\.inf|\.nan)":/.test(JSON.stringify(ours.documents));

async function compareWithKubectl(t, seed) {
  const [reader, random, folder] = [await buildReader(), seededRandom(seed), temporaryFolder()];
  const disagreements = [];
  let accepted = 0;
  for (let done = 0; done < CASES; done += BATCH) {
    const texts = Array.from({ length: BATCH }, (_, index) => spelling(random, `K${index}`));
    const names = texts.map((_, index) => `case${index}.yaml`);
    names.forEach((name, index) => fs.writeFileSync(path.join(folder, name), texts[index]));
    const [theirs, output] = await Promise.all([
      readWithKubectl(folder, BATCH),
      execute(reader, names, { cwd: folder }),
    ]);
    assert.equal(output.status, 0, output.stderr);
    output.stdout
      .trimEnd()
      .split('\n')
      .map(parse)
      .forEach((ours, index) => {
        const isReadable =
          ours.errors.length === 0 && ours.documents.every((document) => document.kind === `K${index}`);
        accepted += Number(isReadable);
        if (isDeepStrictEqual(isReadable ? ours.documents : undefined, theirs[index])) return;
        // kubectl scans a few tokens of the text that it ignores, and may trip on one. We warn about that text instead.
        if (ours.ignoresText && theirs[index] === undefined) return;
        if (!mayDependOnChance(ours))
          disagreements.push({ text: texts[index], ours, kubectl: theirs[index] ?? 'refused' });
      });
  }
  t.diagnostic(`${accepted} of ${CASES} files were readable`);
  assert.ok(accepted > CASES / 4 && accepted < (CASES * 3) / 4, 'both verdicts are well represented');
  const shortest = disagreements.sort((a, b) => a.text.length - b.text.length).slice(0, 25);
  assert.equal(disagreements.length, 0, shortest.map((found) => JSON.stringify(found)).join('\n'));
}

for (const seed of SEEDS) {
  test(`${CASES} generated files read as kubectl reads them, seed ${seed}`, (t) => compareWithKubectl(t, seed));
}
