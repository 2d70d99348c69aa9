import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { judgeReport } from '../../cli/stored-report.js';
import { decode } from '../../interpreter/endpoint/transports/decode.js';
import { digest } from '../../schemas/digest.js';
import { jsonText, lossInParsing } from '../../schemas/i-json.js';
import { readJsonFile } from '../../schemas/input-file.js';
import { jsonEquals } from '../../schemas/json.js';

function saved(text) {
  const folder = mkdtempSync(join(tmpdir(), 'mhs-run-json-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'data.json'), text);
  return join(folder, 'data.json');
}

describe('a file or a reply', () => {
  it.each([
    ['{"a":1,"a":1}', 'the member "a" twice'],
    ['[{"b":{"a":{},"c":[{"a":1}],"\\u0061":2}}]', 'the member "a" twice'],
    ['{"a\\\\":"\\"","__proto__":1,"__proto__":2}', 'the member "__proto__" twice'],
    ['{"a":9007199254740993}', '9007199254740993, which would be rounded to 9007199254740992'],
    ['[-9223372036854775807]', 'would be rounded to -9223372036854775808'],
    ['[1e400]', '1e400, which is not finite'],
    [`[${'9'.repeat(400)}]`, 'is not finite'],
    ['[-1.5E-400]', 'would be rounded to 0'],
  ])('is refused for %s', (text, words) => {
    expect(() => readJsonFile(saved(text))).toThrow(words);
    expect(() => decode(text)).toThrow(words);
  });

  it.each([
    '{"a":"a","b":{"a":["a","a"]},"c":[{},"c",{"a":1},{"a":1}],"A":"\\"a\\":1e400"}',
    '[0, -0, 0.0e-999, 5e-324, 0.10000000000000001, 1e16, 9007199254740993.0, true, false, null]',
    '[9007199254740992, 9223372036854775808, 9223372036854776000, 10000000000000000]',
  ])('is taken for %s', (text) => {
    expect([readJsonFile(saved(text)), decode(text).json]).toEqual([JSON.parse(text), JSON.parse(text)]);
  });

  it('is searched to the last of many members', () => {
    const members = Array.from({ length: 200_000 }, (_, index) => `"${index}x":0,`).join('');
    expect(lossInParsing(`{${members}"0x":1}`)?.offset).toBe(members.length + 1);
  });
});

it('a report with a second level in front is refused, with the line', async () => {
  const text = readFileSync('reports/conveyor-cl4.json', 'utf8');
  const line = text.slice(0, text.indexOf('"level_achieved"')).split('\n').length;
  const forged = saved(text.replace('{', '{"level_achieved": "CL5",'));
  await expect(judgeReport(forged, undefined)).rejects.toThrow(`"level_achieved" twice in one object, on line ${line}`);
});

it('a number past 2^53 is written as a float, and all else as it was', () => {
  const value = {
    a: [1e16, -(2 ** 53), 2 ** 53 - 1, 1e21, 0.1234567890123456],
    ' 10000000000000000': '[10000000000000000',
  };
  expect(jsonText(value)).toBe(
    '{"a":[1e+16,-9.007199254740992e+15,9007199254740991,1e+21,0.1234567890123456]," 10000000000000000":"[10000000000000000"}',
  );
  expect(JSON.parse(jsonText(value, 2))).toEqual(value);
});

it('the spelling of a number changes no comparison, and no digest', () => {
  const [floats, plain] = [
    '[1.0,-0.0,1e16,1E21,1e-07,9007199254740993.0]',
    '[1,0,10000000000000000,1e21,1e-7,9007199254740992]',
  ];
  expect(jsonEquals(decode(floats).json, decode(plain).json)).toBe(true);
  // What the Python SDK gives for the first.
  expect(digest(decode(floats).json)).toBe('sha256:dc2a1f952fdefa06afc30c6aeb04132f4e6a39d53620539e1778eacc96976448');
});
