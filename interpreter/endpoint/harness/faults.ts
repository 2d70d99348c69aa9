import { STOP_CLASSES } from '../../../catalogue/classes.js';
import { Cancelled, OutcomeUnknown } from '../../../schemas/bridge.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject } from '../../../schemas/json.js';

type InterlockFault = { fault: 'interlock_open' | 'interlock_unknown'; device_id: string; interlock: string };

/** Without `capability_id` it holds for every command to the device but a stop. */
type CallFault = { device_id: string; capability_id?: string } & (
  | { fault: 'delay'; ms: number }
  | { fault: 'drop_response' | 'raise' }
);

type SlowInterlocks = { fault: 'interlock_delay'; device_id: string; ms: number };

export type Fault = InterlockFault | SlowInterlocks | CallFault;

type Held<F extends Fault> = { fault: F; lifted: AbortController; fired: boolean };

const KINDS = ['interlock_open', 'interlock_unknown', 'interlock_delay', 'delay', 'drop_response', 'raise'];
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export function isInterlockFault(fault: Fault): fault is InterlockFault {
  return fault.fault === 'interlock_open' || fault.fault === 'interlock_unknown';
}

/** For callers without types: a misspelt fault would else be held, and do nothing. */
export function checkFault(fault: Fault): void {
  if (!KINDS.includes(fault.fault)) throw new UsageError(`no fault is called ${fault.fault}; use ${KINDS.join(', ')}`);
  if (isInterlockFault(fault) && typeof fault.interlock !== 'string') {
    throw new UsageError(`${fault.fault} needs the id of an interlock`);
  }
  const delays = fault.fault === 'delay' || fault.fault === 'interlock_delay';
  if (delays && !(typeof fault.ms === 'number' && fault.ms >= 0 && fault.ms <= LONGEST_DELAY_MS)) {
    throw new UsageError(`a delay needs ms, from 0 to ${LONGEST_DELAY_MS}`);
  }
}

/** The faults that hold on one bridge. */
export class HeldFaults {
  readonly #held = new Set<Held<Fault>>();

  /** What it returns lifts the fault, and says whether it ever took effect. */
  hold(fault: Fault): () => boolean {
    const held = { fault: { ...fault }, lifted: new AbortController(), fired: false };
    this.#held.add(held);
    return () => {
      this.#lift(held);
      return held.fired;
    };
  }

  liftAll(): void {
    for (const held of this.#held) this.#lift(held);
  }

  get forcesInterlocks(): boolean {
    return [...this.#held].some(({ fault }) => isInterlockFault(fault));
  }

  /** For a reading that is being made: the faults count as fired. */
  forceInterlocks(deviceId: string): InterlockFault[] {
    return [...this.#held].flatMap((held) => {
      if (!isInterlockFault(held.fault) || held.fault.device_id !== deviceId) return [];
      held.fired = true;
      return held.fault;
    });
  }

  /** Absent when nothing holds back a reading of the device's interlocks. */
  interlockDelay(deviceId: string): Promise<void> | undefined {
    for (const held of this.#held) {
      if (held.fault.fault !== 'interlock_delay' || held.fault.device_id !== deviceId) continue;
      held.fired = true;
      return pause(held.fault.ms, [held.lifted.signal]);
    }
    return undefined;
  }

  on(deviceId: string, capabilityId: string): Held<CallFault>[] {
    return [...this.#held].filter((held): held is Held<CallFault> => {
      const { fault } = held;
      if (isInterlockFault(fault) || fault.fault === 'interlock_delay' || fault.device_id !== deviceId) return false;
      return fault.capability_id ? fault.capability_id === capabilityId : !STOP_CLASSES.includes(capabilityId);
    });
  }

  #lift(held: Held<Fault>): void {
    this.#held.delete(held);
    held.lifted.abort();
  }
}

/** The bridge's report with the forced states in place of its own. Of two on one interlock, the later wins. */
export function withForcedInterlocks(report: unknown, faults: InterlockFault[]): unknown[] {
  const forced = new Map<unknown, string>(
    faults.map(({ fault, interlock }) => [interlock, fault === 'interlock_open' ? 'open' : 'unknown']),
  );
  const reported = asList(report).map(asObject);
  const missing = [...forced.keys()].filter((id) => !reported.some((entry) => entry.id === id)).map((id) => ({ id }));
  return [...reported, ...missing].map((entry) =>
    forced.has(entry.id) ? { ...entry, state: forced.get(entry.id) } : entry,
  );
}

/** Delays come first; then the call raises before its effect, or loses its response after it. */
export async function callWithFaults(
  faults: Held<CallFault>[],
  signal: AbortSignal | undefined,
  onFault: (fault: CallFault['fault']) => void,
  proceed: () => unknown,
): Promise<unknown> {
  function fire(kind: CallFault['fault']): Held<CallFault>[] {
    const fired = faults.filter(({ fault }) => fault.fault === kind);
    for (const held of fired) held.fired = true;
    if (fired.length > 0) onFault(kind);
    return fired;
  }
  for (const { fault, lifted } of fire('delay')) {
    if (fault.fault === 'delay') await pause(fault.ms, signal ? [lifted.signal, signal] : [lifted.signal]);
    if (signal?.aborted) throw new Cancelled();
  }
  if (fire('raise').length > 0) throw new Error('the harness made this call raise');
  const output = await proceed();
  if (fire('drop_response').length > 0) throw new OutcomeUnknown('the harness dropped the response to this call');
  return output;
}

function pause(ms: number, signals: AbortSignal[]): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    for (const signal of signals) signal.addEventListener('abort', end);
    if (signals.some((signal) => signal.aborted)) end();
  });
}
