import { afterEach, expect, it, vi } from 'vitest';
import { BOUNDS } from '../../schemas/bounds.js';
import { expressions, faultOf, run } from './support.js';

afterEach(() => vi.restoreAllMocks());

it('looks a variable up only when it is reached, and once', async () => {
  const lookup = vi.fn(() => true);
  expect(await expressions.evaluate('$a and $a or $b', lookup)).toBe(true);
  expect(lookup.mock.calls).toEqual([['a']]);
});

it('keeps nested and interleaved evaluations of one source apart', async () => {
  const nested = (depth) => expressions.evaluate('$a + 1', () => (depth === 0 ? 0 : nested(depth - 1)));
  expect(await Promise.all([nested(3), nested(1)])).toEqual([4, 2]);
  const judged = await Promise.all([1, 2].map((value) => expressions.judge('$a = 0', async () => value)));
  expect(judged.map(({ operands }) => operands[0].shown)).toEqual(['1 (number)', '2 (number)']);
});

it("passes a lookup's own error on unchanged, from inside a function too", async () => {
  const error = new Error('from the lookup');
  await expect(expressions.evaluate('$map([1], function($x) { $a })', () => Promise.reject(error))).rejects.toBe(error);
});

it('reads only the members that it needs, and shares what it returns', async () => {
  const costly = vi.fn();
  const value = Object.defineProperty({ id: 1 }, 'costly', { enumerable: true, get: costly });
  expect(await expressions.evaluate('$list($a[id = 1])[0]', () => [value])).toBe(value);
  expect(await faultOf(expressions.evaluate('$a.di', () => value))).toMatchObject({ code: 'absent-field' });
  expect(costly).not.toHaveBeenCalled();
});

it.each([
  '$count($a[id >= 0 and $exists(id)])',
  '$count($a.{"n": id})',
  '$count($a[id < 5000]^(>id)) * 10',
  '$count($distinct($a))',
  '$count($a#$i[$a[$i].id = id])',
  '$count($a) - $count($missing($a.id, $a.id))',
  '$count($a[$matches($string(id), "^[0-9]{1,5}$")])',
])('handles 50,000 items: %s', { timeout: 60_000 }, async (source) => {
  const items = Array.from({ length: 50_000 }, (_, id) => ({ id }));
  expect(await expressions.evaluate(source, () => items)).toBe(50_000);
});

it('names the bound on time', async () => {
  let now = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => (now += 100));
  expect(await faultOf(run('[1..1000].($ + 1)'))).toMatchObject({
    code: 'bound-passed',
    message: expect.stringContaining(`${BOUNDS.expressionMs} ms`),
  });
});

it.each(["$matches($repeat('a', 60) & '!', '^(a+)+$')", "$contains($repeat('a', 60) & '!', /^(a+)+$/)"])(
  'stops a runaway regular expression: %s',
  { timeout: 60_000 },
  async (source) => {
    expect((await faultOf(run(source))).message).toContain(`${BOUNDS.schemaCheckMs} ms`);
  },
);
