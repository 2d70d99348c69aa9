import { unescape as percentDecode } from 'node:querystring';
import { asObject, isObject, type JsonObject } from '../../schemas/json.js';
import { PACKAGE_VERSION } from '../../schemas/package-file.js';
import type { Caller, ReferenceEndpoint } from '../runtime/types.js';
import { Refusal } from './refusal.js';

/** The document that `mhs.schema.get` gives for a reference (CORE-185). A GET has no hello, so one is said for it. */
export async function schemaAt(
  endpoint: ReferenceEndpoint,
  caller: Caller | undefined,
  encodedRef: string,
): Promise<JsonObject> {
  const ask = (method: string, params: JsonObject): ReturnType<ReferenceEndpoint['handle']> =>
    endpoint.handle(JSON.stringify({ jsonrpc: '2.0', id: method, method, params }), caller);
  await ask('mhs.hello', { client: { name: 'mhs-run', version: PACKAGE_VERSION }, protocol_versions: ['1.0'] });
  const { frame = '{}', mhsCode } = await ask('mhs.schema.get', { ref: percentDecode(encodedRef) });
  const { schema } = asObject(asObject(JSON.parse(frame)).result);
  if (isObject(schema)) return schema;
  if (mhsCode === 'MHS.LIMIT.RATE_EXCEEDED') throw new Refusal(429, mhsCode, 'too many requests', { 'Retry-After': 1 });
  throw new Refusal(404, 'MHS.PROTOCOL.INVALID_PARAMS', 'the endpoint serves no such schema');
}
