// Rounds of generated cases, each judged by a real kube-apiserver and by crdcheck.
import { seededRandom } from '../support/random.mjs';
import { ARENAS } from './arenas.mjs';
import { difference, findingsOf, shrink } from './compare.mjs';

const AT_ONCE = 8;
const MAX_SHRUNK = 3;

function compare(batch, verdict, { errors, warnings }) {
  if (
    batch.comparesWarnings &&
    verdict.accepted &&
    verdict.warnings.length > 0 &&
    errors.length + warnings.length === 0
  )
    return { kind: 'missed warning', detail: verdict.warnings[0] };
  return batch.differ?.(verdict, errors) ?? difference(verdict, errors);
}

async function verdictsOf(objects, ask) {
  const verdicts = [];
  for (let start = 0; start < objects.length; start += AT_ONCE)
    verdicts.push(...(await Promise.all(objects.slice(start, start + AT_ONCE).map(ask))));
  return verdicts;
}

async function smallest(object, { kind }, batch) {
  const judge = async (candidate) => {
    // Without its identity, it is another question.
    if (
      ['apiVersion', 'kind'].some((key) => candidate[key] !== object[key]) ||
      candidate.metadata?.name !== object.metadata?.name
    )
      return undefined;
    const [verdict, [findings]] = await Promise.all([batch.ask(candidate), findingsOf([candidate], batch)]);
    return compare(batch, verdict, findings);
  };
  const small = await shrink(object, async (candidate) => (await judge(candidate))?.kind === kind);
  return { ...(await judge(small)), object: small };
}

/** Runs one round of an arena; the same seed and size give the same cases. */
export async function round(server, arena, seed, size) {
  const result = { accepted: 0, refused: 0, excused: 0, disagreements: [] };
  for await (const cases of ARENAS[arena](server, seededRandom(seed), size)) {
    const batch = { ...cases, version: server.version };
    const [verdicts, findings] = await Promise.all([
      verdictsOf(batch.objects, batch.ask),
      findingsOf(batch.objects, batch),
    ]);
    let isFirst = true;
    for (const [index, object] of batch.objects.entries()) {
      result[verdicts[index].accepted ? 'accepted' : 'refused']++;
      const found = compare(batch, verdicts[index], findings[index]);
      if (!found) continue;
      if (batch.dependsOnCluster?.(verdicts[index], object, findings[index].warnings)) {
        result.excused++;
        continue;
      }
      // One fault tends to repeat under one CRD.
      const isWorthIt =
        (found.kind === 'false error' || !batch.dependsOnCluster) &&
        (isFirst || !batch.crd) &&
        result.disagreements.filter(({ isShrunk }) => isShrunk).length < MAX_SHRUNK;
      const small = isWorthIt ? { ...(await smallest(object, found, batch)), isShrunk: true } : {};
      const previous = batch.previous?.find(({ metadata }) => metadata.name === object.metadata?.name);
      result.disagreements.push({ arena, seed, ...found, object, ...small, crd: batch.crd, previous });
      isFirst = false;
    }
  }
  return result;
}
