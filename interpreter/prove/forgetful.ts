import { rmSync } from 'node:fs';
import type { DirectSource } from '../run/source.js';

/** A subject that starts on an empty state folder: `always`, or as one does that saves only when it is closed. */
export function forgetful(source: DirectSource, always: boolean): DirectSource {
  let killed = false;
  const kill = (): void => {
    killed = true;
  };
  return {
    ...source,
    async open(allowActuation, patience, stateDir) {
      if (stateDir !== undefined && (always || killed)) rmSync(stateDir, { recursive: true });
      killed = false;
      return { ...(await source.open(allowActuation, patience, stateDir)), kill };
    },
  };
}
