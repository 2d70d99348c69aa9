import { renderPage } from '../html/page.js';
import { NOT_CERTIFIED } from '../terminal/summary.js';
import { countOf, type FleetResult, headline, MARKS, type Row, standingOf, standings } from './result.js';
import { reasonsOf, whose } from './wording.js';

const TONES = { passed: 'pass', failed: 'fail', error: 'fail', missing: 'warn' } as const;
const BAR_TONES: Record<string, string> = {
  'no level': 'fail',
  failed: 'fail',
  error: 'fail',
  missing: 'warn',
  passed: 'pass',
};

/** A test that everyone passed, or everyone skipped, tells no subject from another. */
function tellingColumns({ tests, rows }: FleetResult): number[] {
  return [...tests.keys()].filter((index) => {
    const seen = new Set(rows.map(({ marks }) => marks.charAt(index).trim()).filter(Boolean));
    return seen.size > 1 || seen.has(MARKS.fail) || seen.has(MARKS.warn);
  });
}

/** `pageOf` gives the address of a subject's own page, if it has one. */
export function renderFleetPage(result: FleetResult, pageOf: (row: Row) => string | undefined): string {
  const { tests, rows, causes, compared } = result;
  const columns = tellingColumns(result);
  const levels = standings(result);
  const pages = new Map(rows.map((row) => [row.name, pageOf(row) ?? false]));
  const changed = (trend: Row['trend']): object[] =>
    rows
      .filter((row) => row.trend === trend)
      .map((row) => ({ name: row.name, page: pages.get(row.name), reasons: reasonsOf(row) }));
  return renderPage('fleet.hbs', ['page.css', 'fleet.css'], 'fleet.js', {
    headline: headline(result),
    notCertified: NOT_CERTIFIED,
    compared,
    total: rows.length,
    levels: levels.map(({ standing, count }) => ({
      standing,
      count,
      tone: BAR_TONES[standing] ?? 'skip',
      percent: Math.max((100 * count) / rows.length, 0.4).toFixed(2),
    })),
    trends: [
      { title: 'Got worse', tone: 'fail', subjects: changed('worse') },
      { title: 'Got better', tone: 'pass', subjects: changed('better') },
    ],
    causes: causes.map((cause) => ({
      ...{ test: cause.test ?? false, whose: whose(cause), what: cause.what, example: cause.example ?? false },
      subjects: cause.subjects.map((name) => ({ name, page: pages.get(name) })),
    })),
    columns: columns.map((index) => tests[index]),
    alike: tests.filter((_, index) => rows.some(({ marks }) => marks.charAt(index).trim())).length - columns.length,
    rows: rows.map((row) => ({
      ...{ name: row.name, page: pages.get(row.name), standing: standingOf(row), tone: TONES[row.state] },
      rank: levels.findIndex(({ standing }) => standing === standingOf(row)),
      ...{ failed: countOf(row, 'fail'), trend: row.trend ?? '', note: row.note ?? '' },
      cells: columns.map((index) => row.marks.charAt(index).trim()),
    })),
  });
}
