// Installs from a git URL, which build in a fresh clone.
import path from 'node:path';
import { test } from 'node:test';
import { targetFolder } from '../../scripts/lib/products.mjs';
import { nativeRust, toolsFolder } from '../../scripts/lib/tools.mjs';
import { checksAndFixes, importsAndRequires, project, repository, runsTheTools, succeed } from './support.mjs';

const url = `file://${await repository()}`;
const rust = await nativeRust();

test('npm install', async () => {
  const cwd = project();
  const flags = ['--prefer-offline', '--no-audit', '--no-fund'];
  // With the checkout's target folder, the wasm is compiled again only if the clone's Rust sources differ.
  const env = { ...rust, CARGO_TARGET_DIR: targetFolder, CRDCHECK_TOOLS: toolsFolder };
  await succeed('npm', ['install', ...flags, `git+${url}`], { cwd, env });
  await importsAndRequires(cwd);
  await checksAndFixes(['npx', '--no-install', 'crdcheck'], cwd);
  await runsTheTools(['npx', '--no-install', 'crdcheck'], cwd);
});

test('cargo install', async () => {
  const cwd = project();
  // Unoptimised, and in a folder of its own: it would replace the binary that the other tests are running.
  const env = { ...rust, CARGO_TARGET_DIR: path.join(targetFolder, 'installs'), CARGO_INCREMENTAL: '0' };
  await succeed('cargo', ['install', '--git', url, '--locked', '--debug', '--root', cwd, 'crdcheck'], { cwd, env });
  await checksAndFixes([path.join(cwd, 'bin/crdcheck')], cwd);
  await runsTheTools([path.join(cwd, 'bin/crdcheck')], cwd);
});
