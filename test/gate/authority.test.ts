import { describe, expect, it } from 'vitest';
import { BOGUS_APPROVAL } from '../../interpreter/endpoint/gate/unapproved.js';
import { hardwarePlan } from '../../interpreter/review/hardware-plan.js';
import { connect } from '../../interpreter/run/connect.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { Stages } from '../../interpreter/run/stages.js';
import { serveHttp } from '../../reference/serve/http.js';
import { behind, plainClient, runStandard, runTrials } from '../support/interpreter.js';
import { APPROVALS, FIXTURES, Machine } from './machine.js';

const ALLOWED = { profile: 'MHS-Device', level: 'CL3', allowActuation: true, approvals: APPROVALS, fixtures: FIXTURES };
const only = (id) => ({ ...ALLOWED, extended: true, only: [id] });
const lid = { to: '$bindings[gated][0]', input: { state: 'closed' } };
const unapproved = { ...lid, ttl_s: 1, approvals: [BOGUS_APPROVAL] };
const credulous = (machine) => machine.endpoint({ approvalVerifier: () => true });

async function framesOf(method, steps, options = ALLOWED) {
  const frames = [];
  const endpoint = behind(credulous(new Machine()), (frame, forward) => {
    frames.push(...[frame].flat().filter((message) => message.method === method));
    return forward(frame);
  });
  const { verdicts } = await runTrials([['actuation', steps]], plainClient(endpoint), options);
  return { verdict: verdicts[0], sent: frames.length };
}

describe('a permit on the bogus approval', () => {
  it('is asked for with an input that the operator wrote', async () => {
    expect((await framesOf('mhs.safety.permit', [{ permit: unapproved }])).sent).toBe(1);
  });

  it.each([
    ['without --allow-actuation', {}, { ...ALLOWED, allowActuation: false }],
    ['without fixtures', {}, { ...ALLOWED, fixtures: undefined }],
    ['for another input', { to: '$probe', input: { target_temperature: 79 } }],
    ["for another input's digest", { input_digest: "$digest('another')" }],
    ['for longer', { ttl_s: 60 }],
    ['beside a further approval', { approvals: [BOGUS_APPROVAL, ...APPROVALS] }],
  ])('is withheld %s', async (_what, change, options = ALLOWED) => {
    const steps = [{ permit: { ...unapproved, ...change } }];
    expect(await framesOf('mhs.safety.permit', steps, options)).toEqual({ verdict: 'skip', sent: 0 });
  });

  const issued = [
    { open_session: lid.to, as: 'session' },
    { permit: { ...unapproved, session_id: '$session.session_id' }, as: 'permit' },
  ];

  it.each([
    ['in its session', { session_id: '$session.session_id', permit_id: '$permit.permit_id' }],
    ['in another', { permit_id: '$permit.permit_id' }],
    ['through its session alone', { session_id: '$session.session_id' }],
  ])('is never used %s', async (_how, use) => {
    const steps = [...issued, { command: { ...lid, ...use } }];
    expect(await framesOf('mhs.command', steps)).toEqual({ verdict: 'skip', sent: 0 });
  });

  it('does not keep an approved one from being used', async () => {
    const steps = [
      ...issued,
      { permit: lid, as: 'approved' },
      { command: { ...lid, permit_id: '$approved.permit_id' }, as: 'receipt' },
      { assert: { 'it runs': "$receipt.status = 'completed'" } },
    ];
    expect((await framesOf('mhs.command', steps)).verdict).toBe('pass');
  });

  it.each([
    ['pass', {}],
    ['pass', { approvalVerifier: undefined }],
    ['fail', { approvalVerifier: () => true, localPrincipal: undefined }],
  ])('gives CORE-084 a %s, and leaves the lid alone', async (status, options) => {
    const machine = new Machine();
    machine.manifest.capabilities[1].semantics = { risk_class: 'R2' };
    const { entries } = await runStandard(plainClient(machine.endpoint(options)), only('CORE-084'));
    expect(entries['CORE-084'].status).toBe(status);
    expect(machine.log.join()).not.toContain('valve');
  });
});

describe("an agent's reset", () => {
  const tokens = {
    'token-of-the-operator': { id: 'operator:bench', kind: 'operator' },
    'token-of-the-agent': { id: 'agent:bench', kind: 'agent' },
  };

  it.each([
    ['pass', 'token-of-the-operator', 'token-of-the-agent', ['estop', 'reset']],
    ['skip', 'token-of-the-operator', undefined, []],
    ['skip', 'token-of-the-agent', 'token-of-the-operator', []],
    ['skip', 'token-of-the-agent', 'token-of-the-agent', []],
  ])('gives CORE-083 a %s with %s and %s', async (status, token, agentToken, calls) => {
    const machine = new Machine();
    const server = await serveHttp(machine.endpoint({ tokens, localPrincipal: undefined }), { port: 0 });
    const source = connect(server.url, { token, agentToken });
    const { entries } = await runStandard(source, only('CORE-083')).finally(() => server.close());
    expect(entries['CORE-083'].status).toBe(status);
    expect(machine.log.filter((call) => !call.includes('.off.'))).toEqual(calls);
    expect(source.conceal(`${token} ${agentToken}`)).not.toContain('token-of');
  });

  it("is all that an agent's session is for, and only after the test's own stop", async () => {
    const machine = new Machine();
    const source = plainClient(machine.endpoint());
    const agent = { open_session: '$probe', as_agent: true, as: 'agent' };
    const aim = { to: '$probe', session_id: '$agent.session_id' };
    const trials = [{ command: { ...aim, input: '$probe.input' } }, { estop: aim }, { reset: aim }];
    const { verdicts } = await runTrials(
      trials.map((step) => ['estop', [agent, step]]),
      source,
      ALLOWED,
    );
    expect([verdicts, machine.log]).toEqual([['skip', 'skip', 'skip'], []]);
  });
});

it('the plan names both requests, and the reset only where a test stops the device', async () => {
  const stages = new Stages(plainClient(new Machine().endpoint()), settingsOf(ALLOWED));
  const { target } = await stages.first();
  const [[stopped], [unstopped]] = [await hardwarePlan(target, true), await hardwarePlan(target, false)];
  await stages.close();
  const permit = expect.stringContaining(BOGUS_APPROVAL.principal);
  expect(stopped.authority).toEqual([permit, expect.stringContaining("an agent's reset")]);
  expect(unstopped.authority).toEqual([permit]);
});
