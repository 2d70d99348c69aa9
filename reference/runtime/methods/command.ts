import { CONFIGURE_CLASS } from '../../../catalogue/classes.js';
import type { CallContext } from '../../../schemas/bridge.js';
import { digest } from '../../../schemas/digest.js';
import { asObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { deviceOf, sessionOf } from '../addressing.js';
import { admit, type Reserve } from '../admission/admit.js';
import { resolveBinding } from '../admission/binding.js';
import { checkAuthority, readOnlyRefusal } from '../admission/device-guards.js';
import { checkInput } from '../admission/input.js';
import { checkPermit } from '../admission/permits.js';
import { invalidParams, MhsError } from '../errors.js';
import { isResourceId } from '../ids.js';
import type { Binding, Request, ServedDevice, Session } from '../model.js';
import { completedMembers } from '../operations/output.js';
import { CAPABILITY_ID, optional, required, TEXT, ULID } from '../params.js';
import { draftReceipt, reject } from '../receipts.js';
import { holdsLongInteger } from '../rpc/decode.js';

type Command = { capabilityId: string; resource: string | undefined; input: Json };

async function perform(device: ServedDevice, binding: Binding, input: JsonObject, context: CallContext): Promise<Json> {
  if (binding.capabilityId !== CONFIGURE_CLASS || !device.bridge.write) {
    return device.bridge.call(binding.capabilityId, input, context);
  }
  return { applied: await device.bridge.write(binding.resource, input, context) };
}

export async function runCommand(
  request: Request,
  session: Session,
  device: ServedDevice,
  { capabilityId, resource: named, input }: Command,
): Promise<JsonObject> {
  const { core, params } = request;
  const commandId = required(params, 'command_id', ULID);
  const permitId = optional(params, 'permit_id', TEXT);
  const binding = resolveBinding(session, device, capabilityId, named);
  if (holdsLongInteger(input)) {
    const details = { reason: 'not_canonical_json' };
    throw new MhsError('MHS.CAPABILITY.INPUT_INVALID', 'the input holds an integer beyond 2^53-1', { details });
  }
  const resource = binding instanceof MhsError ? named : binding.resource;
  const inputDigest = digest({ capability_id: capabilityId, resource: resource ?? null, input });
  const action = { commandId, capabilityId, inputDigest, resource: isResourceId(resource) ? resource : undefined };
  const draft = draftReceipt(request, session, device, action);
  const subject = { core, device, session, draft };
  if (binding instanceof MhsError) {
    // A recording refuses a write as a mutation, though it has no binding for one (FID-024).
    return reject(subject, device.mode === 'replay' && capabilityId === CONFIGURE_CLASS ? readOnlyRefusal() : binding);
  }

  let effective: JsonObject = {};
  const checkAllowance = (): Reserve => {
    const permit = checkPermit(session, binding, inputDigest, permitId);
    for (const budget of binding.budgets) budget.check(session, effective);
    return () => {
      binding.rateLimit?.take();
      const draws = binding.budgets.map((budget) => budget.draw(session, effective));
      if (permit) permit.state = 'used';
      draft.approvals = permit?.approvals;
      return () => {
        for (const giveBack of draws) giveBack();
        if (permit?.state === 'used') permit.state = 'unused';
      };
    };
  };
  return admit(request, {
    ...subject,
    conduct: binding,
    resource: binding.resource,
    checkInput: () => {
      checkAuthority(device, binding);
      effective = checkInput(device, binding, input);
    },
    checkAllowance,
    draws: () => binding.budgets.map((budget) => ({ budget: budget.key, amount: budget.amount(effective) })),
    perform: (context) => perform(device, binding, asObject(input), context),
    complete: (aftermath) => completedMembers(device, binding, effective, aftermath),
  });
}

export function command(request: Request): Promise<JsonObject> {
  const { params } = request;
  const session = sessionOf(request);
  const device = deviceOf(request, session);
  const capabilityId = required(params, 'capability_id', CAPABILITY_ID);
  const resource = optional(params, 'resource', TEXT);
  if (params.input === undefined) throw invalidParams('input is required', { param: 'input' });
  return runCommand(request, session, device, { capabilityId, resource, input: params.input });
}
