import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { EXIT } from '../exit-codes.js';
import { stdout } from '../terminal.js';

export async function check(paths: string[], flags: { watch?: boolean }): Promise<number> {
  if (flags.watch) return (await import('../watch.js')).watch(paths, () => check(paths, {}));
  const { tests } = await compileSuite(paths);
  stdout.line(`${tests.length} spec(s) compile`);
  return EXIT.ok;
}
