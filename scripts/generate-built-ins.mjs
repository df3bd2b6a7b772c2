// node scripts/generate-built-ins.mjs VERSION [SWAGGER_FILE]
// Writes the kinds that crdcheck bundles for a version of Kubernetes. The default version is stored whole, and every
// other as a JSON merge patch (RFC 7396) of its neighbour on the way there, so generate from the default outward.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { kindsOfServer, kindsOfSwagger } from './lib/built-in-kinds.mjs';
import { Failure, main, root, say } from './lib/process.mjs';
import { KUBERNETES } from './lib/tools.mjs';

/** @typedef {Record<string, any>} Json */

const minorOf = (/** @type {string} */ version) => Number(version.split('.')[1]);
const DEFAULT = minorOf(KUBERNETES);

const neighbourOf = (/** @type {number} */ minor) => minor + Math.sign(DEFAULT - minor);
const fileOf = (/** @type {number} */ minor) =>
  path.join(root, 'crates/model/src/bundled', minor === DEFAULT ? 'kinds.json' : `differences/1.${minor}.json`);
const isMap = (/** @type {unknown} */ value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * @param {number} minor
 * @returns {Json}
 */
function storedKinds(minor) {
  const stored = JSON.parse(fs.readFileSync(fileOf(minor), 'utf8'));
  return minor === DEFAULT ? stored : patched(storedKinds(neighbourOf(minor)), stored);
}

/**
 * @param {Json} old
 * @param {Json} patch
 * @returns {Json}
 */
function patched(old, patch) {
  const result = { ...old };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = isMap(value) && isMap(old[key]) ? patched(old[key], value) : value;
  }
  return result;
}

/**
 * @param {Json} old
 * @param {Json} wanted
 * @returns {Json}
 */
function difference(old, wanted) {
  /** @type {Json} */
  const patch = {};
  for (const key of Object.keys({ ...old, ...wanted })) {
    if (isDeepStrictEqual(old[key], wanted[key])) continue;
    patch[key] = isMap(old[key]) && isMap(wanted[key]) ? difference(old[key], wanted[key]) : (wanted[key] ?? null);
  }
  return patch;
}

/** One path or definition a line, so that a new release makes a readable diff. */
function format(/** @type {Json} */ document) {
  const lines = (/** @type {Json} */ map) =>
    Object.keys(map)
      .sort()
      .map((key) => `${JSON.stringify(key)}:${JSON.stringify(map[key])}`);
  const parts = Object.entries(document).map(
    ([key, value]) => `"${key}":${isMap(value) ? `{\n${lines(value).join(',\n')}\n}` : JSON.stringify(value)}`,
  );
  return `{${parts.join(',\n')}}\n`;
}

await main(async () => {
  const [version, swaggerFile] = process.argv.slice(2);
  if (!version || !/^1\.\d+$/.test(version)) throw new Failure('name a version, such as 1.33');
  const minor = minorOf(version);
  const neighbour = storedKinds(neighbourOf(minor));
  const read = swaggerFile
    ? kindsOfSwagger(JSON.parse(fs.readFileSync(swaggerFile, 'utf8')), neighbour)
    : await kindsOfServer(version);
  // This drops the keywords that are undefined.
  const kinds = JSON.parse(JSON.stringify(read));
  fs.writeFileSync(fileOf(minor), format(minor === DEFAULT ? kinds : difference(neighbour, kinds)));
  say(`Wrote ${Object.keys(kinds.paths).length} kinds to ${path.relative(root, fileOf(minor))}`);
});
