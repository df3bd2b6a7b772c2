import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { errorsOf } from '../differential/compare.mjs';
import { expression } from '../differential/expressions.mjs';
import { crdWith, fieldSchemas, objectWith } from '../differential/rule-schemas.mjs';
import { boundaryPairs } from '../differential/rules.mjs';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { crdcheck, root, temporaryFolder } from '../support/cli.mjs';
import { seededRandom } from '../support/random.mjs';

let server;
before(async () => (server = await startApiServer()));
after(() => server?.stop());

const specOf = (crd) => JSON.stringify(crd.spec.versions[0].schema.openAPIV3Schema.properties.spec);

async function assertFixed(crds) {
  const cwd = temporaryFolder(
    Object.fromEntries(crds.map((crd, index) => [`${index}.json`, JSON.stringify(crd, null, 2)])),
  );
  await crdcheck(['check', '--fix', '--unsafe-fixes', '.'], { cwd });
  for (const [index, crd] of crds.entries()) {
    assert.match((await server.judge(CRDS, crd)).message, /exceeds budget/, specOf(crd));
    assert.equal(
      (await server.judge(CRDS, fs.readFileSync(path.join(cwd, `${index}.json`), 'utf8'))).message,
      '',
      specOf(crd),
    );
  }
}

test('the server accepts a CRD after the cost fix', async () => {
  const ruled = (schema, ...rules) => ({ ...schema, 'x-kubernetes-validations': rules.map((rule) => ({ rule })) });
  const [text, list] = [{ type: 'string' }, (items) => ({ type: 'array', items })];
  await assertFixed(
    [
      ruled(list(text), 'self.all(a, self.exists_one(b, a == b))'),
      list(list(ruled(text, "self.matches('^[a-z]+$')"))),
      { type: 'object', additionalProperties: ruled(list(text), "self.all(host, host.contains('.'))") },
      ruled(list({ type: 'integer' }), ...Array(13).fill('self.all(n, n > 0)')),
    ].map((spec) => crdWith(spec)),
  );
});

test('the server accepts generated rules after the cost fix', async () => {
  const random = seededRandom(1);
  const crds = Array.from({ length: 150 }, () => {
    const rules = Array.from({ length: 3 }, () => ({ rule: expression(random, 'bool', 3) }));
    return crdWith({ type: 'array', items: objectWith(rules, fieldSchemas(random, 0.3)) });
  });
  const errors = await errorsOf(crds, {});
  // The other fix escapes a reserved name, which can uncover a cost that no limit mends.
  const addsLimits = ({ code, fixes }) => code === 'rule-cost' && fixes[0]?.title.startsWith('Add ');
  const fixable = crds.filter((_, index) => errors[index].length > 0 && errors[index].every(addsLimits));
  assert.ok(fixable.length >= 30, `${fixable.length} have a fix`);
  await assertFixed(fixable);
});

test('the server’s estimate is ours, to the unit', async () => {
  const pairs = await boundaryPairs(seededRandom(2), 150);
  assert.ok(pairs.length >= 75, `${pairs.length} have a finite cost`);
  for (const [atLimit, over] of pairs) {
    assert.equal((await server.judge(CRDS, atLimit)).message, '', specOf(atLimit));
    assert.match(
      (await server.judge(CRDS, over)).message,
      /rule cost exceeds budget by factor of 1\.000000x/,
      specOf(over),
    );
  }
});

test('the outcomes that the CEL crate is tested for are the server’s', async () => {
  const sections = fs.readFileSync(path.join(root, 'crates/cel/tests/expressions.txt'), 'utf8').split(/^# /m).slice(1);
  assert.equal(sections.length, 3);
  for (const [name, ...rules] of sections.map((section) => section.split('\n').filter(Boolean))) {
    for (const rule of rules) {
      // The server runs a rule on its schema's default, and stops there if it fails.
      const schema = {
        type: 'string',
        maxLength: 25,
        'x-kubernetes-validations': [{ rule }],
        default: name === 'refused' ? undefined : 'a,b',
      };
      const { message } = await server.judge(CRDS, crdWith(schema));
      const expected = {
        true: /^$|exceeds budget/,
        error: /evaluating rule|no such overload/,
        refused: /compilation failed|instantiation failed|must evaluate to a bool/,
      };
      assert.match(message, expected[name], rule);
    }
  }
});
