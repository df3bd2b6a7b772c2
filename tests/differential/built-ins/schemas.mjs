// The bundled schemas of the built-in kinds, and every field that they have.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../../scripts/lib/process.mjs';

const { definitions, paths } = JSON.parse(fs.readFileSync(path.join(root, 'crates/model/src/bundled/kinds.json')));

// Each schema's title is the name of its Go type.
for (const [name, schema] of Object.entries(definitions)) schema.title = name.split('.').pop();

export function resolve(schema) {
  const name = schema.$ref?.split('/').pop();
  return name ? definitions[name] : schema;
}

const GVK = 'x-kubernetes-group-version-kind';
const isOf = (object) => (gvk) =>
  gvk?.kind === object.kind && [gvk.group, gvk.version].filter(Boolean).join('/') === object.apiVersion;

export function schemaOf(object) {
  return resolve({ $ref: Object.keys(definitions).find((name) => definitions[name][GVK]?.some(isOf(object))) });
}

export function collectionOf(object) {
  const found = Object.keys(paths).find((key) => isOf(object)(paths[key].post?.[GVK]));
  return found.replace('{namespace}', 'default');
}

/** The server writes the rest of `metadata` itself, and `status` too. */
const METADATA = ['name', 'labels', 'annotations'];

/** The way to each field below a schema, as a list of names. */
export function fieldsOf(schema, isRoot = true) {
  if (schema.items) return fieldsOf(resolve(schema.items), false);
  const isWritten = ([name]) =>
    schema.title === 'ObjectMeta'
      ? METADATA.includes(name)
      : !isRoot || !['apiVersion', 'kind', 'status'].includes(name);
  return Object.entries(schema.properties ?? {})
    .filter(isWritten)
    .flatMap(([name, field]) => [[name], ...fieldsOf(resolve(field), false).map((rest) => [name, ...rest])]);
}

/** The last field of a way, as `Type.field`. Kinds share types, so this names each field of the API once. */
export function typedName(schema, [name, ...rest]) {
  if (rest.length === 0) return `${schema.title}.${name}`;
  const field = resolve(schema.properties[name]);
  return typedName(field.items ? resolve(field.items) : field, rest);
}
