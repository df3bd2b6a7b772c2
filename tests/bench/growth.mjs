// Ten times the input, for the binary's `check`, `compare`, `convert`, catalogs and ranges of versions.
import { spawnSync } from 'node:child_process';
import { Failure } from '../../scripts/lib/process.mjs';
import { binary, temporaryFolder } from '../support/cli.mjs';
import { ms, row } from './measure.mjs';

const ROUNDS = 5;

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const named = (count, name, make) => Object.fromEntries(range(count, (index) => [name(index), make(index)]));
const fields = (count, make) => ({ type: 'object', properties: named(count, (index) => `f${index}`, make) });
const words = (count) => range(count, (index) => `word-${index}`);
const text = (maxLength) => ({ type: 'string', maxLength });
const definition = (index) => ({ $ref: `#/$defs/T${index}` });
const definitions = (count, make) => ({ $defs: named(count, (index) => `T${index}`, make) });
const withRule = (rule) => ({ type: 'integer', 'x-kubernetes-validations': [{ rule }] });

function crd(spec, { kind = 'Widget', versions = 1 } = {}) {
  const [plural, schema] = [`${kind.toLowerCase()}s`, { openAPIV3Schema: { type: 'object', properties: { spec } } }];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: range(versions, (index) => ({ name: `v${index + 1}`, served: true, storage: index === 0, schema })),
    },
  };
}

const resource = (spec, kind = 'Widget') => ({ apiVersion: 'example.com/v1', kind, metadata: { name: 'a' }, spec });
const catalogFile = (spec, rest) => ({ type: 'object', properties: { spec }, ...rest });

/** `make(bound)` gives the documents of each side. The new side has the lower bound. */
const compare = (make) => ({ args: ['compare', 'old', 'new'], status: 1, files: { old: make(9), new: make(8) } });
const convert = (schema) => ({
  args: ['convert', 'spec.json', '--group', 'example.com', '--kind', 'Widget'],
  status: 0,
  files: { 'spec.json': schema },
});
const withCatalog = (schemas, resources) => ({
  args: ['check', '--catalog', 'catalog/{{.ResourceKind}}.json', 'all.yaml'],
  status: 1,
  files: { ...schemas, 'all.yaml': resources },
});
const overVersions = (documents) => ({
  args: ['check', '--kubernetes-version', '1.29-1.36', 'all.yaml'],
  status: 1,
  files: { 'all.yaml': documents },
});

const check = (status, files, ...flags) => ({ args: ['check', '--format', 'json', ...flags, 'in'], status, files });
const filesOf = (folder, count, make) => named(count, (index) => `${folder}/${index}.json`, make);
const crdsIn = (folder, count) => filesOf(folder, count, (index) => crd(text(9), { kind: `Kind${index}` }));
const widgetsIn = (folder, count) =>
  filesOf(folder, count, (index) => ({ ...resource('a'), metadata: { name: `n${index}` } }));

