import { safeText } from '../../reports/terminal/safe-text.js';
import { codeOfError, currentCode } from '../../schemas/error-codes.js';
import { asObject, asText, type Json } from '../../schemas/json.js';
import { METHODS } from './methods.js';

/** A JSON-RPC response, read. */
export type Answer = {
  /** The result, or the error object. */
  value: Json;
  /** `error`, `result`, or the status of a receipt. */
  outcome: string;
  mhs_code: string | null;
};

/** Undefined unless the message holds exactly one of a result and an error. */
export function answerOf(method: string, response: Json | undefined): Answer | undefined {
  const { result, error } = asObject(response);
  if (error !== undefined && error !== null) {
    if (result !== undefined && result !== null) return undefined;
    return { value: error, outcome: 'error', mhs_code: codeOfError(error) ?? null };
  }
  if (result === undefined) return undefined;
  const receipt = METHODS.get(method)?.receipt ? asObject(result) : {};
  const status = asText(receipt.status);
  const code = asText(asObject(receipt.error).mhs_code);
  return {
    value: result,
    outcome: status === undefined || status === 'error' ? 'result' : status,
    mhs_code: code === undefined ? null : currentCode(code, 'receipt'),
  };
}

export function isRefusal(answer: Answer | undefined): boolean {
  return answer?.outcome === 'error' || answer?.outcome === 'rejected';
}

export function isFinal(answer: Answer | undefined): boolean {
  return ['completed', 'failed', 'cancelled'].includes(answer?.outcome ?? '');
}

export function describeError({ value, mhs_code }: Answer): string {
  return safeText(`${mhs_code ?? 'an error without a code'}: ${asText(asObject(value).message) ?? 'no message'}`, 350);
}
