import { matchesCapability } from '../../catalogue/classes.js';
import { isAtOrBelow } from '../../reports/levels.js';
import { type BreadthOptions, breadthAsked, isInBreadth } from '../../reports/suite-version.js';
import { UsageError } from '../../schemas/input-file.js';
import { compareText } from '../../schemas/json.js';
import type { Level } from '../../schemas/result.js';
import { suggest } from '../../schemas/suggest.js';
import type { Suite, TestPlan } from '../compile/plan.js';

type Choice = BreadthOptions & { level: Level; only?: readonly string[] };

/** The tests to run, in order: by group, level and id, then the self-checks, then the extended tests likewise. */
export function selectTests(suite: Suite, { level, only, ...asked }: Choice): TestPlan[] {
  const inReach = (test: TestPlan): boolean =>
    isAtOrBelow(test.level, level) && (isInBreadth(test, breadthAsked(asked)) || suite.namesExtended);
  const chosen = only
    ? only.flatMap((pattern) => matching(pattern, suite.tests, inReach))
    : suite.tests.filter(inReach);
  if (chosen.length === 0) throw new UsageError(`none of these tests is at or below ${level}; raise --level`);
  const rank = ({ extended, after, group, level, last, id }: TestPlan): string =>
    [extended, after === 'all', String(suite.groups.indexOf(group)).padStart(4), level, last, id].join(' ');
  const byId = new Map(suite.tests.map((test) => [test.id, test]));
  const ordered = new Set<TestPlan>();
  const place = (test: TestPlan | undefined): void => {
    if (!test || ordered.has(test)) return;
    if (test.after !== 'all') for (const id of test.after) place(byId.get(id));
    ordered.add(test);
  };
  for (const test of chosen.toSorted((a, b) => compareText(rank(a), rank(b)))) place(test);
  return [...ordered];
}

/** A test that is named outright runs whatever the claim; a glob keeps to it. */
function matching(pattern: string, tests: readonly TestPlan[], inReach: (test: TestPlan) => boolean): TestPlan[] {
  const wanted = pattern.trim().toUpperCase();
  const matched = tests.filter((test) => matchesCapability(wanted, test.id));
  const chosen = matched.filter((test) => test.id === wanted || inReach(test));
  if (chosen.length > 0) return chosen;
  const ids = tests.map(({ id }) => id);
  const hint = matched.length > 0 ? 'raise --level, or add --driver-tests or --extended' : suggest(wanted, ids);
  throw new UsageError(`${pattern} matches no test of this run${hint ? `; ${hint}` : ''}`);
}
