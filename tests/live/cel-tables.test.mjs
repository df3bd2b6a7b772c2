// The outcomes that the CEL crate is tested for are the server's. crates/cel/tests/tables/README.md has the format.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { crdWith } from '../differential/rule-schemas.mjs';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { root } from '../support/cli.mjs';

const RULE_COST_LIMIT = 10_000_000;
const folder = path.join(root, 'crates/cel/tests/tables');
const self = JSON.parse(fs.readFileSync(path.join(folder, 'self.json'), 'utf8'));

/** The server runs a rule on its schema's default, and complains of the rule's cost only if that went well. */
const RUN_MESSAGES = {
  true: /^$|exceeds budget/,
  false: /failed rule/,
  error: /evaluating rule|no such overload/,
};
const COMPILE_MESSAGES = {
  syntax: /compilation failed/,
  name: /undeclared reference/,
  field: /undefined field/,
  type: /compilation failed(?!.*(Syntax error|undeclared reference|undefined field))|must evaluate to a bool/,
  constant: /compilation failed|instantiation failed/,
};

let server;
before(async () => (server = await startApiServer()));
after(() => server?.stop());

async function refusalOf(rule, schema) {
  return (await server.judge(CRDS, crdWith({ ...schema, 'x-kubernetes-validations': [{ rule }] }))).message;
}

/** The server tells no estimate, so the rule is padded until it is at the limit, and then by one more. */
async function assertCost(rule, cost) {
  const padded = (maxItems) => {
    const padding = { type: 'array', items: { type: 'integer' }, maxItems };
    return refusalOf(`(${rule}) || 0 in self.padding`, { type: 'object', properties: { ...self.properties, padding } });
  };
  // Reading `self.padding` costs 2, and searching it 1 for each item.
  const room = RULE_COST_LIMIT - cost - 2;
  assert.equal(await padded(room), '');
  assert.match(await padded(room + 1), /exceeds budget/);
}

async function assertOutcome(outcome, rule) {
  if (outcome.startsWith('cost=')) return assertCost(rule, Number(outcome.slice('cost='.length)));
  if (outcome in RUN_MESSAGES) return assert.match(await refusalOf(rule, self), RUN_MESSAGES[outcome]);
  assert.match(await refusalOf(rule, { ...self, default: undefined }), COMPILE_MESSAGES[outcome]);
}

for (const file of fs.readdirSync(folder).filter((name) => name.endsWith('.txt'))) {
  test(`the server agrees with ${file}`, async () => {
    const lines = fs.readFileSync(path.join(folder, file), 'utf8').split('\n');
    const faults = [];
    for (const line of lines.filter((line) => line && !line.startsWith('#'))) {
      const [, outcome, rule] = /^(\S+) +(.*)$/.exec(line.replace(/[«»]/g, ''));
      await assertOutcome(outcome, rule).catch((error) => faults.push(`${line}\n  ${error.actual ?? error.message}`));
    }
    assert.equal(faults.length, 0, faults.join('\n'));
  });
}
