import { expect, test, vi } from 'vitest';
import { codeOf, connect, DEVICE, MOVE, rig, STOP } from './rig.js';

const STATE = { streams: [{ stream: 'state' }] };

test('a session has exactly what it asked for', async () => {
  const { session, command, endpoint } = await rig({ opening: { capabilities: ['cap.motion.*'] } });
  expect(session.granted).toEqual([{ device_id: DEVICE, capability_id: STOP, resource: 'main' }]);
  expect((await command(MOVE, { to: 1 })).mhs_code).toBe('MHS.SESSION.CAPABILITY_NOT_GRANTED');
  expect(codeOf((await connect(endpoint, { mode: 'hardware' })).session)).toBe('MHS.SESSION.MODE_MISMATCH');
});

test('expiry stops a running operation without a further call', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  try {
    const { hold, call, world } = await rig({ opening: { ttl_s: 30 } });
    await hold();
    await vi.advanceTimersByTimeAsync(30_000);
    expect(world.calls).toContain(STOP);
    expect(codeOf(await call('session.heartbeat'))).toBe('MHS.SESSION.EXPIRED');
  } finally {
    vi.useRealTimers();
  }
});

test('a session that is refused as expired has ended, though its timer is late', async () => {
  const { hold, call, world } = await rig();
  await hold();
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 86_400_000);
  try {
    expect(codeOf(await call('session.heartbeat'))).toBe('MHS.SESSION.EXPIRED');
  } finally {
    now.mockRestore();
  }
  await vi.waitFor(() => expect(world.calls).toContain(STOP));
});

test('closing cancels what runs', async () => {
  const { hold, call } = await rig();
  await hold();
  expect((await call('session.close')).summary).toMatchObject({ cancelled: 1, cancellation_pending: false });
  expect(codeOf(await call('operations.list'))).toBe('MHS.SESSION.CLOSED');
});

test('a token proves a principal, and a frame without one is refused', async () => {
  const { endpoint } = await rig({ tokens: { sesame: { id: 'lab', kind: 'service' } } });
  expect([endpoint.authenticate('sesame')?.id, endpoint.authenticate('sesam')]).toEqual(['lab', undefined]);
  expect((await endpoint.handle('{}')).mhsCode).toBe('MHS.AUTH.UNAUTHENTICATED');
});

test('a subscriber hears of changes and stops until it unsubscribes', async () => {
  const { call, command, events } = await rig();
  const { subscription_id } = await call('subscribe', STATE);
  await command(MOVE, { to: 2 });
  await call('safety.estop');
  expect(events[0]).toMatchObject({ subscription_id, seq: 1, revision: 1, payload: { position: 2 } });
  expect(events[1]).toMatchObject({ seq: 2, stream: 'control', type: 'safety' });
  const { delivered } = await call('unsubscribe', { subscription_id });
  await call('safety.reset');
  expect(events).toHaveLength(delivered);
});

test('rate_hz holds samples back', async () => {
  const { call, command, events } = await rig();
  await call('subscribe', { ...STATE, rate_hz: 0.001 });
  for (const to of [1, 2, 3]) await command(MOVE, { to });
  expect(events).toHaveLength(1);
});

test('a slow reader gets one gap, what survived, and word of the backpressure', async () => {
  const { call, command, events, channel } = await rig();
  await call('subscribe', STATE);
  channel.pause();
  for (let step = 1; step <= 300; step += 1) await command(MOVE, { to: step / 100 });
  channel.resume();
  expect(events[0]).toMatchObject({ type: 'gap', from: 1, to: 45 });
  expect(events.map(({ seq }) => seq)).toEqual(Array.from({ length: 257 }, (_, index) => 45 + index));
  expect(events.at(-1)).toMatchObject({ type: 'backpressure', mhs_code: 'MHS.LIMIT.BACKPRESSURE', dropped: 45 });
});

test('a pulled stream resumes after its last event and ends with the session', async () => {
  const { endpoint, session, command, call } = await rig();
  const sessionId = session.session_id;
  const params = { ...STATE, session_id: sessionId, deadline_ms: 1000 };
  await endpoint.handle(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'mhs.subscribe', params }));
  for (const to of [1, 2]) await command(MOVE, { to });
  const first = endpoint.events({ sessionId });
  const [seen, lost] = [await first.next(), await first.next()];
  first.close();
  const second = endpoint.events({ sessionId, lastEventId: seen.id });
  expect(await second.next()).toEqual(lost);
  const end = second.next();
  await call('session.close');
  expect(await end).toBeUndefined();
});
