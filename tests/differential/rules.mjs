// The arenas for CEL: whether a rule compiles, what it is estimated to cost, and what it gives.
import { CRDS } from '../support/apiserver.mjs';
import { errorsOf } from './compare.mjs';
import { expression, mutated, scribble, shownValue } from './expressions.mjs';
import { crdWith, fieldSchemas, fitting, objectWith } from './rule-schemas.mjs';

const RULE_COST_LIMIT = 10_000_000;
const RULES_PER_CRD = 80;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
let serial = 0;

/** Puts a schema inside up to two lists, maps or objects. */
function nested(random, schema) {
  for (let levels = random.pick([0, 0, 1, 2]); levels > 0; levels--) {
    const limit = random.pick([undefined, 0, 3, 100]);
    schema = random.pick([
      { type: 'array', items: schema, maxItems: limit },
      { type: 'object', additionalProperties: schema, maxProperties: limit },
      { type: 'object', properties: { inner: schema }, maxProperties: limit },
    ]);
    if (random.chance(0.05))
      Object.assign(schema, { 'x-kubernetes-int-or-string': true, maxLength: random.pick([undefined, 5]) });
  }
  return schema;
}

async function* compiling(server, random, size) {
  const text = (type) => {
    if (random.chance(0.1)) return `[${scribble(random)}].size() == 1`;
    const sound = expression(random, type, random.int(1, 4), { oldSelf: 0.05, wrong: random.pick([0, 0, 0.15]) });
    return random.chance(0.25) ? mutated(random, sound) : sound;
  };
  const objects = times(size * 10, () => {
    const rule = random.chance(0.25) ? { rule: 'true', messageExpression: text('string') } : { rule: text('bool') };
    if (random.chance(0.04)) rule.optionalOldSelf = random.chance(0.7);
    const schema = objectWith([rule], fieldSchemas(random, random.pick([0.5, 1])));
    if (random.chance(0.1)) schema.default = fitting(random, schema);
    return crdWith(nested(random, schema));
  });
  yield { objects, ask: (object) => server.judge(CRDS, object) };
}

/**
 * Pairs of CRDs whose rule we estimate at the limit, and at one more. The server accepts just the first of a pair
 * only if its estimate is the same number. Looking for an item in `padding` costs 1 for each item that it may have.
 */
export async function boundaryPairs(random, count, version) {
  const drafts = times(count, () => {
    const rule = `${expression(random, 'bool', random.int(1, 5), { oldSelf: 0.05 })} || 0 in self.padding`;
    const fields = fieldSchemas(random, random.pick([0.7, 1]));
    return (maxItems) =>
      crdWith(objectWith([{ rule }], { ...fields, padding: { type: 'array', items: { type: 'integer' }, maxItems } }));
  });
  const errors = await errorsOf(
    drafts.map((draft) => draft(RULE_COST_LIMIT)),
    { version },
  );
  return drafts.flatMap((draft, index) => {
    const total = errors[index].find(({ code }) => code === 'rule-cost')?.message.match(/cost is ([\d,]+),/)?.[1];
    const room = 2 * RULE_COST_LIMIT - Number(total?.replaceAll(',', ''));
    return room >= 0 ? [[draft(room), draft(room + 1)]] : [];
  });
}

async function* costs(server, random, size) {
  const pairs = await boundaryPairs(random, size * 5, server.version);
  yield { objects: pairs.flat(), ask: (object) => server.judge(CRDS, object) };
}

/** A CRD of rules that the server takes. A resource's `only` is the number of the one to run on it, or 0 for all. */
async function runnableCrd(server, random, count, makeRule) {
  const ballast = { type: 'string', maxLength: 20_000 };
  const fields = {
    ...fieldSchemas(random, 1),
    only: { type: 'integer' },
    coarse: { ...ballast, maxLength: 10_000 },
    fine: ballast,
  };
  const group = `rules${serial++}.example.com`;
  let rules = times(count, (index) => ({
    message: `rule ${index + 1}`,
    reason: 'FieldValueForbidden',
    ...makeRule(`!(self.only in [0, ${index + 1}])`, index + 1),
  }));
  for (;;) {
    const crd = crdWith({ ...objectWith(rules, fields), required: ['only'] }, group);
    const { accepted, status, causes, message } = await server.judge(CRDS, crd);
    if (accepted) return crd;
    // A rule that makes the server panic is not named. Such rules are judged in `cel-compile`.
    if (status === 500) return runnableCrd(server, random, count, makeRule);
    const kept = rules.filter((_, index) => !causes.some(({ field }) => field.includes(`validations[${index}]`)));
    if (kept.length === rules.length) throw new Error(`the server refused the CRD: ${message}`);
    rules = kept;
  }
}

/** Rules that show what an expression gives, by their verdict or in their message. */
const showing = (random, oldSelf) => (skip, number) => {
  const depth = random.int(1, 4);
  if (random.chance(0.4)) return { rule: `${skip} || ${expression(random, 'bool', depth, { oldSelf })}` };
  return { rule: skip, messageExpression: `'rule ${number} %s'.format([${shownValue(random, depth, { oldSelf })}])` };
};

