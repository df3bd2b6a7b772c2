// Installs from a git URL. They build from a fresh clone; unoptimised and with the checkout's tools, to save time.
import path from 'node:path';
import { test } from 'node:test';
import { targetFolder } from '../../scripts/lib/products.mjs';
import { nativeRust, toolsFolder } from '../../scripts/lib/tools.mjs';
import { checksAndFixes, importsAndRequires, project, repository, succeed } from './support.mjs';

const url = `file://${await repository()}`;
const env = { ...(await nativeRust()), CARGO_TARGET_DIR: path.join(targetFolder, 'installs'), CARGO_INCREMENTAL: '0' };

test('npm install', async () => {
  const cwd = project();
  const flags = ['--prefer-offline', '--no-audit', '--no-fund'];
  await succeed('npm', ['install', ...flags, `git+${url}`], { cwd, env: { ...env, CRDCHECK_QUICK: '1', CRDCHECK_TOOLS: toolsFolder } });
  await importsAndRequires(cwd);
  await checksAndFixes(['npx', '--no-install', 'crdcheck'], cwd);
});

test('cargo install', async () => {
  const cwd = project();
  await succeed('cargo', ['install', '--git', url, '--locked', '--debug', '--root', cwd, 'crdcheck'], { cwd, env });
  await checksAndFixes([path.join(cwd, 'bin/crdcheck')], cwd);
});
