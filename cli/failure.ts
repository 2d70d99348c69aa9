import { CommanderError } from 'commander';
import { SpecError } from '../interpreter/compile/fault.js';
import { messageOf } from '../schemas/input-file.js';
import { EXIT } from './exit-codes.js';
import { withoutSecrets } from './secrets.js';
import { say, stderr } from './terminal.js';

/** By name, as an error may come from a driver's own copy of this package. */
const EXIT_BY_ERROR: Record<string, number> = {
  UsageError: EXIT.usage,
  TransportFault: EXIT.transport,
  Interrupted: EXIT.interrupted,
  NotSafe: EXIT.notSafe,
};

/** Says what went wrong, without a stack trace. */
export async function exitCodeOf(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (error instanceof SpecError) {
    const { renderFaults } = await import('../reports/terminal/diagnostic.js');
    stderr.line(
      `${renderFaults(error.diagnostics, stderr.style)}\n\nmhs-run: ${error.diagnostics.length} fault(s) in the specs; nothing was sent`,
    );
    return EXIT.usage;
  }
  say(stderr, `mhs-run: ${withoutSecrets(messageOf(error))}`);
  return EXIT_BY_ERROR[error instanceof Error ? error.name : ''] ?? EXIT.refuted;
}
