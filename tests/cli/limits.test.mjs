// Each limit, at and past it, under a cap on memory and processor time.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { binary, execute, temporaryFolder } from '../support/cli.mjs';
import { testLimits } from '../support/limits.mjs';

const cwd = temporaryFolder();
// macOS cannot cap the address space, and Windows has no `ulimit` at all.
const CAPS = `${process.platform === 'linux' ? 'ulimit -v 2097152 &&' : ''} ulimit -t 120 && exec "$0" "$@"`;

async function run({ text, schema }, flags = []) {
  fs.writeFileSync(path.join(cwd, 'a.yaml'), text);
  if (schema) fs.writeFileSync(path.join(cwd, 'api.json'), schema);
  const args = ['check', '--format', 'json', ...flags, ...(schema ? ['--schema', 'api.json'] : []), 'a.yaml'];
  // Each thread's heap reserves address space, so a machine with many cores would meet the cap for nothing.
  const [program, ...prefix] = process.platform === 'win32' ? [binary] : ['sh', '-c', CAPS, binary];
  const { status, stdout, stderr } = await execute(program, [...prefix, ...args], {
    cwd,
    env: { MALLOC_ARENA_MAX: '2' },
  });
  if (status === 2 && /over the limit/.test(stderr)) return [{ code: 'limit', severity: 'error', message: stderr }];
  assert.ok(status === 0 || status === 1, `ended with ${status}: ${stderr}`);
  return JSON.parse(stdout).diagnostics;
}

testLimits({ check: run, checkFixed: (input) => run(input, ['--fix', '--unsafe-fixes']) });