/** Each is the usual size, and the run at a size. */
const SHAPES = {
  '`check`': {
    'unknown kinds and CRDs': [
      300,
      (size) =>
        check(0, { ...crdsIn('in/crds', size), ...filesOf('in', size, (index) => resource('a', `Absent${index}`)) }),
    ],
    'copies of a CRD': [
      300,
      (size) =>
        check(
          0,
          named(
            size,
            (index) => `in/${index}/all.yaml`,
            (index) => [crd(text(8 + (index % 2))), resource('a')],
          ),
        ),
    ],
    'files of schemas': [
      300,
      (size) =>
        check(
          0,
          { ...crdsIn('crds', size), ...filesOf('in', size, (index) => resource('a', `Kind${index}`)) },
          '--schema',
          'crds',
        ),
    ],
    'files of stored objects': [
      500,
      (size) =>
        check(
          0,
          { 'in/crd.json': crd(text(9)), ...widgetsIn('in', size), ...widgetsIn('old', size) },
          '--previous',
          'old',
        ),
    ],
    'members of an enum, and wrong values': [
      400,
      (size) =>
        check(1, {
          'in/all.yaml': [
            crd({ type: 'array', items: { type: 'string', enum: words(size) } }),
            resource(range(size, (index) => `wrod-${index}`)),
          ],
        }),
    ],
  },
  '`compare`': {
    'changed fields': [200, (size) => compare((bound) => crd(fields(size, () => text(bound))))],
    'removed fields': [200, (size) => compare((bound) => crd(fields(bound === 9 ? size : 1, () => text(9))))],
    'changed rules': [100, (size) => compare((bound) => crd(fields(size, () => withRule(`self < ${bound}`))))],
    versions: [
      100,
      (size) =>
        compare((bound) =>
          crd(
            fields(3, () => text(bound)),
            { versions: size },
          ),
        ),
    ],
    CRDs: [100, (size) => compare((bound) => range(size, (index) => crd(text(bound), { kind: `Kind${index}` })))],
    'members of an enum': [
      2000,
      (size) => compare((bound) => crd({ type: 'string', enum: words((size * bound) / 10) })),
    ],
    'branches of an `anyOf`': [
      200,
      (size) =>
        compare((bound) => crd({ type: 'integer', anyOf: range(size, (index) => ({ enum: [index + 9 - bound] })) })),
    ],
    'newly required fields': [
      200,
      (size) =>
        compare((bound) =>
          crd({ ...fields(size, () => text(9)), required: range(bound === 9 ? 0 : size, (index) => `f${index}`) }),
        ),
    ],
    'copies of a CRD': [
      100,
      (size) => {
        const side = (name, bound) =>
          named(
            size,
            (index) => `${name}/${index}/crd.json`,
            () => crd(text(bound)),
          );
        return { ...compare(text), files: { ...side('old', 9), ...side('new', 8) } };
      },
    ],
  },
  '`convert`': {
    'fields with a default': [200, (size) => convert(fields(size, () => ({ type: 'integer', default: 1 })))],
    'references by `$id`': [
      200,
      (size) =>
        convert({
          ...fields(size, (index) => ({ $ref: `t${index}.json` })),
          ...definitions(size, (index) => ({ $id: `t${index}.json`, ...text(9) })),
        }),
    ],
    'fields of one object': [200, (size) => convert(fields(size, () => ({ type: ['string', 'null'] })))],
    objects: [100, (size) => convert(fields(size, () => fields(10, () => text(9))))],
    'definitions and references': [
      200,
      (size) => convert({ ...fields(size, definition), ...definitions(size, () => fields(3, () => text(9))) }),
    ],
    'members of an enum': [200, (size) => convert(fields(10, () => ({ enum: words(size) })))],
    'constants in a `oneOf`': [200, (size) => convert({ oneOf: words(size).map((word) => ({ const: word })) })],
    'variants of a union': [
      20,
      (size) =>
        convert({
          oneOf: words(size).map((word, index) => ({
            type: 'object',
            required: ['type'],
            properties: { type: { const: word }, [`f${index}`]: text(9) },
          })),
        }),
    ],
  },
  'a catalog': {
    kinds: [
      300,
      (size) =>
        withCatalog(
          named(
            size,
            (index) => `catalog/kind${index}.json`,
            () => catalogFile(text(1)),
          ),
          range(size, (index) => resource('long', `Kind${index}`)),
        ),
    ],
    fields: [
      900,
      (size) =>
        withCatalog(
          { 'catalog/widget.json': catalogFile(fields(size, () => text(1))) },
          resource(
            named(
              size,
              (index) => `f${index}`,
              () => 'long',
            ),
          ),
        ),
    ],
    'definitions and references': [
      2000,
      (size) =>
        withCatalog(
          {
            'catalog/widget.json': catalogFile(
              fields(size, definition),
              definitions(size, () => text(1)),
            ),
          },
          resource({ f0: 'long' }),
        ),
    ],
    objects: [
      900,
      (size) =>
        withCatalog(
          { 'catalog/widget.json': catalogFile(text(1)) },
          range(size, () => resource('long')),
        ),
    ],
  },
  'a range of versions': {
    objects: [900, (size) => overVersions([crd(text(1)), ...range(size, () => resource('long'))])],
    'errors in one object': [
      900,
      (size) => overVersions([crd({ type: 'array', items: text(1) }), resource(words(size))]),
    ],
    'missing fields': [
      500,
      (size) =>
        overVersions([
          crd({ ...fields(size, () => text(1)), required: range(size, (index) => `f${index}`) }),
          resource({}),
        ]),
    ],
    rules: [
      200,
      (size) => overVersions([crd(fields(size, (index) => withRule(`self > ${index}`))), resource({ f1: 0 })]),
    ],
    CRDs: [100, (size) => overVersions(range(size, (index) => crd(withRule('slef'), { kind: `Kind${index}` })))],
  },
};

/** The least processor time in milliseconds, and the least peak memory in bytes, of several runs. */
function cost({ args, status, files }) {
  const asText = (documents) =>
    [documents]
      .flat()
      .map((document) => JSON.stringify(document, null, 1))
      .join('\n---\n');
  const cwd = temporaryFolder(Object.fromEntries(Object.entries(files).map(([name, it]) => [name, asText(it)])));
  // The shell's `time` is the more exact, and the program of that name knows the memory.
  const [flag, unit] = process.platform === 'darwin' ? ['-l', 1] : ['-v', 1024];
  const script = `TIMEFORMAT='seconds %3U %3S'; time /usr/bin/time ${flag} "$@" > /dev/null`;
  const runs = range(ROUNDS, () => {
    const env = { ...process.env, LC_ALL: 'C' };
    const run = spawnSync('bash', ['-c', script, 'bash', binary, ...args], { cwd, env, encoding: 'utf8' });
    if (run.status !== status) throw new Failure(`${args.join(' ')} ended with ${run.status}\n${run.stderr}`);
    const [, user, system] = /^seconds (\S+) (\S+)$/m.exec(run.stderr).map(Number);
    const peak = /\d+/.exec(/.*maximum resident set size.*/i.exec(run.stderr)[0])[0];
    return { time: 1000 * (user + system), memory: peak * unit };
  });
  const least = (name) => Math.min(...runs.map((run) => run[name]));
  return { time: least('time'), memory: least('memory') };
}

export function growth() {
  for (const [tool, shapes] of Object.entries(SHAPES)) {
    for (const [what, [size, make]] of Object.entries(shapes)) {
      const [one, ten] = [cost(make(size)), cost(make(10 * size))];
      const memory = ten.memory / one.memory;
      row(
        `${tool}: 10 times the ${what}`,
        `${ms(ten.time)}; memory ${memory.toFixed(1)} times`,
        `once ${ms(one.time)}`,
        Math.max(ten.time / one.time, memory),
        { most: 12 },
      );
    }
  }
}
