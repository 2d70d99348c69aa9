import { expect, test, vi } from 'vitest';
import { deferralIn, Pace } from '../../interpreter/endpoint/pace.js';
import { Loopback } from '../../interpreter/endpoint/transports/loopback.js';
import { referenceSubject } from '../../reference/subjects.js';
import { BOUNDS } from '../../schemas/bounds.js';
import { behind, plainClient, runOnly, runStandard, runTrials } from '../support/interpreter.js';

const rewriting = (change) =>
  plainClient(behind(referenceSubject('arm'), async (request, forward) => change(await forward(request), request)));

/** An arm whose transport has these methods in place of its own, which each gets last. */
function overriding(methods) {
  const transport = new Loopback(referenceSubject('arm'));
  for (const [name, method] of Object.entries(methods)) {
    const own = transport[name].bind(transport);
    transport[name] = (...args) => method(...args, own);
  }
  return { fresh: false, open: async () => ({ transport, close: async () => undefined }) };
}

test.each([
  ['has both "result" and "error"', { error: null }],
  ['lacks "jsonrpc": "2.0"', { jsonrpc: undefined }],
  ['lacks "jsonrpc": "2.0"', { jsonrpc: 2 }],
])('an endpoint whose every reply %s gets no report', async (words, members) => {
  await expect(runStandard(rewriting((reply) => ({ ...reply, ...members })))).rejects.toThrow(words);
});

test.each([
  ['has both "result" and "error"', (reply) => ({ ...reply, result: null })],
  ['has an "error" that is not an object', (reply) => ({ ...reply, error: 'no' })],
  ['without an integer "code"', (reply) => ({ ...reply, error: { ...reply.error, code: '1' } })],
  ['without a "message"', (reply) => ({ ...reply, error: { ...reply.error, message: undefined } })],
])('a refusal fails its test: %s', async (words, change) => {
  const entry = await runOnly(
    'TPROTO-902',
    rewriting((reply) => (reply.error ? change(reply) : reply)),
  );
  expect(entry).toMatchObject({ status: 'fail', detail: expect.stringContaining(words) });
});

const date = 'Sun, 06 Nov 1994 08:49:37 GMT';
const refusal = (mhs_code, details) => ({ error: { data: { mhs_code, details } } });
const [command, read] = [false, true].map((repeatable) => ({ isRpc: true, repeatable }));

test.each([
  [429, {}, undefined, command, 1000],
  [429, { 'retry-after': '30' }, { error: 'slow down' }, command, 30_000],
  [429, { 'retry-after': '-1' }, undefined, command, 1000],
  [429, { date, 'retry-after': 'Sun, 06 Nov 1994 08:49:39 GMT' }, undefined, command, 2000],
  [429, { date, 'retry-after': 'Sunday, 06-Nov-94 08:49:40 GMT' }, undefined, command, 3000],
  [429, { date, 'retry-after': 'Sun Nov  6 08:49:41 1994' }, undefined, command, 4000],
  [429, { 'retry-after': '1' }, refusal('MHS.LIMIT.RATE_EXCEEDED', { retry_after_ms: 20 }), command, 20],
  [429, { 'retry-after': '2' }, refusal('MHS.LIMIT.CONNECTION_LIMIT'), command, 2000],
  [429, {}, refusal('MHS.LIMIT.CONNECTION_LIMIT'), { ...read, isRpc: false }, undefined],
  [429, {}, refusal('MHS.LIMIT.RATE_EXCEEDED'), { ...read, wantsRateRefusal: true }, undefined],
  [429, {}, undefined, { ...read, wantsRateRefusal: true }, 1000],
  [503, { 'retry-after': '2' }, undefined, read, 2000],
  [503, { 'retry-after': '2' }, undefined, command, undefined],
  [503, {}, undefined, read, undefined],
])('after %i with %j and %j, to %j, the wait is %s', (status, headers, json, sent, waitMs) => {
  expect(deferralIn({ text: '', status, headers, json }, sent)?.waitMs).toBe(waitMs);
});

test('a long wait is said and ends at an interrupt, and one past the limit is refused by name', async () => {
  const [interrupt, onProgress] = [new AbortController(), vi.fn()];
  const pace = new Pace({ signal: interrupt.signal, onProgress });
  expect(pace.slowDown({ waitMs: BOUNDS.rateWaitMs + 1 }, 1, 'mhs.hello')).toContain('the limit of 60 s');
  expect(pace.slowDown({ waitMs: BOUNDS.rateWaitMs }, 1, 'mhs.hello')).toBeUndefined();
  const turn = pace.turn();
  interrupt.abort();
  await turn;
  expect(onProgress.mock.calls).toEqual([['waiting 60 s, as the endpoint asks']]);
});

test('the gap between requests widens when one is refused again, up to the wait that is asked for', () => {
  const pace = Object.assign(new Pace({}), { advertisedPerSecond: 50 });
  const gapAfter = (tries) => pace.slowDown({ waitMs: 1000 }, tries, 'mhs.command') ?? pace.gapMs;
  expect([1, 2, 1, 3, 4, 5].map(gapAfter)).toEqual([21, 84, 84, 336, 1050, 1050]);
});

test('listen heeds deadline_ms, and waits out a proxy that turns it away', async () => {
  const timeouts = [];
  const listen = async (request, hear, own) =>
    timeouts.push(request.timeoutMs) === 1 ? { status: 429, headers: { 'retry-after': '0' } } : own(request, hear);
  const steps = [{ listen: { to: '$primary', deadline_ms: 25 } }];
  expect((await runTrials([['nothing', steps]], overriding({ listen }))).verdicts).toEqual(['pass']);
  expect(timeouts).toEqual([1025, 1025]);
});

test.each([
  [BOUNDS.loopItems, { status: 'pass' }],
  [BOUNDS.loopItems + 1, { status: 'skip', detail: expect.stringContaining(`limit of ${BOUNDS.loopItems}`) }],
])('%i events for one listener: %j', async (count, entry) => {
  async function listen(request, hear, own) {
    for (let seq = 0; seq < count; seq++) hear({ message: { jsonrpc: '2.0', method: 'mhs.event', params: { seq } } });
    return own(request, hear);
  }
  const steps = [
    { listen: '$primary', as: 'stream' },
    { receive: '$stream', within_ms: 0, as: 'inbox' },
  ];
  expect((await runTrials([['nothing', steps]], overriding({ listen }))).entries['TRY-000']).toMatchObject(entry);
});
