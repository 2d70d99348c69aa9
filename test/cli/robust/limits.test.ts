import { once } from 'node:events';
import { truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { BOUNDS } from '../../../schemas/bounds.js';
import { mhsRun } from '../../support/command.js';
import { driver, editing, file, from, preloading, reportOn, TRANSPORTS } from './driver.js';

const MB = 1_000_000;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

describe('a reply', () => {
  const REPORT_PEAK = "process.on('exit', () => console.error('peak kB', process.resourceUsage().maxRSS));";

  function* hugeReply(id) {
    yield `{"jsonrpc":"2.0","id":"${id}","result":{"blob":"`;
    yield* Array(200).fill(Buffer.alloc(MB, 'x'));
    yield '"}}';
  }

  test.each(TRANSPORTS)(
    'of 200 MB over %s, four times over, is refused by name, in under 400 MB',
    async (transport) => {
      let flood = Promise.resolve();
      const mock = await driver(transport, async ({ id, method }, { out, send }) => {
        if (transport === 'stdio') await flood;
        if (method !== 'mhs.resource.read' || mock.sent(method).length > 4) return false;
        const reply = Readable.from(hugeReply(id));
        reply.pipe(out, { end: false });
        flood = once(reply, 'end').then(() => send(''));
        return true;
      });
      const run = await reportOn(mock, [], preloading(REPORT_PEAK));
      expect(run.entry('PROTO-023')).toMatchObject({
        status: 'fail',
        detail: expect.stringContaining('limit of 128 MiB'),
      });
      expect(run.entry('OP-004').status).toBe('pass');
      expect(Number(/peak kB (\d+)/.exec(run.stderr)[1]) * 1024).toBeLessThan(400 * MB);
    },
  );

  test('that announces too great a length is refused before its body', async () => {
    const announce = from('mhs.hello', (_, { out }) => out.writeHead(200, { 'content-length': 200 * MB }).write('{'));
    const run = await mhsRun((await driver('http', announce)).args);
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining('limit of 128 MiB') });
  });

  test.each(
    TRANSPORTS.flatMap((transport) => [
      [transport, `${BOUNDS.nesting} levels`, nested(100_000)],
      [transport, `${BOUNDS.replyValues} values`, `[${'[],'.repeat(BOUNDS.replyValues)}1]`],
    ]),
  )('over %s, past the limit of %s, is refused by name', async (transport, limit, result) => {
    const answer = from('mhs.hello', ({ id }, { send }) => send(`{"jsonrpc":"2.0","id":"${id}","result":${result}}`));
    const run = await mhsRun((await driver(transport, answer)).args);
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining(`the limit of ${limit}`) });
  });
});

describe('a file', () => {
  function sparse(name, bytes) {
    const path = file(name, '');
    truncateSync(path, bytes);
    return path;
  }

  test.each([
    ['64 MiB', () => ['validate', sparse('report.json', BOUNDS.dataFileBytes + 1)]],
    ['64 MiB', () => ['--reference', 'arm', '--fixtures', sparse('fixtures.json', BOUNDS.dataFileBytes + 1)]],
    ['64 MiB', () => ['validate', '/dev/zero']],
    ['1 MiB', () => ['check', sparse('LAB-001.yaml', BOUNDS.specFileBytes + 1)]],
    ['128 levels', () => ['--manifest', file('manifest.json', nested(100_000))]],
    [`${BOUNDS.replyValues} values`, () => ['validate', file('report.json', `[${'{},'.repeat(BOUNDS.replyValues)}1]`)]],
    ['128 levels', () => ['check', file('LAB-001.yaml', `id: ${nested(200)}`)]],
  ])('past the limit of %s is refused by name', async (limit, args) => {
    expect(await mhsRun(args())).toMatchObject({ code: 2, stderr: expect.stringContaining(`the limit of ${limit}`) });
  });
});

test('a loop over too long a list from the endpoint fails by name', async () => {
  const lengthen = editing(['mhs.hello'], (hello) => {
    hello.features = Array(BOUNDS.loopItems + 1).fill('x');
  });
  const spec = `
id: TLAB-001
name: every feature has a name
level: CL1
group: base
sends: nothing
required: true
spec_ref: [PROTO-013]
steps:
  - for_each: $hello.features
    each: feature
    steps:
      - assert: { it is not empty: $feature != '' }
`;
  const path = file('TLAB-001.yaml', spec);
  writeFileSync(join(dirname(path), 'traceability.json'), '{"tests": {"TLAB-001": ["PROTO-013"]}}');
  const run = await mhsRun([path, ...(await driver('http', lengthen)).args]);
  expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining(`the limit of ${BOUNDS.loopItems} items`) });
});

test.each(['0', '600001'])('--timeout %s is refused', async (timeout) => {
  expect(await mhsRun(['--reference', 'arm', '--timeout', timeout])).toMatchObject({ code: 2, stdout: '' });
});
