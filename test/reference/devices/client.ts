import { ulid } from 'ulid';
import { onTestFinished } from 'vitest';
import { referenceSubject } from '../../../reference/subjects.js';
import { inputDigest } from '../../../schemas/digest.js';

/** A session on one device of a fresh subject. `ask` gives the result, or the error. */
export async function open(name, options = {}, deviceIndex = 0) {
  const endpoint = referenceSubject(name, options);
  onTestFinished(() => endpoint.close());
  const channel = endpoint.connect(() => {});
  let target = {};
  async function ask(method, params = {}) {
    const request = { jsonrpc: '2.0', id: ulid(), method: `mhs.${method}`, params: { ...target, ...params } };
    const { result, error } = JSON.parse(await channel.send(JSON.stringify(request)));
    return result ?? error;
  }
  await ask('hello', { client: { name: 'test', version: '1' }, protocol_versions: ['1.0'] });
  const manifest = (await ask('devices.list', { detail: 'full' })).devices[deviceIndex];
  const { session_id } = await ask('session.open', {
    principal: { id: 'test', kind: 'service' },
    device_ids: [manifest.device_id],
    capabilities: manifest.capabilities.map((binding) => binding.capability_id),
    mode: manifest.mode,
    ttl_s: 600,
  });
  target = { session_id, device_id: manifest.device_id, deadline_ms: 30_000 };

  const command = (capability_id, input = {}, more = {}) =>
    ask('command', { capability_id, input, command_id: ulid(), ...more });
  async function permitted(capability_id, resource, input) {
    const { permit_id } = await ask('safety.permit', {
      capability_id,
      resource,
      input_digest: inputDigest(capability_id, resource, input),
      ttl_s: 60,
      approvals: [{ principal: 'test', method: 'policy_rule', approved_at: new Date().toISOString() }],
    });
    return command(capability_id, input, { resource, permit_id });
  }
  const read = async (resource_id) => (await ask('resource.read', { resource_id })).state;
  const reset = () => ask('safety.reset', { command_id: ulid(), reason: 'test' });
  return { endpoint, manifest, ask, command, permitted, read, reset };
}

export const outcome = (answer) => (answer.error ?? answer.data)?.mhs_code ?? answer.status;
