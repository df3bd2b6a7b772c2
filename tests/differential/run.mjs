// npm run fuzz:server -- [--minutes N | --cases N] [--seed N] [--kubernetes-version V] [ARENA...]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Failure, main, say } from '../../scripts/lib/process.mjs';
import { binary, targetFolder } from '../../scripts/lib/products.mjs';
import { KUBERNETES, apiServerEnvironment, environment } from '../../scripts/lib/tools.mjs';
import { startApiServer } from '../support/apiserver.mjs';
import { ARENAS } from './arenas.mjs';
import { BUILT_IN_ARENAS, unreached } from './built-ins/arenas.mjs';
import { round } from './fuzzer.mjs';

const ROUND_SIZE = 40;

await main(async () => {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({
    options: { minutes: text, cases: text, seed: text, 'kubernetes-version': text },
    allowPositionals: true,
  });
  const arenas = positionals.length > 0 ? positionals : Object.keys(ARENAS);
  const [minutes, wanted, firstSeed] = [
    values.minutes ?? (values.cases ? Infinity : 5),
    values.cases ?? Infinity,
    values.seed ?? Date.now() % 1e9,
  ].map(Number);
  if (arenas.some((name) => !ARENAS[name]) || [minutes, wanted, firstSeed].some(Number.isNaN)) {
    throw new Failure(
      `usage: [--minutes N | --cases N] [--seed N] [--kubernetes-version V] [${Object.keys(ARENAS).join('|')}]...`,
    );
  }
  const version = values['kubernetes-version'] ?? KUBERNETES;
  await Promise.all([
    environment('kube'),
    environment(apiServerEnvironment(version)),
    process.env.CRDCHECK_BIN || binary(),
  ]);
  const log = path.join(targetFolder, `disagreements-${version}-${firstSeed}.jsonl`);
  fs.mkdirSync(targetFolder, { recursive: true });
  fs.writeFileSync(log, '');

  const totals = Object.fromEntries(
    arenas.map((name) => [name, { accepted: 0, refused: 0, excused: 0, disagreements: 0 }]),
  );
  const sum = (...keys) =>
    Object.values(totals).reduce((all, total) => all + keys.reduce((one, key) => one + total[key], 0), 0);
  const end = Date.now() + minutes * 60_000;
  const server = await startApiServer({ version });
  try {
    for (let seed = firstSeed; Date.now() < end && sum('accepted', 'refused') < wanted; seed++) {
      // Arenas spend time waiting for their CRDs, so they run side by side.
      await Promise.all(
        arenas.map(async (arena) => {
          const { accepted, refused, excused, disagreements } = await round(server, arena, seed, ROUND_SIZE);
          totals[arena].accepted += accepted;
          totals[arena].refused += refused;
          totals[arena].excused += excused;
          totals[arena].disagreements += disagreements.length;
          for (const found of disagreements) fs.appendFileSync(log, `${JSON.stringify(found)}\n`);
        }),
      );
      say(`Seed ${seed}: ${sum('accepted', 'refused')} cases, ${sum('disagreements')} disagreements`);
    }
  } finally {
    await server.stop();
    console.table(totals);
    if (arenas.some((name) => BUILT_IN_ARENAS[name]))
      say(`${unreached.size} fields of built-in kinds were not reached ${[...unreached].slice(0, 10).join(' ')}`);
  }
  if (sum('disagreements') > 0) throw new Failure(`the disagreements are in ${log}`);
});
