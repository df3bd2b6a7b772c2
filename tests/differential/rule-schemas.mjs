// An object with a field of each type that CEL tells apart, and values for it.
import { FORMATS, nearMiss, several, someNames } from './values.mjs';

/** Strings for the libraries' parsers, by the name of the field that holds one. */
export const TEXTS = {
  amount: ['1', '0m', '0', '1.5Gi', '100m', '-2k', '1e3', '0.000000001', '9223372036854775807', '12E', '1.0', '5Ki'],
  address: [
    '10.0.0.1',
    '127.0.0.1',
    '0.0.0.0',
    '224.0.0.1',
    '169.254.1.1',
    '::1',
    'fe80::1',
    '2001:DB8::a',
    'ff02::1',
    '::ffff:1.2.3.4',
  ],
  range: ['10.0.0.0/8', '10.0.0.1/24', '0.0.0.0/0', 'fe80::/10', '2001:db8::1/64'],
  link: [
    'https://u:p@example.com:80/a%20b?c=d&c=e&f#g',
    '/a b?x=%41+b',
    'a:b',
    'http://[::1]:1/é',
    'HTTP://Example.com',
  ],
  version: ['1.2.3', '1.2.3-rc.1+b', '1.2.3-rc.a', '0.10.0', 'v1.02', '2'],
  span: ['1h30m', '-1.5s', '0', '1us', '.5ms'],
  moment: ['2024-02-29T10:00:00Z', '0001-01-01T00:00:00.123456789+01:00'],
};

const WORDS = ['', 'a', 'a', 'b', 'ab', 'A,b', ' a ', '1', '-1.5', 'true', 'é日本', 'a-b.c', 'uuid'];
const KEYS = ['a', 'b', 'ab', ''];

/** The schema of each field. `bounded` is how often a list, a map or a string has a limit. */
export function fieldSchemas(random, bounded) {
  const limit = (keyword, sizes) => (random.chance(bounded) ? { [keyword]: random.pick(sizes) } : {});
  const string = (more) => ({ type: 'string', ...limit('maxLength', [64, 100, 253]), ...more });
  const list = (items, more) => ({ type: 'array', items, ...limit('maxItems', [4, 7, 16]), ...more });
  const map = (values) => ({ type: 'object', additionalProperties: values, ...limit('maxProperties', [4, 9]) });
  const sometimes = (more) => (random.chance(0.4) ? more : {});
  const set = () => sometimes({ 'x-kubernetes-list-type': 'set' });
  const inner = { type: 'object', properties: { tags: list(string()) } };
  const item = (required) => ({
    type: 'object',
    required,
    properties: { name: string(), size: { type: 'integer', ...sometimes({ default: 1 }) }, inner },
  });
  return {
    flag: { type: 'boolean' },
    count: { type: 'integer', ...sometimes({ nullable: true }) },
    'x-y': { type: 'integer' },
    ratio: { type: 'number' },
    name: string(sometimes({ default: 'a' })),
    text: string(),
    namespace: string(),
    mode: { type: 'string', enum: ['a', 'Always'] },
    data: string({ format: 'byte' }),
    wait: string({ format: 'duration' }),
    time: string({ format: 'date-time' }),
    day: string({ format: 'date' }),
    port: { 'x-kubernetes-int-or-string': true, ...limit('maxLength', [64]) },
    numbers: list({ type: 'integer' }, set()),
    ratios: list({ type: 'number' }, set()),
    tags: list(string(), set()),
    item: item(random.pick([[], ['name'], ['size', 'inner']])),
    items: list(item(['name']), sometimes({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] })),
    labels: map(string(sometimes({ nullable: true }))),
    groups: map(list(string())),
    ...Object.fromEntries(Object.keys(TEXTS).map((name) => [name, string()])),
  };
}

/** A value that the schema allows. */
export function fitting(random, schema, name) {
  if (schema.nullable && random.chance(0.15)) return null;
  if (schema.enum) return random.pick(schema.enum);
  if (schema.format) return random.pick(FORMATS[schema.format]);
  if (TEXTS[name]) return nearMiss(random, random.pick(TEXTS[name]));
  const entries = (names, schemaOf) =>
    Object.fromEntries(names.map((key) => [key, fitting(random, schemaOf(key), key)]));
  switch (schema.type ?? random.pick(['integer', 'string'])) {
    case 'boolean':
      return random.chance(0.5);
    case 'integer':
      return random.pick([0, 1, 1, 2, 3, -1, 2 ** 53 - 1]);
    case 'number':
      return random.pick([0, 1, 2, 0.5, -1.5, 1e15 + 0.5]);
    case 'string':
      return random.pick(WORDS);
    case 'array': {
      const items = several(random, 0, 3, () => fitting(random, schema.items));
      return schema['x-kubernetes-list-type']
        ? [...new Map(items.map((item) => [item.name ?? item, item])).values()]
        : items;
    }
    default: {
      if (schema.additionalProperties) return entries(someNames(random, 0, 3, KEYS), () => schema.additionalProperties);
      const present = Object.keys(schema.properties).filter(
        (key) => schema.required?.includes(key) || random.chance(0.92),
      );
      return entries(present, (key) => schema.properties[key]);
    }
  }
}

/** An object with `rules`, and those of `fields` that they mention. */
export function objectWith(rules, fields) {
  const mentioned = new Set(
    JSON.stringify(rules)
      .match(/\w+/g)
      .map((word) => word.replace('__dash__', '-')),
  );
  const properties = Object.fromEntries(Object.entries(fields).filter(([name]) => mentioned.has(name)));
  return { type: 'object', properties, 'x-kubernetes-validations': rules };
}

export function crdWith(spec, group = 'new.example.com') {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `things.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Thing', plural: 'things' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
        },
      ],
    },
  };
}
