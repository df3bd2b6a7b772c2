// Counts cases and disagreements, by arena and by kind.
import { OTHER_DIFFERENCES, WRONG_VERDICTS } from './compare.mjs';

const COLUMNS = ['accepted', 'refused', ...WRONG_VERDICTS, 'left to cluster', ...OTHER_DIFFERENCES];
const rowOf = (count) => Object.fromEntries(COLUMNS.map((column) => [column, count(column)]));

export class Tally {
  #rows;
  /** How many refusals were left to the cluster for each reason. */
  #reasons = new Map();

  constructor(arenas) {
    this.#rows = Object.fromEntries(arenas.map((arena) => [arena, rowOf(() => 0)]));
  }

  add(arena, { accepted, found }) {
    this.#rows[arena][accepted ? 'accepted' : 'refused']++;
    if (found) this.#rows[arena][found.kind]++;
    if (found?.reason) this.#reasons.set(found.reason, (this.#reasons.get(found.reason) ?? 0) + 1);
  }

  sum(...columns) {
    const counts = Object.values(this.#rows).flatMap((row) => columns.map((column) => row[column]));
    return counts.reduce((total, count) => total + count, 0);
  }

  get cases() {
    return this.sum('accepted', 'refused');
  }

  get wrongVerdicts() {
    return this.sum(...WRONG_VERDICTS);
  }

  print() {
    const each = (kinds) => kinds.map((kind) => `${kind}: ${this.sum(kind)}`).join(', ');
    console.table({ ...this.#rows, all: rowOf((column) => this.sum(column)) });
    console.log(`Cases: ${this.cases}`);
    console.log(`Wrong verdicts: ${this.wrongVerdicts} (${each(WRONG_VERDICTS)})`);
    console.log(`Refusals left to the cluster: ${this.sum('left to cluster')}`);
    for (const [reason, count] of this.#reasons) console.log(`  ${reason}: ${count}`);
    console.log(`Same verdict, other details: ${this.sum(...OTHER_DIFFERENCES)} (${each(OTHER_DIFFERENCES)})`);
  }
}
