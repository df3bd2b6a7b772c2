// Schemas that are nearly always structural, and values that nearly fit them.
import {
  anyValue,
  FORMATS,
  metadata,
  nearMiss,
  number,
  NUMBERS,
  PATTERNS,
  several,
  someNames,
  word,
} from './values.mjs';

const RULES = {
  string: ['self.size() < 3', "self != 'a'", 'self == oldSelf', "self.startsWith('a') || self == ''"],
  integer: ['self > 0', 'self >= oldSelf', 'self % 2 == 0', '10 / self > 1'],
  number: ['self < 2.5', 'self == oldSelf'],
  boolean: ['self', 'self || !oldSelf'],
  array: ['self.size() != 1', 'self == oldSelf', 'self.size() >= oldSelf.size()'],
  object: ['self == oldSelf', 'has(self.a)', 'has(self.a) == has(oldSelf.a)', 'self.size() < 2', "'a' in self"],
};

/** Each of `makers` is used with the given probability. */
function optional(random, probability, makers) {
  return Object.fromEntries(
    Object.entries(makers)
      .filter(() => random.chance(probability))
      .map(([name, make]) => [name, make()]),
  );
}

/** The keywords that may also stand in a junctor's branch. */
function constraints(random, schema, probability, depth) {
  const small = () => random.int(0, 3);
  const bound = () => number(random);
  const branch = () => nestedSchema(random, schema, depth - 1);
  const branches = () => several(random, 1, 3, branch);
  const forNumbers = {
    minimum: bound,
    maximum: () => bound() + 2,
    exclusiveMinimum: () => true,
    exclusiveMaximum: () => true,
    multipleOf: () => random.pick([1, 2, 2.5, 0.5, 0.01]),
  };
  const forStrings = { minLength: small, maxLength: () => small() + 1, pattern: () => random.pick(PATTERNS) };
  const byType = {
    string: schema.format ? {} : forStrings,
    integer: forNumbers,
    number: forNumbers,
    boolean: {},
    array: { minItems: () => random.int(0, 2), maxItems: () => small() + 1 },
    object: {
      minProperties: () => random.int(0, 2),
      maxProperties: () => small() + 1,
      required: () => someNames(random, 1, 2, Object.keys(schema.properties ?? { a: 0 })),
    },
  };
  return {
    ...optional(random, probability, byType[schema.type] ?? { ...forStrings, ...forNumbers }),
    ...optional(random, probability / 2, { enum: () => several(random, 1, 4, () => instance(random, schema, 0.1)) }),
    ...optional(random, depth > 0 ? probability / 4 : 0, {
      allOf: branches,
      anyOf: branches,
      oneOf: branches,
      not: branch,
    }),
  };
}

function nestedSchema(random, outer, depth) {
  const branch = constraints(random, outer, 0.35, depth);
  const names = Object.keys(outer.properties ?? {}).filter((name) => name !== 'metadata');
  if (names.length > 0 && random.chance(0.5)) {
    branch.properties = Object.fromEntries(
      someNames(random, 1, 2, names).map((name) => [name, nestedSchema(random, outer.properties[name], depth - 1)]),
    );
  }
  if (outer.items && random.chance(0.4)) branch.items = nestedSchema(random, outer.items, depth - 1);
  if (random.chance(0.08)) branch.format = random.pick(Object.keys(FORMATS));
  return branch;
}

const scalar = (random) => ({ type: random.pick(['string', 'string', 'integer', 'number', 'boolean']) });

function properties(random, depth) {
  return Object.fromEntries(someNames(random, 1, 4).map((name) => [name, structuralSchema(random, depth - 1)]));
}

function list(random, depth) {
  const type = random.pick([undefined, 'atomic', 'set', 'map', 'map']);
  const schema = { type: 'array', 'x-kubernetes-list-type': type };
  if (type === 'set') {
    const atomic = { type: 'object', 'x-kubernetes-map-type': 'atomic', properties: properties(random, 1) };
    return { ...schema, items: random.chance(0.7) ? scalar(random) : atomic };
  }
  if (type !== 'map') return { ...schema, items: structuralSchema(random, depth - 1) };
  const keys = someNames(random, 1, 2, ['k', 'j']);
  const items = { type: 'object', properties: properties(random, depth), required: [] };
  for (const key of keys) {
    items.properties[key] = scalar(random);
    if (random.chance(0.3)) items.properties[key].default = instance(random, items.properties[key], 0);
    else items.required.push(key);
  }
  return { ...schema, 'x-kubernetes-list-map-keys': keys, items };
}

