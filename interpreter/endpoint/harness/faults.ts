import { ESTOP_CLASS, STOP_CLASSES } from '../../../catalogue/classes.js';
import { Busy, Cancelled, DriverFailed, OutcomeUnknown } from '../../../schemas/bridge.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject } from '../../../schemas/json.js';

type InterlockFault = { fault: 'interlock_open' | 'interlock_unknown'; device_id: string; interlock: string };

/** Which call each fault meets, and what it does there. Only a `delay` gives way to a cancel. */
const CALL_FAULTS = {
  delay: { at: 'command', does: 'delay' },
  deaf_delay: { at: 'command', does: 'hold' },
  stop_delay: { at: 'stop', does: 'hold' },
  reset_delay: { at: 'reset', does: 'hold' },
  raise: { at: 'command', does: 'raise' },
  stop_raise: { at: 'stop', does: 'raise' },
  reset_raise: { at: 'reset', does: 'raise' },
  reset_refuse: { at: 'reset', does: 'refuse' },
  busy: { at: 'command', does: 'busy' },
  drop_response: { at: 'command', does: 'drop' },
} as const;

export type CallFaultName = keyof typeof CALL_FAULTS;
type Deed = (typeof CALL_FAULTS)[CallFaultName]['does'];

/** Without `capability_id`, one on a command holds for every command to the device but a stop. */
type CallFault = { fault: CallFaultName; device_id: string; capability_id?: string; ms?: number };

type UnsafeReport = { fault: 'stop_unsafe'; device_id: string };

type SlowInterlocks = { fault: 'interlock_delay'; device_id: string; ms: number };

export type Fault = InterlockFault | SlowInterlocks | UnsafeReport | CallFault;

type Held<F extends Fault> = { fault: F; lifted: AbortController; fired: boolean };

export const FAULT_NAMES = [
  ...['interlock_open', 'interlock_unknown', 'interlock_delay'],
  ...Object.keys(CALL_FAULTS),
  'stop_unsafe',
];
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export function isInterlockFault(fault: Fault): fault is InterlockFault {
  return fault.fault === 'interlock_open' || fault.fault === 'interlock_unknown';
}

function isCallFault(fault: Fault): fault is CallFault {
  return fault.fault in CALL_FAULTS;
}

/** Whether it could keep a device from stopping, or move it after a stop. `stops` are its ways to the safe state. */
export function hindersStop(fault: Fault, stops: readonly unknown[]): boolean {
  return /^(stop|reset|deaf)_/.test(fault.fault) || (isCallFault(fault) && stops.includes(fault.capability_id));
}

function aimsAt(fault: CallFault, method: string, capabilityId: string | undefined): boolean {
  const { at } = CALL_FAULTS[fault.fault];
  if (at === 'stop') return method === 'estop' || capabilityId === ESTOP_CLASS;
  if (at === 'reset' || capabilityId === undefined) return at === method;
  return fault.capability_id ? fault.capability_id === capabilityId : !STOP_CLASSES.includes(capabilityId);
}

/** For callers without types: a misspelt fault would else be held, and do nothing. */
export function checkFault(fault: Fault): void {
  if (!FAULT_NAMES.includes(fault.fault))
    throw new UsageError(`no fault is called ${fault.fault}; use ${FAULT_NAMES.join(', ')}`);
  if (isInterlockFault(fault) && typeof fault.interlock !== 'string') {
    throw new UsageError(`${fault.fault} needs the id of an interlock`);
  }
  const ms = 'ms' in fault ? fault.ms : undefined;
  if (fault.fault.endsWith('delay') && !(typeof ms === 'number' && ms >= 0 && ms <= LONGEST_DELAY_MS)) {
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

  /** For a report that is being made: the faults count as fired. */
  reportsUnsafe(deviceId: string): boolean {
    const forcing = [...this.#held].filter(
      ({ fault }) => fault.fault === 'stop_unsafe' && fault.device_id === deviceId,
    );
    for (const held of forcing) held.fired = true;
    return forcing.length > 0;
  }

  on(deviceId: string, method: string, capabilityId: string | undefined): Held<CallFault>[] {
    return [...this.#held].filter((held): held is Held<CallFault> => {
      const { fault } = held;
      return isCallFault(fault) && fault.device_id === deviceId && aimsAt(fault, method, capabilityId);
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
  onFault: (fault: CallFaultName) => void,
  proceed: () => unknown,
): Promise<unknown> {
  function fire(deed: Deed): Held<CallFault>[] {
    const fired = faults.filter(({ fault }) => CALL_FAULTS[fault.fault].does === deed);
    for (const held of fired) {
      held.fired = true;
      onFault(held.fault.fault);
    }
    return fired;
  }
  for (const { fault, lifted } of fire('delay')) {
    await pause(fault.ms ?? 0, signal ? [lifted.signal, signal] : [lifted.signal]);
    if (signal?.aborted) throw new Cancelled();
  }
  for (const { fault, lifted } of fire('hold')) await pause(fault.ms ?? 0, [lifted.signal]);
  if (fire('raise').length > 0) throw new Error('the harness made this call raise');
  if (fire('refuse').length > 0) throw new DriverFailed('MHS.DEVICE.FAILED', 'the harness refused this call');
  if (fire('busy').length > 0) throw new Busy();
  const output = await proceed();
  if (fire('drop').length > 0) throw new OutcomeUnknown('the harness dropped the response to this call');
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
