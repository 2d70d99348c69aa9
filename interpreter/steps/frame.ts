import { setTimeout as sleep } from 'node:timers/promises';
import { jsonText } from '../../schemas/i-json.js';
import { asObject, asText, type JsonObject } from '../../schemas/json.js';
import { type Fields, FLAG, OBJECT, optional, record, VALUE } from '../compile/field.js';
import { answerIn } from '../endpoint/answer.js';
import { GREETING } from '../endpoint/client.js';
import { TransportFault } from '../endpoint/errors.js';
import type { HttpOverrides } from '../endpoint/transport.js';
import { REPLY } from '../expression/shapes/globals.js';
import type { Frame } from '../frame/frame.js';
import { primitive } from './primitive.js';
import { REFUSABLE, watchDriver } from './send.js';

/** How long after a later request's answer an earlier frame's may still come. */
const STRAGGLER_MS = 50;

export const HTTP_FIELDS: Fields = {
  path: optional(VALUE, 'Over HTTP, a path other than the usual one.'),
  headers: optional(OBJECT, 'Over HTTP, further headers, in lower case. `null` leaves one out, `authorization` too.'),
};

export function httpOverrides({ method, path, headers }: JsonObject, frame: Frame): HttpOverrides | undefined {
  if (method === undefined && path === undefined && headers === undefined) return undefined;
  if (frame.target.link.transport.kind !== 'http') throw frame.skip('it applies only over HTTP');
  const named = Object.entries(asObject(headers)).map(([name, to]) => [name.toLowerCase(), to === null ? to : `${to}`]);
  return { method: asText(method)?.toUpperCase(), path: asText(path), headers: Object.fromEntries(named) };
}

const FIELDS: Fields = {
  json: optional(VALUE, 'The frame as a value: a message, or a batch of them.'),
  text: optional(VALUE, 'The frame as text. Unless that is compact JSON, the gate counts it as actuation.'),
  silent: optional(FLAG, 'No reply is due: wait only until a later request has been answered.'),
  method: optional(VALUE, 'Over HTTP, a method other than POST.'),
  ...HTTP_FIELDS,
};

export const rawFrame = primitive('frame', record(FIELDS), {
  description: 'Sends a frame or an HTTP request exactly as given, and names whatever comes back.',
  beside: { refusable: REFUSABLE },
  names: 'answer',
  shape: REPLY,
  async run(step, frame) {
    const { client, link } = frame.target;
    const given = await frame.object(step.at('frame'));
    const body = given.json === undefined ? String(given.text ?? '') : jsonText(given.json);
    const http = httpOverrides(given, frame);
    const bridgeCalls = watchDriver(frame.target);
    const giveUp = new AbortController();
    // Only on stdio does nothing mark the end of a reply that never comes.
    const onSent = given.silent && link.transport.kind === 'stdio' ? outlast : undefined;
    function outlast(): void {
      const later = client.request('mhs.hello', GREETING).then(() => sleep(STRAGGLER_MS));
      later.catch(() => undefined).then(() => giveUp.abort(), undefined);
    }
    const options = { refusable: step.object.refusable === true, readsOnly: frame.trail.readsOnly, onSent };
    const { reply, elapsed_ms } = await client.raw({ body, http, giveUp: giveUp.signal }, options).catch((error) => {
      if (error instanceof TransportFault) frame.test.record.asserted('frame is answered', false);
      throw error;
    });
    const request = asObject(given.json);
    const { outcome = null, mhs_code = null } = answerIn(String(request.method), reply) ?? {};
    const facts = { params: request.params, outcome, mhs_code, elapsed_ms, http_status: reply.status };
    return { value: reply, facts: { ...facts, bridge_calls: bridgeCalls() } };
  },
});
