import { closest, distance } from 'fastest-levenshtein';

/** "did you mean …?" for a likely slip, else the choices when they are few. */
export function suggest(word: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const best = choices.find((choice) => choice.toLowerCase() === word.toLowerCase()) ?? closest(word, choices);
  const near = distance(word.toLowerCase(), best.toLowerCase()) <= Math.max(2, word.length / 3);
  if (near) return `did you mean ${best}?`;
  return choices.length <= 24 ? `choose from ${choices.join(', ')}` : undefined;
}
