// Inputs at and just past each limit in docs/limits.md, for the native binary and the wasm alike.
import assert from 'node:assert/strict';
import { test } from 'node:test';

const MiB = 1 << 20;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nest = (depth, wrap, core) => times(depth, () => 0).reduce((inner) => wrap(inner), core);

const NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n';
const widget = (spec) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: ${spec}\n`;
/** The schema of `spec` starts 8 levels deep. */
const crd = (schema, definitions = '') => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          ${definitions && `definitions: {${definitions}}`}
          properties:
            spec: ${schema}
`;
const both = (schema, spec) => `${crd(schema)}---\n${widget(spec)}`;
const withRule = (rule) => both(`{type: integer, x-kubernetes-validations: [{rule: ${JSON.stringify(rule)}}]}`, 1);
const withPattern = (pattern) => both(`{type: string, pattern: '${pattern}'}`, 'a');
const list = (count, item) => `[${`${item},`.repeat(count)}]`;

/** An OpenAPI document in which a widget's `spec` has the first of these types, named `T0` and so on. */
function openApi(types) {
  const Widget = {
    'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Widget' }],
    type: 'object',
    properties: { spec: { $ref: '#/components/schemas/T0' } },
  };
  return JSON.stringify({
    openapi: '3.0.0',
    components: { schemas: { Widget, ...Object.fromEntries(types.map((type, n) => [`T${n}`, type])) } },
  });
}
const refer = (n) => ({ $ref: `#/components/schemas/T${n}` });
const fields = (count, make) => ({
  type: 'object',
  properties: Object.fromEntries(times(count, (n) => [`f${n}`, make(n)])),
});

/**
 * `input(size)` is a text, or `{ text, schema }`. With `size` at `most` it raises no `code`, and as many `errors` as given;
 * with one more it raises that code, in words that match `named`.
 */
const LIMITS = {
  'bytes in a file': {
    most: 128 * MiB,
    input: (size) => `${NAMESPACE}#`.padEnd(size, 'x'),
    code: 'limit',
    named: /limit of 128 MiB/,
  },
  'keys and values in a file': {
    most: 12_000_000,
    input: (size) => times(12, (n) => widget(list(1e6 - 11 + (n === 11 ? size - 12e6 : 0), 0))).join('---\n'),
    code: 'limit',
    named: /limit of 12000000 keys and values/,
  },
  'documents in a file': {
    most: 1_000_000,
    input: (size) => NAMESPACE + '---\n~\n'.repeat(size - 1),
    code: 'limit',
    named: /limit of 1000000 documents/,
  },
  'bytes in an object': {
    most: 3 * MiB,
    input: (size) =>
      widget(
        'x'.repeat(size - '{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"a"},"spec":""}'.length),
      ),
    code: 'limit',
    named: /over 3 MiB/,
  },
  'levels of nesting': {
    most: 500,
    input: (size) => widget('['.repeat(size - 1) + ']'.repeat(size - 1)),
    code: 'limit',
    named: /limit of 500 levels/,
  },
  'values that aliases stand for': {
    most: 4_000_000,
    input: (size) =>
      widget(`[&a ${list(999, 0)}, ${list(50, '*a')}]`)
        .concat('---\n')
        .repeat(80) + widget(`[&a 0, ${list(size - 4e6, '*a')}]`),
    code: 'limit',
    named: /limit of 4000000 values/,
  },
  'bytes that aliases stand for': {
    most: 128 * MiB,
    input: (size) =>
      widget(`[&a ${'x'.repeat(MiB / 16)}, ${list(32, '*a')}]`)
        .concat('---\n')
        .repeat(64) + widget(`[&a x, ${list(size - 128 * MiB, '*a')}]`),
    code: 'limit',
    named: /limit of .* 128 MiB/,
  },
  'schemas in an OpenAPI kind': {
    most: 100_000,
    // Each reference counts, and so does what it refers to.
    input: (size) => ({
      text: widget('{}'),
      schema: openApi([fields(size - 3 - 99 * 999, (n) => (n < 99 ? refer(1) : {})), fields(998, () => ({}))]),
    }),
    code: 'schema-limit',
    named: /more than 100000 schemas/,
  },
  'levels in an OpenAPI kind': {
    most: 200,
    input: (size) => ({
      text: widget('{}'),
      schema: openApi([...times(size - 3, (n) => refer(n + 1)), { type: 'object' }]),
    }),
    code: 'schema-limit',
    named: /more than 200 deep/,
  },
  'levels in a pattern': {
    most: 1000,
    input: (size) => withPattern(nest(size - 1, (inner) => `(${inner})`, 'a')),
    code: 'invalid-pattern',
    named: /1000 levels/,
  },
  'repeats in a pattern': {
    most: 1000,
    input: (size) => withPattern(`a{1,${size}}`),
    code: 'invalid-pattern',
    named: /1000/,
  },
  'thousands of steps in a pattern': {
    most: 3355,
    input: (size) => withPattern(`${'[ab]{1000}'.repeat(size)}|a`),
    code: 'invalid-pattern',
    named: /larger than Go allows/,
  },
  'characters in a rule': {
    most: 100_000,
    input: (size) => withRule('self > 0'.padEnd(size)),
    code: 'cel-syntax',
    named: /100,?000/,
  },
  'levels in a rule': {
    most: 250,
    input: (size) => withRule(nest(size - 1, (inner) => `(${inner})`, 'true')),
    code: 'cel-syntax',
    named: /250/,
  },
  'diagnostics shown for a file': {
    most: 10_000,
    input: (size) => both('{type: array, items: {type: boolean}}', list(size, 0)),
    errors: 10_000,
    code: 'too-many-diagnostics',
    named: /1 more diagnostic not shown/,
  },
  'errors looked for in a file': {
    most: 100_000,
    input: (size) => both('{type: array, items: {type: boolean}}', list(size, 0)),
    errors: 10_000,
    code: 'limit',
    named: /limit of 100,000 errors/,
  },
};

