import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { Interrupted } from '../endpoint/client.js';
import { Untestable } from '../endpoint/discover.js';

export type Patience = {
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Takes a line that says what is being waited for. */
  onProgress?(line: string): void;
};

/** What slow work says of itself. While it loads, only `BOUNDS.startMs` ends the wait. */
export type Progress = { loading: boolean; at?: string };

const LOOK_EVERY_MS = 50;
const FIRST_LINE_MS = 2_000;
const LINE_EVERY_MS = 10_000;

/** Waits for a driver's own code, which no request's deadline covers. */
export async function inTime<T>(
  work: Promise<T>,
  failure: string,
  { timeoutMs = BOUNDS.inProcessMs, signal, onProgress }: Patience,
  progress: () => Progress = () => ({ loading: false }),
): Promise<T> {
  const done = new AbortController();
  const ended = signal ? AbortSignal.any([signal, done.signal]) : done.signal;

  async function watch(): Promise<never> {
    const startedAt = performance.now();
    let [loadedMs, nextLineMs] = [0, FIRST_LINE_MS];
    for (;;) {
      await sleep(LOOK_EVERY_MS, undefined, { signal: ended }).catch(() => {
        throw new Interrupted('interrupted');
      });
      const { loading, at } = progress();
      const elapsedMs = performance.now() - startedAt;
      const where = at ? `; it is at ${at}` : '';
      if (loading && elapsedMs > BOUNDS.startMs) throw new Untestable(`${failure} within ${BOUNDS.startMs} ms${where}`);
      if (loading) loadedMs = elapsedMs;
      if (elapsedMs - loadedMs > timeoutMs) throw new Untestable(`${failure} within ${timeoutMs} ms${where}`);
      if (elapsedMs < nextLineMs) continue;
      onProgress?.(`waiting for the driver${loading ? ' to load' : ''}, ${Math.round(elapsedMs / 1000)} s${where}`);
      nextLineMs += LINE_EVERY_MS;
    }
  }

  return Promise.race([work, watch()]).finally(() => done.abort());
}
