import { ulid } from 'ulid';
import { expect, onTestFinished } from 'vitest';
import { Cancelled, createEndpoint } from '../../../reference/index.js';
import { inputDigest } from '../../../schemas/digest.js';
import { verifyBundle } from '../../../schemas/evidence.js';

export const DEVICE = 'mhs://localhost:7400/rig';
export const MOVE = 'x-cap.rig.move.v1';
export const POUR = 'x-cap.rig.pour.v1';
export const HOLD = 'x-cap.rig.hold.v1';
export const STOP = 'cap.motion.stop.v1';

const number = { type: 'number' };
const closed = (properties) => ({ type: 'object', properties, additionalProperties: false });

/** `edit` changes the manifest. A HOLD runs until `finish` is called, or gives in unless it is `stubborn`. */
export function rigDevice(edit = (_manifest) => {}, id = DEVICE) {
  const manifest = {
    mhs_version: '1.0',
    device_id: id,
    instance_id: ulid(),
    display_name: 'Rig',
    mode: 'simulated',
    resources: [
      {
        resource_id: 'main',
        kind: 'motion.axis',
        state_schema: closed({ position: { ...number, readOnly: true }, gain: { ...number, maximum: 5 } }),
      },
    ],
    capabilities: [
      {
        capability_id: MOVE,
        resource: 'main',
        input_schema: closed({ to: { ...number, maximum: 10 }, via: { type: 'array', items: number } }),
        limits: { to: { min: 0, max: 10 }, via: { max: 3 } },
      },
      {
        capability_id: POUR,
        resource: 'main',
        input_schema: closed({ ml: number }),
        limits: { ml: { max: 10, per: 'rolling_1h' } },
        requires_permit: true,
      },
      {
        capability_id: HOLD,
        resource: 'main',
        input_schema: closed({ stubborn: { type: 'boolean' } }),
        constraints: { cancellable: true, long_running: true, max_duration_ms: 60_000 },
      },
      { capability_id: STOP, resource: 'main' },
      { capability_id: 'cap.device.configure.v1', resource: 'main', limits: { gain: { min: 0, max: 5 } } },
    ],
    safety: {
      risk_class: 'R1',
      interlocks: [{ id: 'door', source: 'simulated', required_for: ['x-cap.rig.*'] }],
      estop: { kind: 'software', latching: true, latency_ms: 5000 },
      safe_state: { description: 'Still', achieved_by: [STOP] },
    },
    fidelity: { engine: 'analytic', determinism: { kind: 'exact' }, snapshot_restore: true },
  };
  edit(manifest);
  const world = { state: { position: 0, gain: 1 }, door: 'closed', calls: [], finish: () => {} };
  const bridge = {
    read: () => world.state,
    interlocks: () => [{ id: 'door', state: world.door }],
    estop: () => void world.calls.push('estop'),
    reset: () => void world.calls.push('reset'),
    restore: (states) => void Object.assign(world.state, states.main),
    write: (_resource, patch) => Object.assign(world.state, patch) && patch,
    call(capability, input, { signal, progress }) {
      world.calls.push(capability);
      if (capability === MOVE) world.state.position = input.to;
      if (capability !== HOLD) return capability === STOP ? { stopped: true } : {};
      progress({ percent: 10 });
      return new Promise((resolve, reject) => {
        world.finish = () => resolve({});
        if (!input.stubborn) signal.addEventListener('abort', () => reject(new Cancelled()));
      });
    },
  };
  return { manifest, bridge, world };
}

export async function connect(endpoint, { caller, ...opening } = {}) {
  const events = [];
  const channel = endpoint.connect((frame) => events.push(JSON.parse(frame).params), caller);
  const raw = async (frame) => JSON.parse((await channel.send(frame)) ?? 'null');
  let session = {};
  /** The result, or the error's data. */
  const call = async (method, params = {}) => {
    const all = { session_id: session.session_id, deadline_ms: 30_000, ...params };
    const { result, error } = await raw(
      JSON.stringify({ jsonrpc: '2.0', id: 1, method: `mhs.${method}`, params: all }),
    );
    return result ?? error.data;
  };
  const hello = await call('hello', { protocol_versions: ['1.0'] });
  session = await call('session.open', {
    principal: { id: 'tester', kind: 'agent' },
    device_ids: [DEVICE],
    capabilities: [],
    mode: null,
    ...opening,
  });
  const command = (capability_id, input, more) =>
    call('command', { capability_id, input, command_id: ulid(), ...more });
  const permit = (capability_id, input, more) =>
    call('safety.permit', {
      capability_id,
      input_digest: inputDigest(capability_id, 'main', input),
      approvals: [{ principal: 'approver', method: 'policy_rule' }],
      ...more,
    });
  /** A HOLD that has been dispatched and has answered `running`. */
  const hold = async (input = {}) => {
    for (let deadline_ms = 5; ; deadline_ms *= 2) {
      const receipt = await command(HOLD, input, { deadline_ms });
      if (receipt.error?.details?.reason !== 'deadline_exceeded_before_dispatch') return receipt;
    }
  };
  const outcome = async ({ operation_id }, status) => {
    const get = () => call('operations.get', { operation_id });
    await expect.poll(async () => (await get()).status, { timeout: 4000, interval: 5 }).toBe(status);
    return get();
  };
  return { channel, events, raw, call, hello, session, command, permit, hold, outcome };
}

/** Whatever a test did, the chain that it leaves must verify, receipts' shapes included. */
export async function rig({ edit, opening, others = [], ...options } = {}) {
  const device = rigDevice(edit);
  const endpoint = createEndpoint({ devices: [device, ...others], ...options });
  onTestFinished(async () => {
    device.world.finish();
    const { call } = await connect(endpoint, { caller: { id: 'auditor', kind: 'service' } });
    const bundle = await call('evidence.export', { session_id: undefined });
    await endpoint.close();
    expect(verifyBundle(bundle).errors).toEqual([]);
  });
  const client = await connect(endpoint, opening);
  return Object.assign(client, device, { endpoint });
}

export const codeOf = (answer) => answer.error?.mhs_code ?? answer.mhs_code;
export const reasonOf = (answer) => (answer.error ?? answer).details?.reason;
