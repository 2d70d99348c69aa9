import { vi } from 'vitest';
import { exitCodeOf } from '../../cli/failure.js';
import { dangers } from '../../cli/last-words.js';
import { commandLine } from '../../cli/program.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

let busy = false;

/**
 * Runs a command line in this process, at a fraction of the cost of `mhsRun` and with the same result. Take `mhsRun`
 * where the process matters: for signals, environment, tokens, hardware, a driver's module, or commands side by side.
 */
export async function callCommand(args, { cwd = process.cwd() } = {}) {
  if (busy) throw new Error('commands in one process share its folder and streams; use mhsRun');
  const home = process.cwd();
  process.chdir(cwd);
  busy = true;
  const seen = { code: undefined, stdout: '', stderr: '', output: '' };
  const spies = ['stdout', 'stderr'].map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text, done) => {
      seen[name] += text;
      seen.output += text;
      done?.();
      return true;
    }),
  );
  const listeners = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)));
  const finish = async (code) => {
    seen.code = code;
  };
  try {
    await commandLine(finish)
      .parseAsync(args, { from: 'user' })
      .catch((error) => exitCodeOf(error).then(finish));
  } finally {
    for (const spy of spies) spy.mockRestore();
    for (const signal of SIGNALS) {
      for (const listener of process.listeners(signal)) if (!listeners.has(listener)) process.off(signal, listener);
    }
    process.chdir(home);
    busy = false;
  }
  if (dangers.splice(0).length > 0) throw new Error('only a process says last that hardware is not safe; use mhsRun');
  return seen;
}
