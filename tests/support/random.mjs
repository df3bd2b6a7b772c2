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
