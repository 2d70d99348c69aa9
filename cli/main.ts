import { EXIT } from './exit-codes.js';
import { exitCodeOf } from './failure.js';
import { commandLine } from './program.js';
import { flush, keepStdoutClean, say, stderr, stdoutFault } from './terminal.js';

async function finish(code: number): Promise<never> {
  await flush();
  const fault = stdoutFault();
  if (fault) say(stderr, `mhs-run: ${fault}`);
  await flush();
  // A driver's module may leave a timer behind; the output has gone out, so nothing is cut.
  process.exit(fault && code === EXIT.ok ? EXIT.usage : code);
}

function fail(error: unknown): void {
  void exitCodeOf(error).then(finish);
}

keepStdoutClean();
process.on('uncaughtException', fail).on('unhandledRejection', fail);
// Should the command be left waiting for what can never come, Node ends by itself, and that is no success.
process.exitCode = 1;
commandLine(finish).parseAsync().catch(fail);
