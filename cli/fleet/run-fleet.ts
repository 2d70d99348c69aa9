import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { findFiles } from '../../interpreter/compile/find-files.js';
import { lockEntry } from '../../interpreter/compile/lock.js';
import { selectTests } from '../../interpreter/run/select.js';
import { digest } from '../../schemas/digest.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import { compareText } from '../../schemas/json.js';
import { interruptSignal } from '../interrupt.js';
import { isPythonFactory } from '../options/factory.js';
import { type FleetFlags, sharedRunFlags } from '../options/fleet.js';
import { claimOf, refuseMisfits } from '../planned-run.js';
import { sayLines, stderr } from '../terminal.js';
import type { FleetSubject } from './fleet-file.js';
import { runJobs } from './pool.js';
import { progressOf } from './progress.js';
import type { FleetStore, Roster } from './store.js';
import { inShard } from './subjects.js';
import type { Job } from './worker.js';

const USUAL_PATIENCE_S = 600;

export type FleetPlan = { roster: Roster; jobs: Job[] };

/** Everything that can be refused is refused here, before anything starts. */
export async function planFleet(subjects: readonly FleetSubject[], flags: FleetFlags): Promise<FleetPlan> {
  const { only, shard = { index: 1, of: 1 } } = flags;
  const paths = (flags.specs ?? []).map((path) => resolve(path));
  const partial = only !== undefined || !findFiles(paths).whole;
  const { python, ...shared } = sharedRunFlags(flags);
  // Known failures may name any test of the suite.
  const compiled = subjects.some((subject) => subject.flags.knownFailures !== undefined) ? undefined : only;
  const jobs = subjects.map(({ name, cwd, flags: own }): Job => {
    const takesPython = own.package !== undefined || (own.factory !== undefined && isPythonFactory(own.factory));
    const merged = {
      ...shared,
      ...(takesPython && python && { python: /[\\/]/.test(python) ? resolve(python) : python }),
      ...own,
      // A fleet file serves whole runs too, so its required levels are no objection to a partial one.
      ...(partial && { requireLevel: shared.requireLevel }),
    };
    try {
      refuseMisfits(merged, partial);
    } catch (error) {
      throw new UsageError(`subject ${name}: ${messageOf(error)}`);
    }
    return { name, cwd, flags: merged, specs: { paths, only: compiled, partial } };
  });
  const suite = await compileSuite(paths, only);
  selectTests(suite, { ...shared, level: claimOf(shared, partial) });
  const tests = suite.tests.map(lockEntry).sort((a, b) => compareText(a.id, b.id));
  const roster = { run: digest([tests, shared]), names: subjects.map(({ name }) => name), tests };
  return { roster, jobs: inShard(jobs, shard) };
}

/** Gives false after an interrupt. */
export async function runFleet({ roster, jobs }: FleetPlan, store: FleetStore, flags: FleetFlags): Promise<boolean> {
  const digestsOf = (job: Job): { job: string; run: string } => ({
    job: digest([roster.run, job.flags]),
    run: roster.run,
  });
  function isDone(job: Job): boolean {
    const kept = store.load(job.name);
    return kept?.job === digestsOf(job).job && kept.problem === undefined;
  }
  const left = flags.resume ? jobs.filter((job) => !isDone(job)) : jobs;
  if (flags.resume) sayLines(stderr, [`${jobs.length - left.length} of ${jobs.length} are done already`]);
  store.saveRoster(roster);
  for (const { name, specs } of left) {
    store.forget(name);
    if (!specs.partial) store.setAside(name);
  }
  const signal = interruptSignal('\nmhs-run: interrupted; ending the subjects that are under way');
  const progress = progressOf(left.length);
  // A run waits for some of its time, so one more than the cores keeps them busy.
  const pace = {
    jobs: flags.jobs ?? availableParallelism() + 1,
    patienceS: flags.subjectTimeout ?? USUAL_PATIENCE_S,
    signal,
  };
  await runJobs(left, pace, (job, run) => {
    store.save(job.name, run, digestsOf(job));
    progress(job.name);
  });
  return !signal.aborted;
}
