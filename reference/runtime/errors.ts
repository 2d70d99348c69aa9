import { rpcCodeOf } from '../../schemas/error-codes.js';
import type { JsonObject } from '../../schemas/json.js';

type ErrorData = {
  retryable?: boolean;
  details?: JsonObject;
  interlocks?: JsonObject[];
  remediation?: string;
  current_revision?: number;
};

/** One vocabulary serves JSON-RPC errors and receipts alike (ERR-005). */
export class MhsError extends Error {
  constructor(
    readonly mhsCode: string,
    message: string,
    readonly data: ErrorData = {},
  ) {
    super(message);
  }

  forReceipt(): JsonObject {
    return { mhs_code: this.mhsCode, message: this.message, retryable: false, ...this.data };
  }

  forRpc(): JsonObject {
    return { code: rpcCodeOf(this.mhsCode), message: this.message, data: this.forReceipt() };
  }
}

export function invalidParams(message: string, details: JsonObject = {}): MhsError {
  return new MhsError('MHS.PROTOCOL.INVALID_PARAMS', message, { details });
}

/** Only the type of a foreign exception is passed on: its message may hold secrets (CORE-071). */
export function exceptionType(error: unknown): string {
  return error instanceof Error ? error.constructor.name : typeof error;
}

export function asMhsError(error: unknown): MhsError {
  if (error instanceof MhsError) return error;
  const type = exceptionType(error);
  return new MhsError('MHS.INTERNAL.ERROR', `the endpoint raised ${type}`, { details: { exception_type: type } });
}
