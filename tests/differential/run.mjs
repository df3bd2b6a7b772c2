// npm run fuzz:server -- [--minutes N | --cases N] [--seed N] [--kubernetes-version V] [ARENA...]
// npm run fuzz:server -- --replay FILE
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Failure, main, say } from '../../scripts/lib/process.mjs';
import { binary, targetFolder } from '../../scripts/lib/products.mjs';
import { KUBERNETES, apiServerEnvironment, environment } from '../../scripts/lib/tools.mjs';
import { startApiServer } from '../support/apiserver.mjs';
import { ARENAS } from './arenas.mjs';
import { BUILT_IN_ARENAS, unreached } from './built-ins/arenas.mjs';
import { replay, round } from './fuzzer.mjs';
import { Tally } from './tally.mjs';

const ROUND_SIZE = 40;
/** Arenas spend time waiting for their CRDs, so they all run side by side, and so do a few seeds. */
const SEEDS_AT_ONCE = 2;
const MAX_BROKEN_ROUNDS = 10;
const USAGE = `usage: [--minutes N | --cases N] [--seed N] [--kubernetes-version V] [${Object.keys(ARENAS).join('|')}]...
       --replay FILE`;

function readOptions() {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({
    options: { minutes: text, cases: text, seed: text, 'kubernetes-version': text, replay: text },
    allowPositionals: true,
  });
  const arenas = positionals.length > 0 ? positionals : Object.keys(ARENAS);
  const [minutes, cases, firstSeed] = [
    values.minutes ?? (values.cases ? Infinity : 5),
    values.cases ?? Infinity,
    values.seed ?? Date.now() % 1e9,
  ].map(Number);
  if (arenas.some((name) => !ARENAS[name]) || [minutes, cases, firstSeed].some(Number.isNaN)) throw new Failure(USAGE);
  const version = values['kubernetes-version'] ?? KUBERNETES;
  return { arenas, minutes, cases, firstSeed, version, replayed: values.replay };
}

async function fuzz({ arenas, minutes, cases, firstSeed, version }) {
  await Promise.all([environment('kube'), environment(apiServerEnvironment(version))]);
  const log = path.join(targetFolder, `disagreements-${version}-${firstSeed}.jsonl`);
  fs.mkdirSync(targetFolder, { recursive: true });
  fs.writeFileSync(log, '');

  const tally = new Tally(arenas);
  const brokenRounds = [];
  const play = async (server, arena, seed) => {
    try {
      for await (const outcome of round(server, arena, seed, ROUND_SIZE)) {
        tally.add(arena, outcome);
        if (outcome.found) fs.appendFileSync(log, `${JSON.stringify(outcome.found)}\n`);
      }
    } catch (error) {
      brokenRounds.push(`${arena}, seed ${seed}`);
      console.error(`${arena} broke off at seed ${seed}:`, error);
    }
  };
  const end = Date.now() + minutes * 60_000;
  let nextSeed = firstSeed;
  const playSeeds = async () => {
    while (Date.now() < end && tally.cases < cases && brokenRounds.length < MAX_BROKEN_ROUNDS) {
      const seed = nextSeed++;
      // What one seed leaves in a server must not bear on another.
      const server = await startApiServer({ version });
      await Promise.all(arenas.map((arena) => play(server, arena, seed)));
      await server.stop();
      say(`Seed ${seed}: ${tally.cases} cases, ${tally.wrongVerdicts} wrong verdicts`);
    }
  };
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      tally.print();
      console.log(`Stopped early. The disagreements so far are in ${log}`);
      process.exit(1);
    });
  }
  // Go then collects garbage less often, which trades the server's memory for time.
  process.env.GOGC ??= '400';
  await Promise.all(Array.from({ length: SEEDS_AT_ONCE }, playSeeds));

  tally.print();
  if (arenas.some((name) => BUILT_IN_ARENAS[name]))
    console.log(`Fields of built-in kinds not reached: ${unreached.size} ${[...unreached].slice(0, 10).join(' ')}`);
  console.log(`Every disagreement is saved: npm run fuzz:server -- --replay ${path.relative('', log)}`);
  if (brokenRounds.length > 0) throw new Failure(`these rounds broke off: ${brokenRounds.join('; ')}`);
  return tally;
}

async function replayAll(file) {
  if (!fs.existsSync(file)) throw new Failure(`${file} does not exist`);
  const lines = fs.readFileSync(file, 'utf8').split('\n').filter(Boolean);
  const saved = lines.map((line) => JSON.parse(line));
  const tally = new Tally(saved.map(({ arena }) => arena));
  for (const [index, one] of saved.entries()) {
    const { accepted, found } = await replay(one);
    tally.add(one.arena, { accepted, found });
    if (found) console.log(`${file}:${index + 1}: ${found.kind}: ${found.detail.split('\n')[0].slice(0, 200)}`);
  }
  tally.print();
  return tally;
}

await main(async () => {
  const options = readOptions();
  if (!process.env.CRDCHECK_BIN) await binary();
  const { wrongVerdicts } = await (options.replayed ? replayAll(options.replayed) : fuzz(options));
  if (wrongVerdicts > 0) throw new Failure(`wrong verdicts: ${wrongVerdicts}`);
});
