import type { Subject } from '../catalogue/subject.js';
import { cappingTests, levelAwarded } from '../reports/levels.js';
import type { Report } from '../reports/report.js';
import type { Level } from '../schemas/result.js';

type Flags = { package?: string; level?: Level; requireLevel?: Level };

const NOTHING_TO_LIMIT =
  'this driver declares no limit at all and passed every other required test, so CL2 is accepted, as OpenMHS accepts it; --require-level CL3 refuses it';

/** The level that decides the exit code, and why if nobody asked for it. */
export function requiredLevel(flags: Flags, report: Report, { bindings }: Subject): { level: Level; why?: string } {
  const asked = flags.requireLevel ?? flags.level;
  const caps = cappingTests(report.tests, report.level_claimed);
  // Without a limit, the test of limits can only skip; so one skip alone is that one.
  const lacksOnlyLimits =
    bindings.every(({ limited }) => !limited) &&
    caps.length === 1 &&
    caps[0]?.status === 'skip' &&
    levelAwarded(report) === 'CL2';
  if (asked === undefined && flags.package !== undefined && lacksOnlyLimits)
    return { level: 'CL2', why: NOTHING_TO_LIMIT };
  return { level: asked ?? report.level_claimed };
}
