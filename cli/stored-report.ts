import { releasedTable, standingOf } from '../interpreter/compile/lock.js';
import type { StoredReport } from '../reports/report.js';
import { breadthOf, isLocalSuite } from '../reports/suite-version.js';
import { integrityFaults, type Validation, validateAgainst } from '../reports/validate-report.js';
import { readJsonFile, UsageError } from '../schemas/input-file.js';
import { asObject } from '../schemas/json.js';
import type { SuiteTable } from '../schemas/result.js';
import { type Output, say } from './terminal.js';

type Judged = Validation & {
  table: SuiteTable;
  /** Absent when the file has not even the shape of a report. */
  report?: StoredReport;
};

/** Only a report that admits to an edited suite is judged by other specs than the released ones. */
export async function judgeReport(file: string, specs: readonly string[] | undefined): Promise<Judged> {
  const value = readJsonFile(file);
  const version = String(asObject(value).suite_version);
  const own =
    specs && isLocalSuite(version)
      ? await (await import('../interpreter/compile/compile-suite.js')).compileSuite(specs)
      : undefined;
  const table = own ? standingOf(own, breadthOf(version)).table : releasedTable(version);
  const validation = validateAgainst(value, table);
  const shaped = !validation.faults.some(({ code }) => code === 'schema');
  return { ...validation, table, report: shaped ? (value as StoredReport) : undefined };
}

/** For comparing verdicts, which needs no specs: a report of any suite, as it was issued. */
export function intactReport(file: string): StoredReport {
  const value = readJsonFile(file);
  const [fault] = integrityFaults(value);
  if (fault) throw new UsageError(`${file} is not a valid report: ${fault.message}`);
  return value as StoredReport;
}

export function sayFaults(file: string, { valid, faults, notes }: Judged, output: Output): void {
  for (const { code, message } of faults) say(output, `${code}: ${message}`);
  for (const note of notes) say(output, `note: ${note}`);
  if (!valid) say(output, `${file} is not a valid report`);
}
