import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { ARENAS } from '../differential/arenas.mjs';
import { BUILT_IN_ARENAS } from '../differential/built-ins/arenas.mjs';
import { difference, disagreement, shrink, WRONG_VERDICTS } from '../differential/compare.mjs';
import { round } from '../differential/fuzzer.mjs';
import { Tally } from '../differential/tally.mjs';
import { startApiServer } from '../support/apiserver.mjs';
import { SEEDS } from '../support/random.mjs';

describe('generated cases get the live server’s verdict and causes', { concurrency: true }, () => {
  let server;
  before(async () => (server = await startApiServer()));
  after(() => server?.stop());

  for (const arena of Object.keys(ARENAS)) {
    // An arena's seeds take turns, since its rounds may install CRDs of the same name.
    describe(arena, { concurrency: false }, () => {
      for (const seed of SEEDS) {
        test(`${arena}, seed ${seed}`, async () => {
          const [tally, found] = [new Tally([arena]), []];
          for await (const outcome of round(server, arena, seed, 10)) {
            tally.add(arena, outcome);
            if (outcome.found && outcome.found.kind !== 'left to cluster') found.push(outcome.found);
          }
          const [accepted, refused] = [tally.sum('accepted'), tally.sum('refused')];
          // docs/parity.md says which causes of these kinds are missed.
          const tolerated = BUILT_IN_ARENAS[arena] ? (accepted + refused) / 50 : 0;
          const wrong = found.filter(({ kind }) => WRONG_VERDICTS.includes(kind));
          assert.deepEqual((found.length > tolerated ? found : wrong).slice(0, 3), []);
          assert.ok(
            Math.min(accepted, refused) >= (accepted + refused) / 10,
            `${accepted} accepted, ${refused} refused`,
          );
        });
      }
    });
  }
});

test('the comparison notices each kind of disagreement', () => {
  const cause = { field: 'spec.a[b]', reason: 'FieldValueInvalid', message: '' };
  const refusal = { accepted: false, causes: [cause] };
  assert.equal(difference({ accepted: true, causes: [] }, [{ causes: [] }]).kind, 'false error');
  assert.equal(difference(refusal, []).kind, 'missed refusal');
  assert.equal(difference(refusal, [{ causes: [{ ...cause, reason: 'FieldValueRequired' }] }]).kind, 'missed cause');
  assert.equal(difference(refusal, [{ causes: [{ ...cause, field: 'spec.a.b' }] }]), undefined);
});

test('a wrong verdict never counts as a lesser difference', () => {
  const kindOf = (verdict, errors, flags) => disagreement(verdict, { errors, warnings: [] }, flags).kind;
  const refusal = (...messages) => ({ accepted: false, status: 422, causes: messages.map((message) => ({ message })) });
  const error = { code: 'rule-failed', message: 'rule 1', causes: [] };
  assert.equal(kindOf({ accepted: true, causes: [] }, [error], { comparesOutcomes: true }), 'false error');
  assert.equal(kindOf(refusal('rule 1'), [], { comparesOutcomes: true }), 'missed refusal');
  const taken = 'provided port is already allocated';
  assert.equal(kindOf(refusal(taken), [], { isBuiltIn: true }), 'left to cluster');
  assert.equal(kindOf(refusal(taken, 'Required value'), [], { isBuiltIn: true }), 'missed refusal');
});

test('shrinking keeps only what the failure needs', async () => {
  const value = { a: [1, { b: 'needle', c: 2 }, 3], d: { e: 4 } };
  assert.deepEqual(await shrink(value, (candidate) => JSON.stringify(candidate).includes('needle')), {
    a: [{ b: 'needle' }],
  });
});
