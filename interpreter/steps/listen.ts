import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { asObject, asText, type JsonObject } from '../../schemas/json.js';
import { CONDITION, optional, required, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import type { Notification } from '../endpoint/transport.js';
import { RECEIVED, STREAM } from '../expression/shapes/step.js';
import { wrongType } from '../frame/evaluator.js';
import type { Frame, Inbox } from '../frame/frame.js';
import { HTTP_FIELDS, httpOverrides } from './frame.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm } from './send.js';
import { patience, WITHIN } from './wait.js';

export const listen: Primitive = {
  name: 'listen',
  fields: {
    listen: required(
      aimedForm(HTTP_FIELDS),
      "Collects notifications until the test ends. Over HTTP it opens the session's event stream; elsewhere it hears the whole connection, so filter by `subscription_id`.",
    ),
  },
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
    const deadlineMs = typeof given.deadline_ms === 'number' ? Math.min(given.deadline_ms, BOUNDS.waitMs) : undefined;
    const stream = await target.client.listen(session, httpOverrides(given, frame), keep, deadlineMs);
    inbox.close = () => stream.close();
    test.cleanups.push(async () => stream.close());
    const handle = test.inboxes.push(inbox) - 1;
    return {
      value: {
        handle,
        status: stream.status,
        headers: stream.headers,
        get retry_ms() {
          return stream.retry_ms;
        },
      },
    };
  },
};

async function inboxAt(node: Node, frame: Frame): Promise<Inbox> {
  const stream = await frame.present(node);
  const inbox = frame.test.inboxes[Number(asObject(stream).handle)];
  if (!inbox) throw wrongType(node, 'what a listen step named', stream);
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

export const receive: Primitive = {
  name: 'receive',
  fields: {
    receive: required(
      VALUE,
      'Names what a `listen` has collected, once `until` holds or time is up. Running out of time is no failure: assert what must have come.',
    ),
    until: optional(CONDITION, 'When to stop waiting. It sees the name that `as` gives.'),
    within_ms: WITHIN,
  },
  names: 'value',
  shape: RECEIVED,
  async run(step, frame) {
    const inbox = await inboxAt(step.at('receive'), frame);
    const timeLeft = await patience(step, frame);
    for (;;) {
      if (inbox.overflowed) {
        throw frame.skip(
          `more events came than mhs-run's limit of ${BOUNDS.loopItems} for one listener`,
          'have the endpoint publish more slowly while it is tested',
        );
      }
      const arrival = new AbortController();
      inbox.onArrival = () => arrival.abort();
      const named = { value: received(inbox) };
      const isOver = step.has('until') && (await frame.inner().name(step, named).holds(step.at('until')));
      if (isOver || timeLeft() === 0) return named;
      const signal = AbortSignal.any([arrival.signal, ...(frame.test.signal ? [frame.test.signal] : [])]);
      await sleep(timeLeft(), undefined, { signal }).catch(() => undefined);
    }
  },
};

export const stopListening: Primitive = {
  name: 'stop_listening',
  fields: {
    stop_listening: required(VALUE, 'Ends a `listen` early. Over HTTP it drops the connection of the event stream.'),
  },
  async run(step, frame) {
    (await inboxAt(step.at('stop_listening'), frame)).close?.();
  },
};
