import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A failure that the message explains in full, so no stack trace is printed. */
export class Failure extends Error {}

/** @param {string} message */
export function say(message) {
  const seconds = Math.round(process.uptime());
  console.log(`[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}] ${message}`);
}

/**
 * The full path of a program, if one of `folders` has it.
 * @param {string} name
 * @param {string[]} [folders]
 */
export function which(name, folders = (process.env.PATH ?? '').split(path.delimiter)) {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders
    .flatMap((folder) => names.map((file) => path.resolve(folder, file)))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** @type {Set<import('node:child_process').ChildProcess>} */
const running = new Set();

/**
 * Runs a program to its end. Steps run side by side, so output is held back, and returned or shown with the failure,
 * unless `live` is set.
 * @param {string} program
 * @param {string[]} args
 * @param {{ env?: NodeJS.ProcessEnv, cwd?: string, live?: boolean }} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, { env = {}, cwd = root, live = false } = {}) {
  return new Promise((resolve, reject) => {
    const output = live ? 'inherit' : 'pipe';
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', output, output] });
    running.add(child);
    let text = '';
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (chunk) => (text += chunk));
    child.on('error', (error) => reject(new Failure(`cannot run ${program}: ${error.message}`)));
    child.on('close', (status) => {
      running.delete(child);
      if (status === 0) resolve(text);
      else reject(new Failure(`\`${[path.basename(program), ...args].join(' ')}\` failed\n${text}`.trimEnd()));
    });
  });
}

/**
 * Runs the npm that started this script.
 * @param {string[]} args
 * @param {Parameters<typeof run>[2]} [options]
 */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js') ? run(process.execPath, [script, ...args], options) : run('npm', args, options);
}

/**
 * Makes a step that many others may ask for and that runs once.
 * @template T
 * @param {() => Promise<T>} step
 * @returns {() => Promise<T>}
 */
export function once(step) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () => (result ??= step());
}

/**
 * Runs every check, even after one fails, and then fails with the names of those that did.
 * @param {[name: string, check: () => Promise<unknown>][]} checks
 */
export async function runAll(checks) {
  const failed = [];
  for (const [name, check] of checks) {
    say(name);
    try {
      await check();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`failed: ${failed.join('; ')}`);
}

/** @param {() => Promise<unknown>} script */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    for (const child of running) child.kill();
    console.error(error instanceof Failure ? `error: ${error.message}` : error);
    process.exit(1);
  }
}
