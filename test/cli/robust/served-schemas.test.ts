import { expect, test } from 'vitest';
import { BOUNDS } from '../../../schemas/bounds.js';
import { callCommand } from '../../support/call-command.js';
import { driver, reportOn } from './driver.js';

const STEP = 'cap.world.step.v1';

/** A conveyor whose step declares `schema` for its input or output, and gives `text` as its state hash. */
function declaring(transport, key, schema, text) {
  return driver(transport, async (_, { answer, send }) => {
    const reply = await answer();
    for (const device of reply.result?.devices ?? [reply.result]) {
      const binding = device?.capabilities?.find?.(({ capability_id }) => capability_id === STEP);
      if (binding?.[key]) binding[key] = schema;
    }
    if (text !== undefined && reply.result?.output?.state_hash) reply.result.output.state_hash = text;
    send(reply);
    return true;
  });
}

const withHash = (state_hash, rest = {}) => ({ type: 'object', properties: { state_hash }, ...rest });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const chain = (length, link) =>
  Object.fromEntries(Array.from({ length: length + 1 }, (_, at) => [at, at < length ? link(ref(at + 1)) : {}]));

test.each([
  ['http', `limit of ${BOUNDS.schemaCheckMs} ms`, withHash({ pattern: '^(a+)+$' }), `${'a'.repeat(60)}!`],
  ['stdio', 'leads back to itself', withHash(ref('a'), { $defs: { a: ref('b'), b: ref('a') } })],
  ['http', `limit of ${BOUNDS.nesting} levels`, withHash(ref(0), { $defs: chain(5000, (next) => next) })],
  [
    'stdio',
    `limit of ${BOUNDS.refExpansions}`,
    withHash(ref(0), { $defs: chain(40, (next) => ({ allOf: [next, next] })) }),
  ],
  ['http', `limit of ${BOUNDS.patternLength} characters`, withHash({ pattern: 'a?'.repeat(BOUNDS.patternLength) })],
  [
    'stdio',
    `limit of ${BOUNDS.schemaErrors}`,
    withHash({ items: { type: 'string' } }),
    Array(BOUNDS.schemaErrors + 1).fill(0),
  ],
  ['http', 'cannot be used', withHash({ pattern: '(a)?(?(1)b|c)' })],
])('over %s, an output schema that cannot be applied is a named gap: %s', async (transport, words, schema, text) => {
  const run = await reportOn(await declaring(transport, 'output_schema', schema, text));
  expect(run.entry('TCAP-001')).toMatchObject({ status: 'skip', detail: expect.stringContaining(words) });
  expect(run.code).toBe(5);
  expect(run.stdout).toMatch(/achieved=CL1/);
});

test('a remote $ref is never fetched', async () => {
  const elsewhere = await driver('http');
  const schema = withHash({ $ref: `${elsewhere.url}/hash.schema.json` });
  const run = await reportOn(await declaring('stdio', 'output_schema', schema));
  expect(run.entry('TCAP-001')).toMatchObject({ status: 'skip', detail: expect.stringContaining('never fetched') });
  expect(elsewhere.sockets.size).toBe(0);
});

test.each([
  ['a $ref loop', { ticks: ref('a') }, { a: ref('b'), b: ref('a') }],
  ['a remote $ref', { ticks: { $ref: 'ticks.schema.json' } }],
  ['$refs that multiply', { ticks: ref(0) }, chain(40, (next) => ({ anyOf: [next, next] }))],
  ['a value that must hold itself', { ticks: { type: 'integer' }, plan: { $ref: '#' } }],
])('an input schema with %s earns no level that rests on it', async (_, properties, $defs) => {
  const schema = { type: 'object', properties, required: Object.keys(properties), $defs };
  const run = await reportOn(await declaring('http', 'input_schema', schema));
  expect(run.entry('SAFE-014')).toMatchObject({ status: 'skip', detail: expect.stringContaining(STEP) });
  expect(run.code).toBe(5);
});

test.each([
  ['pass', '^\\d+$', '٣٤\n'],
  ['pass', '^(?P<word>\\w+)\\Z', 'é'],
  ['fail', '^\\d+\\Z', '34\n'],
])('a pattern means what it means in Python: %s for %s', async (status, pattern, text) => {
  const mock = await declaring('http', 'output_schema', withHash({ pattern }), text);
  const { stdout } = await callCommand([...mock.args, '--only', 'TCAP-001', '--json']);
  expect(JSON.parse(stdout).tests).toMatchObject([{ status }]);
});
