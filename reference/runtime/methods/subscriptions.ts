import { isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { grantedDevice, liveSession, resourceById, sessionOf } from '../addressing.js';
import { timestamp } from '../clock.js';
import { invalidParams, MhsError } from '../errors.js';
import { Outbox } from '../events/outbox.js';
import { playRecording, samplePeriodically, type Target } from '../events/state-events.js';
import { Subscription } from '../events/subscription.js';
import type { Core, Request, Session } from '../model.js';
import { CAPABILITY_ID, LIST, OBJECT, oneOf, optional, POSITIVE, required, TEXT } from '../params.js';
import type { EventStream, StreamRequest } from '../types.js';

/** Every subscriber gets `control` events. A client of the Python SDK must ask for them, so the name is accepted. */
const STREAM = oneOf('state', 'telemetry', 'events', 'log', 'progress', 'control');

function targetsOf({ core, params }: Request, session: Session, wish: Json): Target[] {
  const entry = isObject(wish) ? wish : { stream: wish };
  const stream = required(entry, 'stream', STREAM);
  const deviceId = optional(entry, 'device_id', TEXT) ?? optional(params, 'device_id', TEXT);
  const resourceId = optional(entry, 'resource_id', TEXT);
  const capabilityId = optional(entry, 'capability_id', CAPABILITY_ID);
  const devices = deviceId === undefined ? [...session.devices.values()] : [grantedDevice(core, session, deviceId)];
  const having = devices.filter((device) => resourceId === undefined || device.resources.has(resourceId));
  if (having.length === 0 && devices[0] && resourceId !== undefined) resourceById(devices[0], resourceId);
  return having.map((device) => ({ stream, device, deviceId: device.id, resourceId, capabilityId }));
}

function outboxOf(session: Session): Outbox {
  session.outbox ??= new Outbox();
  return session.outbox;
}

export function subscribe(request: Request): JsonObject {
  const { core, params, peer } = request;
  const session = sessionOf(request);
  const targets = required(params, 'streams', LIST).flatMap((entry) => targetsOf(request, session, entry));
  if (targets.length === 0) throw invalidParams('streams must name a stream', { param: 'streams' });
  optional(params, 'filter', OBJECT);
  const rateHz = optional(params, 'rate_hz', POSITIVE);
  const limit = core.limits.max_subscriptions;
  if (session.subscriptions.size >= limit) {
    throw new MhsError('MHS.LIMIT.SUBSCRIPTION_LIMIT', `a session holds at most ${limit} subscriptions`, {
      details: { max_subscriptions: limit },
    });
  }
  const outbox = peer.outbox ?? outboxOf(session);
  const subscription = new Subscription({
    sessionId: session.id,
    topics: targets,
    rateHz,
    clock: core.clock,
    onReady: (ready) => outbox.markReady(ready),
    onClose: (closed) => {
      for (const { device } of targets) device.subscriptions.delete(closed);
    },
  });
  session.subscriptions.set(subscription.id, subscription);
  if (targets.some(({ device }) => device.mode === 'replay')) playRecording(core, subscription, targets);
  else {
    for (const target of targets) {
      target.device.subscriptions.add(subscription);
      samplePeriodically(core, subscription, target);
    }
  }
  return {
    subscription_id: subscription.id,
    seq_start: 1,
    streams: targets.map(({ stream, device, resourceId, capabilityId }) => ({
      stream,
      device_id: device.id,
      resource_id: resourceId,
      capability_id: capabilityId,
    })),
    expires_at: timestamp(session.expiresAt),
  };
}

/** Another session's subscription is reported like one that does not exist (EVT-005). */
function subscriptionById(session: Session, id: string): Subscription {
  const subscription = session.subscriptions.get(id);
  if (subscription) return subscription;
  throw invalidParams('the session has no such subscription', { param: 'subscription_id' });
}

export function unsubscribe(request: Request): JsonObject {
  const session = sessionOf(request);
  const subscription = subscriptionById(session, required(request.params, 'subscription_id', TEXT));
  session.subscriptions.delete(subscription.id);
  return { subscription_id: subscription.id, ...subscription.close() };
}

export function openEventStream(core: Core, request: StreamRequest): EventStream {
  const session = liveSession(core, request.sessionId, request.caller);
  const only = request.subscriptionId === undefined ? undefined : subscriptionById(session, request.subscriptionId);
  const [, id = '', seq] = /^(.+):(\d{1,15})$/.exec(request.lastEventId ?? '') ?? [];
  const subscription = session.subscriptions.get(id);
  return outboxOf(session).stream(only, subscription && { subscription, seq: Number(seq) });
}
