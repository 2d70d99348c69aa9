import { EXIT } from './exit-codes.js';
import { stderr } from './terminal.js';

/** Under npx or `timeout`, one signal comes twice: to the process group, and passed on by the parent. */
const SAME_SIGNAL_MS = 300;

let actuatingRun: AbortController | undefined;

/** A driver in this process may throw where nothing catches it. Gives whether a run now winds down, and must be let to. */
export function interruptActuatingRun(): boolean {
  actuatingRun?.abort();
  return actuatingRun !== undefined;
}

/** Aborted by the first Ctrl-C, SIGTERM or hang-up. The second ends the process, whose exit kills any child. */
export function interruptSignal(notice?: string, actuates = false): AbortSignal {
  const controller = new AbortController();
  if (actuates) actuatingRun = controller;
  let firstAt: number | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > SAME_SIGNAL_MS) process.exit(EXIT.interrupted);
      if (controller.signal.aborted) return;
      if (notice) stderr.line(notice);
      controller.abort();
    });
  }
  return controller.signal;
}

export const WINDING_DOWN = '\nmhs-run: interrupted; cancelling and cleaning up (press Ctrl-C again to end at once)';
