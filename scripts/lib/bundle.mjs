// Turns web/package/src and wasm-bindgen's output into web/package/dist.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { Failure, root, run } from './process.mjs';

const folder = path.join(root, 'web/package');
const dist = path.join(folder, 'dist');

/** @param {string} file */
const source = (file) => path.join(folder, 'src', file);

/**
 * Replaces what must be there: another version of wasm-bindgen may write other code.
 * @param {string} code
 * @param {RegExp} pattern
 * @param {string} replacement
 */
function replace(code, pattern, replacement) {
  if (!pattern.test(code)) throw new Failure(`wasm-bindgen's output no longer matches ${pattern}`);
  return code.replace(pattern, replacement);
}

/**
 * wasm-bindgen's module holds one instance for ever. As a function it can make another after a trap.
 * @param {string} code
 */
function asFactory(code) {
  const exported = [...code.matchAll(/^export (?:class|function) (\w+)/gm)].map((match) => match[1]);
  code = replace(code, /^export \{ initSync, __wbg_init as default \};$/m, '');
  code = replace(code, /^async function __wbg_\w+\([^]*?^}/gm, '');
  code = replace(code, /^export /gm, '');
  // Its finalizers would run in an instance that has trapped; mirror.ts has one that does not.
  code = replace(code, /typeof FinalizationRegistry === 'undefined'/g, 'true');
  code = replace(
    code,
    /^function passStringToWasm0\([^]*?^}/m,
    `function passStringToWasm0(text, malloc, realloc) {
      const [pointer, length] = passString(text, { bytes: getUint8ArrayMemory0, malloc, realloc });
      WASM_VECTOR_LEN = length;
      return pointer;
    }`,
  );
  return `import { passString } from './strings.js';
    export default function createBindings() { ${code}; return { initSync, ${exported.join(', ')} }; }`;
}

/** @type {import('esbuild').Plugin} */
const bindings = {
  name: 'bindings',
  setup(plugin) {
    plugin.onResolve({ filter: /^bindings:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'bindings' }));
    plugin.onLoad({ filter: /./, namespace: 'bindings' }, ({ path: name }) => ({
      contents: asFactory(fs.readFileSync(path.join(folder, 'wasm', name, 'bindings.js'), 'utf8')),
      resolveDir: source('.'),
    }));
  },
};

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
    plugins: [bindings],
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
  ]);
  copyWasm('checker', 'crdcheck.wasm');
}

export async function bundleLanguageServer() {
  await Promise.all([bundle('lsp.ts', 'lsp.js'), bundle('lsp.ts', 'lsp.cjs', { platform: 'node' })]);
  copyWasm('server', 'lsp.wasm');
}

export async function bundleCommand() {
  await bundle('node/command.ts', 'command.js', { platform: 'node' });
  copyWasm('command', 'command.wasm');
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
