// node scripts/generate-built-ins.mjs
// Asks a throwaway kube-apiserver for the structure of its kinds, and writes the OpenAPI document that crdcheck bundles.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Failure, main, root, say } from './lib/process.mjs';
import { environment } from './lib/tools.mjs';

/** @typedef {Record<string, any>} Json */

const TARGET = path.join(root, 'crates/model/src/bundled/kinds.json');
const EVERYTHING = ['--runtime-config=api/all=true', '--feature-gates=AllAlpha=true,AllBeta=true'];
const KIND = 'x-kubernetes-group-version-kind';
// A CRD has checks of its own; its OpenAPI cannot describe it.
const GROUP_VERSION = /^(?:api|apis\/(?!apiextensions\.k8s\.io\/)[^/]+)\/v\w+$/;

/**
 * The OpenAPI v3 document of each group-version, in order of their paths.
 * @param {string[]} flags
 * @returns {Promise<[string, Json][]>}
 */
async function documents(flags) {
  const { startApiServer } = await import(pathToFileURL(path.join(root, 'tests/support/apiserver.mjs')).href);
  const server = await startApiServer({ flags });
  try {
    const get = async (/** @type {string} */ url) => JSON.parse((await server.call('GET', url)).text);
    const { paths } = await get('/openapi/v3');
    const names = Object.keys(paths)
      .filter((name) => GROUP_VERSION.test(name))
      .sort();
    return await Promise.all(names.map(async (name) => [name, await get(paths[name].serverRelativeURL)]));
  } finally {
    await server.stop();
  }
}

/** `io.k8s.api.core.v1.Pod` becomes `core.v1.Pod`. */
const shortName = (/** @type {string} */ name) => name.split('.').slice(-3).join('.');

/**
 * A schema without its prose, defaults and merge hints. Adds what it refers to to `definitions`.
 * @param {Json} schema
 * @param {Json} schemas
 * @param {Json} definitions
 * @returns {Json}
 */
function structure(schema, schemas, definitions) {
  const below = (/** @type {Json | undefined} */ part) => part && structure(part, schemas, definitions);
  const reference = (schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1);
  if (reference) {
    definitions[shortName(reference)] ??= below(schemas[reference]);
    return { $ref: `#/definitions/${shortName(reference)}` };
  }
  const properties =
    schema.properties && Object.entries(schema.properties).map(([name, field]) => [name, below(field)]);
  return {
    type: schema.type,
    format: schema.format,
    enum: schema.enum,
    required: schema.required,
    items: below(schema.items),
    additionalProperties: below(schema.additionalProperties),
    properties: properties && Object.fromEntries(properties),
  };
}

/** One entry a line, so that a new release makes a readable diff. */
const lines = (/** @type {Json} */ object) =>
  `{\n${Object.keys(object)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${JSON.stringify(object[key])}`)
    .join(',\n')}\n}`;

await main(async () => {
  await environment('kube');
  const served = new Set((await documents([])).map(([name]) => name));
  const all = await documents(EVERYTHING);
  /** @type {Json} */
  const paths = {};
  /** @type {Json} */
  const definitions = {};
  for (const [name, document] of all) {
    const { schemas } = document.components;
    const collection = new RegExp(`^/${name}/(?:namespaces/{namespace}/)?\\w+$`);
    for (const [url, { post }] of Object.entries(/** @type {Json} */ (document.paths))) {
      if (!post || !collection.test(url)) continue;
      const kind = post[KIND];
      const isKind = (/** @type {Json} */ other) =>
        ['group', 'version', 'kind'].every((key) => other[key] === kind[key]);
      const type = Object.keys(schemas).find((type) => schemas[type][KIND]?.some(isKind));
      if (!type) throw new Failure(`${url} has no schema`);
      paths[url] = { post: { [KIND]: kind } };
      definitions[shortName(type)] = { ...structure(schemas[type], schemas, definitions), [KIND]: [kind] };
    }
  }
  const off = all
    .map(([name]) => name)
    .filter((name) => !served.has(name))
    .map((name) => name.replace('apis/', ''));
  const head = `"swagger":"2.0",\n"x-off-by-default":${JSON.stringify(off)}`;
  fs.writeFileSync(TARGET, `{${head},\n"paths":${lines(paths)},\n"definitions":${lines(definitions)}}\n`);
  say(`Wrote ${Object.keys(paths).length} kinds to ${path.relative(root, TARGET)}`);
});
