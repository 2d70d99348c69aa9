import { statSync } from 'node:fs';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { type Difference, diffSuites } from '../../interpreter/review/diff.js';
import { changesBetween, gotWorse } from '../../reports/changes.js';
import { renderChanges } from '../../reports/terminal/changes.js';
import { EXIT } from '../exit-codes.js';
import { intactReport } from '../stored-report.js';
import { printJson, sayLines, stdout } from '../terminal.js';

function differenceLines({ at, old, new: now }: Difference): string[] {
  return [`  ${at}`, ...(old === undefined ? [] : [`    - ${old}`]), ...(now === undefined ? [] : [`    + ${now}`])];
}

function isReportFile(path: string): boolean {
  return !/\.ya?ml$/i.test(path) && (statSync(path, { throwIfNoEntry: false })?.isFile() ?? /\.json$/i.test(path));
}

function diffReports(older: string, newer: string, json: boolean | undefined): number {
  const [was, now] = [intactReport(older), intactReport(newer)];
  const changes = changesBetween({ tests: was.tests, report: was }, { tests: now.tests, report: now });
  if (json) printJson(changes);
  else stdout.line(renderChanges(changes, older, stdout.style));
  return gotWorse(changes) ? EXIT.belowLevel : EXIT.ok;
}

export async function diff(older: string, newer: string, { json }: { json?: boolean }): Promise<number> {
  if ([older, newer].some(isReportFile)) return diffReports(older, newer, json);
  const changes = diffSuites(await compileSuite([older]), await compileSuite([newer]));
  const { added, retired, changed, procedures, groups, bump, reasons } = changes;
  if (json) printJson(changes);
  else if (bump === 'none') stdout.line('no change in meaning; version bump: none');
  else {
    sayLines(stdout, [
      ...added.map((id) => `added ${id}`),
      ...retired.map((id) => `retired ${id}`),
      ...changed.flatMap(({ id, differences }) => {
        const own = differences.filter(({ procedure }) => procedure === undefined);
        return own.length > 0 ? [`changed ${id}`, ...own.flatMap(differenceLines)] : [];
      }),
      ...procedures.flatMap(({ procedure, differences, tests }) => [
        `changed procedure ${procedure}, and so ${tests.join(', ')}`,
        ...differences.flatMap(differenceLines),
      ]),
      ...(groups
        ? [
            'changed suite.yaml',
            ...differenceLines({ at: 'groups', old: groups.old.join(', '), new: groups.new.join(', ') }),
          ]
        : []),
      '',
      `version bump (GOV-026): ${bump.toUpperCase()}`,
      ...reasons.map((reason) => `  ${reason}`),
    ]);
  }
  return EXIT.ok;
}
