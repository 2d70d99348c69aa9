import { isBridgeSignal } from '../../schemas/bridge.js';
import { isRegisteredCode } from '../../schemas/error-codes.js';
import { asText } from '../../schemas/json.js';
import { exceptionType, MhsError } from './errors.js';
import { plainJson } from './plain-json.js';

const BUSY_RETRY_MS = 100;

export function deviceBusy(message: string): MhsError {
  return new MhsError('MHS.DEVICE.BUSY', message, { retryable: true, details: { retry_after_ms: BUSY_RETRY_MS } });
}

/** What a bridge threw, in the registered vocabulary (CORE-071, ERR-001). */
export function driverError(error: unknown): MhsError {
  if (error instanceof MhsError) return error;
  if (!isBridgeSignal(error)) {
    const type = exceptionType(error);
    return new MhsError('MHS.ADAPTER.SHIM_FAILED', `driver raised ${type}`, { details: { exception_type: type } });
  }
  const message = asText(plainJson(error.message)) || 'the driver gave no reason';
  if (error.code === 'MHS.DEVICE.BUSY' && error.status === 'rejected') return deviceBusy(message);
  if (isRegisteredCode(error.code)) return new MhsError(error.code, message);
  return new MhsError('MHS.DEVICE.FAILED', message, { details: { native_code: plainJson(error.code) } });
}
