import { Failure } from './process.mjs';

/**
 * The entries of `table` that the command line names, or all of them if it names none.
 * @template T
 * @param {Record<string, T>} table
 * @param {string[]} flags the flags that the command takes
 * @returns {[string, T][]}
 */
export function select(table, flags) {
  const names = process.argv.slice(2).filter((arg) => !flags.includes(arg));
  const unknown = names.find((name) => !Object.hasOwn(table, name));
  if (unknown) throw new Failure(`\`${unknown}\` is not one of ${[...Object.keys(table), ...flags].join(', ')}`);
  return Object.entries(table).filter(([name]) => names.length === 0 || names.includes(name));
}
