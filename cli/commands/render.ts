import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { explainTest } from '../../interpreter/review/explain.js';
import { readKnownFailures } from '../../reports/known-failures.js';
import type { Report } from '../../reports/report.js';
import { renderSummary } from '../../reports/terminal/summary.js';
import { EXIT } from '../exit-codes.js';
import { strictObjections } from '../objections.js';
import type { OutputFlags } from '../options/groups.js';
import { Outputs } from '../outputs.js';
import { judgeReport, sayFaults } from '../stored-report.js';
import { say, stderr, stdout } from '../terminal.js';

type RenderFlags = OutputFlags & { specs?: string[] };

export async function render(file: string, flags: RenderFlags): Promise<number> {
  const outputs = new Outputs(flags, [file, flags.knownFailures], stdout);
  return outputs.during(() => renderTo(outputs, file, flags));
}

async function renderTo(outputs: Outputs, file: string, flags: RenderFlags): Promise<number> {
  const judged = await judgeReport(file, flags.specs);
  const { table } = judged;
  sayFaults(file, judged, stderr);
  if (!judged.valid || !judged.report) return EXIT.refuted;
  // A report may leave out what the suite's table says of each test.
  const tests = judged.report.tests.map((entry) => {
    const { name = entry.id, level = 'CL0', spec_ref = entry.id } = table.tests.find(({ id }) => id === entry.id) ?? {};
    return { name, level, spec_ref, required: false, duration_ms: 0, ...entry };
  });
  const report = { ...judged.report, tests } as Report;
  const known = flags.knownFailures === undefined ? [] : readKnownFailures(flags.knownFailures, table);
  const suite = flags.html === undefined ? undefined : await compileSuite(flags.specs);
  const sentences = Object.fromEntries(
    suite?.tests.map((test) => [test.id, explainTest(test, suite.procedures).assertions]) ?? [],
  );
  stdout.line(
    renderSummary(
      { report, table, outcomes: [], rerun: (id) => `mhs-run <subject> --only ${id} --trace`, notices: [] },
      stdout.style,
    ),
  );
  const objections = strictObjections(report, { strict: flags.strict, known });
  for (const objection of objections) say(stdout, objection);
  return outputs.save(report, { table, sentences }, { objections });
}
