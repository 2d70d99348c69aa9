import { PassThrough } from 'node:stream';
import { join } from 'shlex';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ChildTransport, commandWords } from '../../../interpreter/endpoint/transports/child.js';
import { LineTransport } from '../../../interpreter/endpoint/transports/lines.js';

const frame = (id, timeoutMs = 60_000) => ({ body: '{}', id, timeoutMs });
const node = (script) => new ChildTransport(join([process.execPath, '-e', script]));

function pair() {
  const input = new PassThrough();
  return { input, transport: new LineTransport(input, new PassThrough()) };
}

test('sorts logs, events, late replies and replies', async () => {
  const { input, transport } = pair();
  const events = [];
  await transport.listen({ sessionId: 's', timeoutMs: 1 }, ({ message }) => events.push(message));
  await expect(transport.exchange(frame(1, 1))).rejects.toMatchObject({ kind: 'timeout' });
  const replies = Promise.all([transport.exchange(frame(2)), transport.exchange(frame(undefined))]);
  input.write(
    'hi\r\n\n{"id":1,"result":1}\n{"jsonrpc":"2.0","method":"mhs.event"}\n{"id":null,"error":3}\n{"id":2,"result":2}\n',
  );
  expect((await replies).map(({ json }) => json.result ?? json.error)).toEqual([2, 3]);
  expect(events).toEqual([{ jsonrpc: '2.0', method: 'mhs.event' }]);
  expect(transport.strayLines()).toEqual(['hi']);
});

test.each([
  ['the id 9 instead of 1', '{"jsonrpc":"2.0","id":9,"result":1}\n', 60_000],
  ['not valid UTF-8', Buffer.from('{"id":1,"result":"\xff"}\n', 'latin1'), 60_000],
  ['128 MiB', Buffer.alloc(129 * 2 ** 20, 'x'), 60_000],
  ['answers no request: <html>', '<html>\n', 1],
  ['unfinished: {"id":1', '{"id":1', 1],
])('tells the waiting request: %s', async (words, bytes, timeoutMs) => {
  const { input, transport } = pair();
  const reply = transport.exchange(frame(1, timeoutMs));
  input.write(bytes);
  await expect(reply).rejects.toThrow(words);
});

test('a child that exits is gone, with its status and the tail of its stderr', async () => {
  const child = node('console.error("noise\\n".repeat(1e5) + "last words"); process.exitCode = 3');
  const fault = await child.exchange(frame(1)).catch((error) => error);
  await child.close();
  expect(fault).toMatchObject({ kind: 'gone', message: 'the endpoint exited with status 3' });
  expect(child.takeStderr()).toEqual([...Array(11).fill('noise'), 'last words']);
  expect(child.takeStderr()).toEqual([]);
});

test('a log that has an id and an error is no reply, and no number of logs hides a faulty event', async () => {
  const { input, transport } = pair();
  const heard = vi.fn();
  await transport.listen({ sessionId: 's', timeoutMs: 1 }, heard);
  const reply = transport.exchange(frame(1));
  input.write(`${'{"id":4,"error":"disk"}\n'.repeat(30)}{"method":"mhs.event"}\n{"jsonrpc":"2.0","id":1,"result":1}\n`);
  expect((await reply).json.result).toBe(1);
  expect(heard).not.toHaveBeenCalled();
  expect(transport.strayLines().at(-1)).toContain('an "mhs.event" that lacks "jsonrpc": "2.0"');
});

test('a child that is still loading is waited for, aloud, and only the first time', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const onProgress = vi.fn();
  const script = `process.stdin.once('data', () => console.log('{"id":1,"result":1}'))`;
  const child = new ChildTransport([process.execPath, '-e', script], { onProgress });
  const first = child.exchange(frame(1, 11_000));
  vi.advanceTimersByTime(16_000);
  expect((await first).json.result).toBe(1);
  const second = child.exchange(frame(2, 11_000));
  vi.advanceTimersByTime(16_000);
  await expect(second).rejects.toThrow('no reply within 11000 ms');
  expect(onProgress.mock.calls.map(([line]) => /\d+ s/.exec(line)[0])).toEqual(['5 s', '15 s']);
  await child.close();
});

test.each([
  ['win32', String.raw`python C:\lab\driver.py \\nas\share`, ['python', 'C:\\lab\\driver.py', '\\\\nas\\share']],
  ['win32', String.raw`"C:\My Lab\py.exe" 'D:\a b' "say \"x\""`, ['C:\\My Lab\\py.exe', 'D:\\a b', 'say "x"']],
  ['linux', String.raw`python my\ driver.py`, ['python', 'my driver.py']],
])('on %s, the words of %s', (platform, line, words) => {
  expect(commandWords(line, platform)).toEqual(words);
});

test('a command that cannot start says so', async () => {
  const child = new ChildTransport('./no-such-program');
  await expect(child.exchange(frame(1))).rejects.toThrow('no such program');
  await child.close();
  expect(() => new ChildTransport('"open')).toThrow('cannot be run');
});

test('closing ends a child that ignores its input and TERM', async () => {
  const child = node(`process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);
    process.stdin.once('data', () => console.log(JSON.stringify({ id: 1, result: process.pid })))`);
  const { json } = await child.exchange(frame(1));
  await child.close();
  expect(() => process.kill(json.result, 0)).toThrow('ESRCH');
});
