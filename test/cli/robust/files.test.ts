import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inputFiles } from '../../../cli/options/input-files.js';
import { holdsEarlier } from '../../../cli/output-kinds.js';
import { Outputs } from '../../../cli/outputs.js';
import { isGenerated } from '../../../generators/generated-files.js';
import { readTextFile } from '../../../schemas/input-file.js';
import { callCommand } from '../../support/call-command.js';
import { BIN, mhsRun, nodeCommand, scratch, start } from '../../support/command.js';

const ALL = ['--out', 'r.json', '--html', 'r.html', '--badge', 'r.svg', '--junit', 'ci/junit/r.xml'];
const QUICK = ['--reference', 'arm', '--level', 'CL0'];

function folder(files = {}) {
  const cwd = scratch();
  const at = (name) => join(cwd, name);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(at(name), text);
  const read = (name) => fs.readFileSync(at(name), 'utf8');
  return { cwd, at, read, names: () => fs.readdirSync(cwd).sort(), run: (...args) => callCommand(args, { cwd }) };
}

describe('an output', () => {
  const check = (paths, flags = {}) => new Outputs(paths, inputFiles(flags), { style: {}, line() {} });

  test.each(['out', 'html', 'junit', 'badge'])('--%s replaces no file of another kind', (key) => {
    const files = {
      'imported.mjs': 'export const limit = 80;',
      '__init__.py': '',
      'suite.yaml': 'version: 1.4.1',
      'package.json': '{"tests": []}',
      'index.html': '<!doctype html><title>about mhs-run</title>',
      'pytest.xml': '<?xml version="1.0"?>\n<testsuites name="pytest"/>',
      'logo.svg': '<svg aria-label="MHS"/>',
      'photo.png': Buffer.from([0x89, 0x50, 0xff]),
    };
    const { at } = folder({ ...files, 'tmp.a1B2': '' });
    for (const name of Object.keys(files)) {
      fs.symlinkSync(name, at(`to-${name}`));
      for (const path of [name, `to-${name}`]) expect(() => check({ [key]: at(path) })).toThrow(/is no earlier/);
    }
    expect(() => check({ [key]: at('tmp.a1B2') })).not.toThrow();
  });

  test('of the right kind is still not replaced if the command uses it, by whatever name', () => {
    const { at } = folder({ 'my r.json': fs.readFileSync('reports/arm-cl4.json') });
    const out = at('my r.json');
    fs.linkSync(out, at('hard'));
    expect(() => check({ out })).not.toThrow();
    for (const command of [`d "${out}"`, `d --from='${out}'`, `d ${out.replace(' ', '\\ ')}`, `d --from=${at('hard')}`])
      expect(() => check({ out }, { command })).toThrow(/also uses/);
  });

  test('does not meet another through a link', () => {
    const { at } = folder();
    fs.symlinkSync('.', at('here'));
    fs.symlinkSync('new/x', at('dangling'));
    for (const html of ['here/new/x', 'dangling', 'new/../new/x'])
      expect(() => check({ out: at('new/x'), html: at(html) })).toThrow(/also uses/);
  });

  test("of record replaces only the conveyor's recording, and of generate only what it wrote", async () => {
    const bundle = fs.readFileSync('reports/conveyor.bundle.json', 'utf8');
    const { run, read } = folder({ kiln: bundle.replace('"name": "mhs-run"', '"name": "Kilns"') });
    expect(holdsEarlier('recording', 'reports/conveyor.bundle.json', '--out')).toBe(true);
    expect(await run('record', '--out', 'kiln')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/no earlier/),
    });
    expect(read('kiln')).toContain('Kilns');
    expect(isGenerated('# Our commands\n\nRun `mhs-run generate` before a release.')).toBe(false);
    for (const file of ['docs/tests.md', 'schemas/spec.schema.json', 'specs/applicability.json'])
      expect(isGenerated(readTextFile(file))).toBe(true);
  });
});

