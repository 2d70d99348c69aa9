import { describe, expect, it } from 'vitest';
import { expressions, faultOf, lookup, run, SCOPE } from './support.js';

const FAILURES = {
  'absent-field': [
    "$not($r.missing = 'x')",
    "$not('x' in $r.missing)",
    '$count($r.missing) = 0',
    '$sum($r.missing) = 0',
    "$count($xs[typo = 'a']) = 0",
    "$not($exists($xs[typo = 'a']))",
    '[$r.typo] = [$r.typo2]',
    "{'a': $r.missing} = {}",
    "$r.missing & '' = ''",
    '$r.missing ? false : true',
    '$not($boolean($r.missing))',
    '$abs($r.missing - 1) < 0.1',
    '$r.missing != null',
    '$xs.err = 1',
    '$count($xs[err = 1]) = 1',
    '$count($xs[ok = True]) = 0',
    '$count($r.nothing.a) = 0',
    '$count($r.n.*) = 0',
    '($list($r.typo) ?? []) = []',
    '$all($xs.typo)',
    '$count($xs^(typo)) = 2',
    '($r.typo ?? $r.typo2) = 1',
  ],
  'absent-value': [
    '$count($absent) = 0',
    "$count($at($r, 'typo')) = 0",
    "$count($lookup($r, 'typo')) = 0",
    '$max([]) = 0',
  ],
  'no-value': [
    '$xs[n > 5].ok',
    '$not($xs[n > 5].id = "a")',
    '$not("a" in $r.empty.id)',
    '$xs[n > 5].id & "" = ""',
    '$xs[n > 5].n + 1 = 1',
    '[$xs[n > 5]] = []',
    '{"a": $xs[n > 5]} = {}',
    '$sum($xs[n > 5].n) = 0',
    '$r.f ? true',
  ],
  'not-boolean': [
    '$r.n',
    '$xs.ok',
    "$r.status = 'bad' or 'worse'",
    '$xs.ok and true',
    '$not($r.empty)',
    '$r.n ? true : false',
    '$exists($xs[id])',
    '$exists($xs[n])',
    "$exists($xs['id'])",
    '$exists($xs[0.5])',
    '$exists($filter($xs, function($x) { $x.id }))',
  ],
  'type-mismatch': [
    "$xs.id != 'a'",
    "$only.id != ['a']",
    "'5' != 5",
    "$not('1' = 1)",
    "'5' > 4",
    'null > 1',
    '$r.text + 1 = 6',
    "'ok' in $r.status",
    "$not($xs.id in ['a', 'b'])",
    '$r.n[0] = 5',
    '$count($r.n) = 1',
    '$count($xs[0].n) = 1',
    '$count($r.n ?? []) = 1',
    '($get := function() { $r.n }; $count($get()) = 1)',
    "($held := $r.status; 'ok' in $held)",
    '$exists($map($xs.n, function($n) { $count($n) }))',
  ],
  'not-finite': ['1 / 0 > 5', '0 % 0 != 1', '1e308 * 10 > 1'],
  'duplicate-member': ["{'a': 1, 'a': 2} = {'a': 2}"],
  'function-failed': [
    '$boolean($xs.ok)',
    '$number(true) = 1',
    "$number('1e999') > 1",
    "$number('') = 0",
    "$toMillis('2026-01-01T00:00:00') > 0",
    "$toMillis('2026-02-30T00:00:00Z') > 0",
    '$all($xs.id)',
    '$none([null])',
    "$startsWith(15, '1')",
    "$matches('a', '(')",
    '$sum($xs.id) = 0',
    '$count($keys($r.n)) = 0',
    "$exists($at($r, 'a..b'))",
    "$exists($set($r, 'one[3]', 1))",
    "$exists($parseJson('1e999'))",
    "$exists($parseJson('9007199254740993'))",
    `$exists($parseJson('{"a":1,"a":2}'))`,
    "$number('9007199254740993') = $number('9007199254740992')",
    "$exists($repeat('a', 1e9))",
  ],
  'bound-passed': [
    '($f := function($k) { $f($k) }; $f(1))',
    '$count([1..1e9]) > 0',
    '$count([1..200000]) > 0',
    '$count([1..100000].[1..100000]) > 0',
    '$count([1..100000].([1..100000])) > 0',
    '($all_of := [1..100000]; $count($all_of.$all_of) > 0)',
    '($all_of := [1..100000]; $count($all_of@$a.$all_of@$b) > 0)',
    '$count($reduce([1..60], function($sum_of, $x) { $append($sum_of, $sum_of) }, [1])) > 0',
    "$reduce([1..60], function($text, $x) { $text & $text }, 'a') = ''",
  ],
  'reserved-member': [
    '$odd.a = 1',
    '$not($exists($odd.a))',
    '$not($exists($odds.a))',
    '$not($exists($odds[0].a))',
    '$not($exists($nested.**.a))',
    "$string($nested) = ''",
    "'' & $nested = ''",
    '$count($keys($odds)) = 0',
    '$exists($map($odds, function($one) { $one }))',
    "$exists($map([1], $lookup($nested, 'odd')))",
    '$exists($parseJson($json($odds))[0])',
  ],
};

describe.each(Object.entries(FAILURES))('%s', (code, sources) => {
  it.each(sources)('%s', async (source) => {
    expect(expressions.check(source, SCOPE).faults).toEqual([]);
    expect(await faultOf(expressions.judge(source, lookup))).toMatchObject({ code });
  });
});

it('names an absent field, with the likely one', async () => {
  expect(await faultOf(run('$r.stauts'))).toEqual({
    code: 'absent-field',
    start: 3,
    end: 9,
    message: 'the field stauts is absent',
    suggestion: 'did you mean status?',
  });
});

it('lets an optional value be absent, but not a part of a computation', async () => {
  expect(await run('$r.a.b', { optional: true })).toBeUndefined();
  expect(await run('$absent', { optional: true })).toBeUndefined();
  expect(await faultOf(run('$r.a + 1', { optional: true }))).toMatchObject({ code: 'absent-field' });
});

describe('a false condition shows what decided it', () => {
  it.each([
    ['$r.n = 4', { '$r.n': '5 (number)', 4: '4 (number)' }],
    ["$r.n = 5 and $r.status = 'bad'", { '$r.status': '"ok" (string)', "'bad'": '"bad" (string)' }],
    ['$r.f or ($r.n + 1) < -2', { '$r.f': 'false (boolean)', '($r.n + 1)': '6 (number)', '-2': '-2 (number)' }],
    ["$not($count($xs[id != ')']) in [1, 2])", { "$count($xs[id != ')'])": '2 (number)', '[1, 2]': '[1,2] (list)' }],
    ['$xs^(n)[0].`id` = $r.nothing', { '$xs^(n)[0].`id`': '"b" (string)', '$r.nothing': 'null' }],
    ['$only.id[] = $r.empty', { '$only.id[]': '["a"] (list)', '$r.empty': '[] (list)' }],
    ['$exists($r.a)', { '$r.a': 'no value' }],
    ['$all($xs.(n > 1))', { '$xs.(n > 1)': '[true,false] (list)' }],
    ["$repeat('a', 500) = ''", { "$repeat('a', 500)": `"${'a'.repeat(99)}… (string)`, "''": '"" (string)' }],
  ])('%s', async (source, expected) => {
    const { holds, operands } = await expressions.judge(source, lookup);
    expect(holds).toBe(false);
    expect(Object.fromEntries(operands.map(({ start, end, shown }) => [source.slice(start, end), shown]))).toEqual(
      expected,
    );
  });
});
