import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { errorsOf } from '../differential/compare.mjs';
import { expression } from '../differential/expressions.mjs';
import { crdWith, fieldSchemas, objectWith } from '../differential/rule-schemas.mjs';
import { boundaryPairs } from '../differential/rules.mjs';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { seededRandom, SEEDS } from '../support/random.mjs';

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

for (const seed of SEEDS) {
  test(`the server accepts generated rules after the cost fix, seed ${seed}`, async () => {
    const random = seededRandom(seed);
    const crds = Array.from({ length: 60 }, () => {
      const rules = Array.from({ length: 3 }, () => ({ rule: expression(random, 'bool', 3) }));
      return crdWith({ type: 'array', items: objectWith(rules, fieldSchemas(random, 0.3)) });
    });
    const errors = await errorsOf(crds, {});
    // The other fix escapes a reserved name, which can uncover a cost that no limit mends.
    const addsLimits = ({ code, fixes }) => code === 'rule-cost' && fixes[0]?.title.startsWith('Add ');
    const fixable = crds.filter((_, index) => errors[index].length > 0 && errors[index].every(addsLimits));
    assert.ok(fixable.length >= 8, `${fixable.length} have a fix`);
    await assertFixed(fixable);
  });

  test(`the server’s estimate is ours, to the unit, seed ${seed}`, async () => {
    const pairs = await boundaryPairs(seededRandom(seed), 60);
    assert.ok(pairs.length >= 25, `${pairs.length} have a finite cost`);
    for (const [atLimit, over] of pairs) {
      assert.equal((await server.judge(CRDS, atLimit)).message, '', specOf(atLimit));
      assert.match(
        (await server.judge(CRDS, over)).message,
        /rule cost exceeds budget by factor of 1\.000000x/,
        specOf(over),
      );
    }
  });
}
