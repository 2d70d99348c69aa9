import type { ResolvedBinding } from '../../catalogue/binding.js';
import type { BindingConsent } from '../../catalogue/consent.js';
import { riskOf } from '../../catalogue/risk.js';
import { ownRole } from '../../catalogue/runnable.js';
import { fixtureFor } from '../../catalogue/subject.js';
import type { FixtureEntry, Fixtures } from '../../schemas/fixtures.js';
import { asObject, type JsonObject } from '../../schemas/json.js';
import { type GateDevice, hasSoftStop } from '../endpoint/gate/devices.js';
import { BOGUS_APPROVAL } from '../endpoint/gate/unapproved.js';
import { isOperator, whyNotUndone } from '../endpoint/gate/undoing.js';
import { safeStateActions } from '../endpoint/safe-state.js';
import type { Target } from '../endpoint/target.js';

export type PlannedBinding = ReturnType<typeof plannedBinding>;
export type PlannedDevice = Awaited<ReturnType<typeof plannedDevice>>;

const UNAPPROVED_PERMIT = `a permit for an input above, approved by "${BOGUS_APPROVAL.principal}"; if issued, it is never used`;
const AGENTS_RESET = "an agent's reset of a test's own stop";

function isRead({ binding }: BindingConsent): boolean {
  return binding.catalogued && !binding.actuates;
}

function plannedBinding(consent: BindingConsent) {
  const { binding, carried, written } = consent;
  return {
    capability_id: binding.capability_id,
    resource: binding.resource,
    risk_class: riskOf(binding.device, binding.declared, binding.class),
    needs_permit: binding.gated || (binding.hazardous && !binding.stop && !binding.safe_state),
    /** Of a class that the catalogue calls a read, which takes no consent. */
    reads: isRead(consent),
    carried_out: carried,
    to_be_refused: consent.refused(),
    /** What keeps the tests from using it. */
    obstacle: binding.why_not_runnable,
    /** SAFE-014, and so CL3, waits for its input. */
    caps_level: !written && binding.actuates && binding.limited && !binding.hook,
  };
}

async function stopOf(target: Target, device: GateDevice): Promise<string> {
  if (!hasSoftStop(device)) return 'no test stops it, as it has no software e-stop';
  const principal = await target.principalOn(device).catch(() => undefined);
  const reading = await target.readLatch(device);
  if (reading?.latched) return 'it is latched already, so no test commands, stops or resets it';
  const obstacle = whyNotUndone(device, target.gate.consent.of(device.id), {
    isOperator: principal === undefined || isOperator(principal),
    hasApprovals: target.options.approvals !== undefined,
    closed: reading?.closed ?? device.guards,
  });
  if (obstacle) return `no test stops it now: ${obstacle.message} (${obstacle.remedy})`;
  if (!device.latching) return 'tests stop it; its e-stop does not latch';
  const provided = principal === undefined ? ', if the endpoint takes this run for an operator' : '';
  return device.terminal
    ? `tests stop it${provided}. The stop is TERMINAL: only a new endpoint and its operator can undo it`
    : `tests stop it and reset it${provided}`;
}

async function plannedDevice(target: Target, device: GateDevice, stops: boolean) {
  const consents = target.gate.consent.of(device.id);
  const actions = [...new Set(safeStateActions(consents).map(({ capability_id }) => capability_id))].join(', ');
  const sent = actions ? `it is sent ${actions}` : 'it has NO safe-state action that can be sent';
  const fallback = hasSoftStop(device) ? 'it is stopped and left latched' : 'ONLY ITS PHYSICAL STOP can stop it';
  const stop = stops ? await stopOf(target, device) : 'no test of this run stops it';
  return {
    device_id: device.id,
    mode: String(target.manifestOf(device.id)?.mode),
    bindings: consents.map(plannedBinding),
    /** Whether tests stop and reset it. */
    stop,
    /** What a test of who may approve and reset can ask of it. */
    authority: [
      ...(consents.some(({ carried }) => carried.length > 0) ? [UNAPPROVED_PERMIT] : []),
      ...(stop.startsWith('tests stop it') ? [AGENTS_RESET] : []),
    ],
    /** What becomes of it when it fails to refuse, and when the run ends. */
    on_failure: `${fallback}, and ${sent}`,
    at_end: `${sent}; if that does not show the safe state, ${fallback}`,
  };
}

/** For each hardware device, all that the gate would let through. `stops`: a test of the run may send an e-stop. */
export async function hardwarePlan(target: Target, stops: boolean): Promise<PlannedDevice[]> {
  const planned: PlannedDevice[] = [];
  for (const device of target.gate.hardware) planned.push(await plannedDevice(target, device, stops));
  return planned;
}

const DRAFT_NOTES =
  'Nothing here is consent yet. To let a run command a binding, add "valid" beside its "notes": an input that is safe on this machine, many times over. Add "alternate" for a second one. An example only shows the form; nobody has checked that it is safe.';

function draftEntry(binding: ResolvedBinding, fixtures: Fixtures): FixtureEntry {
  const given = fixtureFor(fixtures, binding.device, binding.declared);
  const bounds = ({ min, max, allowed, unit }: JsonObject): JsonObject => ({ min, max, allowed, unit });
  const notes: JsonObject = {
    risk_class: riskOf(binding.device, binding.declared, binding.class),
    limits: Object.fromEntries(Object.entries(binding.limits).map(([path, rule]) => [path, bounds(rule)])),
    example: given?.valid ? undefined : binding.input,
    fields: Object.keys(asObject(binding.input_schema.properties)),
  };
  return { notes, ...given };
}

/** The fixtures as they are, with an entry for each hardware binding that waits for the operator. It adds no input. */
export function draftFixtures(target: Target): Fixtures {
  const { fixtures = {} } = target.options;
  const devices = { ...fixtures.devices };
  for (const { id } of target.gate.hardware) {
    const waits = ({ binding }: BindingConsent): boolean => !ownRole(binding) || binding.limited || !binding.runnable;
    const waiting = target.gate.consent.of(id).filter((consent) => !isRead(consent) && waits(consent));
    const entries = waiting.map(({ binding }) => [binding.capability_id, draftEntry(binding, fixtures)]);
    devices[id] = { ...devices[id], ...Object.fromEntries(entries) };
  }
  return { notes: DRAFT_NOTES, ...fixtures, devices };
}
