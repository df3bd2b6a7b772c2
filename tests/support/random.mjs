/** Random choices that are the same for the same seed. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  // A Weyl sequence through an integer hash, so that neighbouring seeds give unrelated streams.
  const next = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  /** From `low` to `high`, both included. */
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { next, int, chance: (probability) => next() < probability, pick: (items) => items[int(0, items.length - 1)] };
}

/** The seeds in `SEEDS`, such as `7` or `1-3,100-200`. A property test runs once for each, with the seed in its name. */
export const SEEDS = (process.env.SEEDS ?? '1-3').split(',').flatMap((part) => {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
  if (!first || Number(last) < Number(first)) throw new Error('SEEDS should look like 7 or 1-3,100-200');
  return Array.from({ length: last - first + 1 }, (_, index) => Number(first) + index);
});
