// CRDs: sound ones, and edits that a person or a generator might make to them.
import { structuralSchema } from './schemas.mjs';
import { anyValue, nearMiss, number, several, someNames, word } from './values.mjs';

const SCALE = { specReplicasPath: '.spec.a', statusReplicasPath: '.status.a', labelSelectorPath: '.spec.b' };

export function soundCrd(random, group, depth = 3) {
  const properties = { spec: structuralSchema(random, depth) };
  if (random.chance(0.3)) properties.status = structuralSchema(random, 1);
  if (random.chance(0.2))
    properties.metadata = {
      type: 'object',
      properties: { name: { type: 'string', maxLength: random.pick([6, 9, 63]) } },
    };
  const root = {
    type: 'object',
    properties,
    required: random.chance(0.3) ? someNames(random, 1, 2, ['spec', 'spec', 'spec', 'metadata', 'status']) : undefined,
  };
  const subresources = random.pick([undefined, undefined, { status: {} }, { status: {} }, { scale: SCALE }]);
  return JSON.parse(
    JSON.stringify({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `things.${group}` },
      spec: {
        group,
        scope: random.pick(['Namespaced', 'Cluster']),
        names: { kind: 'Thing', plural: 'things' },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: root }, subresources }],
      },
    }),
  );
}

/** Every map and list in a value. */
function containers(value) {
  return value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(containers)] : [];
}

function schemasIn(schema) {
  if (!schema || typeof schema !== 'object' || Array.isArray(schema)) return [];
  const branches = ['allOf', 'anyOf', 'oneOf'].flatMap((keyword) => schema[keyword] ?? []);
  return [
    schema,
    ...[
      ...Object.values(schema.properties ?? {}),
      schema.items,
      schema.additionalProperties,
      schema.not,
      ...branches,
    ].flatMap(schemasIn),
  ];
}

function addKeyword(random, schema) {
  const flag = () => random.chance(0.8);
  const small = () =>
    random.pick([
      {},
      { type: 'string' },
      { type: 'object' },
      { required: ['a'] },
      { properties: { a: {} } },
      { items: {} },
      structuralSchema(random, 1),
    ]);
  const named = () => Object.fromEntries(someNames(random, 0, 2).map((name) => [name, small()]));
  const branches = () =>
    random.pick([
      several(random, 0, 2, small),
      [{ type: 'integer' }, { type: 'string' }],
      [{ anyOf: [{ type: 'integer' }, { type: 'string' }] }],
    ]);
  const text = () => word(random);
  const keywords = {
    type: () => random.pick(['string', 'integer', 'number', 'boolean', 'array', 'object', 'null', '', 'text']),
    properties: named,
    items: () => random.pick([small(), small(), [small()], [], true]),
    additionalProperties: () => random.pick([small(), true, false]),
    allOf: branches,
    anyOf: branches,
    oneOf: branches,
    not: small,
    required: () => someNames(random, 0, 2),
    default: () => anyValue(random),
    example: () => anyValue(random),
    enum: () => several(random, 0, 2, () => anyValue(random)),
    nullable: flag,
    description: text,
    title: text,
    format: () => random.pick(['date', 'int32', 'k8s-short-name', '']),
    pattern: () => nearMiss(random, random.pick(['^(a|b)+$', '[a-z]{1,3}', '(?=a)', '\\p{L}'])),
    minimum: () => number(random),
    maxLength: () => number(random),
    minProperties: () => random.int(0, 1),
    uniqueItems: flag,
    externalDocs: () => ({}),
    $ref: text,
    $schema: text,
    id: text,
    definitions: named,
    patternProperties: named,
    dependencies: () => random.pick([named(), { a: ['b'] }]),
    additionalItems: flag,
    const: text,
    'x-kubernetes-preserve-unknown-fields': flag,
    'x-kubernetes-embedded-resource': flag,
    'x-kubernetes-int-or-string': flag,
    'x-kubernetes-list-type': () => random.pick(['atomic', 'set', 'map', '']),
    'x-kubernetes-map-type': () => random.pick(['atomic', 'granular', '']),
    'x-kubernetes-list-map-keys': () => several(random, 0, 2, () => random.pick(['a', 'k'])),
    'x-kubernetes-validations': () =>
      several(random, 0, 1, () => ({
        rule: random.pick(['true', 'self == oldSelf', 'has(self.a)', '', 'true ||\nfalse']),
        [random.pick(['message', 'messageExpression', 'fieldPath', 'reason'])]: random.pick([
          '',
          ' ',
          '.a',
          "['x.y']",
          "'a'",
          'a\nb',
          'FieldValueRequired',
        ]),
      })),
  };
  const keyword = random.pick(Object.keys(keywords));
  schema[keyword] = keywords[keyword]();
}

