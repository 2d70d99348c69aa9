import { fleetResult } from '../../reports/fleet/result.js';

export const HOSTILE = '<img src=x onerror=alert(1)> `|` @all \u001b[2J';

/** Every subject fails the first test, for its runtime; subject N also fails test N modulo 40; the last has no result. */
export function sampleFleet(count) {
  const tests = Array.from({ length: 60 }, (_, index) => ({
    id: `TRY-${String(index).padStart(3, '0')}`,
    name: 'a trial',
    about: index === 0 ? 'runtime' : 'driver',
  }));
  const names = Array.from({ length: count }, (_, index) => `driver-${String(index).padStart(4, '0')}`);
  function runOf(name) {
    const number = names.indexOf(name);
    if (number === count - 1) return { problem: HOSTILE, tests: [], objections: [], causes: {} };
    const fails = (index) => index === 0 || index === number % 40;
    const entries = tests.map(({ id }, index) => ({
      id,
      status: fails(index) ? 'fail' : 'pass',
      detail: `${name} ${HOSTILE}`,
    }));
    const report = { level_claimed: 'CL3', level_achieved: number % 4 === 1 ? 'CL2' : 'CL3', tests: entries };
    return {
      report,
      tests: entries,
      objections: number % 4 === 1 ? ['below the level'] : [],
      causes: { 'TRY-000': 'not so: it is sound' },
    };
  }
  return fleetResult(names, tests, runOf);
}
