import { describeChanges } from '../changes.js';
import type { Cause, Row } from './result.js';

const NAMED_SUBJECTS = 4;

export function whose({ test, about }: Cause): string {
  return test === undefined ? 'not tested' : (about ?? '');
}

export function someSubjects({ subjects }: Cause): string {
  const more = subjects.length - NAMED_SUBJECTS;
  return subjects.slice(0, NAMED_SUBJECTS).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Why a row has its trend. */
export function reasonsOf({ trend, changes, note }: Row): string[] {
  if (trend !== 'worse' && trend !== 'better') return [];
  if (changes) return describeChanges(changes, trend);
  return [trend === 'worse' ? `it can no longer be tested: ${note}` : 'it can now be tested'];
}
