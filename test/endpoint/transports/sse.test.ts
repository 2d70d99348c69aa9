import { expect, test } from 'vitest';
import { StrayLines } from '../../../interpreter/endpoint/transports/decode.js';
import { eventReader } from '../../../interpreter/endpoint/transports/sse.js';

const message = { jsonrpc: '2.0', method: 'mhs.event', params: { unit: '°C' } };
const data = `data: ${JSON.stringify(message)}`;

function read(chunks) {
  const [events, retries, strays] = [[], [], new StrayLines()];
  const push = eventReader({
    onNotification: (event) => events.push(event),
    onRetry: (ms) => retries.push(ms),
    strays,
  });
  for (const chunk of chunks) push(Buffer.from(chunk));
  return { events, retries, strays: strays.list() };
}

test.each(['\n', '\r', '\r\n'])('reads lines that end in %j, wherever the chunks are cut', (ending) => {
  const lines = ['\ufeffretry: 3000', ': hi', '', 'id: é:1', 'event: mhs.event', data.replace(',', ',\ndata:'), '', ''];
  const bytes = Buffer.from(lines.join('\n').replaceAll('\n', ending));
  const cuts = [...bytes.keys()].map((at) =>
    [bytes.subarray(0, at + 1), bytes.subarray(at + 1)].filter((b) => b.length),
  );
  for (const chunks of [...cuts, [...bytes].map((byte) => [byte])]) {
    expect(read(chunks)).toEqual({
      events: [{ message, sse: { id: 'é:1', event: 'mhs.event' } }],
      retries: [3000],
      strays: [],
    });
  }
});

test.each([
  ['event: ping\ndata: {"at":1}', 0, 0],
  ['event: ping\ndata: alive', 0, 0],
  ['data:', 0, 0],
  [`event: update\n${data}`, 1, 0],
  ['data: oops', 0, 1],
  ['event: mhs.event\ndata: {"seq":1}', 0, 1],
  ['data: {"method":"mhs.event"}', 0, 1],
  ['data: {"jsonrpc":"2.0","method":"mhs.event","id":null}', 0, 1],
  ['data: {"jsonrpc":"2.0","method":"mhs.event","params":1}', 0, 1],
  [`data: [${JSON.stringify(message)}]`, 0, 1],
  [Buffer.from(data, 'latin1'), 0, 1],
])('the frame %j is %i event and %i stray', (frame, events, strays) => {
  const found = read([frame, '\n\n']);
  expect([found.events.length, found.strays.length]).toEqual([events, strays]);
});

test('an event past the limit is refused by name, and the next is read', () => {
  const { events, strays } = read(['data: ', ...Array(130).fill(Buffer.alloc(2 ** 20, 'x')), `\n\n${data}\n\n`]);
  expect(strays).toEqual([expect.stringContaining('limit of 128 MiB')]);
  expect(events).toHaveLength(1);
});
