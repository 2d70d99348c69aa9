import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { asObject, asText, type JsonObject } from '../../schemas/json.js';
import { CONDITION, optional, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import type { Notification } from '../endpoint/transport.js';
import { RECEIVED, STREAM } from '../expression/shapes/globals.js';
import type { Frame, Inbox } from '../frame/frame.js';
import { HTTP_FIELDS, httpOverrides } from './frame.js';
import { aimedForm, primitive } from './primitive.js';
import { aimed, deadlineOf } from './send.js';
import { patience, WITHIN } from './wait.js';

export const listen = primitive('listen', aimedForm(HTTP_FIELDS), {
  description:
    "Collects notifications until the test ends. Over HTTP it opens the session's event stream; elsewhere it hears the whole connection, so filter by `subscription_id`.",
  names: 'value',
  shape: STREAM,
  async run(step, frame) {
    const { target, test } = frame;
    const { to, given } = await aimed(step.at('listen'), frame);
    const session = asText(given.session_id) ?? (await target.sessions.of(target.manifestOf(to.device_id) ?? to));
    const inbox: Inbox = { notifications: [] };
    const keep = (notification: Notification): void => {
      if (inbox.notifications.length < BOUNDS.loopItems) inbox.notifications.push(notification);
      else inbox.overflowed = true;
      inbox.onArrival?.();
    };
    const request = { sessionId: session, http: httpOverrides(given, frame), timeoutMs: deadlineOf(given, frame) };
    const stream = await target.client.listen(request, keep);
    inbox.close = () => stream.close();
    test.cleanups.push(async () => stream.close());
    const handle = test.inboxes.push(inbox) - 1;
    // The stream may give its `retry` later.
    const value = { handle, status: stream.status, headers: stream.headers };
    return { value: Object.defineProperty(value, 'retry_ms', { get: () => stream.retry_ms, enumerable: true }) };
  },
});

async function inboxAt(node: Node, frame: Frame): Promise<Inbox> {
  const stream = await frame.present(node);
  const inbox = frame.test.inboxes[Number(asObject(stream).handle)];
  if (!inbox) throw frame.wrongType(node, 'what a listen step named', stream);
  return inbox;
}

function received({ notifications }: Inbox): JsonObject {
  const messages = notifications.map(({ message }) => message);
  return {
    messages,
    events: messages.map(asObject).flatMap(({ method, params }) => (method === 'mhs.event' ? [params ?? null] : [])),
    frames: notifications.flatMap(({ sse }) => sse ?? []),
  };
}

const OVERFLOWED = `more events came than mhs-run's limit of ${BOUNDS.loopItems} for one listener`;

export const receive = primitive('receive', VALUE, {
  description:
    'Names what a `listen` has collected, once `until` holds or time is up. Running out of time is no failure: assert what must have come.',
  beside: { until: optional(CONDITION, 'When to stop waiting. It sees the name that `as` gives.'), within_ms: WITHIN },
  names: 'value',
  shape: RECEIVED,
  async run(step, frame) {
    const inbox = await inboxAt(step.at('receive'), frame);
    const timeLeft = await patience(step, frame);
    for (;;) {
      if (inbox.overflowed) throw frame.skip(OVERFLOWED, 'have the endpoint publish more slowly while it is tested');
      const arrival = new AbortController();
      inbox.onArrival = () => arrival.abort();
      const named = { value: received(inbox) };
      const isOver = step.has('until') && (await frame.inner().name(step, named).holds(step.at('until')));
      if (isOver || timeLeft() === 0) return named;
      const signal = AbortSignal.any([arrival.signal, ...(frame.test.signal ? [frame.test.signal] : [])]);
      await sleep(timeLeft(), undefined, { signal }).catch(() => undefined);
    }
  },
});

export const stopListening = primitive('stop_listening', VALUE, {
  description: 'Ends a `listen` early. Over HTTP it drops the connection of the event stream.',
  async run(step, frame) {
    (await inboxAt(step.at('stop_listening'), frame)).close?.();
  },
});
