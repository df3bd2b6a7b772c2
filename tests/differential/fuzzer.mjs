// Rounds of generated cases, each judged by a real kube-apiserver and by crdcheck.
import { seededRandom } from '../support/random.mjs';
import { ARENAS } from './arenas.mjs';
import { disagreement, findingsOf, shrink } from './compare.mjs';

const AT_ONCE = 8;

async function verdictsOf(objects, ask) {
  const verdicts = [];
  for (let start = 0; start < objects.length; start += AT_ONCE)
    verdicts.push(...(await Promise.all(objects.slice(start, start + AT_ONCE).map(ask))));
  return verdicts;
}

/** As little of an object as still gets a false error. */
function smallest(object, batch) {
  return shrink(object, async (candidate) => {
    // Without its identity, it is another question.
    const identity = ({ apiVersion, kind, metadata }) => JSON.stringify([apiVersion, kind, metadata?.name]);
    if (identity(candidate) !== identity(object) || !(await batch.ask(candidate)).accepted) return false;
    const [{ errors }] = await findingsOf([candidate], batch);
    return errors.length > 0;
  });
}

/** All that `replay` needs to compare the answers again. */
function saved(object, { accepted, status, message, causes, warnings }, batch) {
  const { version, crd, isBuiltIn, comparesOutcomes } = batch;
  const previous = batch.previous?.filter(({ metadata }) => metadata.name === object.metadata?.name);
  const verdict = { accepted, status, message, causes, warnings };
  return { object, verdict, batch: { version, crd, previous, isBuiltIn, comparesOutcomes } };
}

/**
 * Runs one round of an arena, and yields `{ accepted, found }` for each case, where `found` is a disagreement if there
 * is one. The same seed and size give the same cases.
 */
export async function* round(server, arena, seed, size) {
  let hasShrunk = false;
  for await (const cases of ARENAS[arena](server, seededRandom(seed), size)) {
    const batch = { ...cases, version: server.version };
    const [verdicts, findings] = await Promise.all([
      verdictsOf(batch.objects, batch.ask),
      findingsOf(batch.objects, batch),
    ]);
    for (const [index, object] of batch.objects.entries()) {
      const verdict = verdicts[index];
      const found = disagreement(verdict, findings[index], batch);
      // Shrinking is slow, and only a false error needs it: a refusal names its cause.
      if (found?.kind === 'false error' && !hasShrunk) {
        found.smallest = await smallest(object, batch);
        hasShrunk = true;
      }
      yield { accepted: verdict.accepted, found: found && { arena, seed, ...found, ...saved(object, verdict, batch) } };
    }
  }
}

/** Judges a saved disagreement again, against the verdict that the server gave then. */
export async function replay({ arena, seed, object, verdict, batch }) {
  const [findings] = await findingsOf([object], batch);
  const found = disagreement(verdict, findings, batch);
  return { accepted: verdict.accepted, found: found && { arena, seed, ...found, object, verdict, batch } };
}
