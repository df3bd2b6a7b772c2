import fs from 'node:fs';
import path from 'node:path';
import { licenceChecks } from './dependencies.mjs';
import { root, run } from './process.mjs';
import { npmPackage, targetFolder } from './products.mjs';
import { environment, nativeRust, nodeModules, tool } from './tools.mjs';

/** @param {string[]} args */
const cargo = async (args) => run('cargo', args, { env: await nativeRust() });

/** fuzz/ is a workspace of its own, since cargo-fuzz builds with other settings. */
const FUZZ = ['--manifest-path', 'fuzz/Cargo.toml'];

/** @param {string[]} flags */
async function rustfmt(flags) {
  await cargo(['fmt', '--all', ...flags]);
  await cargo(['fmt', ...FUZZ, ...flags]);
}

/**
 * @param {string} script
 * @param {string[]} args
 */
async function nodeTool(script, args) {
  await nodeModules();
  await run(process.execPath, [path.join('node_modules', script), ...args]);
}

/** @param {'--check' | '--write'} mode */
const prettier = (mode) => nodeTool('prettier/bin/prettier.cjs', [mode, '**/*.{ts,mts,cts,mjs,css}']);

async function tsc() {
  // The package's sources import the generated bindings, and the other projects import the package.
  await npmPackage();
  const projects = ['scripts', 'web/package', 'web/playground', 'vscode-extension'];
  for (const project of projects) await nodeTool('typescript/bin/tsc', ['--noEmit', '--project', project]);
}

async function actionlint() {
  await environment('lint');
  const workflows = fs.readdirSync(path.join(root, '.github/workflows')).map((file) => `.github/workflows/${file}`);
  await run(tool('lint', 'actionlint'), ['-shellcheck', tool('lint', 'shellcheck'), ...workflows]);
}

/** @type {Record<string, () => Promise<unknown>>} */
export const linters = {
  rustfmt: () => rustfmt(['--check']),
  clippy: () => cargo(['clippy', '--workspace', '--all-targets', '--all-features', '--', '-D', 'warnings']),
  fuzz: () => cargo(['clippy', ...FUZZ, '--target-dir', targetFolder, '--', '-D', 'warnings']),
  prettier: () => prettier('--check'),
  eslint: () => nodeTool('eslint/bin/eslint.js', ['--max-warnings', '0', '.']),
  actionlint,
  tsc,
  ...licenceChecks,
};

/** @type {Record<string, () => Promise<unknown>>} */
export const formatters = {
  rustfmt: () => rustfmt([]),
  prettier: () => prettier('--write'),
};
