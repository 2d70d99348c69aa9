import { compareText } from '../../schemas/json.js';
import type { SuiteTable } from '../../schemas/result.js';
import type { StoredReport } from '../report.js';
import { type CoveredRequirement, type RequirementState, requirementStates } from '../requirement-coverage.js';

type Tally = { tone: RequirementState; label: string; count: number };
type AreaView = Record<'area' | 'name' | 'summary', string> & {
  passed: number;
  total: number;
  cells: { tone: RequirementState; title: string }[];
};

/** In the order in which the squares are drawn. */
const LABELS: Record<RequirementState, string> = {
  pass: 'passed',
  warn: 'warned',
  fail: 'failed',
  skip: 'skipped',
  idle: 'has a test that was not run',
  unverified: 'has no test in this suite',
  elsewhere: 'not asked of this subject',
};
const STATES = Object.keys(LABELS) as RequirementState[];

const AREA_NAMES: Record<string, string> = {
  ADPT: 'Adapters',
  CAP: 'Capabilities',
  COMP: 'Compositions',
  CON: 'Conformance',
  ERR: 'Error codes',
  EVID: 'Evidence',
  EVT: 'Events',
  FID: 'Fidelity',
  GOV: 'Governance',
  HOST: 'Hosts',
  MODE: 'Modes',
  OP: 'Operations',
  PRIV: 'Privacy',
  PROTO: 'Protocol',
  REG: 'Registries',
  SAFE: 'Safety',
  SESS: 'Sessions',
  TPT: 'Transports',
};

function inState(requirements: readonly CoveredRequirement[], state: RequirementState): CoveredRequirement[] {
  return requirements.filter((requirement) => requirement.state === state);
}

function tallies(requirements: readonly CoveredRequirement[]): Tally[] {
  const all = STATES.map((tone) => ({ tone, label: LABELS[tone], count: inState(requirements, tone).length }));
  return all.filter(({ count }) => count > 0);
}

function areaView(area: string, requirements: readonly CoveredRequirement[]): AreaView {
  const ordered = STATES.flatMap((state) => inState(requirements, state));
  return {
    area,
    name: AREA_NAMES[area] ?? '',
    passed: inState(requirements, 'pass').length,
    total: requirements.length,
    summary: tallies(requirements)
      .map(({ label, count }) => `${label}: ${count}`)
      .join(', '),
    cells: ordered.map(({ id, state }) => ({ tone: state, title: `${id} ${LABELS[state]}` })),
  };
}

/** A square for each numbered requirement, a row for each area; first the areas that ask most of this subject. */
export function coverageView(
  report: StoredReport,
  table: SuiteTable,
): { lead: string; legend: Tally[]; areas: AreaView[] } {
  const requirements = requirementStates(report, table);
  const asked = ({ cells }: AreaView): number => cells.filter(({ tone }) => tone !== 'elsewhere').length;
  const areas = [...new Set(requirements.map(({ area }) => area))]
    .map((name) =>
      areaView(
        name,
        requirements.filter(({ area }) => area === name),
      ),
    )
    .sort((a, b) => asked(b) - asked(a) || compareText(a.area, b.area));
  const passed = inState(requirements, 'pass').length;
  const lead = `Each mark is one of the standard's ${requirements.length} numbered requirements. Tests of ${passed} passed in this run; the level does not vouch for the others.`;
  return { lead, legend: tallies(requirements), areas };
}
