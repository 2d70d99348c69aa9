import { asList, asObject, asText, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { describeError } from './answer.js';
import { type Client, GREETING } from './client.js';

/** The endpoint answered, but not so that it can be tested. The command line exits 1. */
export class Untestable extends Error {
  override readonly name = 'Untestable';
}

export type Discovery = {
  hello?: JsonObject;
  /** From `devices.list`, exactly as served. */
  manifests: Json[];
  /** From `devices.get`, with the limits that the endpoint says it enforces. */
  published: JsonObject[];
};

export async function discover(client: Client): Promise<Discovery> {
  const hello = await demand(client, 'mhs.hello', GREETING);
  client.pace.advertisedPerSecond = asObject(hello.limits).max_rate_per_s;
  const manifests = asList((await demand(client, 'mhs.devices.list', { detail: 'full' })).devices);
  if (manifests.length === 0) throw new Untestable('the endpoint lists no device, so there is nothing to test');
  const published: JsonObject[] = [];
  for (const device_id of manifests.flatMap((manifest) => asText(asObject(manifest).device_id) ?? [])) {
    const { outcome, value } = await client.request('mhs.devices.get', { device_id });
    if (outcome !== 'error' && isObject(value)) published.push(value);
  }
  return { hello, manifests, published };
}

async function demand(client: Client, method: string, params: JsonObject): Promise<JsonObject> {
  const answer = await client.request(method, params);
  if (answer.outcome !== 'error') return asObject(answer.value);
  const hint = answer.mhs_code?.startsWith('MHS.AUTH.') ? '; give its token in MHS_TOKEN or with --token-file' : '';
  throw new Untestable(`the endpoint refused ${method} with ${describeError(answer)}${hint}`);
}
