import { spawnSync } from 'node:child_process';
import { Failure, root } from '../../scripts/lib/process.mjs';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median milliseconds of each task. They take turns, so that a change in the machine's speed hits all alike. */
export async function race(tasks, { rounds, warmUp = Math.ceil(rounds / 3) }) {
  const times = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      const start = performance.now();
      await task(round + warmUp);
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Runs a program that must succeed, and returns its output. */
export function output(program, args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0)
    throw new Failure(
      `${program} ${args.join(' ').slice(0, 200)} ended with ${status}\n${(stderr + stdout).slice(0, 2000)}`,
    );
  return stdout;
}

/** A benchmark of input that is refused early, or has no schema, would measure too little. */
export function expectClean(diagnostics) {
  const fault = diagnostics.find(({ severity, code }) => severity === 'error' || code === 'unknown-kind');
  if (fault) throw new Failure(`the input is not valid: ${fault.file}:${fault.range.start.line}: ${fault.message}`);
}

export const ms = (time) => `${time.toFixed(time < 1 ? 3 : time < 20 ? 2 : 0)} ms`;

/** A line of the table for a ratio that should be at most `most` or at least `least`. */
export function row(work, ours, peer, ratio, { most, least }) {
  const holds = most === undefined ? ratio >= least : ratio <= most;
  const target = most === undefined ? `≥ ${least}` : `≤ ${most}`;
  console.log(`| ${work} | ${ours} | ${peer} | ${ratio.toFixed(2)} | ${target}${holds ? '' : ' **missed**'} |`);
}
