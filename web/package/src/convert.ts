// From a JSON Schema to a CRD, and from CRDs to types.
import { callExtras } from './extras.js';
import { type Input, textOf } from './input.js';
import { expectString } from './options.js';

export interface ConvertOptions {
  /** The API group, such as `example.com`. */
  group: string;
  kind: string;
  /** `v1` by default. */
  version?: string | undefined;
  /** Made from the kind by default. */
  plural?: string | undefined;
  /** `Namespaced` by default. */
  scope?: 'Namespaced' | 'Cluster' | undefined;
  /** The JSON Schema of `status`. It also turns the status subresource on. */
  status?: string | object | undefined;
}

export interface Conversion {
  /** The CRD as YAML. */
  crd: string;
  loosened: Loosened[];
}

/** Something that the JSON Schema says and the CRD does not. */
export interface Loosened {
  /** The field, as in `spec.ports[*].name`. */
  path: string;
  message: string;
  /** Where its schema is: in `schema` or in `status`. */
  file: string;
  line: number;
  column: number;
}

/** A CRD around the JSON Schema of its `spec`. Rejects with the reason if there can be none. */
export async function convert(schema: string | object, options: ConvertOptions): Promise<Conversion> {
  const { group, kind, version, plural, scope, status, ...rest } = options ?? {};
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) throw new TypeError(`\`${unknown}\` is not an option of convert`);
  expectString(group, '`group`');
  expectString(kind, '`kind`');
  if (scope !== undefined && scope !== 'Namespaced' && scope !== 'Cluster') {
    throw new TypeError('`scope` must be Namespaced or Cluster');
  }
  const specText = textOf(schema, 'the schema');
  const statusText = status === undefined ? undefined : textOf(status, '`status`');
  return callExtras((bindings) => bindings.convert(specText, statusText, { group, kind, version, plural, scope }));
}

/** Texts or objects that hold CRDs. */
export type Crds = Input | readonly Input[];

function files(crds: Crds): [name: string, text: string][] {
  if (!Array.isArray(crds)) return [['crds', textOf(crds, 'the CRDs')]];
  return crds.map((crd, index) => [`crds[${index}]`, textOf(crd, 'each CRD')]);
}

/** One TypeScript module that exports a type named after each kind. */
export async function toTypeScript(crds: Crds): Promise<string> {
  const texts = files(crds);
  return callExtras((bindings) => bindings.typescript(texts));
}

/** The JSON Schema of each version, by its path in a catalog, such as `example.com/backup_v1.json`. */
export async function toJsonSchema(crds: Crds): Promise<Record<string, object>> {
  const texts = files(crds);
  const schemas: [path: string, text: string][] = await callExtras((bindings) => bindings.jsonSchemas(texts));
  return Object.fromEntries(schemas.map(([path, text]) => [path, JSON.parse(text)]));
}

/** An API reference. */
export async function toMarkdown(crds: Crds): Promise<string> {
  const texts = files(crds);
  return callExtras((bindings) => bindings.markdown(texts));
}
