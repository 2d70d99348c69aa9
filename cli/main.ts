import { exitCodeOf } from './failure.js';
import { commandLine } from './program.js';
import { flush, keepStdoutClean } from './terminal.js';

async function finish(code: number): Promise<never> {
  await flush();
  // A driver's module may leave a timer behind; the output has gone out, so nothing is cut.
  process.exit(code);
}

keepStdoutClean();
for (const event of ['uncaughtException', 'unhandledRejection'] as const) {
  process.on(event, (error: unknown) => void exitCodeOf(error).then(finish));
}
let exitCode = 0;
await commandLine((code) => {
  exitCode = code;
})
  .parseAsync()
  .catch(async (error) => {
    exitCode = await exitCodeOf(error);
  });
await finish(exitCode);
