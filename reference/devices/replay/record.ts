import { ulid } from 'ulid';
import type { Channel, Endpoint } from '../../../schemas/bridge.js';
import { digest, manifestDigest } from '../../../schemas/digest.js';
import { jsonText } from '../../../schemas/i-json.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject, isObject, type JsonObject } from '../../../schemas/json.js';
import { PACKAGE_VERSION } from '../../../schemas/package-file.js';
import { isHardware } from '../../../schemas/wire.js';
import { BUNDLE_KIND } from './bundle.js';

type RecordedCommand = { capability_id: string; input: JsonObject; resource?: string };

const DEADLINE = { deadline_ms: 30_000 };

async function ask(channel: Channel, method: string, params: JsonObject): Promise<JsonObject> {
  const frame = await channel.send(jsonText({ jsonrpc: '2.0', id: ulid(), method, params }));
  const { result, error } = asObject(JSON.parse(frame ?? '{}'));
  if (!isObject(result)) throw new UsageError(`cannot record: ${method} failed: ${jsonText(error)}`);
  return result;
}

async function recordFrames(channel: Channel, target: JsonObject, commands: RecordedCommand[]): Promise<JsonObject[]> {
  async function frameAfter(cause: JsonObject): Promise<JsonObject> {
    const { revision, state, state_hash } = await ask(channel, 'mhs.snapshot', target);
    return { ...cause, revision, state, state_hash };
  }
  const frames = [await frameAfter({ capability_id: null, command_id: null })];
  for (const command of commands) {
    const cause = { ...command, command_id: ulid() };
    const { status, error } = await ask(channel, 'mhs.command', { ...target, ...cause });
    if (status !== 'completed') {
      throw new UsageError(`cannot record: ${command.capability_id} was ${status}: ${jsonText(error)}`);
    }
    const frame = await frameAfter(cause);
    if (frame.revision !== frames.at(-1)?.revision) frames.push(frame);
  }
  return frames;
}

/** Runs the commands on the endpoint's first device, which must be simulated, and returns their replay bundle. */
export async function recordBundle(endpoint: Endpoint, commands: RecordedCommand[]): Promise<JsonObject> {
  const channel = endpoint.connect(() => {});
  try {
    const client = { name: 'mhs-run', version: PACKAGE_VERSION };
    const hello = await ask(channel, 'mhs.hello', { client, protocol_versions: ['1.0'], features: [] });
    const device = asObject(asList((await ask(channel, 'mhs.devices.list', { detail: 'full' })).devices)[0]);
    if (isHardware(device)) throw new UsageError('cannot record: the device is not simulated');
    const { session_id } = await ask(channel, 'mhs.session.open', {
      principal: { id: 'mhs-run-recorder', kind: 'service' },
      device_ids: [String(device.device_id)],
      capabilities: commands.map(({ capability_id }) => capability_id),
      mode: device.mode,
      ttl_s: 600,
      client_info: { ...client, transport: 'in-process' },
    });
    const target = { session_id, device_id: device.device_id, ...DEADLINE };
    const frames = await recordFrames(channel, target, commands);
    await ask(channel, 'mhs.session.close', { session_id });
    const evidence = await ask(channel, 'mhs.evidence.export', {});
    const bundle: JsonObject = {
      kind: BUNDLE_KIND,
      bundle_version: '1.0',
      recorded_at: new Date().toISOString(),
      source_endpoint: hello.endpoint_id,
      device,
      manifest_digest: manifestDigest([device]),
      primary_resource: asObject(asList(device.resources)[0]).resource_id,
      frames,
      receipts: evidence.receipts,
      head_digest: evidence.head_digest,
      source_evidence: evidence,
    };
    return { ...bundle, bundle_digest: digest(bundle) };
  } finally {
    channel.close();
  }
}
