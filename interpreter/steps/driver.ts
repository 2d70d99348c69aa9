import { asText, isObject, type JsonObject } from '../../schemas/json.js';
import { type Fields, FLAG, NUMBER, oneOf, optional, record, required, STEPS, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { describeError } from '../endpoint/answer.js';
import { Withheld } from '../endpoint/errors.js';
import { FAULT_NAMES, type Fault, hindersStop, isInterlockFault } from '../endpoint/harness/faults.js';
import { Wait } from '../endpoint/transports/connection.js';
import type { Frame } from '../frame/frame.js';
import { type Hook, interlockHook, lostReceiptHook } from './hooks.js';
import { aimedForm, primitive } from './primitive.js';
import { aimed, deadlineOf } from './send.js';

const FIELDS: Fields = {
  fault: required(
    oneOf(FAULT_NAMES),
    'What goes wrong with an interlock, a command, the native stop or the reset: see [faults](harness.md#faults).',
  ),
  interlock: optional(VALUE, 'For an interlock fault: one of `$interlocks`, or any `{id, device_id}`.'),
  to: optional(VALUE, 'For the others: the binding whose calls it affects.'),
  ms: optional(NUMBER, 'For a delay: how long. Lifting the fault ends the delay.'),
  may_not_fire: optional(FLAG, 'Without it, a test cannot pass if the harness never got to apply the fault.'),
};

const IN_PROCESS = 'run the driver in-process with --package or --factory';
const NAME_HOOKS = `name the driver's own commands that open and close it under "interlocks" in --fixtures (docs/fixtures.md), or ${IN_PROCESS}`;
const SIMULATE = `${IN_PROCESS}, or test it as a simulated device, whose own commands --fixtures can name (docs/fixtures.md)`;

export const inject = primitive('inject', record(FIELDS), {
  description:
    'Holds a fault while its steps run, and always lifts it: through the harness, else through a hook. With neither, the test skips.',
  beside: { steps: required(STEPS, 'The steps that run meanwhile. Their names outlive the fault.') },
  check(step, checker) {
    checker.check(record(FIELDS), step.at('inject'));
    checker.check(STEPS, step.at('steps'));
  },
  async run(step, frame) {
    const node = step.at('inject');
    const given = await frame.object(node);
    const fault = given.fault as Fault['fault'];
    const key = fault.startsWith('interlock') ? 'interlock' : 'to';
    const aim = given[key];
    if (!isObject(aim) || typeof aim.device_id !== 'string')
      throw frame.wrongType(node.at(key), 'an interlock or a binding, as the fault needs', aim);
    const { harness } = frame.target.link;
    let lift: (() => unknown) | undefined;
    let fired: boolean;
    try {
      if (harness?.isInstrumented(aim.device_id)) {
        const held = heldFault(fault, aim, await frame.number(node.at('ms'), 1000));
        requireStopUnhindered(held, frame);
        lift = await harness.inject(held);
      } else {
        const hook = hookFor(fault, aim, node, frame);
        // Registered first: a hook whose answer is lost may still have taken effect.
        lift = hook.lift;
        await hook.hold().catch((error) => {
          if (error instanceof Withheld) lift = undefined;
          throw error;
        });
      }
      await frame.run(step.at('steps'));
    } finally {
      fired = (await lift?.()) !== false;
    }
    if (fired || given.may_not_fire === true) return;
    const reason = `the fault ${fault} never took effect, as the endpoint did not call the driver for it`;
    frame.skip(reason, 'send what meets the fault, or say may_not_fire: true');
  },
});

function heldFault(fault: Fault['fault'], aim: JsonObject, ms: number): Fault {
  const device_id = String(aim.device_id);
  if (isInterlockFault({ fault })) return { fault, device_id, interlock: String(aim.id) };
  const capability_id = fault === 'interlock_delay' || fault === 'stop_unsafe' ? undefined : asText(aim.capability_id);
  return { fault, device_id, capability_id, ...(fault.endsWith('delay') && { ms }) };
}

/** A harness refuses these too, but it may be someone else's. A simulator can share its driver with hardware. */
function requireStopUnhindered(fault: Fault, { target, test }: Frame): void {
  const stops = test.subject.bindings
    .filter(({ device_id, stop, safe_state }) => device_id === fault.device_id && (stop || safe_state))
    .map(({ capability_id }) => capability_id);
  const isHardware = target.gate.devices.get(fault.device_id)?.hardware !== false;
  if (target.gate.servesHardware && hindersStop(fault, isHardware ? [...stops, undefined] : [])) {
    throw new Withheld(`the fault ${fault.fault} could keep hardware from stopping`, 'test its simulated back end');
  }
}

/** Holds and lifts a fault with the driver's own commands. */
function hookFor(fault: string, aim: JsonObject, node: Node, frame: Frame): Record<keyof Hook, () => Promise<void>> {
  const { target, test } = frame;
  const deviceId = String(aim.device_id);
  let hook: Hook | undefined;
  if (fault === 'interlock_open') hook = interlockHook(aim, test.subject, target.options.fixtures);
  if (fault === 'drop_response') hook = lostReceiptHook(aim, test.subject);
  const device = target.gate.devices.get(deviceId);
  if (!hook || !device) {
    const what = fault === 'interlock_open' ? `open the interlock ${aim.id}` : `inject the fault ${fault}`;
    const forInterlock = target.manifestOf(deviceId)?.mode === 'simulated' ? NAME_HOOKS : SIMULATE;
    throw frame.skip(`nothing here can ${what}`, fault === 'interlock_open' ? forInterlock : IN_PROCESS);
  }
  async function demand(method: string, params: JsonObject): Promise<void> {
    const answer = await target.ask(method, deviceId, params, { hook: true });
    if (answer.outcome === 'completed') return;
    const came = answer.mhs_code === null ? answer.outcome : `${answer.outcome} ${describeError(answer)}`;
    throw frame.failure(node, 'hook-failed', `the hook's ${params.capability_id ?? method} did not complete: ${came}`);
  }
  return {
    hold: () => demand('mhs.command', hook.hold),
    async lift() {
      await demand('mhs.command', hook.lift);
      if (fault === 'interlock_open' && (await target.readLatch(device))?.latched) await demand('mhs.safety.reset', {});
    },
  };
}

export const askDriver = primitive('ask_driver', aimedForm({}), {
  description:
    "Names the safety status that a device's bridge itself reports, past the endpoint; `{}` if it reports none. It needs the harness.",
  names: 'value',
  async run(step, frame) {
    const { harness } = frame.target.link;
    if (!harness) throw frame.skip('the driver can be asked only in-process', 'run with --package or --factory');
    const { to, given } = await aimed(step.at('ask_driver'), frame);
    const wait = new Wait<JsonObject | undefined>(deadlineOf(given, frame), () => ' from the driver');
    return { value: (await wait.for(harness.safetyStatus(String(to.device_id)))) ?? {} };
  },
});
