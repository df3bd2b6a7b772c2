// The audit of what the project depends on. deny.toml holds the rules for Rust; those for npm are here.
import fs from 'node:fs';
import path from 'node:path';
import { Failure, npm, root, run, which } from './process.mjs';
import { environment, nativeRust, tool } from './tools.mjs';

/** Code and fonts under these licences may be bundled into what we ship. */
const ALLOWED = [
  '0BSD',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'CC0-1.0',
  'ISC',
  'MIT',
  'OFL-1.1',
];

/** Packages under other licences, by the start of their names. They build or test the products and are in none. */
const ONLY_TOOLS = [
  '@azu/style-format',
  '@vscode/vsce-sign',
  'argparse',
  'axe-core',
  'binaryextensions',
  'editions',
  'istextorbinary',
  'lightningcss',
  'spdx-exceptions',
  'textextensions',
  'version-range',
];

/** @param {string[]} checks */
async function cargoDeny(checks) {
  if (!which('cargo-deny')) await environment('deny');
  const program = which('cargo-deny') ?? tool('deny', 'cargo-deny');
  await run(program, ['--locked', 'check', '--hide-inclusion-graph', ...checks], { env: await nativeRust() });
}

/** @param {string} [expression] one licence, or a choice such as `(MIT OR WTFPL)` */
function isAllowed(expression = '') {
  const choices = expression.replace(/^\((.*)\)$/, '$1').split(' OR ');
  return choices.some((licence) => ALLOWED.includes(licence));
}

async function npmLicencesAndSources() {
  /** @type {{ packages: Record<string, { license?: string, resolved?: string, link?: true, dev?: true }> }} */
  const lock = JSON.parse(fs.readFileSync(path.join(root, 'package-lock.json'), 'utf8'));
  const faults = [];
  for (const [folder, { license, resolved, link, dev }] of Object.entries(lock.packages)) {
    if (link || !folder.includes('node_modules/')) continue;
    const name = folder.replace(/.*node_modules\//, '');
    const isTool = dev && ONLY_TOOLS.some((start) => name.startsWith(start));
    if (!isTool && !isAllowed(license)) faults.push(`${name} has the licence ${license}, which is not allowed`);
    // .npmrc leaves the registry's address out, so this is a git URL, a tarball or somebody's mirror.
    if (resolved) faults.push(`${name} is locked to an address of its own: ${resolved}`);
  }
  if (faults.length > 0) throw new Failure(`${faults.join('\n')}\nThe rules are in scripts/lib/dependencies.mjs.`);
}

/**
 * @param {string} database
 * @param {() => Promise<unknown>} check
 */
async function withAdvisories(database, check) {
  try {
    await check();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(`${error.message}\nEither a dependency has an advisory, or ${database} could not be reached.`);
  }
}

/** These need only the lock files and the packages themselves. */
export const licenceChecks = {
  'rust-licences': () => cargoDeny(['licenses', 'bans', 'sources']),
  'npm-licences': npmLicencesAndSources,
};

/** These ask a database on the internet, so their result can change while the code does not. */
export const advisoryChecks = {
  'rust-advisories': () => withAdvisories('the RustSec database', () => cargoDeny(['advisories'])),
  'npm-advisories': () =>
    withAdvisories("the registry's audit service", () => npm(['audit', '--audit-level=moderate'])),
};
