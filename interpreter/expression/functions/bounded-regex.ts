import { BOUNDS } from '../../../schemas/bounds.js';
import { TimedOut, withinTimeLimit } from '../../../schemas/untrusted/time-limit.js';

const QUICK_STEPS = 1e7;

/** A match cannot be interrupted from JavaScript, so one that might be slow runs under the watchdog of `node:vm`. */
export class BoundedRegex {
  lastIndex = 0;

  constructor(private readonly regex: RegExp) {}

  exec(text: string): RegExpExecArray | null {
    const { regex } = this;
    regex.lastIndex = this.lastIndex;
    const match = worstSteps(regex.source, text.length) <= QUICK_STEPS ? regex.exec(text) : execWatched(regex, text);
    this.lastIndex = regex.lastIndex;
    return match;
  }
}

/** An over-estimate of backtracking. The watchdog costs a thread a match, too much for a filter over a long list. */
function worstSteps(pattern: string, length: number): number {
  if (/\)[*+{]|\\[1-9k]/.test(pattern)) return Number.POSITIVE_INFINITY;
  const repeats = pattern.match(/[*+]|,\d*\}/g)?.length ?? 0;
  const choices = pattern.match(/[?|]/g)?.length ?? 0;
  const passes = pattern.includes('{') ? 2 : 1;
  return (length + 1) ** (repeats + passes) * 2 ** choices;
}

function execWatched(regex: RegExp, text: string): RegExpExecArray | null {
  try {
    return withinTimeLimit(() => regex.exec(text));
  } catch (error) {
    if (!(error instanceof TimedOut)) throw error;
    throw new Error(`a regular expression may take at most ${BOUNDS.schemaCheckMs} ms`);
  }
}
