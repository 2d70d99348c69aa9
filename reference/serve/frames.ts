import { isUtf8 } from 'node:buffer';
import type { Json } from '../../schemas/json.js';
import { MhsError } from '../runtime/errors.js';

export const NOT_UTF8 = 'the message is not UTF-8';

export function tooLarge(maxBytes: number): string {
  return `a message takes at most ${maxBytes} bytes`;
}

/** A byte order mark stays in the text, for the endpoint to refuse (PROTO-001). */
export function decodeFrame(bytes: Buffer): string | undefined {
  return isUtf8(bytes) ? bytes.toString() : undefined;
}

export function errorFrame(mhsCode: string, message: string, id: Json = null): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: new MhsError(mhsCode, message).forRpc() });
}
