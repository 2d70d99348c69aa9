import { compareText } from '../../schemas/json.js';
import { LEVELS, type Level, type SuiteTest, type Verdict } from '../../schemas/result.js';
import { type Changes, changesBetween, gotWorse, type Verdicts } from '../changes.js';
import { levelAwarded } from '../levels.js';
import type { StoredEntry } from '../report.js';
import { cut } from '../terminal/safe-text.js';

/** What came of one subject. With a `problem` it has no verdicts. */
export type SubjectRun = Verdicts & {
  problem?: string;
  /** Why a run of this subject alone would exit 5. */
  objections: string[];
  /** By test id: the sentence that did not hold, which is the same for every subject that errs alike. */
  causes: Record<string, string>;
};

export type Row = {
  name: string;
  state: 'passed' | 'failed' | 'error' | 'missing';
  /** Absent without a report; null where that awards none. */
  level?: Level | null;
  claimed?: string;
  /** Why it did not pass. */
  note?: string;
  /** A letter of `MARKS`, or a space, for each of the fleet's tests. */
  marks: string;
  /** Against a baseline: how it stands, and what changed. */
  trend?: 'worse' | 'better' | 'same' | 'new';
  changes?: Changes;
  /** Whether it makes the fleet's exit code 5. */
  objects: boolean;
};

/** One thing that went wrong, with everyone to whom it did. Without `test`, they could not be tested. */
export type Cause = { test?: string; about?: string; what: string; example?: string; subjects: string[] };

export type FleetResult = { tests: readonly SuiteTest[]; rows: Row[]; causes: Cause[]; compared: boolean };

export const MARKS = { pass: 'p', fail: 'f', warn: 'w', skip: 's' } as const satisfies Record<Verdict, string>;

export function countOf({ marks }: Row, verdict: Verdict): number {
  return marks.split(MARKS[verdict]).length - 1;
}

/** A level, or what stands in its place. */
export function standingOf({ state, level }: Row): string {
  return level === undefined ? state : (level ?? 'no level');
}

export function standings({ rows }: FleetResult): { standing: string; count: number }[] {
  const all = rows.map(standingOf);
  return [...LEVELS.toReversed(), 'no level', 'passed', 'failed', 'error', 'missing']
    .map((standing) => ({ standing, count: all.filter((own) => own === standing).length }))
    .filter(({ count }) => count > 0);
}

export function headline(result: FleetResult): string {
  const { rows, compared } = result;
  const trends = (['worse', 'better', 'new'] as const).map(
    (trend) => `${rows.filter((row) => row.trend === trend).length} ${trend}`,
  );
  const levels = standings(result).map(({ standing, count }) => `${count} ${standing}`);
  return `${rows.length} subject${rows.length === 1 ? '' : 's'}: ${levels.join(', ') || 'none'}${compared ? `; ${trends.join(', ')}` : ''}`;
}

const isTrouble = ({ status, required }: StoredEntry): boolean =>
  status === 'fail' || status === 'warn' || (status === 'skip' && required === true);

function trendOf(run: SubjectRun, earlier: SubjectRun | undefined): Pick<Row, 'trend' | 'changes'> {
  if (!earlier) return { trend: 'new' };
  if (run.problem) return { trend: earlier.problem ? 'same' : 'worse' };
  if (earlier.problem) return { trend: 'better' };
  const changes = { ...changesBetween(earlier, run), not_compared: [] };
  return { trend: gotWorse(changes) ? 'worse' : changes.better.length > 0 ? 'better' : 'same', changes };
}

function noteOn({ problem, objections, tests }: SubjectRun): string | undefined {
  if (problem || objections.length === 0) return problem;
  const troubles = tests.filter(isTrouble);
  const first = troubles.find(({ required }) => required) ?? troubles[0];
  return cut([...objections, ...(first ? [`${first.id}: ${first.detail ?? first.status}`] : [])].join('; '), 400);
}

/** Takes one subject at a time, and keeps only its row, so that no two reports are in memory at once. */
export function fleetResult(
  names: readonly string[],
  tests: readonly SuiteTest[],
  runOf: (name: string) => SubjectRun | undefined,
  baselineOf?: (name: string) => SubjectRun | undefined,
): FleetResult {
  const aboutOf = new Map(tests.map(({ id, about }) => [id, about]));
  const causes = new Map<string, Cause>();

  function blame(name: string, cause: Omit<Cause, 'subjects'>): void {
    const key = `${cause.test} ${cause.what}`;
    const known = causes.get(key) ?? { ...cause, subjects: [] };
    causes.set(key, known);
    known.subjects.push(name);
  }

  function rowOf(name: string): Row {
    const run = runOf(name);
    if (!run) return { name, state: 'missing', note: 'no shard has its result', marks: '', objects: true };
    const { problem, report, objections } = run;
    if (problem) blame(name, { what: String(problem.split('\n')[0]), example: problem });
    for (const { id, status, detail } of run.tests.filter(isTrouble)) {
      blame(name, { test: id, about: aboutOf.get(id), what: run.causes[id] ?? status, example: detail });
    }
    const state = problem ? 'error' : objections.length > 0 ? 'failed' : 'passed';
    const verdicts = new Map(run.tests.map(({ id, status }) => [id, MARKS[status]]));
    const against = baselineOf && trendOf(run, baselineOf(name));
    return {
      ...{ name, state, note: noteOn(run), marks: tests.map(({ id }) => verdicts.get(id) ?? ' ').join('') },
      ...(report && { level: levelAwarded(report), claimed: report.level_claimed }),
      ...against,
      objects: against ? against.trend === 'worse' : state !== 'passed',
    };
  }

  const rows = names.toSorted(compareText).map(rowOf);
  const widestFirst = [...causes.values()].sort((a, b) => b.subjects.length - a.subjects.length);
  return { tests, rows, causes: widestFirst, compared: baselineOf !== undefined };
}
