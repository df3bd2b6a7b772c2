import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from '../../scripts/lib/process.mjs';

export { root };
export const binary = path.resolve(root, process.env.CRDCHECK_BIN || 'target/release/crdcheck');

/** The options of a test that needs what Windows lacks: `sh`, file modes, named pipes or names with `:` or `<`. */
export const POSIX_ONLY = { skip: process.platform === 'win32' && 'needs a POSIX system' };

/** Runs a program with `input` on its standard input. Resolves to `{ status, stdout, stderr }` whatever the status. */
export function execute(program, args, { input = '', cwd = root, env = {}, timeout = 600_000 } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, timeout });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
    child.on('error', reject).on('close', (status, signal) => resolve({ status: status ?? signal, ...output }));
    // A program may exit without reading its input.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Runs the native binary. */
export const crdcheck = (args, options) => execute(binary, args, options);

/** The diagnostics of `crdcheck check --format json ARGS`. */
export async function diagnostics(args, options) {
  const { status, stdout, stderr } = await crdcheck(['check', '--format', 'json', ...args], options);
  if (status !== 0 && status !== 1) throw new Error(`crdcheck ended with ${status}: ${stderr}`);
  return JSON.parse(stdout).diagnostics;
}

const folders = [];
process.on('exit', () => folders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })));

/** A new folder outside the checkout that holds `files` (relative path to content) until the process ends. */
export function temporaryFolder(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'crdcheck-')));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
