import { BOUNDS } from '../../schemas/bounds.js';
import { asText } from '../../schemas/json.js';
import { required } from '../compile/field.js';
import type { Notification } from '../endpoint/transport.js';
import { STREAM } from '../expression/shapes/step.js';
import { HTTP_FIELDS, httpOverrides } from './frame.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm } from './send.js';
import { type Inbox, inboxesOf } from './streams.js';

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
    inbox.stream = stream;
    test.cleanups.push(async () => stream.close());
    const handle = inboxesOf(test).push(inbox) - 1;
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
