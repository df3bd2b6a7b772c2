// Seeded JSON Schemas over a small world of values, so that random values often pass them.
const NAMES = ['a', 'b', 'c'];
const SCALARS = [null, true, false, 0, 1, 2, 65, -1, 0.5, 1.5, 1.75, '', 'A', 'ab', 'abc', 'x-1'];

/** `random` gives numbers from 0 to 1. */
export function randomSchemas(random) {
  const pick = (options) => options[Math.floor(random() * options.length)];
  const some = (options) => options.filter(() => random() < 0.5);
  const several = (make) => Array.from({ length: pick([2, 2, 3]) }, make);
  const withSome = (base, keywords) => ({ ...base, ...Object.fromEntries(some(some(Object.entries(keywords)))) });
  const bound = () => pick([-0.5, 0, 0.5, 1, 1.5, 2]);

  const leaves = [
    () => withSome({ type: 'string' }, { minLength: 1, maxLength: 2, pattern: pick(['^a', '^(?!ab)', 'c$']) }),
    () =>
      withSome(
        { type: pick(['integer', 'number']) },
        { minimum: bound(), exclusiveMinimum: bound(), exclusiveMaximum: bound(), multipleOf: pick([2, 0.5]) },
      ),
    () => ({ type: [...new Set(several(() => pick(['string', 'integer', 'number', 'boolean', 'null'])))] }),
    () => ({ enum: [...new Set(several(() => pick(SCALARS)))] }),
    () => ({ const: pick(SCALARS) }),
    () => pick([true, { type: 'boolean' }, { type: 'object' }, { type: 'array' }]),
  ];
  const object = (depth, tag) => {
    const names = [...new Set([pick(NAMES), ...some(NAMES)])];
    const properties = Object.fromEntries(names.map((name) => [name, schema(depth)]));
    return {
      type: 'object',
      properties: { ...properties, ...(tag && { tag: { const: tag } }) },
      required: [...some(names), ...(tag ? ['tag'] : [])],
      additionalProperties: pick([false, false, false, true, pick(leaves)()]),
    };
  };
  const nested = [
    (depth) => object(depth),
    (depth) => ({ ...object(depth), dependentRequired: { a: ['b'] } }),
    (depth) => ({ ...object(depth), if: { properties: { a: schema(0) } }, then: { required: ['b'] } }),
    (depth) => ({ oneOf: ['one', 'two'].map((tag) => object(depth, tag)) }),
    (depth) =>
      withSome({ type: 'object', additionalProperties: schema(depth) }, { propertyNames: { pattern: '^[ab]' } }),
    (depth) =>
      withSome({ type: 'array', items: schema(depth) }, { maxItems: 2, uniqueItems: true, contains: schema(0) }),
    (depth) => ({ type: 'array', prefixItems: several(() => schema(depth)), items: pick([false, schema(0)]) }),
    (depth) => ({ [pick(['anyOf', 'anyOf', 'oneOf', 'allOf'])]: several(() => schema(depth)) }),
    (depth) => ({ anyOf: [schema(depth), { type: 'null' }] }),
    (depth) => ({ allOf: [schema(depth), { not: schema(0) }] }),
  ];
  const schema = (depth) => (depth === 0 || random() < 0.2 ? pick(leaves)() : pick(nested)(depth - 1));

  /** A value that is near what the schema wants. */
  function value(near) {
    const branches = near.anyOf ?? near.oneOf ?? near.allOf;
    if (random() < 0.04) return pick([pick(SCALARS), [pick(SCALARS)], { a: { z: pick(SCALARS) } }]);
    if (branches) return value(pick(branches));
    if (near.enum || near.const !== undefined) return random() < 0.8 ? pick(near.enum ?? [near.const]) : pick(SCALARS);
    if (near.type === 'array') {
      return Array.from({ length: pick([0, 1, 2, 2, 3]) }, (_, at) =>
        value(near.prefixItems?.[at] ?? near.items ?? {}),
      );
    }
    if (near.type === 'object') {
      const names = new Set([...(near.required ?? []), ...some(NAMES)]);
      const inner = (name) => near.properties?.[name] ?? near.additionalProperties ?? {};
      return Object.fromEntries([...names].map((name) => [name, value(inner(name))]));
    }
    const alike = SCALARS.filter((scalar) => typeof scalar === (near.type === 'integer' ? 'number' : near.type));
    return pick(alike.length > 0 ? alike : SCALARS);
  }
  return { schema, value };
}
