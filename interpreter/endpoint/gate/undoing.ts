import type { BindingConsent } from '../../../catalogue/consent.js';
import { asObject, type Json } from '../../../schemas/json.js';
import { PASS_APPROVALS, Withheld } from '../errors.js';
import type { GateDevice } from './devices.js';

/** `closed` are the interlocks that were seen to be closed. */
type Means = { isOperator: boolean; hasApprovals: boolean; closed: readonly Json[] };

/** CORE-150. The run claims to be a service, so only its token can have made it more. */
export function isOperator(principal: Json | undefined): boolean {
  const { kind, 'x-meta': meta } = asObject(principal);
  return kind === 'operator' || asObject(meta).role === 'operator';
}

/** Why a test could not undo a stop of this hardware, and so may not begin one. */
export function whyNotUndone(device: GateDevice, consents: BindingConsent[], means: Means): Withheld | undefined {
  const notStopped = (why: string, remedy?: string): Withheld =>
    new Withheld(`${device.id} is not stopped, as ${why}`, remedy);
  if (device.latching && !means.isOperator) {
    return notStopped(
      'only an operator may reset it (CORE-083), and the endpoint does not take this run for one',
      "pass an operator's token in MHS_TOKEN or with --token-file, which a Python --factory takes too; else have the endpoint take its client for an operator",
    );
  }
  const open = device.guards.filter((id) => !means.closed.includes(id));
  if (device.latching && open.length > 0) {
    return notStopped('an interlock that is not closed would keep it latched', `close ${open.join(', ')}`);
  }
  const reenable = consents.find(({ binding }) => binding.reenable)?.binding;
  if (reenable && !reenable.runnable) return notStopped('its re-enable cannot be sent', reenable.why_not_runnable);
  if (reenable && (reenable.gated || reenable.hazardous) && !means.hasApprovals) {
    return notStopped('its re-enable needs a permit', PASS_APPROVALS);
  }
  return undefined;
}
