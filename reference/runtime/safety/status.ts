import { asObject, type JsonObject } from '../../../schemas/json.js';
import { deviceOf, optionalSessionOf } from '../addressing.js';
import { timestamp } from '../clock.js';
import type { Request, ServedDevice, Session } from '../model.js';
import { inTime, OWN_READ_MS } from '../state.js';
import { readInterlocks } from './interlocks.js';
import { bridgeStatus } from './safe-state.js';

function usablePermits(device: ServedDevice, session: Session | undefined): JsonObject[] {
  return [...device.permits]
    .filter((permit) => permit.session === session && permit.state === 'unused' && permit.expiresAt > Date.now())
    .map(({ id, binding, expiresAt }) => ({
      permit_id: id,
      capability_id: binding.capabilityId,
      expires_at: timestamp(expiresAt),
    }));
}

export function safetyContext(
  device: ServedDevice,
  session: Session | undefined,
  interlocks: JsonObject[],
): JsonObject {
  const { engaged, confirmed, terminated, restored } = device.latch;
  return {
    device_id: device.id,
    risk_class: device.safety.risk_class,
    estop: {
      ...device.estop,
      engaged,
      confirmed: engaged ? confirmed : undefined,
      restored: restored || undefined,
      terminated: device.estop.terminal === undefined ? undefined : terminated,
    },
    interlocks,
    permits: usablePermits(device, session),
  };
}

export async function safetyStatus(request: Request): Promise<JsonObject> {
  const { core } = request;
  const session = optionalSessionOf(request);
  // Anyone may see any device's status (SAFE-001); the session only says which is meant.
  const device = deviceOf(request, typeof request.params.device_id === 'string' ? undefined : session);
  const readings = Promise.all([readInterlocks(core, device, OWN_READ_MS), bridgeStatus(core, device, OWN_READ_MS)]);
  const [interlocks, status] = await inTime(request, readings);
  const budgets = new Set([...device.bindings.values()].flat().flatMap((binding) => binding.budgets));
  const context = safetyContext(device, session, interlocks);
  return {
    ...context,
    estop: { ...asObject(context.estop), persisted: core.store?.latchesSaved },
    mode: device.mode,
    certified: false,
    estop_engaged: device.latch.engaged,
    safe_state: device.safety.safe_state,
    status,
    cumulative: budgets.size > 0 ? [...budgets].map((budget) => budget.describe(session)) : undefined,
  };
}
