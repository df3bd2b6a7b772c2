// Builds what the project ships. Each step runs once and first builds what it needs.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { npm, once, root, run, say, which } from './process.mjs';
import { nativeRust, nodeModules, wasmRust } from './tools.mjs';

export const targetFolder = path.resolve(root, process.env.CARGO_TARGET_DIR || 'target');
const dist = path.join(root, 'dist');

/** Unoptimised builds, for development: `--quick` or CRDCHECK_QUICK=1. */
export const quick = process.argv.includes('--quick') || process.env.CRDCHECK_QUICK === '1';

const binaryName = process.platform === 'win32' ? 'crdcheck.exe' : 'crdcheck';
export const binaryPath = path.join(targetFolder, quick ? 'debug' : 'release', binaryName);

export const binary = once(async () => {
  const env = await nativeRust();
  say(`Building ${path.relative(root, binaryPath)}`);
  await run('cargo', ['build', '--bin', 'crdcheck', ...(quick ? [] : ['--release'])], { env });
});

/** A digest of all that goes into the wasm, since wasm-pack repeats its slow last steps even when nothing changed. */
function rustSources() {
  const hash = createHash('sha256');
  const crates = fs.readdirSync(path.join(root, 'crates'), { recursive: true, encoding: 'utf8' });
  const files = crates
    .filter((file) => !file.split(path.sep).includes('tests'))
    .map((file) => path.join('crates', file));
  for (const file of ['Cargo.toml', 'Cargo.lock', '.cargo/config.toml', 'rust-toolchain.toml', ...files.sort()]) {
    const full = path.join(root, file);
    if (fs.statSync(full).isFile()) hash.update(file).update(fs.readFileSync(full));
  }
  return hash.digest('hex');
}

/**
 * Builds into the target folder, which other checkouts of the same sources may share, and copies the result beside the
 * package's sources.
 * @param {'checker' | 'server' | 'command'} name
 */
async function buildWasm(name) {
  // Its own target folder, so that it does not wait for the lock of a native build.
  const wasmTarget = path.join(targetFolder, 'wasm');
  const profile = quick ? 'wasm-quick' : 'wasm';
  const folder = path.join(wasmTarget, 'bindings', profile, name);
  const stamp = path.join(folder, '.sources');
  const sources = rustSources();
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== sources) {
    const env = await wasmRust();
    say(`Building the ${name} wasm${quick ? ', unoptimised' : ''}`);
    fs.rmSync(stamp, { force: true });
    // Left to itself, wasm-pack downloads a wasm-opt.
    const mode = which('wasm-opt', env.PATH.split(path.delimiter)) ? 'no-install' : 'normal';
    const how = ['--mode', mode, '--profile', profile, ...(quick ? ['--no-opt'] : [])];
    const output = ['--target', 'web', '--no-pack', '--out-dir', folder, '--out-name', 'bindings'];
    await run('wasm-pack', ['build', 'crates/wasm', ...how, ...output, '--', '--features', name], {
      env: { ...env, CARGO_TARGET_DIR: wasmTarget },
    });
    fs.writeFileSync(stamp, sources);
  }
  fs.cpSync(folder, path.join(root, 'web/package/wasm', name), { recursive: true });
}

/** The builds take turns, since each leaves its result in the same file. */
let wasmBuilds = Promise.resolve();

/** @param {Parameters<typeof buildWasm>[0]} name */
const wasm = (name) => (wasmBuilds = wasmBuilds.then(() => buildWasm(name)));

/** Kubernetes' descriptions of its kinds, as a file beside the wasm. */
const descriptions = once(async () => {
  const file = path.join(root, 'web/package/dist/descriptions.json');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // The binary's profile, so that k8s-openapi is compiled once for both.
  const profile = quick ? [] : ['--release'];
  await run('cargo', ['run', '--quiet', '--bin', 'crdcheck-descriptions', ...profile, '--', file], {
    env: await nativeRust(),
  });
});

/** Imported late, since it needs node_modules. */
const bundler = () => import('./bundle.mjs');

/** The npm package's main entry, without its types: all that the playground needs. */
export const library = once(async () => {
  await Promise.all([nodeModules(), wasm('checker'), wasm('command'), descriptions()]);
  await (await bundler()).bundleLibrary();
});

/** `crdcheck/lsp`: all that the extension needs. */
const languageServer = once(async () => {
  await Promise.all([nodeModules(), wasm('server'), descriptions()]);
  await (await bundler()).bundleLanguageServer();
});

export const npmPackage = once(async () => {
  await Promise.all([library(), languageServer()]);
  const { bundleCommand, declareTypes } = await bundler();
  await Promise.all([bundleCommand(), declareTypes()]);
});

export const tarball = once(async () => {
  await npmPackage();
  say('Packing the npm package into dist/');
  fs.mkdirSync(dist, { recursive: true });
  await npm(['pack', '--workspace', 'web/package', '--pack-destination', dist]);
});

export const playground = once(async () => {
  await library();
  say('Building the playground into dist/playground');
  await npm(['run', 'build', '--workspace', 'web/playground']);
});

export const extension = once(async () => {
  await languageServer();
  say('Packing the VS Code extension into dist/');
  fs.mkdirSync(dist, { recursive: true });
  await npm(['run', 'package', '--workspace', 'vscode-extension']);
});
