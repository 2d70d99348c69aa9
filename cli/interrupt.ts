import { EXIT } from './exit-codes.js';
import { stderr } from './terminal.js';

/** Aborted by the first Ctrl-C, SIGTERM or hang-up. The second ends the process, whose exit kills any child. */
export function interruptSignal(notice?: string): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (controller.signal.aborted) process.exit(EXIT.interrupted);
      if (notice) stderr.line(notice);
      controller.abort();
    });
  }
  return controller.signal;
}

export const WINDING_DOWN = '\nmhs-run: interrupted; cancelling and cleaning up (press Ctrl-C again to end at once)';
