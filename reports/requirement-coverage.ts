import { areaOf, countCoverage, dispositionOf } from '../catalogue/coverage.js';
import { REQUIREMENT_IDS } from '../catalogue/requirements.js';
import type { SuiteTable, Verdict } from '../schemas/result.js';
import type { StoredReport } from './report.js';
import { testsOfVersion } from './suite-version.js';

/** `idle` has a test that is not in the report, `unverified` has none, and `elsewhere` is not asked of this subject. */
export type RequirementState = Verdict | 'idle' | 'unverified' | 'elsewhere';
export type CoveredRequirement = { id: string; area: string; state: RequirementState };

type Run = Pick<StoredReport, 'suite_version' | 'profile' | 'tests'>;

const WORST_FIRST = ['fail', 'warn', 'skip', 'pass'] as const;

/** The requirements that the suite cites, and for those whose tests are in the report, their verdicts. */
function citations(run: Run, table: SuiteTable): { checked: string[]; verdicts: Map<string, Verdict[]> } {
  const tests = testsOfVersion(table, run.suite_version);
  const cited = new Map(tests.map((test) => [test.id, test.requirements]));
  const verdicts = new Map<string, Verdict[]>();
  for (const { id, status } of run.tests) {
    for (const requirement of cited.get(id) ?? []) {
      verdicts.set(requirement, [...(verdicts.get(requirement) ?? []), status]);
    }
  }
  return { checked: tests.flatMap((test) => test.requirements), verdicts };
}

/** The counts that CON-019 asks every report to state. */
export function coverageLimitation(run: Run, table: SuiteTable): string {
  const { checked, verdicts } = citations(run, table);
  const counts = countCoverage({ checked, tested: [...verdicts.keys()], profile: run.profile });
  const setAside = (['out_of_profile', 'editorial', 'report_process', 'level_not_claimed'] as const)
    .map((kind) => `${kind}=${counts[kind]}`)
    .join(', ');
  return [
    `requirement coverage (CON-019): ${counts.total} normative ids; checked=${counts.checked} tested=${counts.tested}`,
    `dispositioned=${counts.dispositioned} (${setAside}) not_verified=${counts.not_verified};`,
    'the level rests on the tests that ran, and does not mean that every requirement is met',
    '(inventory: specs/applicability.json).',
  ].join(' ');
}

/** Every counted requirement, by the worst verdict of its tests. */
export function requirementStates(run: Run, table: SuiteTable): CoveredRequirement[] {
  const { checked, verdicts } = citations(run, table);
  const untested = (id: string): RequirementState => {
    const disposition = dispositionOf(id, checked, run.profile);
    if (disposition === 'executable') return 'idle';
    return disposition === 'not_verified' ? 'unverified' : 'elsewhere';
  };
  return REQUIREMENT_IDS.map((id) => ({
    id,
    area: areaOf(id),
    state: WORST_FIRST.find((verdict) => verdicts.get(id)?.includes(verdict)) ?? untested(id),
  }));
}
