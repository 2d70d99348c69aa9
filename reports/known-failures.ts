import { readTextFile, UsageError } from '../schemas/input-file.js';
import type { SuiteTable } from '../schemas/result.js';
import { suggest } from '../schemas/suggest.js';
import { PAST_TENSE } from './limitations.js';
import { type StoredEntry, withStatus } from './report.js';
import { safeText } from './terminal/safe-text.js';

type StrictResult = {
  /** Ids of the failing tests that nothing excuses. */
  failing: string[];
  /** What is wrong with the list of known failures, given this run. */
  errors: string[];
};

function faultOf(id: string, table: SuiteTable): string | undefined {
  if (/[\s,]/.test(id)) return 'write one test id a line, and start a comment with #';
  const test = table.tests.find((candidate) => candidate.id === id);
  if (test) return test.required === 'always' ? `${id} is required, and cannot be excused` : undefined;
  const advice = suggest(
    id,
    table.tests.map((candidate) => candidate.id),
  );
  return `there is no test ${safeText(id, 40)}${advice ? `; ${advice}` : ''}`;
}

/** The ids in a --known-failures file: one a line, in any letter case, with `#` comments. */
export function readKnownFailures(path: string, table: SuiteTable): string[] {
  const lines = readTextFile(path)
    .split(/\r\n?|\n/)
    .map((text, index) => ({ line: index + 1, id: text.replace(/#.*/s, '').trim().toUpperCase() }))
    .filter(({ id }) => id !== '');
  for (const { line, id } of lines) {
    const fault = faultOf(id, table);
    if (fault) throw new UsageError(`${path}:${line}: ${fault}`);
  }
  return [...new Set(lines.map(({ id }) => id))];
}

/** What --strict objects to. A known failure that this run left out is neither excused nor stale. */
export function strictFailures(entries: readonly StoredEntry[], known: readonly string[]): StrictResult {
  const errors = entries
    .filter(({ id }) => known.includes(id))
    .flatMap(({ id, required, status }) => {
      if (required) return [`${id} is listed as a known failure, but is required here and cannot be excused`];
      if (status === 'fail') return [];
      return [`${id} is listed as a known failure, but it ${PAST_TENSE[status]}: remove the stale entry`];
    });
  const failing = withStatus(entries, 'fail').filter(({ id, required }) => required || !known.includes(id));
  return { failing: failing.map(({ id }) => id), errors };
}
