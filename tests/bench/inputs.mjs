// What the benchmark runs on: a generated CRD with its resource, and the files on the command line.
import fs from 'node:fs';
import path from 'node:path';
import { dump, loadAll } from 'js-yaml';
import { Failure } from '../../scripts/lib/process.mjs';
import { seededRandom } from '../support/random.mjs';

const WORDS = `the a of to when is are must may not this that each stage step source target value name field controller
  retries waits applies ignores reports before after unless otherwise default empty set list status condition`.split(
  /\s+/,
);

/** Text as generators write it: wrapped lines in short paragraphs. */
function prose(random, lines) {
  const line = () => Array.from({ length: random.int(9, 13) }, () => random.pick(WORDS)).join(' ');
  return Array.from({ length: lines }, (_, index) => (index % 4 === 3 && index < lines - 1 ? '' : line())).join('\n');
}

const rules = (...texts) => ({
  'x-kubernetes-validations': texts.map((rule) => ({ message: `expected ${rule.slice(0, 40)}`, rule })),
});

/** Ten rules and about 25 KB. Limits differ with `index`, so that stages do not share all their rules. */
function stage(random, index) {
  const described = (schema) => ({ description: prose(random, random.int(6, 16)), ...schema });
  const text = (more) => described({ type: 'string', minLength: 1, maxLength: 253, ...more });
  const object = (properties, more) => described({ type: 'object', properties, ...more });
  const list = (items, more) => described({ type: 'array', maxItems: 16, items, ...more });
  const name = () => text({ pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$' });
  const port = () => described({ type: 'integer', format: 'int32', minimum: 1, maximum: 65535 });
  const pairs = () =>
    list(object({ name: name(), value: text() }, { required: ['name', 'value'] }), {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    });
  const step = object(
    {
      type: text({ enum: ['Copy', 'Notify'] }),
      copy: object({ add: pairs() }),
      notify: object({ host: name(), port: port() }),
    },
    {
      required: ['type'],
      ...rules("has(self.copy) == (self.type == 'Copy')", "has(self.notify) == (self.type == 'Notify')"),
    },
  );
  const source = object(
    { mode: text({ enum: ['Exact', 'Prefix'], default: 'Prefix' }), path: text({ default: '/' }) },
    rules(
      "self.path.startsWith('/')",
      "self.mode != 'Exact' || !self.path.contains('*')",
      `self.path.size() < ${200 + index}`,
    ),
  );
  const target = object(
    {
      name: name(),
      kind: text({ default: 'Service' }),
      port: port(),
      weight: described({ type: 'integer', default: 1 }),
    },
    { required: ['name'], ...rules("self.kind != 'Service' || has(self.port)", `self.weight <= ${100 + index}`) },
  );
  return object({
    source,
    steps: list(step, rules("self.filter(step, step.type == 'Notify').size() <= 1", `self.size() <= ${4 + index}`)),
    targets: list(target, rules('self.all(a, self.exists_one(b, a.name == b.name))')),
  });
}

/** A valid CRD; with 20 stages it has about 500 KB and 200 rules. */
export function generatedCrd(stages = 20, group = 'example.com') {
  const random = seededRandom(1);
  const properties = Object.fromEntries(
    Array.from({ length: stages }, (_, index) => [`stage${index}`, stage(random, index)]),
  );
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties } } } };
  const names = { kind: 'Pipeline', plural: 'pipelines' };
  const spec = { group, names, scope: 'Namespaced', versions: [{ name: 'v1', served: true, storage: true, schema }] };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `pipelines.${group}` },
    spec,
  };
  return dump(crd, { lineWidth: -1, noRefs: true });
}

export const generatedResource = `apiVersion: example.com/v1
kind: Pipeline
metadata:
  name: nightly
  namespace: default
  labels:
    app.kubernetes.io/name: nightly
spec:
  stage0:
    source:
      mode: Prefix
      path: /reports
    steps:
      - type: Copy
        copy:
          add:
            - name: tier
              value: archive
      - type: Notify
        notify:
          host: pager
          port: 8443
    targets:
      - name: archive
        port: 8080
  stage1:
    targets:
      - name: mirror
        port: 8080
        weight: 2
`;

/** `count` copies of a resource, each with a name of its own. */
export function copies(resource, count) {
  const text = resource.replace(/^---\n/, '').trimEnd();
  return Array.from({ length: count }, (_, index) => `${text.replace(/^( +name: [\w.-]+)/m, `$1-${index}`)}\n`);
}

/** Each CRD as `{ name, crd }`, with `resource` and its `schema` if one of the files is of its kind. */
export function subjects(paths) {
  const files = [
    { name: 'generated', text: generatedCrd() },
    { name: 'generated', text: generatedResource },
    ...paths.map((file) => ({ name: path.basename(file).split('.')[0], text: fs.readFileSync(file, 'utf8') })),
  ].map((file) => ({ ...file, object: loadAll(file.text).find(Boolean) }));
  const [crds, resources] = [true, false].map((wanted) =>
    files.filter(({ object }) => (object?.kind === 'CustomResourceDefinition') === wanted),
  );
  const versionOf = (crd, { object }) =>
    object?.kind === crd.spec.names.kind &&
    crd.spec.versions.find(({ name }) => object.apiVersion === `${crd.spec.group}/${name}`);
  const orphan = resources.find((resource) => !crds.some(({ object }) => versionOf(object, resource)));
  if (orphan) throw new Failure(`${orphan.name} is neither a CRD nor a resource of one that was named`);
  return crds.map(({ name, text, object }) => {
    const resource = resources.find((file) => versionOf(object, file));
    return {
      name,
      crd: text,
      resource: resource?.text,
      schema: resource && versionOf(object, resource).schema.openAPIV3Schema,
    };
  });
}
