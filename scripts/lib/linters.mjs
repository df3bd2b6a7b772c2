import fs from 'node:fs';
import path from 'node:path';
import { root, run } from './process.mjs';
import { npmPackage } from './products.mjs';
import { environment, nativeRust, nodeModules, tool } from './tools.mjs';

/** @param {string[]} args */
const cargo = async (args) => run('cargo', args, { env: await nativeRust() });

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
  rustfmt: () => cargo(['fmt', '--all', '--check']),
  clippy: () => cargo(['clippy', '--workspace', '--all-targets', '--all-features', '--', '-D', 'warnings']),
  prettier: () => prettier('--check'),
  eslint: () => nodeTool('eslint/bin/eslint.js', ['--max-warnings', '0', '.']),
  actionlint,
  tsc,
};

/** @type {Record<string, () => Promise<unknown>>} */
export const formatters = {
  rustfmt: () => cargo(['fmt', '--all']),
  prettier: () => prettier('--write'),
};
