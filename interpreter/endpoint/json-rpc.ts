import { isObject, type Json } from '../../schemas/json.js';

const NO_OBJECT = 'is not an object';
const NO_VERSION = 'lacks "jsonrpc": "2.0"';

/** What keeps a message from being a response (JSON-RPC 2.0 §5), as the end of a sentence. */
export function responseFlaw(message: Json | undefined): string | undefined {
  if (!isObject(message)) return NO_OBJECT;
  const { jsonrpc, id, result, error } = message;
  if (jsonrpc !== '2.0') return NO_VERSION;
  if (id === undefined) return 'has no "id"';
  if (error === undefined) return result === undefined ? 'has neither "result" nor "error"' : undefined;
  if (result !== undefined) return 'has both "result" and "error", of which one must be left out, not set to null';
  if (!isObject(error)) return 'has an "error" that is not an object';
  if (!Number.isInteger(error.code)) return 'has an error without an integer "code"';
  return typeof error.message === 'string' ? undefined : 'has an error without a "message" text';
}

/** What keeps a message from being a notification (JSON-RPC 2.0 §4), as the end of a sentence. */
export function notificationFlaw(message: Json | undefined): string | undefined {
  if (!isObject(message)) return NO_OBJECT;
  const { jsonrpc, id, method, params = {} } = message;
  if (typeof method !== 'string') return 'names no method';
  if (jsonrpc !== '2.0') return NO_VERSION;
  if (id !== undefined) return 'has an "id"';
  return typeof params === 'object' && params !== null ? undefined : 'has "params" that are no object or list';
}
