// The kinds of question that the fuzzer asks. Each arena yields batches: `{ objects, ask, crd?, previous? }`,
// where `ask(object)` is the server's verdict. The flags `isBuiltIn` and `comparesOutcomes` add to the comparison.
import { CRDS } from '../support/apiserver.mjs';
import { until } from '../support/wait.mjs';
import { admission } from './admission.mjs';
import { BUILT_IN_ARENAS } from './built-ins/arenas.mjs';
import { damage, editedCrd, soundCrd } from './crds.mjs';
import { RULE_ARENAS } from './rules.mjs';
import { instance } from './schemas.mjs';
import { metadata, several } from './values.mjs';

const OPEN_SCHEMA = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const plain = (value) => JSON.parse(JSON.stringify(value));

let serial = 0;
const freshGroup = () => `g${serial++}.example.com`;

/** CRDs that the server accepts. */
async function acceptedCrds(server, random, count) {
  const crds = [];
  while (crds.length < count) {
    const crd = soundCrd(random, freshGroup());
    if ((await server.judge(CRDS, crd)).accepted) crds.push(crd);
  }
  return crds;
}

function resource(random, crd, name) {
  const body = instance(random, crd.spec.versions[0].schema.openAPIV3Schema, random.pick([0, 0.02, 0.1]));
  const spec = body?.spec ?? instance(random, crd.spec.versions[0].schema.openAPIV3Schema.properties.spec, 0.02);
  const extra = body?.constructor === Object ? body : {};
  return plain({ ...extra, apiVersion: `${crd.spec.group}/v1`, kind: 'Thing', metadata: metadata(random, name), spec });
}

/** A dry-run replace of `stored`. */
const replacing = (server, collection, stored) => (object) => {
  const { name, resourceVersion } = stored.find((old) => old.metadata.name === object.metadata?.name)?.metadata ?? {};
  if (!name) throw new Error('not an update');
  return server.judge(`${collection}/${name}`, { ...object, metadata: { ...object.metadata, resourceVersion } }, 'PUT');
};

async function* crds(server, random, size) {
  const objects = times(size * 20, () => editedCrd(random, soundCrd(random, 'new.example.com', random.int(0, 2))));
  yield { objects, ask: (object) => server.judge(CRDS, object) };
}

async function* resources(server, random, size) {
  const all = await acceptedCrds(server, random, size);
  for (const [index, { name, collection }] of (await server.installCrds(all)).entries()) {
    const crd = all[index];
    yield {
      crd,
      objects: times(40, () => resource(random, crd, 'demo')),
      ask: (object) => server.judge(collection, object),
    };
    await server.call('DELETE', `${CRDS}/${name}`);
  }
}

/** Objects are stored under a schema that allows anything, so that they can break the real one. */
async function* updates(server, random, size) {
  const all = await acceptedCrds(server, random, size);
  const open = all.map((crd) => ({
    ...crd,
    spec: { ...crd.spec, versions: [{ name: 'v1', served: true, storage: true, schema: OPEN_SCHEMA }] },
  }));
  for (const [index, { name, collection }] of (await server.installCrds(open)).entries()) {
    const crd = all[index];
    const drafts = times(5, (number) => ({ ...resource(random, crd, ''), metadata: { name: `old${number}` } }));
    const stored = (await Promise.all(drafts.map((draft) => server.call('POST', collection, draft)))).map(
      ({ body }) => body,
    );
    // A merge patch would strip the nulls from enums and defaults.
    const patch = [{ op: 'replace', path: '/spec/versions', value: crd.spec.versions }];
    await server.call('PATCH', `${CRDS}/${name}`, patch, { type: 'application/json-patch+json' });
    const probe = { apiVersion: drafts[0].apiVersion, kind: 'Thing', metadata: { name: 'probe' }, unheardOf: 1 };
    await until(async () => !(await server.judge(collection, probe)).accepted, `${name} to change`);
    // The server cannot read back everything that it stored under the other schema.
    const reads = await Promise.all(stored.map(({ metadata }) => server.call('GET', `${collection}/${metadata.name}`)));
    const previous = stored.filter((_, number) => reads[number].status === 200);
    const objects = reads
      .filter(({ status }) => status === 200)
      .flatMap(({ body }) => times(6, () => updated(random, crd, body)));
    if (objects.length > 0) yield { crd, previous, objects, ask: replacing(server, collection, previous) };
    await server.call('DELETE', `${CRDS}/${name}`);
  }
}

/** Keeps most of the stored object, and takes the rest from a new one. */
function updated(random, crd, { apiVersion, kind, metadata: { name }, ...old }) {
  const blend = (kept, other) => {
    if (
      !kept ||
      !other ||
      typeof kept !== 'object' ||
      Array.isArray(kept) !== Array.isArray(other) ||
      typeof other !== 'object'
    ) {
      return other !== undefined && random.chance(0.3) ? other : kept;
    }
    if (Array.isArray(kept)) {
      const items = [
        ...kept.map((item, index) => blend(item, other[index])),
        ...other.filter(() => random.chance(0.15)),
      ];
      return random.chance(0.2) ? items.reverse() : items;
    }
    const names = [...Object.keys(kept), ...Object.keys(other).filter(() => random.chance(0.15))];
    return Object.fromEntries(names.map((key) => [key, key in kept ? blend(kept[key], other[key]) : other[key]]));
  };
  const body = structuredClone(blend(old, resource(random, crd, name)));
  several(random, 0, random.chance(0.3) ? 1 : 0, () => damage(random, body));
  return plain({ ...body, apiVersion, kind, metadata: { ...metadata(random, name), name } });
}

async function* crdUpdates(server, random, size) {
  const all = await acceptedCrds(server, random, Math.ceil(size / 2));
  for (const [index, { name }] of (await server.installCrds(all)).entries()) {
    const previous = [(await server.call('GET', `${CRDS}/${name}`)).body];
    yield { previous, objects: times(16, () => editedCrd(random, all[index])), ask: replacing(server, CRDS, previous) };
    await server.call('DELETE', `${CRDS}/${name}`);
  }
}

export const ARENAS = {
  crds,
  resources,
  updates,
  'crd-updates': crdUpdates,
  admission,
  ...RULE_ARENAS,
  ...BUILT_IN_ARENAS,
};
