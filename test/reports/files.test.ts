import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { readKnownFailures, strictFailures } from '../../reports/known-failures.js';
import { checkWritable, saveReport, writeAtomically } from '../../reports/save-report.js';
import { UsageError } from '../../schemas/input-file.js';
import { entries, sampleReport, table } from './sample-run.js';

let folder = '';
const at = (name) => join(folder, name);
const read = (name) => fs.readFileSync(at(name), 'utf8');

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'mhs-run-reports-'));
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

describe('writing an output', () => {
  it('replaces a file whole, keeps its mode and leaves no draft', () => {
    const report = sampleReport();
    fs.writeFileSync(at('r.json'), 'old', { mode: 0o600 });
    const reader = fs.openSync(at('r.json'), 'r');
    saveReport(report, at('r.json'));
    expect(JSON.parse(read('r.json'))).toEqual(report);
    expect(fs.readFileSync(reader, 'utf8')).toBe('old');
    fs.closeSync(reader);
    expect(fs.statSync(at('r.json')).mode & 0o777).toBe(0o600);
    expect(fs.readdirSync(folder)).toEqual(['r.json']);
  });

  it('follows symbolic links, also to a file that is not there yet', () => {
    fs.symlinkSync('second', at('first'));
    fs.symlinkSync('real', at('second'));
    for (const text of ['created', 'replaced']) {
      writeAtomically(at('first'), text);
      expect(read('real')).toBe(text);
      expect(fs.readlinkSync(at('first'))).toBe('second');
    }
  });

  it.each([
    ['.', /names a folder/],
    ['new/', /names a folder/],
    ['loop/r.json', /ELOOP/],
    ['loop', /ELOOP/],
  ])('refuses %s by its cause, also beforehand', (name, cause) => {
    fs.symlinkSync('loop', at('loop'));
    expect(() => writeAtomically(at(name), 'text')).toThrow(UsageError);
    expect(() => checkWritable(at(name))).toThrow(cause);
  });

  it('checks a good path without writing to it', () => {
    checkWritable(at('r.json'));
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it('adds to standard output, be that a pipe or a file', () => {
    const module = JSON.stringify(new URL('../../reports/save-report.ts', import.meta.url));
    const script = `import { writeAtomically } from ${module};
      console.log('before'); writeAtomically('/dev/stdout', 'report\\n'); console.log('after');`;
    const run = (stdout) =>
      spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
        stdio: ['ignore', stdout, 'inherit'],
      });
    expect(String(run('pipe').stdout)).toBe('before\nreport\nafter\n');
    const log = fs.openSync(at('log'), 'w');
    run(log);
    fs.closeSync(log);
    expect(read('log')).toBe('before\nreport\nafter\n');
  });
});

describe('known failures', () => {
  const known = (text) => {
    fs.writeFileSync(at('known.txt'), text);
    return readKnownFailures(at('known.txt'), table);
  };

  it('are read as editors save them', () => {
    expect(known('\uFEFFcap-016  # drifts\r\n\r\n# later\r\n  OP-013\r\nCAP-016')).toEqual(['CAP-016', 'OP-013']);
    expect(known('')).toEqual([]);
  });

  it.each([
    ['\nCAP-061', /known.txt:2: there is no test CAP-061; did you mean CAP-016\?/],
    ['SAFE-014', /SAFE-014 is required/],
    ['CAP-016, OP-013', /one test id a line/],
    ['\u001b[2J', /no test \\u001b\[2J/],
  ])('refuse %j', (text, message) => {
    expect(() => known(text)).toThrow(message);
  });

  it('excuse only the optional failures that they name', () => {
    const run = entries({ 'CAP-016': { status: 'fail' }, 'OP-013': { status: 'fail' }, 'OP-003': { status: 'fail' } });
    expect(strictFailures(run, ['CAP-016', 'SAFE-033'])).toEqual({ failing: ['OP-003', 'OP-013'], errors: [] });
    expect(strictFailures(run, ['CAP-016', 'OP-013', 'OP-003'])).toEqual({
      failing: ['OP-003'],
      errors: [expect.stringMatching(/^OP-003 .* required here/)],
    });
  });

  it.each(['pass', 'warn', 'skip'])('are stale when the verdict is %s', (status) => {
    const { errors } = strictFailures(entries({ 'CAP-016': { status } }), ['CAP-016']);
    expect(errors).toEqual([expect.stringMatching(/^CAP-016 .* stale/)]);
  });
});
