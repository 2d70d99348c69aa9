import { type FleetResult, MARKS, standings } from './result.js';

export const FLEET_KIND = 'mhs-run.fleet';

const VERDICTS = new Map<string, string>(Object.entries(MARKS).map(([verdict, mark]) => [mark, verdict]));

export function fleetJson(result: FleetResult): object {
  const { tests, rows, causes } = result;
  return {
    kind: FLEET_KIND,
    passed: !rows.some(({ objects }) => objects),
    totals: Object.fromEntries(standings(result).map(({ standing, count }) => [standing, count])),
    subjects: rows.map(({ marks, objects, ...row }) => ({
      ...row,
      tests: Object.fromEntries(
        tests.flatMap(({ id }, index) =>
          VERDICTS.has(marks.charAt(index)) ? [[id, VERDICTS.get(marks.charAt(index))]] : [],
        ),
      ),
    })),
    causes,
  };
}