function addSection(random, crd) {
  const { spec } = crd;
  const version = random.pick(spec.versions);
  const path = () =>
    random.pick(['.spec', '.spec.a', '.spec.name', '.metadata.name', '.status.a', 'spec', '', '.', ".spec['a']"]);
  const service = {
    name: 'a',
    namespace: 'b',
    port: random.pick([443, 0, undefined]),
    path: nearMiss(random, '/a/b.c/'),
  };
  const clientConfig = {
    ...random.pick([{ service }, { url: nearMiss(random, 'https://example.com:1/a') }]),
    caBundle: random.pick([undefined, 'aGk=', '!']),
  };
  random.pick([
    () =>
      spec.versions.push({
        ...structuredClone(version),
        name: random.pick(['v2', 'v2', 'v1']),
        storage: random.chance(0.15),
      }),
    () => spec.versions.push({ ...structuredClone(version), name: 'v3', storage: false }),
    () => (version.selectableFields = several(random, 0, 2, () => ({ jsonPath: path() }))),
    () =>
      (version.additionalPrinterColumns = [
        {
          name: 'A',
          type: random.pick(['string', 'date', 'array']),
          jsonPath: path(),
          format: random.pick([undefined, 'byte', 'uri']),
        },
      ]),
    () =>
      (version.subresources = {
        status: {},
        scale: random.pick([undefined, { ...SCALE, [random.pick(Object.keys(SCALE))]: path() }]),
      }),
    () => Object.assign(version, { deprecated: random.chance(0.8), deprecationWarning: word(random) }),
    () =>
      (spec.conversion = {
        strategy: random.pick(['Webhook', 'Webhook', 'None']),
        webhook: {
          clientConfig,
          conversionReviewVersions: several(random, 0, 2, () => random.pick(['v1', 'v1beta1', 'v2', 'V'])),
        },
      }),
    () => (spec.names[random.pick(['kind', 'singular', 'listKind'])] = random.pick(['Thing', 'thing', word(random)])),
    () => (spec.names[random.pick(['shortNames', 'categories'])] = [word(random)]),
    () => (spec.preserveUnknownFields = random.chance(0.5)),
    () => (spec.scope = random.pick(['Namespaced', 'Cluster'])),
    () => (crd.status = { storedVersions: [word(random)], acceptedNames: { kind: word(random) } }),
  ])();
}

/** Drops, replaces or garbles one part of any JSON value, in place. */
export function damage(random, value) {
  const container = random.pick(containers(value));
  const key = random.pick(Object.keys(container));
  if (key === undefined) return;
  const choice = random.next();
  if (choice < 0.45 && Array.isArray(container)) container.splice(Number(key), 1);
  else if (choice < 0.45) delete container[key];
  else if (choice < 0.65 && typeof container[key] === 'string') container[key] = nearMiss(random, container[key]);
  else container[key] = random.pick([null, '', [], {}, anyValue(random), anyValue(random)]);
}

export function editedCrd(random, sound) {
  const crd = structuredClone(sound);
  if (random.chance(0.35)) several(random, 1, 3, () => addSection(random, crd));
  const schemas = schemasIn(random.pick(crd.spec.versions).schema.openAPIV3Schema);
  if (random.chance(0.6)) several(random, 1, 2, () => addKeyword(random, random.pick(schemas)));
  if (random.chance(0.25)) damage(random, crd.spec);
  return JSON.parse(JSON.stringify(crd));
}
