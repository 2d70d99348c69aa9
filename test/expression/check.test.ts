import { describe, expect, it } from 'vitest';
import { expressions } from './support.js';

const member = (shape = undefined) => ({ description: '', shape });
const DEVICE = { name: 'a device', members: { mode: member() } };
const BINDING = { name: 'a binding', members: { input: member(), actuates: member(), device: member(DEVICE) } };
const SCOPE = new Map([
  ['probe', BINDING],
  ['bindings', BINDING],
  ['r', undefined],
]);
const check = (source) => expressions.check(source, SCOPE);

describe('refuses, and underlines', () => {
  it.each([
    ['$r.a = = 1', 'expression-syntax', '=', undefined],
    ['$prboe.input', 'unknown-variable', '$prboe', 'did you mean $probe?'],
    ['true or $cuont($r)', 'unknown-function', '$cuont', 'did you mean $count?'],
    ['count($r)', 'unknown-function', 'count', "a function's name starts with $"],
    ['$count($r, 1)', 'wrong-arity', '$count($r, 1)', 'write $count(list)'],
    ['$string()', 'wrong-arity', '$string()', 'write $string(value, pretty?)'],
    ['$not($r.f = True)', 'no-context', 'True', 'did you mean true?'],
    ['$r.f != None', 'no-context', 'None', 'did you mean null?'],
    ['$r.status = rejected', 'no-context', 'rejected', "did you mean 'rejected', in quotes?"],
    ['$exists(probe.input)', 'no-context', 'probe', 'did you mean $probe?'],
    ['$r.x-mhs-unit', 'hyphenated-name', 'x-mhs-unit', "write a field's name in backticks: `x-mhs-unit`"],
    ['$r.n != $max', 'function-as-value', '$max', 'call it: $max(…)'],
    ['$exists(function($x) { $x })', 'function-as-value', 'function($x) { $x }', undefined],
    ['$r.a != /x/', 'function-as-value', '/x/', 'use $matches(text, pattern)'],
    ['$now()', 'banned-function', '$now', 'use $clock()'],
    ['$map($r, $eval)', 'banned-function', '$eval', 'write the expression out, so that it can be checked'],
    ['(false; true)', 'dead-statement', 'false', 'join conditions with and'],
    ['9007199254740993 = 9007199254740992', 'inexact-integer', '9007199254740993', undefined],
    ['($count := 1; 2)', 'hidden-name', '$count', 'choose another name'],
    ['$map($r, function($probe) { 1 })', 'hidden-name', '$probe', 'choose another name'],
    ['$r#$r.a', 'hidden-name', '$r', 'choose another name'],
  ])('%s', (source, code, underlined, suggestion) => {
    const found = check(source).faults.map((fault) => [
      fault.code,
      source.slice(fault.start, fault.end),
      fault.suggestion,
    ]);
    expect(found).toEqual([[code, underlined, suggestion]]);
  });

  it.each([
    ['$r.a ?: 1', 'unsupported-syntax'],
    ['$r ~> $keys()[0]', 'unsupported-syntax'],
    ['$r.$$', 'no-context'],
    ['$r.ok ?? false = false', 'ambiguous-fallback'],
    ['$r.a = $r.b ?? true', 'ambiguous-fallback'],
    ['$r := true', 'misplaced-binding'],
    ['$exists($)', 'no-context'],
    ['', 'expression-syntax'],
    ["'open", 'expression-syntax'],
    ['$contains($r, /(?</)', 'expression-syntax'],
  ])('%s', (source, code) => {
    expect(check(source).faults).toMatchObject([{ code }]);
  });
});

it.each([
  '$probe.inptu',
  '$exists($probe.inptu)',
  '$bindings[inptu = 1]',
  '$bindings[actuates][0].inptu',
  '$bindings^(inptu)',
  '$bindings^(input).inptu',
  '$bindings.{"a": $.inptu}',
  '$bindings{"a": inptu}',
  '$bindings@$b.$b.inptu',
  '$list($bindings[actuates]).inptu',
  '($probe ?? {}).inptu',
  '($b := $probe; $b.inptu)',
  '$map($bindings, function($b) { $b.inptu })',
  '{"b": $probe}.b.inptu',
])('follows a shape through %s', (source) => {
  expect(check(source).faults).toMatchObject([
    { code: 'unknown-member', start: source.indexOf('inptu'), suggestion: 'did you mean input?' },
  ]);
});

it('gives the shape', () => {
  expect(check('($b := $bindings[input.anything = $r]; $list($b.device))')).toEqual({
    faults: [],
    shape: DEVICE,
  });
});

it('normalises spacing, quoting and comments, and nothing else', () => {
  const normal = expressions.normalise("$r.a='x y'");
  expect(expressions.normalise('$r.`a`  = /* why */ "x y"')).toBe(normal);
  expect(expressions.normalise("$r.a='xy'")).not.toBe(normal);
  expect(expressions.normalise('$contains($r, /a/)')).not.toBe(expressions.normalise('$contains($r, /b/)'));
});

it('reserves the names of functions', () => {
  expect(['count', 'list', 'receipt'].map(expressions.isReserved)).toEqual([true, true, false]);
});
