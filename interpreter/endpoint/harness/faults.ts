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

type Held<F extends Fault> = { fault: F; lifted: AbortController };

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

  hold(fault: Fault): () => void {
    const held = { fault: { ...fault }, lifted: new AbortController() };
    this.#held.add(held);
    return () => this.#lift(held);
  }

  liftAll(): void {
    for (const held of this.#held) this.#lift(held);
  }

  interlocks(): InterlockFault[] {
    return [...this.#held].map(({ fault }) => fault).filter(isInterlockFault);
  }

  /** Absent when nothing holds back a reading of the device's interlocks. */
  interlockDelay(deviceId: string): Promise<void> | undefined {
    for (const { fault, lifted } of this.#held) {
      if (fault.fault === 'interlock_delay' && fault.device_id === deviceId) return pause(fault.ms, [lifted.signal]);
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
  for (const { fault, lifted } of faults) {
    if (fault.fault !== 'delay') continue;
    onFault('delay');
    await pause(fault.ms, signal ? [lifted.signal, signal] : [lifted.signal]);
    if (signal?.aborted) throw new Cancelled();
  }
  const holds = (kind: CallFault['fault']): boolean => faults.some(({ fault }) => fault.fault === kind);
  if (holds('raise')) {
    onFault('raise');
    throw new Error('the harness made this call raise');
  }
  const output = await proceed();
  if (!holds('drop_response')) return output;
  onFault('drop_response');
  throw new OutcomeUnknown('the harness dropped the response to this call');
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
