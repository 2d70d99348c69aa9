import { recordConveyor } from '../../reference/subjects.js';
import { writeAtomically } from '../../reports/save-report.js';
import { EXIT } from '../exit-codes.js';
import { say, stdout } from '../terminal.js';

export async function record({ out }: { out: string }): Promise<number> {
  writeAtomically(out, `${JSON.stringify(await recordConveyor(), null, 2)}\n`);
  say(stdout, `saved ${out}`);
  return EXIT.ok;
}
