import type { SuiteTable, SuiteTest } from '../schemas/result.js';
import { cappingTests, climb, declaresNoLevel, isAtOrBelow, NO_LEVEL } from './levels.js';
import { countTests, idsOf, type StoredEntry, type StoredReport } from './report.js';
import { buildSuffix, isLocalSuite, testsOfClaim, testsOfVersion } from './suite-version.js';

/** `code` is stable, in kebab case. */
export type ReportFault = { code: string; message: string };

type Faults = Generator<ReportFault>;

const OLDEST_SUITE = '1.2.0';

const MISSING_KIND: Record<SuiteTest['required'], string> = {
  always: 'required',
  conditional: 'conditional',
  never: 'optional',
};

/** Whether the table is the one to judge this report by. */
export function* versionFaults({ suite_version: version }: StoredReport, table: SuiteTable): Faults {
  const [release = ''] = version.split(/[-+]/);
  if (release.localeCompare(OLDEST_SUITE, 'en', { numeric: true }) < 0) {
    const message = `suite_version ${version} is older than ${OLDEST_SUITE}; run the suite again for a new report`;
    yield { code: 'suite-too-old', message };
  } else if (buildSuffix(version) !== '' && version !== table.version) {
    const advice = isLocalSuite(version)
      ? 'it comes from edited specs, so give those very specs with --specs PATH'
      : 'use the release of mhs-run that issued it';
    yield { code: 'suite-mismatch', message: `suite_version is ${version}, not ${table.version}: ${advice}` };
  }
}

function* flagFaults(entry: StoredEntry, test: SuiteTest, version: string): Faults {
  const { id, required } = entry;
  // An edited suite reports a deleted spec as a required skip.
  const standsForDeleted = !test.extended && entry.status === 'skip' && isLocalSuite(version);
  if (required === undefined) {
    yield { code: 'required-flag-missing', message: `${id} has no required flag` };
  } else if (test.extended || test.required === 'never') {
    if (!required || standsForDeleted) return;
    yield { code: 'optional-flagged-required', message: `${id} is optional, but has required: true` };
  } else if (test.required === 'always' && !required) {
    yield { code: 'required-flag-cleared', message: `${id} is always required, but has required: false` };
  }
}

function* entryFaults(report: StoredReport, table: SuiteTable): Faults {
  const version = report.suite_version;
  const known = new Map(testsOfVersion(table, version).map((test) => [test.id, test]));
  const seen = new Set<string>();
  for (const entry of report.tests) {
    const { id, level } = entry;
    if (seen.has(id)) yield { code: 'duplicate-test', message: `${id} has a duplicate entry` };
    seen.add(id);
    const test = known.get(id);
    if (!test) {
      yield { code: 'unknown-test', message: `${id} is an unknown test id in suite ${version}` };
      continue;
    }
    if (level !== undefined && level !== test.level) {
      yield { code: 'wrong-test-level', message: `${id} has level ${level}, but belongs to ${test.level}` };
    }
    yield* flagFaults(entry, test, version);
  }
  for (const test of testsOfClaim(table, version, report.level_claimed)) {
    if (seen.has(test.id)) continue;
    const kind = MISSING_KIND[test.required];
    yield { code: `missing-${kind}-test`, message: `${test.id}, a ${test.level} test (${kind}), is missing` };
  }
}

/** An entry need not state its level, and one that does may lie: the table says. */
export function levelledEntries(report: StoredReport, table: SuiteTable): StoredEntry[] {
  const levels = new Map(table.tests.map((test) => [test.id, test.level]));
  return report.tests.map((entry) => ({ ...entry, level: levels.get(entry.id) ?? entry.level }));
}

function* levelFaults(report: StoredReport, table: SuiteTable): Faults {
  const { level_achieved: achieved, level_claimed: claimed } = report;
  const entries = levelledEntries(report, table);
  const earned = climb(entries, claimed);
  if (!isAtOrBelow(achieved, claimed)) {
    yield { code: 'level-above-claim', message: `level_achieved ${achieved} is above level_claimed ${claimed}` };
  } else if (achieved !== earned) {
    yield { code: 'wrong-level', message: `level_achieved is ${achieved}, but the tests give ${earned}` };
  }
  const belowFloor = cappingTests(entries, 'CL0');
  if (belowFloor.length > 0 && !declaresNoLevel(report)) {
    const message = `required CL0 tests did not pass (${idsOf(belowFloor)}), but no limitation starts with ${NO_LEVEL}`;
    yield { code: 'hidden-cl0-failure', message };
  } else if (belowFloor.length === 0 && declaresNoLevel(report)) {
    const message = `a limitation starts with ${NO_LEVEL} although no required CL0 test failed`;
    yield { code: 'no-level-without-cause', message };
  }
}

function* countFaults(report: StoredReport): Faults {
  const counts = countTests(report.tests);
  for (const name of ['required', 'passed', 'failed', 'skipped'] as const) {
    const stated = report.coverage?.[name];
    if (stated === undefined || stated === counts[name]) continue;
    yield { code: 'wrong-coverage', message: `coverage.${name} is ${stated}, but the tests give ${counts[name]}` };
  }
}

/** Where a well-formed report disagrees with its suite, or with itself. */
export function* meaningFaults(report: StoredReport, table: SuiteTable): Faults {
  yield* entryFaults(report, table);
  yield* levelFaults(report, table);
  yield* countFaults(report);
  if (report.subject.kind === 'endpoint' && report.subject.manifest_digest === undefined) {
    const message = 'subject.manifest_digest is missing, so nothing ties the report to a driver';
    yield { code: 'manifest-digest-missing', message };
  }
}
