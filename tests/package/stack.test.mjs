// V8 swaps in optimised code at a moment of its own, and its frames are larger. Here it is used from the start.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import v8 from 'node:v8';
import { check, fix } from 'crdcheck';
import { DEEPEST } from '../support/limits.mjs';

v8.setFlagsFromString('--no-liftoff');

for (const [name, { text, code }] of Object.entries(DEEPEST)) {
  test(`optimised code has stack enough for the deepest ${name}`, async () => {
    assert.ok((await check(text)).some((found) => found.code === code));
    assert.notEqual(await fix(text, { unsafeFixes: true }), text);
  });
}
