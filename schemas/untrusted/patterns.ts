import { BOUNDS } from '../bounds.js';
import { messageOf } from '../input-file.js';
import { fromPython } from './python-pattern.js';
import { TIME_LIMIT, TimedOut, withinTimeLimit } from './time-limit.js';
import { quoted, Unusable } from './unusable.js';

const known = new Map<string, RegExp | Unusable>();
let running: { pattern: string; since: number } | undefined;

function refuse(pattern: string, reason: string): Unusable {
  const refusal = new Unusable(`the pattern ${quoted(pattern)} cannot be used: ${reason}`);
  known.set(pattern, refusal);
  return refusal;
}

function expressionOf(pattern: string): RegExp {
  let expression = known.get(pattern);
  if (expression instanceof Unusable) throw expression;
  if (expression !== undefined) return expression;
  try {
    if (pattern.length > BOUNDS.patternLength)
      throw new Error(`it is past the limit of ${BOUNDS.patternLength} characters`);
    expression = fromPython(pattern);
  } catch (error) {
    throw refuse(pattern, messageOf(error));
  }
  known.set(pattern, expression);
  return expression;
}

/** A Python pattern in the shape that Ajv wants. Call `test` only inside `guarded`. */
export function pythonPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  expressionOf(pattern);
  return {
    test(text) {
      const expression = expressionOf(pattern);
      running = { pattern, since: performance.now() };
      const found = expression.test(text);
      running = undefined;
      return found;
    },
    // Ajv shares patterns by this text.
    toString: () => pattern,
  };
}

/** A pattern that used up the time is refused from then on, in every schema, so that its cost is paid once. */
export function guarded<T>(work: () => T): T {
  try {
    return withinTimeLimit(work);
  } catch (error) {
    if (error instanceof TimedOut && running && performance.now() - running.since > BOUNDS.schemaCheckMs / 2) {
      throw refuse(running.pattern, `it ran past ${TIME_LIMIT}`);
    }
    throw error;
  } finally {
    running = undefined;
  }
}
