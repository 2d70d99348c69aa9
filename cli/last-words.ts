import type { EndState } from '../interpreter/endpoint/gate/journal.js';
import { describeEndState } from '../interpreter/run/end-state.js';

/** What the process says after all else, and exits 6 for: the hardware whose safe state a run could not show. */
export const dangers: string[] = [];

/** Gives a line for each device, for the summary. */
export function noteEndStates(states: readonly EndState[]): string[] {
  dangers.push(...states.filter(({ safe }) => !safe).map(describeEndState));
  return states.map(describeEndState);
}