const specOf = (crd) => crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
/** The rules that can pass. One that shows a value always fails, so it runs only with all the others. */
function numbersOf(crd) {
  const rules = specOf(crd)['x-kubernetes-validations'];
  return rules.filter((rule) => !rule.messageExpression).map(({ message }) => Number(message.split(' ')[1]));
}

function resource(random, crd, name) {
  const spec = fitting(random, specOf(crd));
  spec.only = random.chance(0.3) ? 0 : random.pick(numbersOf(crd));
  return { apiVersion: `${crd.spec.group}/v1`, kind: 'Thing', metadata: { name }, spec };
}

/** A few at a time: a busy server takes long to serve many. */
async function* installed(server, random, count, makeRule, rules = RULES_PER_CRD) {
  for (let left = count; left > 0; left -= 5) {
    const crds = [];
    while (crds.length < Math.min(left, 5)) crds.push(await runnableCrd(server, random, rules, makeRule));
    for (const [index, { name, collection }] of (await server.installCrds(crds)).entries()) {
      yield { collection, crd: crds[index] };
      await server.call('DELETE', `${CRDS}/${name}`);
    }
  }
}

async function* evaluating(server, random, size) {
  for await (const { collection, crd } of installed(server, random, Math.ceil(size / 8), showing(random, 0))) {
    yield {
      crd,
      objects: times(40, () => resource(random, crd, 'demo')),
      ask: (object) => server.judge(collection, object),
      comparesOutcomes: true,
    };
  }
}

async function* transitions(server, random, size) {
  for await (const { collection, crd } of installed(server, random, Math.ceil(size / 10), showing(random, 0.4))) {
    const draft = resource(random, crd, 'demo');
    const { body: stored } = await server.call('POST', collection, { ...draft, spec: { ...draft.spec, only: -1 } });
    const objects = times(40, () => {
      const { spec, ...fresh } = resource(random, crd, 'demo');
      const kept = Object.entries(stored.spec).filter(([key]) => key !== 'only' && random.chance(0.6));
      const shuffled = kept.map(([key, value]) => [
        key,
        Array.isArray(value) && random.chance(0.5) ? value.toReversed() : value,
      ]);
      return { ...fresh, spec: { ...spec, ...Object.fromEntries(shuffled) } };
    });
    const ask = (object) =>
      server.judge(
        `${collection}/demo`,
        { ...object, metadata: { name: 'demo', resourceVersion: stored.metadata.resourceVersion } },
        'PUT',
      );
    yield { crd, previous: [stored], objects, ask, comparesOutcomes: true };
  }
}

/**
 * Pairs of resources on which we count a rule's cost at the limit for one evaluation, and at one more. Matching
 * `coarse` uses up all but 2,000, and every ten characters of `fine` cost 1.
 */
async function* runningCosts(server, random, size) {
  const ballast = `self.coarse.matches('[${'a'.repeat(3998)}]') || self.fine.startsWith('')`;
  const weighed = (skip) => {
    const rule = expression(random, 'bool', random.int(1, 4));
    // How much of a map a loop sees depends on the order of its keys, so maps here have one key at most.
    return /\?'a'|getQuery|transformMapEntry/.test(rule)
      ? weighed(skip)
      : { rule: `${skip} || ${rule} && false || ${ballast}` };
  };
  const oneKey = (map) => map && Object.fromEntries(Object.entries(map).slice(0, 1));
  for await (const { collection, crd } of installed(server, random, Math.ceil(size / 10), weighed, 16)) {
    const drafts = numbersOf(crd).map((only) => {
      const { spec, ...rest } = resource(random, crd, 'demo');
      Object.assign(spec, { only, coarse: 'b'.repeat(9979), labels: oneKey(spec.labels), groups: oneKey(spec.groups) });
      return { fits: 0, with: (cost) => ({ ...rest, spec: { ...spec, fine: 'a'.repeat(10 * cost) } }) };
    });
    for (let step = 1024; step >= 1; step /= 2) {
      const tries = drafts.map(({ fits }) => Math.min(fits + step, 1999));
      const errors = await errorsOf(
        drafts.map((draft, index) => draft.with(tries[index])),
        { crd, version: server.version },
      );
      for (const [index, draft] of drafts.entries()) if (errors[index].length === 0) draft.fits = tries[index];
    }
    const objects = drafts.flatMap((draft) => [draft.with(draft.fits), draft.with(draft.fits + 1)]);
    yield { crd, objects, ask: (object) => server.judge(collection, object) };
  }
}

export const RULE_ARENAS = {
  'cel-compile': compiling,
  'cel-cost': costs,
  'cel-run-cost': runningCosts,
  'cel-eval': evaluating,
  'cel-updates': transitions,
};
