import type { IncomingMessage, ServerResponse } from 'node:http';
import { decode, isEstop } from '../runtime/rpc/decode.js';
import type { Caller, ReferenceEndpoint } from '../runtime/types.js';
import { decodeFrame, NOT_UTF8, tooLarge } from './frames.js';
import { crowded, Refusal, writeJson } from './refusal.js';

function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const refusal = (): Refusal => new Refusal(413, 'MHS.LIMIT.PAYLOAD_TOO_LARGE', tooLarge(maxBytes));
  if (Number(request.headers['content-length']) > maxBytes) throw refusal();
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length > maxBytes) reject(refusal());
      else chunks.push(chunk);
    });
    request.once('end', () => resolve(Buffer.concat(chunks))).once('error', reject);
  });
}

/** A method's own error travels with status 200 (TPT-012). */
function statusOf(body: string, mhsCode: string | undefined): number {
  if (mhsCode === 'MHS.PROTOCOL.PARSE_ERROR' || /^\s*\[\s*\]\s*$/.test(body)) return 400;
  return mhsCode === 'MHS.LIMIT.RATE_EXCEEDED' ? 429 : 200;
}

/** No limit keeps an e-stop out (CORE-076). */
function holdsEstop(body: string): boolean {
  try {
    return [decode(body).value].flat().some(isEstop);
  } catch {
    return false;
  }
}

export async function answerRpc(
  endpoint: ReferenceEndpoint,
  caller: Caller | undefined,
  request: IncomingMessage,
  response: ServerResponse,
  isCrowded: boolean,
): Promise<void> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new Refusal(415, 'MHS.PROTOCOL.INVALID_REQUEST', 'the Content-Type must be application/json');
  }
  const body = decodeFrame(await readBody(request, endpoint.limits.max_request_bytes));
  if (body === undefined) throw new Refusal(400, 'MHS.PROTOCOL.PARSE_ERROR', NOT_UTF8);
  if (isCrowded && !holdsEstop(body)) throw crowded();
  // From here the request's own deadline bounds the wait, and it may be longer than the socket's.
  request.socket.setTimeout(0);
  const { frame, mhsCode } = await endpoint.handle(body, caller);
  const status = statusOf(body, mhsCode);
  if (frame === undefined) response.writeHead(204);
  else writeJson(response, status, frame, status === 429 ? { 'Retry-After': 1 } : {});
  response.end();
}
