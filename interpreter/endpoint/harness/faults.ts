import { setTimeout as sleep } from 'node:timers/promises';
import { ESTOP_CLASS, STOP_CLASSES } from '../../../catalogue/classes.js';
import { Busy, Cancelled, DriverFailed, OutcomeUnknown } from '../../../schemas/bridge.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject } from '../../../schemas/json.js';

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

const INTERLOCK_FAULTS = ['interlock_open', 'interlock_unknown', 'interlock_delay'] as const;

export type Fault = {
  fault: CallFaultName | (typeof INTERLOCK_FAULTS)[number] | 'stop_unsafe';
  device_id: string;
  /** Without it, a fault on a command holds for every command to the device but a stop. */
  capability_id?: string;
  interlock?: string;
  ms?: number;
};

type Held<F = Fault> = { fault: F; lifted: AbortController; fired: boolean };
type CallFault = Fault & { fault: CallFaultName };

export const FAULT_NAMES = [...INTERLOCK_FAULTS, ...Object.keys(CALL_FAULTS), 'stop_unsafe'];
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export function isInterlockFault({ fault }: Pick<Fault, 'fault'>): boolean {
  return fault === 'interlock_open' || fault === 'interlock_unknown';
}

/** Whether it could keep a device from stopping, or move it after a stop. `stops` are its ways to the safe state. */
export function hindersStop(fault: Fault, stops: readonly unknown[]): boolean {
  return /^(stop|reset|deaf)_/.test(fault.fault) || (fault.fault in CALL_FAULTS && stops.includes(fault.capability_id));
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
  const { ms } = fault;
  if (fault.fault.endsWith('delay') && !(typeof ms === 'number' && ms >= 0 && ms <= LONGEST_DELAY_MS)) {
    throw new UsageError(`a delay needs ms, from 0 to ${LONGEST_DELAY_MS}`);
  }
}

/** The faults that hold on one bridge. */
export class HeldFaults {
  readonly #held = new Set<Held>();

  /** What it returns lifts the fault, and says whether it ever took effect. */
  hold(fault: Fault): () => boolean {
    const held = { fault: { ...fault }, lifted: new AbortController(), fired: false };
    this.#held.add(held);
    held.lifted.signal.onabort = () => this.#held.delete(held);
    return () => {
      held.lifted.abort();
      return held.fired;
    };
  }

  liftAll(): void {
    for (const { lifted } of this.#held) lifted.abort();
  }

  get forcesInterlocks(): boolean {
    return [...this.#held].some(({ fault }) => isInterlockFault(fault));
  }

  #of(deviceId: string, ...names: string[]): Held[] {
    return [...this.#held].filter(({ fault }) => fault.device_id === deviceId && names.includes(fault.fault));
  }

  onCall(deviceId: string, method: string, capabilityId: string | undefined): Held<CallFault>[] {
    const onCalls = this.#of(deviceId, ...Object.keys(CALL_FAULTS)) as Held<CallFault>[];
    return onCalls.filter(({ fault }) => aimsAt(fault, method, capabilityId));
  }

  /** The bridge's report with the forced states in place of its own. Of two on one interlock, the later wins. */
  onInterlocks(deviceId: string, isOurs: boolean, proceed: () => unknown): unknown {
    const held = this.#of(deviceId, 'interlock_open', 'interlock_unknown').map(fire);
    const [delay] = this.#of(deviceId, 'interlock_delay');
    const reading = delay ? pause(fire(delay)).then(proceed) : proceed();
    if (held.length === 0 && !isOurs) return reading;
    const forced = new Map<unknown, string>(held.map(({ fault }) => [fault.interlock, fault.fault.replace(/.*_/, '')]));
    return Promise.resolve(reading).then((report) => {
      const reported = asList(report).map(asObject);
      const missing = [...forced.keys()].filter((id) => !reported.some((one) => one.id === id)).map((id) => ({ id }));
      return [...reported, ...missing].map((one) => (forced.has(one.id) ? { ...one, state: forced.get(one.id) } : one));
    });
  }

  onSafetyStatus(deviceId: string, proceed: () => unknown): unknown {
    if (this.#of(deviceId, 'stop_unsafe').map(fire).length === 0) return proceed();
    return Promise.resolve(proceed()).then((report) => ({ ...asObject(report), safe_state: { achieved: false } }));
  }
}

/** Delays come first; then the call raises before its effect, or loses its response after it. */
export async function callWithFaults(
  faults: Held<CallFault>[],
  call: { faulted?: string },
  signal: AbortSignal | undefined,
  proceed: () => unknown,
): Promise<unknown> {
  function fires(deed: Deed): Held<CallFault>[] {
    const fired = faults.filter(({ fault }) => CALL_FAULTS[fault.fault].does === deed).map(fire);
    for (const { fault } of fired) call.faulted = fault.fault;
    return fired;
  }
  for (const held of fires('delay')) {
    await pause(held, signal);
    if (signal?.aborted) throw new Cancelled();
  }
  for (const held of fires('hold')) await pause(held);
  if (fires('raise').length > 0) throw new Error('the harness made this call raise');
  if (fires('refuse').length > 0) throw new DriverFailed('MHS.DEVICE.FAILED', 'the harness refused this call');
  if (fires('busy').length > 0) throw new Busy();
  const output = await proceed();
  if (fires('drop').length > 0) throw new OutcomeUnknown('the harness dropped the response to this call');
  return output;
}

function fire<F>(held: Held<F>): Held<F> {
  return Object.assign(held, { fired: true });
}

/** Ends early when the fault is lifted, or on `cancel`. */
function pause({ fault, lifted }: Held, cancel?: AbortSignal): Promise<void> {
  const signal = cancel ? AbortSignal.any([lifted.signal, cancel]) : lifted.signal;
  return sleep(fault.ms ?? 0, undefined, { signal }).catch(() => undefined);
}
