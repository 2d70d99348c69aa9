import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SpecError } from '../interpreter/compile/fault.js';
import { findFiles } from '../interpreter/compile/find-files.js';
import { EXIT } from './exit-codes.js';
import { exitCodeOf } from './failure.js';
import { interruptSignal } from './interrupt.js';
import { stderr } from './terminal.js';

const LOOK_EVERY_MS = 150;

/** Polled, since change events lose track of a file that an editor saves by renaming another over it. */
function fingerprint(paths: readonly string[]): string | undefined {
  try {
    return findFiles(paths)
      .files.map((file) => `${file} ${statSync(file).ctimeMs} ${statSync(file).size}`)
      .join('\n');
  } catch {
    // In the midst of such a save.
    return undefined;
  }
}

/** Repeats `work` whenever a spec changes, until Ctrl-C. A mistake on the command line ends it at once. */
export async function watch(paths: readonly string[], work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const signal = interruptSignal();
  for (let first = true; !signal.aborted; first = false) {
    const seen = fingerprint(paths);
    await work(signal).catch((error) => {
      if (first && !(error instanceof SpecError)) throw error;
      return exitCodeOf(error);
    });
    if (!signal.aborted) stderr.line('\nwatching for changes; Ctrl-C ends');
    while (!signal.aborted && (fingerprint(paths) ?? seen) === seen) await sleep(LOOK_EVERY_MS);
  }
  return EXIT.interrupted;
}
