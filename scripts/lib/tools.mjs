// Finds the programs that building and testing need, and installs those that are missing.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Failure, npm, once, root, run, say, which } from './process.mjs';

export const toolsFolder = path.resolve(root, process.env.CRDCHECK_TOOLS || '.tools');

const WASM_TARGET = 'wasm32-unknown-unknown';

/** The release whose server crdcheck matches. */
export const KUBERNETES = '1.34';

/** @param {string} version */
const olderApiServer = (version) => ({ programs: ['kube-apiserver'], packages: [`kubernetes-server=${version}`] });

/** Each is a folder of conda-forge packages under the tools folder. */
const ENVIRONMENTS = {
  kube: {
    programs: ['kube-apiserver', 'kubectl', 'etcd'],
    packages: ['kubernetes-server=1.34.3', 'kubernetes-client=1.34.3', 'etcd'],
  },
  'kube-1.25': olderApiServer('1.25.3'),
  'kube-1.29': olderApiServer('1.29'),
  'kube-1.30': olderApiServer('1.30'),
  'kube-1.31': olderApiServer('1.31'),
  'kube-1.32': olderApiServer('1.32'),
  'kube-1.33': olderApiServer('1.33'),
  wasm: {
    programs: ['cargo', 'wasm-pack', 'wasm-opt'],
    packages: ['rust=1.96.0', `rust-std-${WASM_TARGET}=1.96.0`, 'wasm-pack=0.14', 'binaryen'],
  },
  'wasm-pack': { programs: ['wasm-pack', 'wasm-opt'], packages: ['wasm-pack=0.14', 'binaryen'] },
  code: { programs: ['code-server'], packages: ['code-server=4.114'] },
  renderers: {
    programs: ['kustomize', 'helm', 'sops', 'age-keygen'],
    packages: ['kustomize=5.8', 'kubernetes-helm=4.2', 'go-sops=3.13', 'age'],
  },
  nvim: { programs: ['nvim'], packages: ['nvim=0.12'] },
  'pre-commit': { programs: ['pre-commit'], packages: ['pre-commit=4'] },
  deny: { programs: ['cargo-deny'], packages: ['cargo-deny=0.19'] },
  lint: { programs: ['actionlint', 'shellcheck'], packages: ['actionlint=1.7', 'shellcheck'] },
};

/** @typedef {keyof typeof ENVIRONMENTS} Environment */

/**
 * The environment that has kube-apiserver at a version such as `1.31`.
 * @param {string} version
 */
export function apiServerEnvironment(version) {
  const name = version === KUBERNETES ? 'kube' : `kube-${version}`;
  if (!Object.hasOwn(ENVIRONMENTS, name)) throw new Failure(`scripts/lib/tools.mjs lists no kube-apiserver ${version}`);
  return /** @type {Environment} */ (name);
}

/** @param {Environment} name */
const binFolder = (name) => path.join(toolsFolder, name, 'bin');

/** @param {Environment} name */
const isInstalled = (name) => ENVIRONMENTS[name].programs.every((program) => which(program, [binFolder(name)]));

const findConda = () => process.env.MAMBA_EXE || which('micromamba') || which('mamba') || which('conda');

/**
 * The path of an installed program, for tests.
 * @param {Environment} name
 * @param {string} program
 */
export function tool(name, program) {
  const found = which(program, [binFolder(name)]);
  if (!found) throw new Failure(`${program} is not in ${binFolder(name)}; \`npm test\` installs it`);
  return found;
}

/** Installs take turns, because they share a package cache. */
let installs = Promise.resolve();

/** @param {Environment} name */
export function environment(name) {
  installs = installs.then(async () => {
    if (isInstalled(name)) return;
    const { programs, packages } = ENVIRONMENTS[name];
    const conda = findConda();
    if (!conda)
      throw new Failure(`install micromamba (or mamba, or conda), which is needed to get ${programs.join(', ')}`);
    const prefix = path.join(toolsFolder, name);
    say(`Installing ${packages.join(' ')} from conda-forge into ${prefix}`);
    fs.rmSync(prefix, { recursive: true, force: true });
    await run(conda, [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      ...packages,
    ]);
  });
  return installs;
}

