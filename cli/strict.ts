import { strictFailures } from '../reports/known-failures.js';
import type { TestEntry } from '../schemas/result.js';
import type { OutputFlags } from './options/groups.js';
import { type Output, say } from './terminal.js';

/** Says and gives what --strict and --known-failures make of the verdicts; they change none. */
export function strictObjections(
  entries: readonly TestEntry[],
  known: readonly string[],
  { strict }: OutputFlags,
  output: Output,
): string[] {
  const { failing, errors } = strictFailures(entries, known);
  const objections = errors.map((error) => `--known-failures: ${error}`);
  if (strict === true && failing.length > 0) objections.push(`--strict: ${failing.join(', ')} failed`);
  for (const objection of objections) say(output, objection);
  return objections;
}
