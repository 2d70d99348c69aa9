import { invalidParams, MhsError } from './errors.js';
import type { Core, Request, Resource, ServedDevice, Session } from './model.js';
import { optional, required, TEXT } from './params.js';
import type { Caller } from './types.js';

/** A session that a token opened does not exist for anyone else (CORE-150). */
export function visibleSession(core: Core, id: unknown, caller: Caller | undefined): Session | undefined {
  const session = typeof id === 'string' ? core.sessions.get(id) : undefined;
  const owner = session?.caller;
  return owner === undefined || (owner.id === caller?.id && owner.kind === caller.kind) ? session : undefined;
}

export function assertLive(session: Session): void {
  if (session.state === 'closed') throw new MhsError('MHS.SESSION.CLOSED', 'the session is closed');
  if (session.state === 'expired' || Date.now() >= session.expiresAt) {
    throw new MhsError('MHS.SESSION.EXPIRED', 'the session has expired', { retryable: true });
  }
}

export function liveSession(core: Core, id: string, caller: Caller | undefined): Session {
  const session = visibleSession(core, id, caller);
  if (session === undefined) throw new MhsError('MHS.SESSION.UNKNOWN', 'there is no such session');
  // The timer can be late, and no caller may be told of an expiry that has not taken effect.
  if (session.state === 'live' && Date.now() >= session.expiresAt) session.expire();
  assertLive(session);
  return session;
}

export function sessionOf({ core, params, peer }: Request): Session {
  return liveSession(core, required(params, 'session_id', TEXT), peer.caller);
}

export function optionalSessionOf(request: Request): Session | undefined {
  return optional(request.params, 'session_id', TEXT) === undefined ? undefined : sessionOf(request);
}

export function deviceById(core: Core, id: string): ServedDevice {
  const device = core.devices.get(id);
  if (device) return device;
  throw new MhsError('MHS.DEVICE.UNKNOWN', 'this endpoint serves no such device', { details: { device_id: id } });
}

export function soleDevice(devices: Map<string, ServedDevice>): ServedDevice | undefined {
  return devices.size === 1 ? devices.values().next().value : undefined;
}

export function grantedDevice(core: Core, session: Session | undefined, id: string): ServedDevice {
  const device = deviceById(core, id);
  if (session === undefined || session.devices.has(id)) return device;
  throw new MhsError('MHS.SESSION.DEVICE_NOT_GRANTED', 'the session does not cover this device', {
    details: { device_id: id },
  });
}

/** The device that the request names, else the only one that it could mean. */
export function deviceOf({ core, params }: Request, session?: Session): ServedDevice {
  const id = optional(params, 'device_id', TEXT);
  if (id !== undefined) return grantedDevice(core, session, id);
  const device = soleDevice(session?.devices ?? core.devices);
  if (device) return device;
  throw invalidParams('device_id is required where several devices could be meant', { param: 'device_id' });
}

export function resourceById(device: ServedDevice, id: string): Resource {
  const resource = device.resources.get(id);
  if (resource) return resource;
  throw new MhsError('MHS.RESOURCE.UNKNOWN', 'the device has no such resource', {
    details: { resource_id: id, resources: [...device.resources.keys()] },
  });
}
