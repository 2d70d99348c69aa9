export type Random = { chance(probability: number): boolean; pick<T>(items: readonly T[]): T };

/** The Park-Miller generator: the same seed gives the same run. */
export function seeded(seed: number): Random {
  let state = seed;
  const next = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return {
    chance: (probability) => next() < probability,
    pick: <T>(items: readonly T[]) => items[Math.floor(next() * items.length)] as T,
  };
}
