import { digest } from '../../../schemas/digest.js';

export type Generator = { seed: number; draws: number };

/** A number from -1 to 1. The generator is two counters of the state, so a snapshot holds all of it. */
export function draw(generator: Generator): number {
  generator.draws += 1;
  return Number.parseInt(digest([generator.seed, generator.draws]).slice(-8), 16) / 2 ** 31 - 1;
}

/** Keeps the last bits of `Math.sin` and its kin, which differ between engines, out of state hashes. */
export function rounded(value: number): number {
  return Number(value.toFixed(6)) + 0;
}
