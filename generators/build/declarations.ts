import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { packageFile } from '../../schemas/package-file.js';

/** TypeScript 7 has no compiler API, so its command is run. */
export function writeDeclarations(outdir: string): void {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
  const options = ['--project', packageFile(), '--declaration', '--emitDeclarationOnly', '--outDir', outdir];
  // Its messages go to stderr, because `npm pack --json` needs stdout for itself.
  const { status } = spawnSync(process.execPath, [tsc, ...options], { stdio: ['ignore', process.stderr, 'inherit'] });
  if (status !== 0) throw new Error('tsc could not write the declarations');
}
