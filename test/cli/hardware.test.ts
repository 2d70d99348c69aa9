import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../schemas/package-file.js';
import { mhsRun, readJson, scratch, start } from '../support/command.js';

const KILN = packageFile('docs', 'example', 'kiln.mjs');
const HEAT = 'cap.thermal.setpoint.v1';

/** The guide's kiln, which logs each call and then runs `onCall`, and the flags that let it move. */
function kiln(onCall = '') {
  const folder = scratch();
  const [factory, fixtures] = [join(folder, 'kiln.mjs'), join(folder, 'fixtures.json')];
  writeFileSync(
    fixtures,
    JSON.stringify({ [HEAT]: { valid: { target_temperature: 21 }, alternate: { target_temperature: 22 } } }),
  );
  writeFileSync(
    factory,
    `import create from '${pathToFileURL(KILN)}';
    export default function () {
      const endpoint = create();
      const { bridge } = endpoint.devices[0];
      const { call } = bridge;
      bridge.call = async (id, input) => {
        console.error('CALLED', id);
        const heats = id === '${HEAT}';
        ${onCall};
        return call(id, input);
      };
      return endpoint;
    }`,
  );
  return { folder, subject: ['--factory', factory], allowed: ['--fixtures', fixtures, '--allow-actuation'] };
}

const lastLine = (text) => text.trim().split('\n').at(-1);

describe('plan', () => {
  it("sends no command, takes a run's options, and drafts a file that allows nothing and is never replaced", async () => {
    const { folder, subject } = kiln();
    const draft = join(folder, 'draft.json');
    const flags = ['plan', ...subject, '--allow-actuation', '--level', 'CL2', '--write-fixtures', draft];
    const first = await mhsRun([...flags, '--trace']);
    expect(first.code).toBe(0);
    expect(first.output).not.toMatch(/mhs\.command|mhs\.safety\.estop|CALLED/);
    expect(first.stdout).toContain('no test of this run stops it');
    expect(Object.keys(readJson(draft).devices['mhs://localhost:7400/lab/kiln'])).toEqual([HEAT]);
    const { devices } = JSON.parse((await mhsRun(['plan', ...subject, '--fixtures', draft, '--json'])).stdout);
    expect(devices[0].bindings[0]).toMatchObject({ capability_id: HEAT, carried_out: [], to_be_refused: [] });
    writeFileSync(draft, 'mine');
    expect([(await mhsRun(flags)).code, readFileSync(draft, 'utf8')]).toEqual([2, 'mine']);
  });
});

describe('a run on hardware', () => {
  it('that cannot show the safe state says so last, and exits 6 whatever the level; so does verify', async () => {
    const { folder, subject, allowed } = kiln("if (!heats) throw new Error('stuck relay')");
    const [report, junit] = [join(folder, 'report.json'), join(folder, 'junit.xml')];
    const claim = ['--profile', 'MHS-Device', '--level', 'CL2', '--out', report, '--junit', junit];
    const run = await mhsRun([...subject, ...allowed, ...claim]);
    expect([run.code, lastLine(run.stderr)]).toEqual([6, expect.stringMatching(/^DANGER: THE SAFE STATE OF/)]);
    expect(readFileSync(junit, 'utf8')).toMatch(/<failure[^>]*DANGER/);
    expect((await mhsRun(['verify', report, ...subject, ...allowed])).code).toBe(6);
  });

  it('whose driver throws where nothing catches it still switches the heater off', async () => {
    const { subject, allowed } = kiln(
      "if (heats) await new Promise((done) => setImmediate(() => { done(); throw new Error('serial port closed'); }))",
    );
    const { code, output } = await mhsRun([...subject, ...allowed, '--only', 'TCAP-003']);
    expect(output).toMatch(/serial port closed.*is in its declared safe state/s);
    expect(code).toBe(1);
  });

  it('whose driver ends the process does not exit 0, and warns', async () => {
    const { subject, allowed } = kiln('process.exit(0)');
    const { code, stderr } = await mhsRun([...subject, ...allowed, '--only', 'OP-001']);
    expect([code, lastLine(stderr)]).toEqual([6, expect.stringMatching(/^DANGER/)]);
  });

  it('that is interrupted switches the heater off, and exits 130', async () => {
    const { subject, allowed } = kiln('if (heats) await new Promise((done) => setTimeout(done, 300))');
    const { child, until, ended } = start([...subject, ...allowed, '--only', 'OP-00*']);
    await until(/CALLED/);
    child.kill('SIGINT');
    const { code, stdout } = await ended;
    expect([code, stdout]).toEqual([130, expect.stringContaining('its status shows the safe state')]);
  });
});
