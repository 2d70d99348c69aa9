import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { behind, runOnly, runStandard } from '../support/interpreter.js';
import { editing, relayed } from './rig.js';

const refusal = (request, mhs_code) => ({
  jsonrpc: '2.0',
  id: request.id,
  error: { code: -32602, message: 'no', data: { mhs_code, retryable: false } },
});

/** Bindings as the SDK's compatibility mode serves them: a deprecated class unchecked, and units in a map. */
function loosen({ capabilities, resources }) {
  // Its devices mostly have one resource, which their events do not name.
  for (const resource of resources.slice(1)) delete resource.sampling;
  for (const binding of capabilities) {
    if (binding.capability_id === 'cap.world.state.v1') binding.input_schema = { type: 'object', properties: {} };
    if (!binding.capability_id.startsWith('x-cap.')) continue;
    for (const [name, field] of Object.entries(binding.input_schema.properties ?? {})) {
      if (field['x-mhs-unit'] === undefined) continue;
      binding.semantics = { ...binding.semantics, units: { ...binding.semantics?.units, [name]: field['x-mhs-unit'] } };
      delete field['x-mhs-unit'];
    }
  }
}

/** A reference subject with the manners of the Python SDK, wherever those are lawful and differ from ours. */
function mannered(name) {
  return inProcess(() => {
    const endpoint = referenceSubject(name, {});
    const hearsControl = new Set();
    const lacks = (deviceId, wanted) =>
      endpoint.devices.some(
        ({ manifest }) =>
          manifest.device_id === deviceId && !manifest.capabilities.some((bound) => bound.capability_id === wanted),
      );
    const relaying = behind(endpoint, async (request, forward) => {
      const { method, params } = request;
      if (method === 'mhs.session.open') {
        const classes = params.capabilities.map((wish) => wish.capability_id ?? wish);
        const unknown = params.device_ids.some((id) => classes.some((wanted) => lacks(id, wanted)));
        if (unknown) return refusal(request, 'MHS.CAPABILITY.UNKNOWN');
      }
      if (params?.capability_id === 'cap.world.state.v1') params.input = {};
      const response = await forward(request);
      const { result } = response;
      if (method === 'mhs.subscribe' && params.streams.some(({ stream }) => stream === 'control')) {
        hearsControl.add(result.subscription_id);
      }
      if (method === 'mhs.safety.status') for (const interlock of result.interlocks) delete interlock.source;
      if (method === 'mhs.devices.list') result.devices.forEach(loosen);
      return response;
    });
    const connect = (onNotification) =>
      relaying.connect((frame) => {
        const event = JSON.parse(frame);
        delete event.params.resource_id;
        const heard = event.params.stream !== 'control' || hearsControl.has(event.params.subscription_id);
        if (heard) onNotification(JSON.stringify(event));
      });
    return { ...relaying, connect };
  });
}

describe("an endpoint with the Python SDK's manners", () => {
  it('achieves CL4 with unlike devices', async () => {
    const { report, having } = await runStandard(mannered('lab'));
    expect([report.level_achieved, having('fail')]).toEqual(['CL4', []]);
  });

  it.each([
    ['CAP-006', 'conveyor', 'skip'],
    ['CAP-021', 'bench', 'pass'],
    ['EVT-002', 'arm', 'pass'],
    ['SAFE-054', 'conveyor', 'fail'],
    ['TEVT-101', 'conveyor', 'pass'],
    ['TOP-103', 'lab', 'pass'],
    ['TSESS-103', 'conveyor', 'pass'],
  ])('%s on the %s is a %s', async (id, name, status) => {
    expect(await runOnly(id, mannered(name))).toMatchObject({ status });
  });
});

it('does without the control stream where asking for it is refused', async () => {
  const relay = (request, forward) =>
    request.params?.streams?.some(({ stream }) => stream === 'control')
      ? refusal(request, 'MHS.PROTOCOL.INVALID_PARAMS')
      : forward(request);
  expect((await runOnly('TEVT-101', relayed('conveyor', relay))).status).toBe('pass');
});

describe.each(['MHS.AUTH.FORBIDDEN', 'MHS.EVIDENCE.EXPORT_TOO_LARGE'])('an export that is refused with %s', (code) => {
  const relay = (request, forward) =>
    request.method === 'mhs.evidence.export' ? refusal(request, code) : forward(request);

  it.each(['EVID-010', 'EVID-002', 'OP-002'])('skips %s', async (id) => {
    expect((await runOnly(id, relayed('conveyor', relay))).status).toBe('skip');
  });

  it('shows that the method is there', async () => {
    expect((await runOnly('TPROTO-901', relayed('conveyor', relay))).status).toBe('pass');
  });
});

describe('a driver whose stop raises', () => {
  const raising = (details) =>
    relayed(
      'conveyor',
      editing('mhs.safety.estop', (receipt) => {
        const error = { mhs_code: 'MHS.SAFETY.SAFE_STATE_UNREACHED', message: 'the stop failed', details };
        Object.assign(receipt, { status: 'failed', error });
      }),
    );

  it.each([
    { exception_type: 'KeyError' },
    { native_error: { type: 'KeyError' } },
    { failed_actions: [{ error: { type: 'KeyError' } }] },
  ])('is named in the failure, from %j', async (details) => {
    expect((await runOnly('SAFE-028', raising(details))).detail).toContain('failed (the driver raised KeyError)');
  });

  it('does not fail the test of what an e-stop needs', async () => {
    expect((await runOnly('TSAFE-101', raising({}))).status).toBe('pass');
  });
});
