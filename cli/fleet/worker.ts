import { on } from 'node:events';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import type { Suite } from '../../interpreter/compile/plan.js';
import type { SubjectRun } from '../../reports/fleet/result.js';
import { messageOf } from '../../schemas/input-file.js';
import type { TestOutcome } from '../../schemas/result.js';
import { optimiseOnlyWhatIsHot } from '../engine.js';
import { levelObjections, partialObjections, strictObjections } from '../objections.js';
import { sourceOf } from '../options/subject.js';
import { planRun, runPlanned } from '../planned-run.js';
import { withoutSecrets } from '../secrets.js';
import type { FleetSubject } from './fleet-file.js';

/** Absolute, as the worker moves from folder to folder. */
export type Specs = { paths: string[]; only?: string[]; partial: boolean };
export type Job = FleetSubject & { specs: Specs };

const WIND_DOWN_MS = 1_500;

/** The sentence is free of devices and values, so it is the same wherever the same thing is wrong. */
function causeOf({ entry, sentences, failures, skips }: TestOutcome): [string, string][] {
  const sentence = sentences.find(({ held }) => !held)?.sentence;
  const cause = entry.status === 'skip' ? skips[0]?.reason : sentence ? `not so: ${sentence}` : failures[0]?.code;
  return cause === undefined || entry.status === 'pass' ? [] : [[entry.id, cause]];
}

async function runJob({ flags, cwd, specs }: Job, suite: Promise<Suite>, signal: AbortSignal): Promise<SubjectRun> {
  process.chdir(cwd);
  const planned = planRun(await suite, await sourceOf(flags), flags, { partial: specs.partial, signal });
  const { tests, report, outcomes, requireLevel, interrupted } = await runPlanned(planned);
  if (interrupted) throw new Error('it was interrupted');
  const { known } = planned;
  const objections = [
    ...levelObjections({ tests, report }, requireLevel),
    ...partialObjections({ tests, report }, known),
    ...strictObjections({ tests }, { strict: flags.strict, known }),
  ];
  return { tests, report, objections, causes: Object.fromEntries(outcomes.flatMap(causeOf)) };
}

/** Runs the subjects that the fleet's process sends, one at a time, until that one lets go. */
export async function work(): Promise<void> {
  // One token for all would go to every endpoint of the fleet; each names its own token-file.
  delete process.env.MHS_TOKEN;
  const letGo = new AbortController();
  process.once('disconnect', () => {
    letGo.abort();
    // The exit ends whatever this process has started.
    setTimeout(() => process.exit(), WIND_DOWN_MS);
  });
  optimiseOnlyWhatIsHot();
  let suite: Promise<Suite> | undefined;
  for await (const [job] of on(process, 'message', { close: ['disconnect'] }) as AsyncIterable<[Job]>) {
    suite ??= compileSuite(job.specs.paths, job.specs.only);
    const run = await runJob(job, suite, letGo.signal).catch((error) => untested(withoutSecrets(messageOf(error))));
    if (process.connected) process.send?.(run);
  }
}

export function untested(problem: string): SubjectRun {
  return { problem, tests: [], objections: [], causes: {} };
}
