import { safeText } from '../../reports/terminal/safe-text.js';
import { codeOfError, currentCode } from '../../schemas/error-codes.js';
import { asList, asObject, asText, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { METHODS } from './methods.js';
import type { Reply } from './transport.js';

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

/** A JSON-RPC response, read. */
export type Answer = {
  /** The result, or the error object. */
  value: Json;
  /** `error`, `result`, or the status of a receipt. */
  outcome: string;
  mhs_code: string | null;
};

/** Undefined unless the message is a response. */
export function answerOf(method: string, response: Json | undefined): Answer | undefined {
  if (responseFlaw(response)) return undefined;
  const { result = null, error } = asObject(response);
  if (error !== undefined) return { value: error, outcome: 'error', mhs_code: codeOfError(error) };
  const receipt = METHODS.get(method)?.receipt ? asObject(result) : {};
  const status = asText(receipt.status);
  const code = asText(asObject(receipt.error).mhs_code);
  return {
    value: result,
    outcome: status === undefined || status === 'error' ? 'result' : status,
    mhs_code: code === undefined ? null : currentCode(code, 'receipt'),
  };
}

/** A refusal by HTTP needs no JSON-RPC around its error (TPT-011), and a proxy's 429 has no error at all. */
export function answerIn(method: string, { json, status = 0 }: Reply): Answer | undefined {
  const answer = answerOf(method, json);
  if (status < 400 || status >= 500 || (answer && answer.outcome !== 'error')) return answer;
  const error = asObject(json).error ?? asObject(json);
  if (asText(asObject(asObject(error).data).mhs_code))
    return { value: error, outcome: 'error', mhs_code: codeOfError(error) };
  return status === 429 ? { value: error, outcome: 'error', mhs_code: null } : answer;
}

export function isRefusal(answer: Answer | undefined): boolean {
  return answer?.outcome === 'error' || answer?.outcome === 'rejected';
}

export function isRunning(answer: Answer | undefined): boolean {
  return answer?.outcome === 'accepted' || answer?.outcome === 'running';
}

export function isFinal(answer: Answer | undefined): boolean {
  return ['completed', 'failed', 'cancelled'].includes(answer?.outcome ?? '');
}

/** The types of what a driver threw, wherever the Python SDK puts them. It withholds the driver's own message. */
function exceptionTypes(error: JsonObject): string[] {
  const details = asObject(error.details ?? asObject(error.data).details);
  const inStopPath = [details.native_error, ...asList(details.failed_actions).map((action) => asObject(action).error)];
  const types = [details.exception_type, ...inStopPath.map((thrown) => asObject(thrown).type)];
  return [...new Set(types.flatMap((type) => asText(type) ?? []))];
}

/** Describes a JSON-RPC error, or the error of a receipt. */
export function describeError({ value, mhs_code }: Answer): string {
  const error = asObject(asObject(value).error ?? value);
  const message = asText(error.message) ?? 'no message';
  const unnamed = exceptionTypes(error).filter((type) => !message.includes(type));
  const raised = unnamed.length > 0 ? safeText(` (the driver raised ${unnamed.join(', ')})`, 120) : '';
  return safeText(`${mhs_code ?? 'an error without a code'}: ${message}`, 350) + raised;
}