/** Inputs as deep as the limits allow, before or after fixing, each with one fault that a fix ends. `bottom` is a text at the deepest spot. */
export const DEEPEST = {
  'lists in a schema and a value': {
    text: both(
      nest(492, (inner) => `{type: array, items: ${inner}}`, '{type: string}'),
      nest(492, (inner) => `[${inner}]`, 'no'),
    ),
    bottom: 'no]',
    code: 'wrong-type',
  },
  'maps in a schema, a default and a rule': {
    text: crd(
      `{type: object, default: ${nest(490, (inner) => `{a: ${inner}}`, 'no')}, x-kubernetes-validations: [{rule: self == oldSelf}], additionalProperties: ${nest(
        489,
        (inner) => `{type: object, additionalProperties: ${inner}}`,
        '{type: string}',
      )}}`,
    ),
    bottom: 'no}',
    code: 'wrong-type',
  },
  'fields in a schema': {
    text: both(
      nest(245, (inner) => `{type: object, properties: {a: ${inner}}}`, '{type: string, const: b}'),
      nest(245, (inner) => `{a: ${inner}}`, 'b'),
    ),
    bottom: 'const',
    code: 'const-keyword',
  },
  'negations in a schema': {
    text: both(`{type: string, not: ${nest(489, (inner) => `{not: ${inner}}`, '{const: b}')}}`, 'b'),
    bottom: 'const',
    code: 'const-keyword',
  },
  'unions in a schema': {
    text: both(
      nest(245, (inner) => `{anyOf: [{type: string, maxLength: 1}, ${inner}]}`, '{type: string, minLength: 3}'),
      'b',
    ),
    bottom: 'minLength',
    code: 'typed-branches',
  },
  'wrappers in a schema': {
    text: both(
      nest(246, (inner) => `{allOf: [${inner}]}`, '{type: string}'),
      'b',
    ),
    bottom: 'string',
    code: 'all-of-wrapper',
  },
  'references in a schema': {
    text: crd(
      '{$ref: "#/definitions/T0"}',
      `${times(97, (n) => `T${n}: {$ref: "#/definitions/T${n + 1}"}`)}, T97: {type: string}`,
    ),
    bottom: 'T97:',
    code: 'schema-ref',
  },
  'lists in a rule': {
    text: withRule(`size(${nest(246, (inner) => `[${inner}]`, 'slef')}) > 0`),
    bottom: 'slef',
    code: 'cel-unknown-name',
  },
  'sums in a rule': {
    text: withRule(`slef${' + 1'.repeat(247)} > 0`),
    bottom: 'slef',
    code: 'cel-unknown-name',
  },
  'loops in a rule': {
    text: withRule(nest(120, (inner) => `[1].all(x, ${inner})`, 'slef > 0')),
    bottom: 'slef',
    code: 'cel-unknown-name',
  },
};

