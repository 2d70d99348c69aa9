import { EXIT } from './exit-codes.js';
import { exitCodeOf } from './failure.js';
import { interruptActuatingRun } from './interrupt.js';
import { dangers } from './last-words.js';
import { commandLine } from './program.js';
import { flush, keepStdoutClean, say, stderr, stdoutFault } from './terminal.js';

/** The exit code of an uncaught error for which a run is winding down. */
let crashed: number | undefined;

async function finish(ending: number): Promise<never> {
  const code = dangers.length > 0 ? EXIT.notSafe : (crashed ?? ending);
  await flush();
  const fault = stdoutFault();
  if (fault) say(stderr, `mhs-run: ${fault}`);
  if (dangers.length > 0) say(stderr, ['', ...dangers].join('\n'));
  await flush();
  // A driver's module may leave a timer behind; the output has gone out, so nothing is cut.
  process.exit(fault && code === EXIT.ok ? EXIT.usage : code);
}

function fail(error: unknown): void {
  void exitCodeOf(error).then(finish);
}

function crash(error: unknown): void {
  if (interruptActuatingRun()) {
    if (crashed === undefined) void exitCodeOf(error);
    crashed = EXIT.refuted;
  } else fail(error);
}

keepStdoutClean();
process.on('uncaughtException', crash).on('unhandledRejection', crash);
// Should the command be left waiting for what can never come, Node ends by itself, and that is no success.
process.exitCode = 1;
commandLine(finish).parseAsync().catch(fail);
