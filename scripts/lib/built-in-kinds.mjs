// The structure of one Kubernetes version's kinds, as a small OpenAPI v2 document.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Failure, root } from './process.mjs';
import { apiServerEnvironment, environment } from './tools.mjs';

/** @typedef {Record<string, any>} Json */

const EVERYTHING = ['--runtime-config=api/all=true', '--feature-gates=AllAlpha=true,AllBeta=true'];
const KIND = 'x-kubernetes-group-version-kind';
// A CRD has checks of its own; its OpenAPI cannot describe it.
const GROUP_VERSION = /^(?:api|apis\/(?!apiextensions\.k8s\.io\/)[^/]+)\/v\w+$/;
const COLLECTION = /^\/(api\/v1|apis\/[^/]+\/v\w+)\/(?:namespaces\/{namespace}\/)?\w+$/;

/**
 * Asks a throwaway kube-apiserver.
 * @param {string} version
 */
export async function kindsOfServer(version) {
  await Promise.all([environment('kube'), environment(apiServerEnvironment(version))]);
  const served = new Set((await documents(version, [])).map(([name]) => name));
  const all = (await documents(version, EVERYTHING)).map(([, { paths, components }]) => ({ paths, ...components }));
  return kindsIn(all, (name) => served.has(name));
}

/**
 * For a version of which no server can be had. A published `swagger.json` has no enums, and gives types to what has a
 * decoder of its own, so those come from the version before.
 * @param {Json} swagger
 * @param {Json} before
 */
export function kindsOfSwagger({ paths, definitions }, before) {
  const kinds = kindsIn([{ paths, schemas: definitions }], (name) => !/alpha|beta/.test(name));
  for (const [name, definition] of Object.entries(kinds.definitions)) {
    const known = before.definitions[name];
    if (known && !definition.properties) kinds.definitions[name] = known;
    for (const [field, schema] of Object.entries(definition.properties ?? {})) {
      schema.enum = known?.properties?.[field]?.enum;
      if (schema.items) schema.items.enum = known?.properties?.[field]?.items?.enum;
    }
  }
  return kinds;
}

/**
 * The OpenAPI v3 document of each group-version, in order of their paths.
 * @param {string} version
 * @param {string[]} flags
 * @returns {Promise<[string, Json][]>}
 */
async function documents(version, flags) {
  const { startApiServer } = await import(pathToFileURL(path.join(root, 'tests/support/apiserver.mjs')).href);
  const server = await startApiServer({ version, flags });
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

/**
 * @param {Json[]} documents Each has `paths` and `schemas`.
 * @param {(groupVersionPath: string) => boolean} isServedByDefault
 * @returns {Json}
 */
function kindsIn(documents, isServedByDefault) {
  /** @type {Json} */
  const paths = {};
  /** @type {Json} */
  const definitions = {};
  const off = new Set();
  for (const { paths: allPaths, schemas } of documents) {
    for (const [url, { post }] of Object.entries(/** @type {Json} */ (allPaths))) {
      const name = COLLECTION.exec(url)?.[1];
      if (!post || !name || !GROUP_VERSION.test(name)) continue;
      const kind = { group: post[KIND].group, version: post[KIND].version, kind: post[KIND].kind };
      const isKind = (/** @type {Json} */ other) => Object.entries(kind).every(([key, value]) => other[key] === value);
      const type = Object.keys(schemas).find((type) => schemas[type][KIND]?.some(isKind));
      if (!type) throw new Failure(`${url} has no schema`);
      paths[url] = { post: { [KIND]: kind } };
      definitions[shortName(type)] = { ...structure(schemas[type], schemas, definitions), [KIND]: [kind] };
      if (!isServedByDefault(name)) off.add(name.replace('apis/', ''));
    }
  }
  return { swagger: '2.0', 'x-off-by-default': [...off].sort(), paths, definitions };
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
