import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { ARENAS } from '../differential/arenas.mjs';
import { BUILT_IN_ARENAS } from '../differential/built-ins/arenas.mjs';
import { difference, shrink } from '../differential/compare.mjs';
import { round } from '../differential/fuzzer.mjs';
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
          const { accepted, refused, disagreements } = await round(server, arena, seed, 10);
          // docs/built-in-kinds.md lists the few refusals of these kinds that are missed.
          const tolerated = BUILT_IN_ARENAS[arena] ? (accepted + refused) / 50 : 0;
          const falseErrors = disagreements.filter(({ kind }) => kind === 'false error');
          assert.deepEqual((disagreements.length > tolerated ? disagreements : falseErrors).slice(0, 3), []);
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
  assert.equal(difference(refusal, []).kind, 'missed error');
  assert.equal(difference(refusal, [{ causes: [{ ...cause, reason: 'FieldValueRequired' }] }]).kind, 'missed cause');
  assert.equal(difference(refusal, [{ causes: [{ ...cause, field: 'spec.a.b' }] }]), undefined);
});

test('shrinking keeps only what the failure needs', async () => {
  const value = { a: [1, { b: 'needle', c: 2 }, 3], d: { e: 4 } };
  assert.deepEqual(await shrink(value, (candidate) => JSON.stringify(candidate).includes('needle')), {
    a: [{ b: 'needle' }],
  });
});
