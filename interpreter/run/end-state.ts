import { safeText } from '../../reports/terminal/safe-text.js';
import type { EndState, Journal } from '../endpoint/gate/journal.js';
import type { Target } from '../endpoint/target.js';

const GO_AND_LOOK = 'GO TO THE MACHINE AND MAKE IT SAFE';
export const NOT_SAFE_EXIT = 6;

export function describeEndState({ device_id, safe, seen }: EndState): string {
  const line = safe
    ? `${device_id} is in its declared safe state: ${seen.join('; ')}`
    : `DANGER: THE SAFE STATE OF ${device_id} COULD NOT BE SHOWN: ${seen.join('; ')}. ${GO_AND_LOOK}.`;
  return safeText(line, 2000);
}

/** How the run leaves each hardware device that it actuated; those that need a look come last. */
export function endStatesOf(journal: Journal, conceal: (text: string) => string): EndState[] {
  const states = new Map(journal.endStates);
  for (const device_id of journal.actuated()) {
    if (states.get(device_id)?.safe === false) continue;
    states.set(device_id, { device_id, safe: false, seen: ['the run ended before it could make it safe'] });
  }
  return [...states.values()]
    .map(({ device_id, safe, seen }) => ({ device_id: conceal(device_id), safe, seen: seen.map(conceal) }))
    .sort((a, b) => Number(b.safe) - Number(a.safe));
}

/** The run has actuated hardware whose safe state it cannot show. */
export class NotSafe extends Error {
  override readonly name = 'NotSafe';
}

/** An error that ends a run still says how the machines were left. */
export function withEndStates(error: Error, states: readonly EndState[]): Error {
  if (states.length === 0) return error;
  const message = [error.message, ...states.map(describeEndState)].join('\n');
  return states.every(({ safe }) => safe) ? Object.assign(error, { message }) : new NotSafe(message, { cause: error });
}

/** Should the process end in mid-run, as on a second Ctrl-C, its last words are these. Returns what calls that off. */
export function warnOnExit(states: () => EndState[]): () => void {
  const warn = (): void => {
    for (const state of states().filter(({ safe }) => !safe)) {
      process.stderr.write(`\n${describeEndState(state)}\n`);
      process.exitCode = NOT_SAFE_EXIT;
    }
  };
  process.on('exit', warn);
  return () => void process.off('exit', warn);
}

/** How an interrupted run leaves each device that gets no end state, those that need a look first. */
export async function deviceStates(target: Target): Promise<string[]> {
  const { journal, devices } = target.gate;
  const [latched, doubtful, calm]: [string[], string[], string[]] = [[], [], []];
  for (const [id, device] of devices) {
    if (journal.actuated().includes(id)) continue;
    const reading = await target.readLatch(device).catch(() => undefined);
    const doubt = journal.inDoubt().includes(id) ? '; the outcome of a command to it is unknown' : '';
    if (reading?.latched) latched.push(`${id} is LATCHED: it needs a reset${doubt}`);
    else if (!reading) doubtful.push(`${id} does not say what state it is in: go and look${doubt}`);
    else (doubt ? doubtful : calm).push(`${id} is not latched, at revision ${reading.revision}${doubt}`);
  }
  return [...latched, ...doubtful, ...calm];
}

export function unknownOutcomes(journal: Journal): string[] {
  return journal.inDoubt().map((id) => `the outcome of a command to the hardware ${id} is unknown: go and look`);
}
