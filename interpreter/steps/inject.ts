import { asText, isObject, type JsonObject } from '../../schemas/json.js';
import { faultAt } from '../compile/fault.js';
import { type Fields, FLAG, NUMBER, oneOf, optional, record, required, STEPS, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { describeError } from '../endpoint/answer.js';
import { Withheld } from '../endpoint/gate/withheld.js';
import { FAULT_NAMES, type Fault, hindersStop } from '../endpoint/harness/faults.js';
import { SpecFailure, wrongType } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import { type Hook, interlockHook, lostReceiptHook } from './hooks.js';
import type { Primitive } from './primitive.js';

type FaultName = Fault['fault'];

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

export const inject: Primitive = {
  name: 'inject',
  fields: {
    inject: required(
      record(FIELDS),
      'Holds a fault while its steps run, and always lifts it: through the harness, else through a hook. With neither, the test skips.',
    ),
    steps: required(STEPS, 'The steps that run meanwhile. Their names outlive the fault.'),
  },
  check(step, checker) {
    checker.check(record(FIELDS), step.at('inject'));
    checker.check(STEPS, step.at('steps'));
  },
  async run(step, frame) {
    const node = step.at('inject');
    const given = await frame.object(node);
    const fault = given.fault as FaultName;
    const key = fault.startsWith('interlock') ? 'interlock' : 'to';
    const aim = given[key];
    if (!isObject(aim) || typeof aim.device_id !== 'string')
      throw wrongType(node.at(key), 'an interlock or a binding, as the fault needs', aim);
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
    if (!fired && given.may_not_fire !== true) {
      const reason = frame.labelled(
        `the fault ${fault} never took effect, as the endpoint did not call the driver for it`,
      );
      frame.test.record.skips.push({ reason, remedy: 'send what meets the fault, or say may_not_fire: true' });
    }
  },
};

function heldFault(fault: FaultName, aim: JsonObject, ms: number): Fault {
  const device_id = String(aim.device_id);
  if (fault === 'interlock_open' || fault === 'interlock_unknown')
    return { fault, device_id, interlock: String(aim.id) };
  if (fault === 'interlock_delay') return { fault, device_id, ms };
  if (fault === 'stop_unsafe') return { fault, device_id };
  return { fault, device_id, capability_id: asText(aim.capability_id), ...(fault.endsWith('delay') && { ms }) };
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
function hookFor(fault: FaultName, aim: JsonObject, node: Node, frame: Frame): Record<keyof Hook, () => Promise<void>> {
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
    const message = `the hook's ${params.capability_id ?? method} did not complete: ${came}`;
    throw new SpecFailure(faultAt(node, 'hook-failed', message));
  }
  return {
    hold: () => demand('mhs.command', hook.hold),
    async lift() {
      await demand('mhs.command', hook.lift);
      if (fault === 'interlock_open' && (await target.readLatch(device))?.latched) await demand('mhs.safety.reset', {});
    },
  };
}
