import { setFlagsFromString } from 'node:v8';

/**
 * A run is over before most optimised code has paid for itself, and the optimiser's threads take a core from the
 * endpoint. Call this once Node's own modules are loaded: their bytecode is kept for the default flags only.
 */
export function optimiseOnlyWhatIsHot(): void {
  // Later versions have no such flag, and say so on stderr.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=400000');
}
