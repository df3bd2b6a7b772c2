// npm test [-- [--quick] [--lint] SUITE...]
import fs from 'node:fs';
import path from 'node:path';
import { linters } from './lib/linters.mjs';
import { Failure, main, once, root, run, runAll, say } from './lib/process.mjs';
import { binary, binaryPath, extension, npmPackage, playground, quick, tarball } from './lib/products.mjs';
import { select } from './lib/select.mjs';
import { chromium, environment, firefox, nativeRust, nodeModules } from './lib/tools.mjs';

const CARGO_TEST = ['test', '--workspace', '--all-features', '--no-fail-fast'];

const kube = () => environment('kube');
const renderers = () => environment('renderers');
const compileRustTests = once(async () => {
  const env = await nativeRust();
  say('Compiling the Rust tests');
  await run('cargo', [...CARGO_TEST, '--no-run'], { env });
});
const rustTests = async () => run('cargo', CARGO_TEST, { env: await nativeRust(), live: true });

/**
 * What each suite needs. `rust` is `cargo test`; the others are the files tests/SUITE/*.test.mjs.
 * @type {Record<string, (() => Promise<unknown>)[]>}
 */
const SUITES = {
  rust: [compileRustTests],
  packaging: [tarball, binary, chromium, () => environment('pre-commit')],
  vscode: [extension, chromium, kube, renderers, () => environment('code')],
  live: [binary, npmPackage, kube, () => environment('kube-1.25'), () => environment('kube-1.31')],
  playground: [playground, chromium, firefox],
  package: [npmPackage, binary, chromium, renderers],
  cli: [binary, kube, renderers],
  compatibility: [binary, npmPackage, playground, chromium],
  editors: [binary, kube, renderers, () => environment('nvim')],
};

/** @param {string} suite */
function testFiles(suite) {
  const folder = path.join('tests', suite);
  const files = fs.existsSync(path.join(root, folder)) ? fs.readdirSync(path.join(root, folder)) : [];
  const tests = files.filter((file) => file.endsWith('.test.mjs')).map((file) => path.join(folder, file));
  if (tests.length === 0) throw new Failure(`${folder} has no tests`);
  return tests;
}

/** @param {string[]} suites */
function nodeTests(suites) {
  // Two at a time even on two cores: these tests spend much of their time waiting for a server or a browser.
  const args = ['--test', '--test-reporter=spec', '--test-concurrency=2', ...suites.flatMap(testFiles)];
  const env = { CRDCHECK_BIN: process.env.CRDCHECK_BIN || binaryPath, CRDCHECK_QUICK: quick ? '1' : '' };
  return run(process.execPath, args, { live: true, env });
}

await main(async () => {
  const suites = select(SUITES, ['--quick', '--lint']);
  const ready = Promise.all([nodeModules(), ...suites.flatMap(([, needs]) => needs.map((need) => need()))]);

  // The Rust tests and the linters do not wait for the optimised builds, whose last steps keep only one core busy.
  const inNode = suites.map(([name]) => name).filter((name) => name !== 'rust');
  /** @type {Parameters<typeof runAll>[0]} */
  const checks = [];
  if (inNode.length < suites.length) checks.push(['Rust tests', () => compileRustTests().then(rustTests)]);
  if (process.argv.includes('--lint')) checks.push(...Object.entries(linters));
  if (inNode.length > 0) checks.push([`Node tests: ${inNode.join(', ')}`, () => ready.then(() => nodeTests(inNode))]);
  await Promise.all([ready, runAll(checks)]);
  say('All passed');
});
