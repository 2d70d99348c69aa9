import { recordConveyor } from '../../reference/subjects.js';
import { checkWritable } from '../../reports/save-report.js';
import { jsonText } from '../../schemas/i-json.js';
import { EXIT } from '../exit-codes.js';
import { holdsEarlier } from '../output-kinds.js';
import { say, stdout } from '../terminal.js';

export async function record({ out }: { out: string }): Promise<number> {
  const { file, write } = checkWritable(out);
  if (file) holdsEarlier('recording', file, '--out');
  write(`${jsonText(await recordConveyor(), 2)}\n`);
  say(stdout, `saved ${out}`);
  return EXIT.ok;
}
