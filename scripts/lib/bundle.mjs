// Turns web/package/src and wasm-bindgen's output into web/package/dist.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { root, run } from './process.mjs';

const folder = path.join(root, 'web/package');
const dist = path.join(folder, 'dist');

/** @param {string} file */
const source = (file) => path.join(folder, 'src', file);

/**
 * The one place that relies on wasm-bindgen's private names; docs/development.md has the measurement that is the reason.
 * If another version renames them, the package throws a ReferenceError as soon as it is used.
 */
const FASTER_STRINGS = `
  import { passString, SHORT } from './strings.js';
  const passShortString = passStringToWasm0;
  passStringToWasm0 = (text, malloc, realloc) => {
    if (text.length < SHORT) return passShortString(text, malloc, realloc);
    const [pointer, length] = passString(text, { bytes: getUint8ArrayMemory0, malloc, realloc });
    WASM_VECTOR_LEN = length;
    return pointer;
  };`;

/**
 * wasm-bindgen's module holds one instance for ever. Bundled into a function, it makes another at each call, as is
 * needed after a trap.
 * @param {string} name
 */
async function bindingsFactory(name) {
  const generated = fs.readFileSync(path.join(folder, 'wasm', name, 'bindings.js'), 'utf8');
  const { outputFiles } = await build({
    absWorkingDir: folder,
    // `export *` leaves out the default export, a loader that would fetch the wasm by a name of its own.
    stdin: { contents: "export * from 'generated';" },
    plugins: [virtualModules('generated', async () => generated + FASTER_STRINGS)],
    // Its finalizers would run in an instance that has trapped; mirror.ts has one that does not.
    define: { FinalizationRegistry: 'undefined' },
    bundle: true,
    format: 'iife',
    globalName: 'bindings',
    logOverride: { 'empty-import-meta': 'silent' },
    write: false,
  });
  const code = outputFiles.map(({ text }) => text).join('');
  return `export default function createBindings() { ${code} return bindings; }`;
}

/**
 * Serves imports of `PREFIX` and `PREFIX:NAME` from a function, as if they were files among the package's sources.
 * @param {string} prefix
 * @param {(name: string) => Promise<string>} contentsOf
 * @returns {import('esbuild').Plugin}
 */
function virtualModules(prefix, contentsOf) {
  return {
    name: prefix,
    setup(plugin) {
      plugin.onResolve({ filter: new RegExp(`^${prefix}(:|$)`) }, ({ path }) => ({ path, namespace: prefix }));
      plugin.onLoad({ filter: /./, namespace: prefix }, async ({ path }) => ({
        contents: await contentsOf(path.slice(prefix.length + 1)),
        resolveDir: source('.'),
      }));
    },
  };
}

/**
 * Each entry is one file, since Node takes about a millisecond for each module that it loads.
 * @param {string} entry
 * @param {string} output
 * @param {import('esbuild').BuildOptions} [options]
 */
function bundle(entry, output, options) {
  return build({
    absWorkingDir: folder,
    entryPoints: [source(entry)],
    outfile: path.join(dist, output),
    bundle: true,
    format: output.endsWith('.cjs') ? 'cjs' : 'esm',
    target: 'es2022',
    minifySyntax: true,
    plugins: [virtualModules('bindings', bindingsFactory)],
    ...options,
  });
}

/**
 * @param {string} name
 * @param {string} output
 */
function copyWasm(name, output) {
  fs.copyFileSync(path.join(folder, 'wasm', name, 'bindings_bg.wasm'), path.join(dist, output));
}

export async function bundleLibrary() {
  /** @type {import('esbuild').BuildOptions} */
  const node = { platform: 'node', alias: { '#load': source('node/load.ts') } };
  const commonJs = {
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename);" },
    supported: { 'dynamic-import': false },
  };
  await Promise.all([
    bundle('index.ts', 'browser.js'),
    bundle('index.ts', 'node.js', node),
    bundle('index.ts', 'node.cjs', { ...node, ...commonJs }),
    bundle('codemirror/index.ts', 'codemirror.js', { external: ['@codemirror/*'] }),
    bundle('codemirror/index.ts', 'codemirror.cjs', { external: ['@codemirror/*'], platform: 'node' }),
  ]);
  copyWasm('checker', 'crdcheck.wasm');
  copyWasm('command', 'command.wasm');
}

export async function bundleLanguageServer() {
  await Promise.all([bundle('lsp.ts', 'lsp.js'), bundle('lsp.ts', 'lsp.cjs', { platform: 'node' })]);
  copyWasm('server', 'lsp.wasm');
}

export async function bundleCommand() {
  await bundle('node/command.ts', 'command.js', { platform: 'node' });
  await bundle('node/download.ts', 'download.js', { platform: 'node' });
  fs.copyFileSync(path.join(root, 'LICENSE'), path.join(folder, 'LICENSE'));
}

/** The same declarations twice: TypeScript tells CommonJS from ESM by the nearest package.json. */
export async function declareTypes() {
  const types = path.join(dist, 'types');
  fs.rmSync(types, { recursive: true, force: true });
  const flags = ['--project', folder, '--declaration', '--emitDeclarationOnly', '--outDir', path.join(types, 'import')];
  await run(process.execPath, ['node_modules/typescript/bin/tsc', ...flags]);
  for (const internal of ['node', 'load.d.ts', 'mirror.d.ts', 'strings.d.ts']) {
    fs.rmSync(path.join(types, 'import', internal), { recursive: true });
  }
  fs.cpSync(path.join(types, 'import'), path.join(types, 'require'), { recursive: true });
  fs.writeFileSync(path.join(types, 'require/package.json'), '{ "type": "commonjs" }\n');
}
