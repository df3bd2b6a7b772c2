// Built-in kinds, created and updated. What the server accepts is edited further, so that deep rules are reached.
import fs from 'node:fs';
import { nodeModules } from '../../../scripts/lib/tools.mjs';
import { edit, has } from './edits.mjs';
import { collectionOf, fieldsOf, schemaOf, typedName } from './schemas.mjs';

// Imported late, since a new checkout has no node_modules.
await nodeModules();
const { load } = await import('js-yaml');

const GENERATIONS = 3;
const plain = (value) => JSON.parse(JSON.stringify(value));
const keyOf = ({ apiVersion, kind }) => `${apiVersion} ${kind}`;

const SAMPLES = load(fs.readFileSync(new URL('samples.yaml', import.meta.url), 'utf8'));
const KINDS = new Map(
  SAMPLES.map((sample) => {
    const schema = schemaOf(sample);
    return [keyOf(sample), { schema, collection: collectionOf(sample), fields: fieldsOf(schema) }];
  }),
);

/** The fields that no case has edited yet, as `Type.field`. */
export const unreached = new Set(
  [...KINDS.values()].flatMap(({ schema, fields }) => fields.map((way) => typedName(schema, way))),
);

function named(object, name) {
  if (object.kind !== 'APIService') return { ...object, metadata: { ...object.metadata, name } };
  const spec = { ...object.spec, group: `${name}.example.com` };
  return { ...object, spec, metadata: { ...object.metadata, name: `${spec.version}.${spec.group}` } };
}

function withPod(original, pod) {
  const restartPolicy = original.kind.endsWith('Job') ? 'Never' : undefined;
  const text = JSON.stringify(original).replace('"POD"', JSON.stringify({ ...pod.spec, restartPolicy }));
  return named(JSON.parse(text), 'demo');
}

/** The samples, without the kinds and fields that came after the server's version. */
async function samplesFor(server) {
  const samples = [];
  for (const sample of SAMPLES.map(plain)) {
    const path = `${KINDS.get(keyOf(sample)).collection}?dryRun=All&fieldValidation=Warn`;
    const { status, warnings } = await server.call('POST', path, withPod(sample, SAMPLES[0]));
    for (const warning of warnings.filter((text) => text.startsWith('unknown field'))) {
      const steps = warning.split('"')[1].match(/\w+/g);
      delete steps.slice(0, -1).reduce((owner, step) => owner[step], sample)[steps.at(-1)];
    }
    if (status !== 404) samples.push(sample);
  }
  return samples;
}

/** A copy with an edit or two: anywhere in the schema, outside the pod spec, or in or beside what is written. */
function edited(random, parent) {
  const [object, kind] = [structuredClone(parent), KINDS.get(keyOf(parent))];
  for (let count = random.pick([1, 1, 2]); count > 0; count--) {
    const isWanted = random.pick([
      () => true,
      (way) => way.indexOf('spec', way.indexOf('template')) <= 0,
      (way) => has(object, way),
      (way) => has(object, way.slice(0, -1)),
    ]);
    let way = random.pick(kind.fields);
    for (let tries = 0; tries < 200 && !isWanted(way); tries++) way = random.pick(kind.fields);
    unreached.delete(typedName(kind.schema, way));
    edit(random, object, kind.schema, way);
  }
  return plain(object);
}

const batchOf = (objects, ask, previous) => ({ objects, ask, previous, isBuiltIn: true });

/** Yields generations of creates, and returns the objects that the server accepted. */
async function* evolve(server, random, count) {
  const samples = await samplesFor(server);
  const pods = samples.filter(({ kind }) => kind === 'Pod');
  // The kinds with a pod spec have the most rules.
  const starts = samples.flatMap((one) => Array(KINDS.get(keyOf(one)).fields.length > 500 ? 3 : 1).fill(one));
  let parents = Array.from({ length: count }, () => withPod(random.pick(starts), random.pick(pods)));
  for (let generation = 0; generation < GENERATIONS; generation++) {
    const objects = parents.map((parent) => edited(random, parent));
    const accepted = new Set();
    yield batchOf(objects, async (object) => {
      const verdict = await server.judge(KINDS.get(keyOf(object)).collection, object);
      if (verdict.accepted) accepted.add(object);
      return verdict;
    });
    parents = parents.map((parent, index) => (accepted.has(objects[index]) ? objects[index] : parent));
  }
  return parents;
}

const creates = (server, random, size) => evolve(server, random, size * 10);

let serial = 0;

/** Each update is an edit of what the server stored, or of the manifest that it was stored from. */
async function* updates(server, random, size) {
  const manifests = (yield* evolve(server, random, size * 2)).map((object) => named(object, `old${serial++}`));
  const pathOf = (object) => `${KINDS.get(keyOf(object)).collection}/${object.metadata.name}`;
  const [stored, objects] = [new Map(), []];
  for (const manifest of manifests) {
    const { status, body } = await server.call('POST', KINDS.get(keyOf(manifest)).collection, manifest);
    if (status !== 201) continue;
    delete body.metadata.managedFields;
    stored.set(pathOf(body), body);
    for (const base of [manifest, manifest, manifest, body, body, body, body]) {
      const object = edited(random, base);
      objects.push({
        ...object,
        metadata: { ...object.metadata, name: body.metadata.name, resourceVersion: undefined },
      });
    }
  }
  const ask = async (object) => {
    // Some kinds demand the version that is replaced, and the server itself updates a few objects.
    const isStrict = ['PodDisruptionBudget', 'APIService', 'RuntimeClass'].includes(object.kind);
    const resourceVersion = isStrict
      ? (await server.call('GET', pathOf(object))).body.metadata.resourceVersion
      : undefined;
    const verdict = server.judge(
      pathOf(object),
      { ...object, metadata: { ...object.metadata, resourceVersion } },
      'PUT',
    );
    return verdict.catch((error) =>
      error.message.startsWith('no verdict: 409') ? ask(object) : Promise.reject(error),
    );
  };
  yield batchOf(objects, ask, [...stored.values()]);
  await Promise.all([...stored.keys()].map((path) => server.call('DELETE', path)));
}

export const BUILT_IN_ARENAS = { 'built-ins': creates, 'built-in-updates': updates };
