import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { crd, widget } from '../cli/fixtures.mjs';
import { WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { execute, root, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';

/** Runs a program that must succeed, and returns its output. */
export async function succeed(program, args, options) {
  const { status, stdout, stderr } = await execute(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

export const git = (cwd, ...args) =>
  succeed('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd });

export async function commitAll(folder) {
  await git(folder, 'init', '--quiet');
  await git(folder, 'add', '--all');
  await git(folder, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Test');
  return folder;
}

/** A repository of the checkout as it is now, uncommitted changes included and build products left out. */
export async function repository() {
  const folder = temporaryFolder();
  for (const file of (await git(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0')) {
    if (file && fs.existsSync(path.join(root, file))) fs.cpSync(path.join(root, file), path.join(folder, file));
  }
  return commitAll(folder);
}

/** A project outside the checkout, with a CRD to check. */
export function project(files = {}) {
  return temporaryFolder({
    'package.json': '{ "private": true }',
    'crd.yaml': example('enum-as-one-of/schema.yaml'),
    ...files,
  });
}

/** The main job, through a command line: the mistake is found, fixed, and gone. */
export async function checksAndFixes([program, ...first], cwd) {
  fs.writeFileSync(path.join(cwd, 'job.yaml'), example('enum-as-one-of/schema.yaml'));
  const { status, stdout, stderr } = await execute(program, [...first, 'check', 'job.yaml'], { cwd });
  assert.equal(status, 1, stderr);
  assert.match(stdout, /enum-as-one-of/);
  await succeed(program, [...first, 'check', '--fix', 'job.yaml'], { cwd });
  await succeed(program, [...first, 'check', 'job.yaml'], { cwd });
}

/** The other jobs, through a command line: `check --catalog`, `compare`, `convert` and `types`. */
export async function runsTheTools([program, ...first], cwd) {
  const files = {
    'catalog/example.com/widget_v1.json': WIDGET_SCHEMA,
    'widget.yaml': widget('{size: 10}'),
    'old.yaml': crd(),
    'new.yaml': crd('{type: integer, maximum: 3}'),
    'spec.json': JSON.stringify({ type: 'object', properties: { size: { type: ['integer', 'null'] } } }),
  };
  const folder = temporaryFolder(files);
  const at = (name) => path.join(folder, name);
  for (const [args, expected, said] of [
    [['check', '--catalog', at('catalog'), at('widget.yaml')], 1, /error\[out-of-range\]/],
    [['compare', at('old.yaml'), at('new.yaml')], 1, /must now be at most 3[^]*witness:/],
    [['convert', at('spec.json'), '--group', 'example.com', '--kind', 'Widget'], 0, /nullable: true/],
    [['types', at('old.yaml')], 0, /size\?: number/],
  ]) {
    const { status, stdout, stderr } = await execute(program, [...first, ...args], { cwd });
    assert.equal(status, expected, stderr);
    assert.match(stdout, said);
  }
}

/** The main job, through `import` and through `require`. */
export async function importsAndRequires(cwd) {
  const job = `const text = fs.readFileSync('crd.yaml', 'utf8');
    Promise.all([check(text), fix(text).then(check)]).then(([before, after]) => console.log(before[0].code, after.length, typeof createLanguageServer));`;
  const scripts = {
    'job.mjs': `import fs from 'node:fs'; import { check, fix } from 'crdcheck'; import { createLanguageServer } from 'crdcheck/lsp'; ${job}`,
    'job.cjs': `const fs = require('node:fs'), { check, fix } = require('crdcheck'), { createLanguageServer } = require('crdcheck/lsp'); ${job}`,
  };
  for (const [name, source] of Object.entries(scripts)) {
    fs.writeFileSync(path.join(cwd, name), source);
    // As before Node 20.19, which cannot require an ES module.
    assert.equal(
      await succeed(process.execPath, ['--no-experimental-require-module', name], { cwd }),
      'enum-as-one-of 0 function\n',
    );
  }
}
