import assert from 'node:assert/strict';
import { test } from 'node:test';
import { execute } from '../support/cli.mjs';
import './0.1.0/program.mjs';

test("the released programs fit the package's types", async () => {
  const args = ['node_modules/typescript/bin/tsc', '--project', 'tests/compatibility'];
  const { status, stdout } = await execute(process.execPath, args);
  assert.deepEqual([stdout, status], ['', 0]);
});
