import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { SubjectRun } from '../../reports/fleet/result.js';
import { reportText, writeAtomically } from '../../reports/save-report.js';
import { readJsonFile, UsageError } from '../../schemas/input-file.js';
import { asList, asObject } from '../../schemas/json.js';
import type { SuiteTest } from '../../schemas/result.js';
import { holdsEarlier, RECORD_KIND } from '../output-kinds.js';
import { intactReport } from '../stored-report.js';
import { isSubjectName } from './subjects.js';

/** The whole fleet, whichever shard writes it. `run` is the digest of the tests and options that hold for all. */
export type Roster = { run: string; names: string[]; tests: SuiteTest[] };

/** What a report cannot say. `job` is the digest of what was run; only a partial run keeps its `tests` here. */
type Kept = Omit<SubjectRun, 'report'> & { job: string; run: string; report_digest?: string };

/** A fleet's folder: `NAME.json` are the reports, and `fleet/` holds what resuming and merging need. */
export class FleetStore {
  constructor(readonly folder: string) {}

  #reportFile = (name: string): string => join(this.folder, `${name}.json`);
  #keptFile = (name: string): string => join(this.folder, 'fleet', 'subjects', `${name}.json`);
  #rosterFile = (): string => join(this.folder, 'fleet', 'roster.json');

  /** Changes nothing, and refuses a folder in which a file of the user's would be written over. */
  check(names: readonly string[]): void {
    holdsEarlier('fleet record', this.#rosterFile(), '--out-dir');
    for (const name of names) {
      holdsEarlier('fleet record', this.#keptFile(name), '--out-dir');
      for (const suffix of ['', '.previous']) holdsEarlier('report', this.#reportFile(name) + suffix, '--out-dir');
    }
  }

  forget(name: string): void {
    rmSync(this.#keptFile(name), { force: true });
  }

  /** No earlier report may stand for this run; but it cannot be made again, so it is kept until there is a new one. */
  setAside(name: string): void {
    const report = this.#reportFile(name);
    if (existsSync(report)) renameSync(report, `${report}.previous`);
  }

  saveRoster(roster: Roster): void {
    writeAtomically(this.#rosterFile(), JSON.stringify({ kind: RECORD_KIND, ...roster }));
  }

  roster(): Roster {
    const file = this.#rosterFile();
    if (!existsSync(file)) throw new UsageError(`${this.folder} is no fleet's --out-dir: it has no fleet/roster.json`);
    const roster = asObject(readJsonFile(file));
    const named = asList(roster.names).every((name) => typeof name === 'string' && isSubjectName(name));
    if (roster.kind === RECORD_KIND && Array.isArray(roster.names) && Array.isArray(roster.tests) && named)
      return roster as Roster;
    throw new UsageError(`${file} is damaged`);
  }

  /** The record comes last, so a subject counts as done only when all of it is there. */
  save(name: string, { report, ...run }: SubjectRun, digests: Pick<Kept, 'job' | 'run'>): void {
    if (report) {
      writeAtomically(this.#reportFile(name), reportText(report));
      rmSync(`${this.#reportFile(name)}.previous`, { force: true });
    }
    const kept: Kept = { ...run, ...digests, ...(report && { tests: [], report_digest: report.report_digest }) };
    writeAtomically(this.#keptFile(name), JSON.stringify({ kind: RECORD_KIND, ...kept }));
  }

  /** Undefined unless the subject's record, and the very report that it names, are there. */
  load(name: string): (SubjectRun & Pick<Kept, 'job' | 'run'>) | undefined {
    if (!existsSync(this.#keptFile(name))) return undefined;
    const record = asObject(readJsonFile(this.#keptFile(name)));
    if (record.kind !== RECORD_KIND || ![record.tests, record.objections].every(Array.isArray))
      throw new UsageError(`${this.#keptFile(name)} is damaged`);
    const { report_digest, ...kept } = record as unknown as Kept;
    if (report_digest === undefined) return kept;
    const report = existsSync(this.#reportFile(name)) ? intactReport(this.#reportFile(name)) : undefined;
    return report?.report_digest === report_digest ? { ...kept, report, tests: report.tests } : undefined;
  }

  /** As a baseline, any folder of reports will do. */
  loadEarlier(name: string): SubjectRun | undefined {
    if (!existsSync(this.#reportFile(name))) return this.load(name);
    const report = intactReport(this.#reportFile(name));
    return { report, tests: report.tests, objections: [], causes: {} };
  }
}
