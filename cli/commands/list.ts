import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { explainProcedures, explainTest, type ProcedureExplanation } from '../../interpreter/review/explain.js';
import { type BreadthOptions, breadthAsked, isInBreadth } from '../../reports/suite-version.js';
import { compareText } from '../../schemas/json.js';
import { EXIT } from '../exit-codes.js';
import { printJson, sayLines, stdout } from '../terminal.js';

const WEIGHTS = { always: 'required', conditional: 'conditional', never: 'optional' };

function listProcedures(procedures: readonly ProcedureExplanation[], json = false): number {
  const rows = procedures.map(
    ({ procedure, takes, name }) => `${`${procedure}(${takes.join(', ')})`.padEnd(40)}  ${name}`,
  );
  if (json) printJson({ procedures });
  else sayLines(stdout, [...rows, '', `${rows.length} procedure(s); mhs-run explain NAME says more`]);
  return EXIT.ok;
}

export async function list(
  paths: string[],
  { procedures, json, ...asked }: BreadthOptions & { procedures?: boolean; json?: boolean },
): Promise<number> {
  const suite = await compileSuite(paths);
  if (procedures) return listProcedures(explainProcedures(suite), json);
  const tests = suite.tests
    .filter((test) => isInBreadth(test, breadthAsked(asked)) || suite.namesExtended)
    .sort((a, b) => Number(a.extended) - Number(b.extended) || compareText(a.level + a.id, b.level + b.id));
  if (json) {
    printJson({ tests: tests.map((test) => explainTest(test, suite.procedures)) });
    return EXIT.ok;
  }
  const rows = tests.map((test) =>
    [
      test.level,
      test.id.padEnd(10),
      (test.extended ? 'extended' : WEIGHTS[test.required]).padEnd(11),
      test.sends.padEnd(9),
      (test.about ?? '').padEnd(7),
      test.name,
    ].join('  '),
  );
  const further = suite.tests.length - tests.length;
  sayLines(stdout, [...rows, '', `${tests.length} test(s)${further > 0 ? `; --extended lists ${further} more` : ''}`]);
  return EXIT.ok;
}
