import { levelAwarded } from './levels.js';
import type { StoredReport } from './report.js';

type Comparison = { mismatches: string[]; notes: string[] };

const MUST_AGREE: Record<string, (report: StoredReport) => string> = {
  suite_version: (report) => report.suite_version,
  report_version: (report) => report.report_version,
  profile: (report) => report.profile,
  level_claimed: (report) => report.level_claimed,
  level_achieved: (report) => report.level_achieved,
  'whether a level is awarded': (report) => (levelAwarded(report) === null ? 'no' : 'yes'),
  'subject.manifest_digest': (report) => report.subject.manifest_digest ?? 'missing',
};

function difference(what: string, stored: unknown, rerun: unknown): string[] {
  return stored === rerun ? [] : [`${what}: ${stored ?? 'missing'} in the report, ${rerun ?? 'missing'} in the re-run`];
}

/** Where a fresh run contradicts a stored report. The verdict of an optional test may differ: that is a note. */
export function compareReports(stored: StoredReport, rerun: StoredReport): Comparison {
  const mismatches = Object.entries(MUST_AGREE).flatMap(([what, read]) => difference(what, read(stored), read(rerun)));
  const notes: string[] = [];
  const fresh = new Map(rerun.tests.map((entry) => [entry.id, entry]));
  for (const { id, required, status } of stored.tests) {
    const again = fresh.get(id);
    if (!again) {
      mismatches.push(`${id} is in the report, but not in the re-run`);
      continue;
    }
    mismatches.push(...difference(`${id} required`, required, again.required));
    if (again.required) mismatches.push(...difference(`${id} status`, status, again.status));
    else notes.push(...difference(`${id} (optional) status`, status, again.status));
  }
  const storedIds = new Set(stored.tests.map((entry) => entry.id));
  for (const id of fresh.keys()) {
    if (!storedIds.has(id)) mismatches.push(`${id} is in the re-run, but not in the report`);
  }
  return { mismatches, notes };
}