test('no output of an earlier run stands after a run that dies, is interrupted or is killed', async () => {
  const first = folder();
  expect((await first.run(...QUICK, ...ALL)).code).toBe(0);
  const silent = ['--command', nodeCommand('-e', 'fs.writeFileSync("up", ""); process.stdin.resume()')];
  const signalled = (signal) => async (cwd) => {
    const { child, ended } = start([...silent, ...ALL], { cwd });
    await expect.poll(() => fs.existsSync(join(cwd, 'up')), { timeout: 20_000 }).toBe(true);
    fs.rmSync(join(cwd, 'up'));
    child.kill(signal);
    return ended;
  };
  for (const [end, code, words] of [
    [(cwd) => mhsRun(['--command', nodeCommand('-e', 'console.error("no port")'), ...ALL], { cwd }), 3, 'no port'],
    [signalled('SIGINT'), 130, 'interrupt'],
    [signalled('SIGKILL'), null, 'without a valid report'],
  ]) {
    const { cwd, names, read } = folder();
    fs.cpSync(first.cwd, cwd, { recursive: true });
    expect((await end(cwd)).code).toBe(code);
    expect(names()).toEqual(['ci', 'r.json.previous']);
    expect(read('r.json.previous')).toBe(first.read('r.json'));
    expect(read('ci/junit/r.xml')).toMatch(new RegExp(`errors="1".*<error .*${words}`, 's'));
  }
  fs.chmodSync(first.at('r.json'), 0o600);
  expect((await first.run(...QUICK, ...ALL)).code).toBe(0);
  expect(first.names()).toEqual(['ci', 'r.html', 'r.json', 'r.svg']);
  expect(fs.statSync(first.at('r.json')).mode & 0o777).toBe(0o600);
  fs.writeFileSync(first.at('r.json'), first.read('r.json').replace('"pass"', '"fail"'));
  expect((await first.run('render', 'r.json', ...ALL.slice(2))).code).toBe(1);
  expect(first.names()).toEqual(['ci', 'r.json']);
  expect(first.read('ci/junit/r.xml')).toContain('<error ');
});

test.each([
  ['CL2', 5, /failures="[1-9].*<failure message="required, so this skip caps.*below the required level, CL2/s],
  ['CL1', 0, /failures="0".*<skipped message="required, so this skip caps/s],
])('JUnit is as red as the exit code where skips cap a run that requires %s', async (level, exit, xml) => {
  const { run, read } = folder();
  const { code } = await run('--reference', 'arm', '--read-only', '--require-level', level, '--junit', 'r.xml');
  expect([code, read('r.xml')]).toEqual([exit, expect.stringMatching(xml)]);
});

describe.runIf(fs.existsSync('/dev/full'))('a full disk', () => {
  test('under one output fails the run, and costs no other output', async () => {
    const { run, names, read } = folder();
    expect((await run(...QUICK, '--out', '/dev/full', ...ALL.slice(2))).code).toBe(2);
    expect(names()).toEqual(['ci', 'r.html', 'r.svg']);
    expect(read('ci/junit/r.xml')).toMatch(/<failure .*ENOSPC/);
  });

  test.each(['exec "$@" >/dev/full', 'ulimit -f 1; trap "" XFSZ; exec "$@" >r.json'])('fails %s', (script) => {
    const args = ['-c', script, 'sh', process.execPath, BIN, ...QUICK, '--json'];
    const { status, stderr } = spawnSync('sh', args, { cwd: scratch(), encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write to stdout')]);
  });

  test('under stdout is a failure in JUnit too', () => {
    const junit = `${scratch()}/r.xml`;
    spawnSync('sh', ['-c', 'exec "$@" >/dev/full', 'sh', process.execPath, BIN, ...QUICK, '--json', '--junit', junit]);
    expect(fs.readFileSync(junit, 'utf8')).toMatch(/<failure .*cannot write to stdout/);
  });
});

test('a partial run writes a page that claims no level', async () => {
  const { run, read } = folder();
  expect((await run('--reference', 'arm', '--only', 'OP-003', '--html', 'r.html')).code).toBe(0);
  expect(read('r.html')).toMatch(/awards no level.*1 passed.*OP-003.*mhs\.command/s);
  expect(read('r.html')).not.toMatch(/>achieved<|<ol class="ladder"|Requirement coverage/);
});

test.each([
  ['--command a --command b', /--command is given twice/],
  ['--reference arm --level CL1 --level=CL2', /--level is given twice/],
  ['--reference arm --out --json', /--out needs a value/],
  ['record --out -', /--out needs a value/],
])('mhs-run %s is refused, and writes nothing', async (line, message) => {
  const { run, names } = folder();
  expect(await run(...line.split(' '))).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(names()).toEqual([]);
});

test('a list may be given in parts, and one value twice', async () => {
  const args = '--reference arm --reference ARM --only OP-003 --only OP-001'.split(' ');
  expect(await callCommand(args)).toMatchObject({ code: 0, stdout: expect.stringContaining('2 passed') });
});

test.each([
  [Buffer.from('\ufeff{}', 'utf16le'), /UTF-16.*save it as UTF-8/],
  [Buffer.from('\ufeff{}', 'utf16le').swap16(), /UTF-16.*save it as UTF-8/],
  [Buffer.from('{}', 'utf16le'), /UTF-16.*save it as UTF-8/],
  [Buffer.from('"21 °C"', 'latin1'), /not UTF-8 text; save it as UTF-8/],
])('a file in another encoding is refused, with the way to save it (%#)', (bytes, message) => {
  expect(() => readTextFile(folder({ f: bytes }).at('f'))).toThrow(message);
});
