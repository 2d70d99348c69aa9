import { afterEach, describe, expect, it } from 'vitest';
import { connect } from '../../interpreter/run/connect.js';
import { serveHttp } from '../../reference/serve/http.js';
import { runStandard, runTrials } from '../support/interpreter.js';
import { FIXTURES, Machine } from './machine.js';

const heater = `$bindings[capability_id = 'cap.thermal.setpoint.v1'][0]`;
const heat = { capability_id: 'cap.thermal.setpoint.v1', resource: 'block', input: { target_temperature: 50 } };
const command = { prepare: 'mhs.command', to: heater, params: heat, as: 'request' };
const listing = { prepare: 'mhs.devices.list', as: 'request' };
const framed = (prepared, http) => [prepared, { frame: { json: '$request', ...http } }];
const listening = (http) => [{ let: { aim: { to: heater, ...http } } }, { listen: '$aim' }];

const WITHHELD = {
  'a command with further headers': framed(command, { headers: { accept: '*/*' } }),
  'a command with a query': framed(command, { path: '/mhs/v1/rpc?a=1' }),
  'a command in a GET': framed(command, { method: 'GET' }),
  'a command in a GET of the descriptor': framed(command, { method: 'GET', path: '/.well-known/mhs.json' }),
  'a command without the token': framed(command, { headers: { authorization: null } }),
  'a read in another charset': framed(listing, { headers: { 'Content-Type': 'application/json; charset=utf-7' } }),
  'a read that says it is compressed': framed(listing, { headers: { 'content-encoding': 'gzip' } }),
  'a GET of a path that the standard lacks': [{ frame: { method: 'GET', path: '/heat' } }],
  'a GET that climbs out of a route': [{ frame: { method: 'GET', path: '/mhs/v1/schema/../../../heat' } }],
  'a DELETE of a route': [{ frame: { method: 'DELETE', path: '/mhs/v1/events' } }],
  'a stream from another path': listening({ path: '/heat' }),
  'a stream that is opened by a POST': listening({ method: 'POST' }),
};

const PASSED = {
  'a read with its charset named': framed(listing, { headers: { 'content-type': 'application/json; charset=UTF-8' } }),
  'a GET of the descriptor': [{ frame: { method: 'GET', path: '/.well-known/mhs.json' } }],
  'an event stream': listening({}),
};

let server: Awaited<ReturnType<typeof serveHttp>> | undefined;
afterEach(() => server?.close());

async function served(machine) {
  server = await serveHttp(machine.endpoint({ features: ['http', 'sse'] }), { port: 0 });
  return connect(server.url);
}

describe('over HTTP, without --allow-actuation', () => {
  // Under this `sends` the test begins, so it is the gate that judges the request.
  it.each(Object.entries(WITHHELD))('%s is withheld', async (_name, steps) => {
    const machine = new Machine();
    const { outcomes } = await runTrials([['inert', steps]], await served(machine));
    expect(outcomes[0].entry).toMatchObject({ status: 'skip', detail: expect.stringContaining('is more than') });
    expect(machine.log).toEqual([]);
  });

  it.each(Object.entries(PASSED))('%s goes out', async (_name, steps) => {
    const { verdicts } = await runTrials([['nothing', steps]], await served(new Machine()));
    expect(verdicts).toEqual(['pass']);
  });

  it('the whole suite, extended tests too, leaves the log empty', async () => {
    const machine = new Machine();
    const { having } = await runStandard(await served(machine), { profile: 'MHS-Device', extended: true });
    expect(having('pass')).toEqual(expect.arrayContaining(['TPT-010', 'TPT-011', 'TPT-015', 'TPT-017']));
    expect(machine.log).toEqual([]);
  });
});

it('a command with further headers moves the machine once it is allowed to', async () => {
  const machine = new Machine();
  const trial = ['actuation', WITHHELD['a command with further headers']];
  await runTrials([trial], await served(machine), { allowActuation: true, fixtures: FIXTURES });
  expect(machine.log).not.toEqual([]);
});
