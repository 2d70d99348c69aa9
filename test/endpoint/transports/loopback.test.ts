import { expect, test, vi } from 'vitest';
import { Loopback } from '../../../interpreter/endpoint/transports/loopback.js';

test('answers, times out, survives a throw and closes only its channel', async () => {
  const channel = { send: vi.fn(async () => '{"id":1,"result":2}'), close: vi.fn() };
  const endpoint = { devices: [], connect: () => channel, close: vi.fn() };
  const loopback = new Loopback(endpoint);
  const exchange = () => loopback.exchange({ body: '{}', id: 1, timeoutMs: 1 });
  channel.send.mockRejectedValueOnce(new Error('oops')).mockReturnValueOnce(new Promise(() => {}));
  await expect(exchange()).rejects.toMatchObject({ kind: 'garbled', message: 'the endpoint threw: oops' });
  await expect(exchange()).rejects.toMatchObject({ kind: 'timeout' });
  expect((await exchange()).json.result).toBe(2);
  await loopback.close();
  await expect(exchange()).rejects.toMatchObject({ kind: 'gone' });
  expect([channel.close.mock.calls.length, endpoint.close.mock.calls.length]).toEqual([1, 0]);
});