export const nodeModules = once(async () => {
  const stamp = path.join(root, 'node_modules', '.crdcheck-lock');
  const lock = createHash('sha256')
    .update(fs.readFileSync(path.join(root, 'package-lock.json')))
    .digest('hex');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === lock) return;
  say('Installing npm packages into node_modules');
  await npm(['ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
  fs.writeFileSync(stamp, lock);
});

/** @param {string} folder */
const firstOnPath = (folder, rest = process.env.PATH) => `${folder}${path.delimiter}${rest}`;

/** rustup's `cargo` is on the PATH even where it lacks the version of rust-toolchain.toml and cannot get it. */
const hasRust = once(() =>
  run('cargo', ['--version']).then(
    () => true,
    () => false,
  ),
);

/** The environment in which `cargo` builds for this machine. */
export const nativeRust = once(async () => {
  if (await hasRust()) return { PATH: process.env.PATH };
  if (!findConda() && !isInstalled('wasm'))
    throw new Failure('install rustup, and run `rustup toolchain install` here');
  await environment('wasm');
  return { PATH: firstOnPath(binFolder('wasm')) };
});

async function hasWasmTarget() {
  if (!(await hasRust())) return false;
  return fs.existsSync((await run('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET])).trim());
}

/**
 * @param {string} crate
 * @param {string} version
 * @param {string[]} flags
 */
async function cargoInstall(crate, version, flags = []) {
  const env = await nativeRust();
  say(`Compiling ${crate} ${version} into ${toolsFolder} (once; a few minutes)`);
  await run('cargo', ['install', crate, '--version', version, '--debug', '--force', '--root', toolsFolder, ...flags], {
    env: { ...env, CARGO_PROFILE_DEV_DEBUG: 'false', CARGO_INCREMENTAL: '0' },
  });
}

/** The generator must have exactly the version of the library. */
async function wasmBindgen() {
  const version = /wasm-bindgen = "=(.+)"/.exec(
    fs.readFileSync(path.join(root, 'crates/wasm/Cargo.toml'), 'utf8'),
  )?.[1];
  if (!version) throw new Failure('crates/wasm/Cargo.toml does not pin wasm-bindgen');
  const found = which('wasm-bindgen', [path.join(toolsFolder, 'bin')]) ?? which('wasm-bindgen');
  if (found && (await run(found, ['--version'])).trim().endsWith(` ${version}`)) return;
  await cargoInstall('wasm-bindgen-cli', version, ['--no-default-features', '--bin', 'wasm-bindgen']);
}

/** A PATH with wasm-pack and a Rust that has the wasm target. */
async function wasmPack() {
  const ready = await hasWasmTarget();
  if (findConda() || isInstalled('wasm')) {
    if (ready && which('wasm-pack')) return process.env.PATH;
    const name = ready && !isInstalled('wasm') ? 'wasm-pack' : 'wasm';
    await environment(name);
    return firstOnPath(binFolder(name));
  }
  if (!ready) {
    if (!which('rustup'))
      throw new Failure(`install rustup (or micromamba), which is needed to get Rust's ${WASM_TARGET} target`);
    say(`Adding the ${WASM_TARGET} target with rustup`);
    await run('rustup', ['target', 'add', WASM_TARGET]);
  }
  if (!which('wasm-pack') && !which('wasm-pack', [path.join(toolsFolder, 'bin')]))
    await cargoInstall('wasm-pack', '0.14.0');
  return process.env.PATH;
}

/** The environment in which `wasm-pack` builds. */
export const wasmRust = once(async () => {
  const [folders] = await Promise.all([wasmPack(), wasmBindgen()]);
  return { PATH: firstOnPath(path.join(toolsFolder, 'bin'), folders) };
});

export function findChromium() {
  const macOs = '/Applications/Google Chrome.app/Contents/MacOS';
  return (
    process.env.CHROMIUM ||
    which('chromium') ||
    which('chromium-browser') ||
    which('google-chrome') ||
    which('Google Chrome', [macOs])
  );
}

export function findFirefox() {
  const macOs = '/Applications/Firefox.app/Contents/MacOS';
  return process.env.FIREFOX || which('firefox-esr') || which('firefox') || which('firefox', [macOs]);
}

/** apt-get takes one install at a time. */
let systemInstalls = Promise.resolve();

/**
 * The browsers are the only tools that are installed for the whole system.
 * @param {string} name
 * @param {string} debianPackage
 */
function installBrowser(name, debianPackage) {
  return (systemInstalls = systemInstalls.then(async () => {
    if (process.getuid?.() !== 0 || !which('apt-get'))
      throw new Failure(`install ${name}, or set ${name.toUpperCase()} to its path`);
    say(`Installing ${debianPackage} with apt-get`);
    const env = { DEBIAN_FRONTEND: 'noninteractive' };
    await run('apt-get', ['update'], { env });
    await run('apt-get', ['install', '--yes', '--no-install-recommends', debianPackage, 'fonts-dejavu-core'], { env });
  }));
}

export const chromium = once(async () => findChromium() ?? installBrowser('Chromium', 'chromium'));
export const firefox = once(async () => findFirefox() ?? installBrowser('Firefox', 'firefox-esr'));
