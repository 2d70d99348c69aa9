import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 2_000;
const POLL_MS = 10;

/** Windows has no process groups to signal; there the child stands for its group. */
export const HAS_GROUPS = process.platform !== 'win32';

const living = new Set<ProcessGroup>();
process.on('exit', () => {
  for (const group of living) group.kill();
});

/** A child that leads its own process group, with all that it started. None of it outlives this process. */
export class ProcessGroup {
  #exited: Promise<unknown> | undefined;

  constructor(private readonly leader: ChildProcess) {
    if (leader.pid === undefined) return;
    this.#exited = new Promise((resolve) => leader.once('exit', resolve));
    leader.once('exit', () => this.#signal(0));
    living.add(this);
  }

  /** For a leader whose input was closed: time to leave (TPT-008), then TERM, then KILL (TPT-009). */
  async end(): Promise<void> {
    await this.#leaderExit();
    this.#signal('SIGTERM');
    const deadline = performance.now() + GRACE_MS;
    while (this.#signal(0) && performance.now() < deadline) await sleep(POLL_MS);
    this.kill();
    await this.#leaderExit();
  }

  kill(): void {
    this.#signal('SIGKILL');
    living.delete(this);
  }

  async #leaderExit(): Promise<void> {
    await Promise.race([this.#exited, sleep(GRACE_MS, undefined, { ref: false })]);
  }

  /** False once the group is empty. It is then never signalled again, since its id may go to a stranger. */
  #signal(signal: NodeJS.Signals | 0): boolean {
    const { pid } = this.leader;
    if (pid === undefined || !living.has(this)) return false;
    try {
      return process.kill(HAS_GROUPS ? -pid : pid, signal);
    } catch {
      living.delete(this);
      return false;
    }
  }
}
