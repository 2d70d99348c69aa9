import { type ChildProcess, fork } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SubjectRun } from '../../reports/fleet/result.js';
import { isPythonFactory } from '../options/factory.js';
import { withoutSecrets } from '../secrets.js';
import { type Job, untested } from './worker.js';

const WORKING = 'MHS_RUN_FLEET_WORKER';
const LEAVE_MS = 3_000;
const STDERR_TAIL = 1_000;
/** A driver's module is never unloaded, so a process serves only so many. */
const MODULES_A_WORKER = 25;

export const isWorker = process.env[WORKING] !== undefined && process.connected === true;

/** A process that runs subjects, so that one which crashes or spins takes no other with it. */
class Worker {
  /** The JavaScript drivers that it has loaded. */
  modules = 0;
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;
  #stderr = '';

  constructor() {
    // Detached, so that Ctrl-C reaches the fleet's process alone.
    this.#child = fork(String(process.argv[1]), ['fleet'], {
      env: { ...process.env, [WORKING]: '1' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      detached: process.platform !== 'win32',
    });
    this.#ended = once(this.#child, 'exit').catch(() => undefined);
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_TAIL);
    });
    process.on('exit', this.#killIfItMaySpin);
  }

  get usable(): boolean {
    return this.#child.connected && this.modules < MODULES_A_WORKER;
  }

  /** Gives a text instead if the process was lost over it. */
  async run(job: Job, patienceS: number, signal: AbortSignal): Promise<SubjectRun | string> {
    const { factory } = job.flags;
    if (factory !== undefined && !isPythonFactory(factory)) this.modules++;
    this.#stderr = '';
    this.#child.send(job, () => undefined);
    const done = new AbortController();
    const onAbort = (): void => done.abort();
    signal.addEventListener('abort', onAbort);
    const ended = (): Promise<string> => sleep(100).then(() => this.#lastWords());
    return Promise.race([
      once(this.#child, 'message', { signal: done.signal }).then(([run]) => run as SubjectRun),
      once(this.#child, 'exit', { signal: done.signal }).then(ended),
      sleep(patienceS * 1000, `it did not finish within ${patienceS} s (--subject-timeout)`, { signal: done.signal }),
    ])
      .catch((error) => `its process failed: ${error}`)
      .finally(() => {
        signal.removeEventListener('abort', onAbort);
        done.abort();
      });
  }

  /** Let go, it ends what it has started, and then itself. */
  async end(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    await Promise.race([this.#ended, sleep(LEAVE_MS, undefined, { ref: false })]);
    this.#kill();
    process.off('exit', this.#killIfItMaySpin);
  }

  #lastWords(): string {
    const { exitCode, signalCode } = this.#child;
    const said = withoutSecrets(this.#stderr).trim().split('\n').at(-1);
    return `its process ended with ${signalCode ?? `status ${exitCode}`}${said ? `: ${said}` : ''}`;
  }

  readonly #killIfItMaySpin = (): void => {
    if (this.modules > 0) this.#kill();
  };

  #kill(): void {
    const { pid } = this.#child;
    try {
      if (pid !== undefined) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    } catch {
      // It has ended, and left nothing.
    }
  }
}

type Pace = { jobs: number; patienceS: number; signal: AbortSignal };

/** Runs each job, `jobs` at a time, until all are done or the signal ends it. */
export async function runJobs(
  all: readonly Job[],
  pace: Pace,
  onDone: (job: Job, run: SubjectRun) => void,
): Promise<void> {
  const { jobs, patienceS, signal } = pace;
  const queue = all.values();
  process.setMaxListeners(jobs + 10);
  setMaxListeners(jobs + 10, signal);

  async function lane(): Promise<void> {
    let worker: Worker | undefined;

    async function attempt(job: Job): Promise<SubjectRun> {
      if (!worker?.usable) {
        await worker?.end();
        worker = new Worker();
      }
      const hadOthersCode = worker.modules > 0;
      const run = await worker.run(job, patienceS, signal);
      if (typeof run !== 'string') return run;
      await worker.end();
      // An earlier driver's timer may have thrown, so the blame waits for a try in a clean process.
      return hadOthersCode && run.startsWith('its process') && !signal.aborted ? attempt(job) : untested(run);
    }

    try {
      for (const job of queue) {
        const run = signal.aborted ? undefined : await attempt(job);
        if (!run || signal.aborted) return;
        onDone(job, run);
      }
    } finally {
      await worker?.end();
    }
  }

  await Promise.all(Array.from({ length: Math.min(jobs, all.length) }, lane));
}
