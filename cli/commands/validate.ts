import { levelAwarded } from '../../reports/levels.js';
import { EXIT } from '../exit-codes.js';
import { judgeReport, sayFaults } from '../stored-report.js';
import { say, stdout } from '../terminal.js';

export async function validate(file: string, { specs }: { specs?: string[] }): Promise<number> {
  const judged = await judgeReport(file, specs);
  const { valid, report } = judged;
  sayFaults(file, judged, stdout);
  if (!valid || !report) return EXIT.refuted;
  say(
    stdout,
    `${file} is valid: suite ${report.suite_version}, ${report.profile}, claimed=${report.level_claimed} achieved=${levelAwarded(report) ?? 'none'}`,
  );
  stdout.line('This shows that the report is consistent, not that its run took place; verify runs it again.');
  return EXIT.ok;
}
