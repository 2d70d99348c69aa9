import { describe, expect, it } from 'vitest';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { readLock, standingOf } from '../../interpreter/compile/lock.js';
import { runSuiteInProcess, validateReport } from '../../interpreter/index.js';
import { referenceSubject } from '../../reference/subjects.js';
import { runOnly } from '../support/interpreter.js';
import { editing, relayed } from './rig.js';

const codes = (report) => validateReport(report).faults.map(({ code }) => code);

it('every packaged test says whose work it judges', () => {
  expect(readLock().tests.filter(({ about }) => !about)).toEqual([]);
});

it('driverTests adds the tests about the driver, in a report that says so', async () => {
  const report = await runSuiteInProcess(() => referenceSubject('arm', {}), { level: 'CL4', driverTests: true });
  const { tests, extended } = readLock();
  const wanted = tests.filter((test) => !test.extended || test.about === 'driver').map(({ id }) => id);
  expect(report.tests.map(({ id }) => id).sort()).toEqual(wanted.sort());
  expect(report.suite_version).toBe(`1.4.1+driver.${extended}`);
  expect(codes(report)).toEqual([]);
  expect(codes({ ...report, suite_version: `1.4.1+extended.${extended}` })).toContain('missing-optional-test');
  expect(codes({ ...report, suite_version: '1.4.1' })).toContain('unknown-test');
  expect(codes({ ...report, suite_version: '1.4.1+driver.1' })).toContain('suite-mismatch');
});

it('about makes a suite an edited one only where it changes which tests run', async () => {
  const suite = await compileSuite();
  const silent = { ...suite, tests: suite.tests.map((test) => ({ ...test, about: undefined })) };
  expect(standingOf(silent, 'extended').differences).toEqual([]);
  expect(standingOf(silent, 'driver').table.version).toMatch(/\+driver\.\d+\.local\./);
});

it('a stop earns no pass on a device whose commands were all refused', async () => {
  const refusing = relayed('conveyor', (request, forward) =>
    forward(
      request.method === 'mhs.command'
        ? { ...request, params: { ...request.params, expected_revision: 1e6 } }
        : request,
    ),
  );
  const fixtures = { safe_state: { belt: { speed_mm_s: 0 } } };
  expect((await runOnly('TDRV-105', refusing, { fixtures })).status).toBe('skip');
});

it('a deprecated read may refuse a field that its world lacks', async () => {
  const error = { mhs_code: 'MHS.RESOURCE.FIELD_UNKNOWN', message: 'no such field' };
  const exact = relayed(
    'conveyor',
    editing('mhs.command', (receipt, { params }) => {
      if (receipt.status === 'completed' && params.input.fields) Object.assign(receipt, { status: 'failed', error });
    }),
  );
  expect((await runOnly('CAP-006', exact)).status).toBe('pass');
});

it('a fraction whose name only resembles a quantity is a warning', async () => {
  const number = { type: 'number' };
  const unitless = relayed(
    'bench',
    editing('mhs.devices.list', ({ devices }) => {
      const dose = devices[0].capabilities.find(({ capability_id }) => capability_id === 'x-cap.mhs-run.dose.v1');
      const position = { type: 'object', properties: { confidence: number } };
      Object.assign(dose.output_schema.properties, { current_loss: number, position });
    }),
  );
  expect((await runOnly('CAP-021', unitless)).status).toBe('warn');
});

it('a pair in unlike units is left untested', async () => {
  const unlike = relayed(
    'bench',
    editing('mhs.schema.get', ({ schema }) => {
      if (schema.supersedes) schema.units = { position: 'um' };
    }),
  );
  const { status, detail } = await runOnly('CAP-007', unlike);
  expect([status, detail]).toEqual(['skip', expect.stringContaining('different units')]);
});

describe('a right driver does not fail', () => {
  const heater = (reading) =>
    relayed(
      'bench',
      editing('mhs.resource.read', ({ state }, { params }) => {
        if (params.resource_id === 'heater') state.setpoint = reading(state.setpoint);
      }),
    );

  it('whose reading lags by two reads', async () => {
    const seen = [25, 25];
    const lagging = heater((value) => seen.push(value) && seen.shift());
    expect((await runOnly('TDRV-103', lagging)).status).toBe('pass');
  });

  it('whose setting goes to the nearest step', async () => {
    const stepped = heater((value) => (value < 35 ? 20 : 50));
    expect((await runOnly('TDRV-103', stepped)).status).toBe('warn');
  });

  it.each([
    ['RuntimeError', 'skip'],
    ['ValueError', 'fail'],
  ])('unless its exception says so: a read that raises %s gives a %s', async (type, status) => {
    const error = { mhs_code: 'MHS.ADAPTER.SHIM_FAILED', message: `driver raised ${type}` };
    const raising = relayed(
      'conveyor',
      editing('mhs.command', (receipt, { params }) => {
        if (params.capability_id === 'cap.world.state.v1') Object.assign(receipt, { status: 'failed', error });
      }),
    );
    const fixtures = { 'cap.world.state.v1': { valid: {} } };
    expect((await runOnly('TDRV-101', raising, { fixtures })).status).toBe(status);
  });

  it('whose running action blocks the first reset', async () => {
    let blocked = false;
    const blocking = relayed('conveyor', async (request, forward) => {
      if (request.method !== 'mhs.safety.reset' || blocked) return forward(request);
      blocked = true;
      const error = { mhs_code: 'MHS.SAFETY.RESET_REFUSED', details: { reason: 'operation_running' } };
      return { jsonrpc: '2.0', id: request.id, result: { status: 'rejected', error } };
    });
    expect((await runOnly('TDRV-105', blocking)).status).toBe('pass');
  });

  it('whose reset only clears its own latch', async () => {
    let stopped = false;
    const latching = relayed('arm', async (request, forward) => {
      const response = await forward(request);
      if (/safety\.(estop|reset)/.test(request.method)) stopped = request.method.endsWith('estop');
      if (response.result?.state) Object.assign(response.result.state, { latched: stopped, remote_enabled: !stopped });
      return response;
    });
    expect((await runOnly('TDRV-105', latching)).status).toBe('pass');
  });
});
