import { expect, test } from 'vitest';
import { decode } from '../../../interpreter/endpoint/transports/decode.js';
import { BOUNDS } from '../../../schemas/bounds.js';

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

test.each([
  ['not valid UTF-8', Buffer.from([0x22, 0xff, 0x22])],
  ['not finite', '{"a":[1e999]}'],
  ['lone surrogate', '["\\ud800"]'],
  ['lone surrogate', '{"\\udc00":1}'],
  ['lone surrogate', String.raw`"\\\uD83D \uDE00"`],
  ['lone surrogate', '"\ud800"'],
  [`${BOUNDS.objectMembers} members`, `{${'"a":[1],'.repeat(BOUNDS.objectMembers)}"a":1}`],
  ['128 levels', nested(129)],
  [`${BOUNDS.replyValues} values`, `[${'[],'.repeat(BOUNDS.replyValues / 2)}1]`],
])('refuses a reply: %s', (words, source) => {
  expect(() => decode(source)).toThrow(words);
});

test('takes what is just inside the bounds', () => {
  expect(decode(String.raw`"\\ud800"`).json).toHaveLength(6);
  expect(decode(`{"a":[${'1,'.repeat(BOUNDS.objectMembers)}1]}`).json.a).toHaveLength(BOUNDS.objectMembers + 1);
  expect(decode(nested(128)).json).toHaveLength(1);
  expect(decode('"\\ud83d\\ude00"').json).toBe('😀');
  expect(decode(JSON.stringify(`"${','.repeat(2 * BOUNDS.replyValues)}`)).json).toHaveLength(
    2 * BOUNDS.replyValues + 1,
  );
});
