import { messageOf } from '../schemas/input-file.js';
import { asList, asObject, isObject, type Json } from '../schemas/json.js';
import type { SuiteTable } from '../schemas/result.js';
import { schemaErrors } from '../schemas/validate.js';
import { reportDigest, type StoredReport } from './report.js';
import { meaningFaults, type ReportFault, versionFaults } from './report-rules.js';
import { isLocalSuite } from './suite-version.js';
import { safeText } from './terminal/safe-text.js';

const MAX_MESSAGE = 500;

export type Validation = { valid: boolean; faults: ReportFault[]; notes: string[] };

function shapeFaults(report: Json): ReportFault[] {
  const faults = schemaErrors('report', report).map(
    ({ pointer, message }): ReportFault => ({
      code: 'schema',
      message: safeText(`by the report schema, ${pointer || 'the report'} ${message}`, MAX_MESSAGE),
    }),
  );
  // The schema refuses this too, but not in words that name it.
  if (isObject(report) && !asList(report.disclaimers).some((item) => asObject(item).id === 'not_certified')) {
    faults.push({ code: 'disclaimer-missing', message: 'the not_certified disclaimer is missing' });
  }
  return faults;
}

function digestFaults(report: StoredReport): ReportFault[] {
  const broken = (why: string): ReportFault[] => [
    { code: 'digest-mismatch', message: `report_digest ${why} (MHS.EVIDENCE.CHAIN_BROKEN)` },
  ];
  try {
    const actual = reportDigest(report);
    return actual === report.report_digest ? [] : broken(`does not match the content, which gives ${actual}`);
  } catch (error) {
    return broken(`cannot be recomputed: ${messageOf(error)}`);
  }
}

function notesOn(report: StoredReport, table: SuiteTable): string[] {
  const notes: string[] = [];
  if (report.issuer?.kind === 'verified') {
    const flag = report.issuer.signature ? '' : '; it carries no signature (MHS.EVIDENCE.SIGNATURE_INVALID)';
    notes.push(`mhs-run checks no signature, so it treats this "verified" report as self-issued (CON-037)${flag}`);
  }
  if (isLocalSuite(report.suite_version)) {
    notes.push('the report comes from edited specs, and is no result of the standard suite');
  } else if (report.suite_version !== table.version) {
    notes.push(`the report names suite ${report.suite_version}, and was judged by the tests of ${table.version}`);
  }
  return notes;
}

/** What is wrong with a report whatever its suite: its shape, or its digest. */
export function integrityFaults(value: Json): Validation['faults'] {
  const malformed = shapeFaults(value);
  return malformed.length > 0 ? malformed : [...digestFaults(value as StoredReport)];
}

/** Checks a report offline: its shape, its digest, then its meaning. A valid one is a `StoredReport`. */
export function validateAgainst(value: Json, table: SuiteTable): Validation {
  const malformed = shapeFaults(value);
  if (malformed.length > 0) return { valid: false, faults: malformed, notes: [] };
  const report = value as StoredReport;
  const otherSuite = [...versionFaults(report, table)];
  if (otherSuite.length > 0) return { valid: false, faults: [...digestFaults(report), ...otherSuite], notes: [] };
  const faults = [...digestFaults(report), ...meaningFaults(report, table)];
  return { valid: faults.length === 0, faults, notes: notesOn(report, table) };
}
