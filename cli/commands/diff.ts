import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { type Difference, diffSuites } from '../../interpreter/review/diff.js';
import { EXIT } from '../exit-codes.js';
import { printJson, sayLines, stdout } from '../terminal.js';

function differenceLines({ at, old, new: now }: Difference): string[] {
  return [`  ${at}`, ...(old === undefined ? [] : [`    - ${old}`]), ...(now === undefined ? [] : [`    + ${now}`])];
}

export async function diff(older: string, newer: string, { json }: { json?: boolean }): Promise<number> {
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
