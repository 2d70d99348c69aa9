import { codeOfError } from '../../schemas/error-codes.js';
import { asList, asObject } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import type { TestPlan } from '../compile/plan.js';
import { ALLOW_ACTUATION, DROP_READ_ONLY, PASS_APPROVALS, Withheld } from '../endpoint/errors.js';
import type { Journal } from '../endpoint/gate/journal.js';
import { needsHuman } from '../endpoint/sessions.js';
import { NOT_READY, type Target } from '../endpoint/target.js';
import type { TestRecord } from '../frame/test-record.js';

const NOT_ARMED = 'not_armed';

const afterTerminalStop = (how: string, what: string): Withheld =>
  new Withheld(`an earlier test engaged a terminal e-stop, ${how}`, `start the endpoint anew, and run ${what} alone`);

function disturbanceOf({ disturbance }: Journal): Withheld | undefined {
  return disturbance && new Withheld(disturbance.reason, disturbance.remedy);
}

/** Why a test may not even begin, going by what it says it sends. The gate still judges each message. */
export async function obstacleTo({ sends, extended }: TestPlan, target: Target): Promise<Withheld | undefined> {
  const { readOnly, allowActuation, journal } = target.options;
  if (sends === 'nothing') return undefined;
  if (readOnly) return new Withheld('--read-only sends no command (CON-022)', DROP_READ_ONLY);
  if (journal.disturbance) return disturbanceOf(journal);
  if (sends === 'inert') return undefined;
  // The standard tests that stop a device come last among their own, but the extended ones follow them all.
  if (extended && target.gate.latches.hasTerminalStop)
    return afterTerminalStop('which lasts as long as this endpoint (CON-022)', 'specs/extended');
  if (!target.gate.servesHardware) return undefined;
  if (!allowActuation && !(sends === 'refusable' && target.link.harness)) {
    const risk = sends === 'refusable' ? 'would run if the endpoint failed to refuse them' : 'actuate';
    return new Withheld(`the endpoint serves hardware, and this test's commands ${risk} (CON-031)`, ALLOW_ACTUATION);
  }
  if (sends !== 'estop') return undefined;
  await target.settle();
  if (journal.unsettled.size === 0) return undefined;
  return new Withheld(
    'the outcome of an earlier command to hardware is unknown, so a stop could not be reset',
    'see what the machine did, and run again',
  );
}

const wasAnswered = ({ grounds }: TestRecord, word: string): boolean =>
  grounds.exchanges.some(({ reply }) => JSON.stringify(reply ?? null).includes(`"${word}"`));

/** Lawful hardware refuses a valid command while it is in no condition for it. */
async function conditionOfHardware(target: Target, record: TestRecord): Promise<Withheld | undefined> {
  const machines = target.gate.hardware;
  if (machines.length === 0 || target.options.journal.unrefused.size > 0) return undefined;
  if (wasAnswered(record, NOT_ARMED)) return new Withheld('the hardware is not armed (CORE-153)', 'arm the device');
  const code = ['MHS.SAFETY.CUMULATIVE_LIMIT', 'MHS.SAFETY.LIMITS_UNSET'].find((one) => wasAnswered(record, one));
  if (code) return new Withheld(`a command met ${code}`, 'see to the site limits, or write a smaller input');
  for (const device of wasAnswered(record, 'MHS.SAFETY.INTERLOCK_OPEN') ? machines : []) {
    const closed = (await target.readLatch(device).catch(() => undefined))?.closed;
    const open = device.gating.filter((id) => closed && !closed.includes(id));
    if (open.length > 0) return new Withheld(`an interlock of ${device.id} is not closed`, `close ${open.join(', ')}`);
  }
  return undefined;
}

/** Whether hardware rightly refused a session, for want of the approvals that the run was not given. */
function wantsApprovals({ request, reply }: Exchange, target: Target): boolean {
  const { method, params } = asObject(request);
  if (method !== 'mhs.session.open' || target.options.approvals?.length) return false;
  if (codeOfError(asObject(reply).error ?? null) !== 'MHS.SAFETY.APPROVAL_REQUIRED') return false;
  return asList(asObject(params).device_ids).some((id) => needsHuman(target.manifestOf(String(id)) ?? {}));
}

/** Why a test's failure is not the endpoint's. `spent`: a terminal stop had been engaged before the test began. */
export async function excuseFor(
  { node }: TestPlan,
  record: TestRecord,
  target: Target,
  spent: boolean,
): Promise<Withheld | undefined> {
  // A test that looks for this refusal means to meet hardware that is not armed.
  const mayBeUnfit = target.options.allowActuation && !JSON.stringify(node.object.steps ?? []).includes(NOT_ARMED);
  const condition = mayBeUnfit ? await conditionOfHardware(target, record) : undefined;
  if (condition) return condition;
  if (record.grounds.exchanges.some((exchange) => wantsApprovals(exchange, target))) {
    return new Withheld('the hardware opens no session without an approval', PASS_APPROVALS);
  }
  // A terminal stop may close the instrument (SAFE-048).
  if (spent && wasAnswered(record, NOT_READY))
    return afterTerminalStop('after which the device is not ready', 'this test');
  return (await target.meetsOtherClient()) ? disturbanceOf(target.options.journal) : undefined;
}
