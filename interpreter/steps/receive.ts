import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { asObject, type JsonObject } from '../../schemas/json.js';
import { CONDITION, optional, required, VALUE } from '../compile/field.js';
import { RECEIVED } from '../expression/shapes/step.js';
import { patience, WITHIN } from './patience.js';
import type { Primitive } from './primitive.js';
import { type Inbox, inboxAt } from './streams.js';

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
  check(step, checker) {
    checker.value(step.at('receive'));
    checker.value(step.at('within_ms'));
    const inner = checker.inner();
    if (step.at('as').text) inner.bind(step.at('as').text ?? '', step.at('as'), RECEIVED);
    inner.check(CONDITION, step.at('until'));
    return RECEIVED;
  },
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
      const value = received(inbox);
      const inner = frame.inner();
      inner.scope.bind(step.at('as').text ?? '', value);
      if ((step.at('until').exists && (await inner.holds(step.at('until')))) || timeLeft() === 0) return { value };
      const signal = AbortSignal.any([arrival.signal, ...(frame.test.signal ? [frame.test.signal] : [])]);
      await sleep(timeLeft(), undefined, { signal }).catch(() => undefined);
    }
  },
};
