export interface Random {
  /** Returns an integer from 0 up to, but not including, `bound`. */
  below: (bound: number) => number;
  pick: <T>(items: readonly T[]) => T;
}

/**
 * Returns a generator whose sequence depends only on the integers `seeds`. The sequence must never change,
 * because recorded jobs depend on data generated from it. No library guarantees that.
 */
export function seededRandom(...seeds: number[]): Random {
  let state = 0;
  for (const seed of seeds) state = hashInteger(hashInteger(state ^ seed) + Math.floor(seed / 2 ** 32) + 1);

  const nextInteger = (bound: number): number => {
    state = (state + 0x9e3779b9) | 0;
    return Math.floor(((hashInteger(state) >>> 0) / 2 ** 32) * bound);
  };
  return { below: nextInteger, pick: <T>(items: readonly T[]) => items[nextInteger(items.length)] as T };
}

/** The MurmurHash3 finalizer: each bit of `value` affects every bit of the result. */
function hashInteger(value: number): number {
  const firstRound = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const secondRound = Math.imul(firstRound ^ (firstRound >>> 13), 0xc2b2ae35);
  return secondRound ^ (secondRound >>> 16);
}