function embedded(random, depth) {
  const identity = optional(random, 0.3, {
    kind: () => ({ type: 'string', ...optional(random, 0.5, { default: () => 'Pod' }) }),
    apiVersion: () => ({ type: 'string', ...optional(random, 0.5, { default: () => 'v1' }) }),
    metadata: () => ({
      type: 'object',
      properties: {
        name: { type: 'string', maxLength: 4 },
        labels: { type: 'object', additionalProperties: { type: 'string' }, default: { a: 'b' } },
      },
    }),
  });
  const own = { a: structuralSchema(random, depth - 1), ...identity };
  return {
    type: 'object',
    'x-kubernetes-embedded-resource': true,
    properties: own,
    ...optional(random, 0.5, { 'x-kubernetes-preserve-unknown-fields': () => true }),
  };
}

export function structuralSchema(random, depth) {
  const leaves = [
    () => scalar(random),
    () => scalar(random),
    () => ({ type: 'string', format: random.pick(Object.keys(FORMATS)) }),
    () => ({ ...scalar(random), format: random.pick(['int32', 'int64', 'float', 'double', 'date', 'byte']) }),
    () => ({
      'x-kubernetes-int-or-string': true,
      ...optional(random, 0.5, { anyOf: () => [{ type: 'integer' }, { type: 'string' }] }),
    }),
    () => ({ 'x-kubernetes-preserve-unknown-fields': true, ...optional(random, 0.4, { type: () => 'object' }) }),
  ];
  const nests = [
    () => ({ type: 'object', properties: properties(random, depth) }),
    () => ({
      type: 'object',
      properties: properties(random, depth),
      [random.pick(['x-kubernetes-preserve-unknown-fields', 'additionalProperties'])]: true,
    }),
    () => ({
      type: 'object',
      additionalProperties: random.chance(0.85) ? structuralSchema(random, depth - 1) : random.chance(0.5),
    }),
    () => list(random, depth),
    () => list(random, depth),
    () => embedded(random, depth),
  ];
  const base = random.pick(depth > 0 && random.chance(0.65) ? nests : leaves)();
  const schema = { ...constraints(random, base, 0.15, 2), ...base };
  if (random.chance(0.15)) schema.nullable = true;
  if (random.chance(0.1)) schema.default = instance(random, schema, 0);
  if (random.chance(0.1) && schema.type && !schema.format) {
    const rule = { rule: random.pick(RULES[schema.type]) };
    if (random.chance(0.15))
      Object.assign(rule, { rule: '!oldSelf.hasValue() || self != oldSelf.value()', optionalOldSelf: true });
    schema['x-kubernetes-validations'] = [
      { ...rule, ...optional(random, 0.2, { reason: () => 'FieldValueForbidden' }) },
    ];
  }
  return schema;
}

/** `slips` is the chance that a part is any value at all. */
export function instance(random, schema, slips) {
  if (random.chance(slips)) return random.chance(0.3) ? null : anyValue(random);
  if (schema.enum && random.chance(0.8)) return structuredClone(random.pick(schema.enum));
  const type = schema['x-kubernetes-int-or-string'] ? random.pick(['integer', 'string']) : schema.type;
  switch (type) {
    case 'string': {
      const samples = FORMATS[schema.format];
      if (!samples) return random.chance(0.5) ? random.pick(['a', 'ab', 'b']) : word(random);
      return slips > 0 ? nearMiss(random, random.pick(samples)) : random.pick(samples);
    }
    case 'integer':
      return slips > 0 ? number(random) : random.int(0, 4);
    case 'number':
      return random.chance(0.5) ? number(random) : random.pick(NUMBERS);
    case 'boolean':
      return random.chance(0.6);
    case 'array':
      return several(random, 0, 3, () => instance(random, schema.items, slips));
    case 'object':
      return objectInstance(random, schema, slips);
    default:
      return anyValue(random);
  }
}

function objectInstance(random, schema, slips) {
  const object = {};
  for (const [name, property] of Object.entries(schema.properties ?? {})) {
    if (random.chance(schema.required?.includes(name) ? 1 - slips : 0.55))
      object[name] = instance(random, property, slips);
  }
  const values = schema.additionalProperties;
  if (values || random.chance(schema['x-kubernetes-preserve-unknown-fields'] ? 0.5 : slips)) {
    for (const name of someNames(random, 0, 2))
      object[name] ??= typeof values === 'object' ? instance(random, values, slips) : anyValue(random);
  }
  if (schema['x-kubernetes-embedded-resource']) {
    for (const [name, usual] of [
      ['apiVersion', 'v1'],
      ['kind', 'Pod'],
    ])
      object[name] = random.chance(slips * 2) ? random.pick([undefined, word(random), null]) : usual;
    object.metadata = random.chance(0.5)
      ? { ...metadata(random, 'ab'), ...optional(random, 0.1, { namespace: () => word(random) }) }
      : undefined;
  }
  return object;
}
