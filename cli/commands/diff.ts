import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { type Difference, diffSuites } from '../../interpreter/review/diff.js';
import { EXIT } from '../exit-codes.js';
import { printJson, sayLines, stdout } from '../terminal.js';

function differenceLines({ procedure, at, old, new: now }: Difference): string[] {
  return [
    `  ${procedure ? `procedure ${procedure}: ` : ''}${at}`,
    ...(old === undefined ? [] : [`    - ${old}`]),
    ...(now === undefined ? [] : [`    + ${now}`]),
  ];
}

export async function diff(older: string, newer: string, { json }: { json?: boolean }): Promise<number> {
  const changes = diffSuites(await compileSuite([older]), await compileSuite([newer]));
  const { added, retired, changed, groups, bump, reasons } = changes;
  if (json) printJson(changes);
  else if (bump === 'none') stdout.line('no change in meaning; version bump: none');
  else {
    sayLines(stdout, [
      ...added.map((id) => `added ${id}`),
      ...retired.map((id) => `retired ${id}`),
      ...changed.flatMap(({ id, differences }) => [`changed ${id}`, ...differences.flatMap(differenceLines)]),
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