/** Small inputs that would take without end, and the code that stops each. */
const BOMBS = {
  aliases: {
    text: widget(`[&l0 x, ${times(30, (n) => `&l${n + 1} ${list(9, `*l${n}`)}`)}]`),
    code: 'limit',
    named: /limit that kubectl allows/,
  },
  'aliases that make an object too large': {
    text: widget(`[&a ${'x'.repeat(MiB / 4)}, ${list(12, '*a')}]`),
    code: 'limit',
    named: /over 3 MiB/,
  },
  'references in a CRD': {
    text: crd(
      '{$ref: "#/definitions/T0"}',
      `${times(40, (n) => `T${n}: {properties: {${times(2, (field) => `f${field}: {$ref: "#/definitions/T${n + 1}"}`)}}}`)}, T40: {}`,
    ),
    code: 'schema-ref',
    named: /100 times/,
  },
  'syntax errors, more than are shown': {
    text: `${NAMESPACE}a: b: c\n---\n`.repeat(10_050),
    code: 'limit',
    named: /limit of 10,?000/,
  },
  'errors, with a limit met after those that are shown': {
    text: `${both('{type: array, items: {type: boolean}}', list(10_050, 0))}---\n${widget('['.repeat(501))}`,
    code: 'limit',
    named: /limit of 500 levels/,
  },
  'required fields': {
    text: both(
      `{type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true, required: [${times(5000, (n) => `f${n}`)}]}}`,
      list(50_000, '{}'),
    ),
    code: 'limit',
    named: /limit of 100,000 errors/,
  },
};

/** Large inputs that are real use, and raise nothing. */
const REAL_USE = {
  'a bundle of 50 MB': () => {
    const map = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  script: |\n${'    echo "a line of a script that a chart has rendered"\n'.repeat(40)}---\n`;
    return map.repeat(Math.ceil(50e6 / map.length));
  },
  'an OpenAPI document of 50 MB': () => ({
    text: widget('{f1: a}'),
    schema: openApi(
      times(5000, () => fields(40, () => ({ type: 'string', description: 'What this field is for. '.repeat(9) }))),
    ),
  }),
};

const errorsOf = (diagnostics) =>
  diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);

function assertNamed(diagnostics, code, named) {
  const said = diagnostics.filter((found) => found.code === code).map(({ message, help }) => `${message}; ${help}`);
  assert.match(said.join('\n'), named);
}

/** Declares the tests. `check({ text, schema })` resolves to diagnostics; `checkFixed` to those that all fixes leave. */
export function testLimits({ check, checkFixed }) {
  const judge = (input) => check(typeof input === 'string' ? { text: input } : input);
  for (const [name, { most, input, code, named, errors = 0 }] of Object.entries(LIMITS)) {
    test(`${most} ${name} pass, and one more is refused by name`, async () => {
      const within = await judge(input(most));
      assert.deepEqual(
        within.filter((found) => found.code === code),
        [],
      );
      assert.equal(errorsOf(within).length, errors, errorsOf(within)[0]);
      assertNamed(await judge(input(most + 1)), code, named);
    });
  }
  for (const [name, { text, code }] of Object.entries(DEEPEST)) {
    test(`the deepest ${name} are checked and fixed`, async () => {
      assert.deepEqual(
        (await judge(text)).filter(({ severity }) => severity === 'error').map((found) => found.code),
        [code],
      );
      assert.deepEqual(await checkFixed({ text }), []);
    });
  }
  for (const [name, { text, code, named }] of Object.entries(BOMBS)) {
    test(`a bomb of ${name} is stopped by name`, async () => assertNamed(await judge(text), code, named));
  }
  for (const [name, input] of Object.entries(REAL_USE)) {
    test(`${name} is within the limits`, async () => assert.deepEqual(await judge(input()), []));
  }
}
