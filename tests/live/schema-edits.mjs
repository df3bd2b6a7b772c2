// Random schemas, random edits of them, and values that such schemas may or may not accept.

const WORDS = ['a', 'b', 'ab', 'abc', 'a-b', 'B', '', '12', 'a.b'];
const PATTERNS = ['^[a-z]+$', '^[a-z-]*$', 'a', '^.{0,2}$', '^(a|b|ab)$', '^\\w+(\\.\\w+)?$', '[0-9]$'];
const NAMES = ['a', 'b', 'c'];
const RULES = 'x-kubernetes-validations';

const some = (random, items) => items.filter(() => random.chance(0.6));
const rule = (text) => [{ rule: text }];

/** For each type: its keywords, each with a way to choose a value. */
function keywords(random, schema) {
  const { int, pick } = random;
  const relation = () => pick(['<', '<=', '>', '!=']);
  const [first, second = first] = Object.keys(schema.properties ?? {});
  const bounds = {
    minimum: () => int(-2, 3),
    maximum: () => int(3, 9),
    exclusiveMaximum: () => true,
    multipleOf: () => pick([2, 3, 4]),
  };
  return {
    string: {
      minLength: () => int(0, 2),
      maxLength: () => int(1, 4),
      pattern: () => pick(PATTERNS),
      enum: () => ['a', ...some(random, WORDS.slice(1))],
      format: () => pick(['hostname', 'byte', 'duration']),
      default: () => 'a',
      not: () => ({ enum: [pick(WORDS)] }),
      [RULES]: () =>
        rule(pick([`size(self) ${relation()} 2`, "self != 'b'", "self.startsWith('a')", 'self == oldSelf'])),
    },
    integer: {
      ...bounds,
      enum: () => [4, ...some(random, [0, 1, 2, 3])],
      default: () => pick([3, 4]),
      anyOf: () => [{ maximum: int(0, 4) }, { minimum: int(3, 7) }],
      [RULES]: () => rule(pick([`self ${relation()} ${int(0, 6)}`, 'self % 2 == 0', 'self >= oldSelf'])),
    },
    number: bounds,
    boolean: { default: () => random.chance(0.5), enum: () => [true] },
    array: {
      minItems: () => int(0, 2),
      maxItems: () => int(2, 4),
      'x-kubernetes-list-type': () => 'set',
      [RULES]: () => rule(`size(self) ${relation()} 2`),
    },
    object: {
      minProperties: () => int(0, 2),
      maxProperties: () => int(1, 3),
      default: () => ({}),
      ...(first && {
        required: () => [pick([first, second])],
        oneOf: () => [{ required: [first] }, { required: [second] }],
        'x-kubernetes-preserve-unknown-fields': () => true,
        [RULES]: () =>
          rule(
            pick([
              `has(self.${first}) || has(self.${second})`,
              `!has(self.${first}) || has(self.${second})`,
              `has(self.${first}) == has(oldSelf.${first})`,
            ]),
          ),
      }),
    },
  }[schema.type];
}

function setKeyword(random, schema) {
  const [keyword, choose] = random.pick(Object.entries({ ...keywords(random, schema), nullable: () => true }));
  schema[keyword] = choose();
}

export function randomSchema(random, depth = 0) {
  const scalars = ['string', 'string', 'integer', 'integer', 'number', 'boolean'];
  const type = depth === 0 ? 'object' : random.pick(depth < 3 ? [...scalars, 'array', 'object', 'object'] : scalars);
  const schema = { type };
  const child = () => randomSchema(random, depth + 1);
  if (type === 'string') schema.maxLength = 6;
  if (type === 'array') Object.assign(schema, { maxItems: 4, items: child() });
  if (type === 'object' && depth > 0 && random.chance(0.3)) {
    Object.assign(schema, { maxProperties: 3, additionalProperties: child() });
  } else if (type === 'object') {
    schema.properties = Object.fromEntries(NAMES.slice(random.int(0, 1)).map((name) => [name, child()]));
  }
  while (random.chance(0.5)) setKeyword(random, schema);
  return schema;
}

const children = (schema) => [...Object.values(schema.properties ?? {}), schema.items, schema.additionalProperties];
const within = (schema) => [schema, ...children(schema).filter(Boolean).flatMap(within)];

/** A copy with a keyword set, changed or removed, or a field added, replaced or removed. */
export function edited(random, original) {
  const copy = structuredClone(original);
  const schema = random.pick(within(copy));
  const removable = Object.keys(schema).filter((key) => !/^(type|items|properties|additionalProperties)$/.test(key));
  if (schema.properties && random.chance(0.3)) {
    if (random.chance(0.5)) delete schema.properties[random.pick(NAMES)];
    else schema.properties[random.pick(NAMES)] = randomSchema(random, 2);
  } else if (removable.length > 0 && random.chance(0.2)) delete schema[random.pick(removable)];
  else setKeyword(random, schema);
  return copy;
}

/** A value of about the right shape. */
export function randomValue(random, schema) {
  if (random.chance(0.05)) return null;
  if (schema.enum && random.chance(0.8)) return random.pick(schema.enum);
  const field = (name) => [name, randomValue(random, schema.properties?.[name] ?? schema.additionalProperties)];
  return {
    string: () => random.pick(WORDS),
    integer: () => random.int(-3, 10),
    number: () => random.int(-6, 20) / 2,
    boolean: () => random.chance(0.5),
    array: () => Array.from({ length: random.int(0, 4) }, () => randomValue(random, schema.items)),
    object: () =>
      Object.fromEntries(some(random, schema.properties ? Object.keys(schema.properties) : NAMES).map(field)),
  }[schema.type]();
}
