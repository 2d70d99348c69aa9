import { expect, it } from 'vitest';
import { codeOfError, currentCode, ERROR_CODES, isRegisteredCode, rpcCodeOf } from '../../schemas/error-codes.js';

it("holds the registry's 144 entries, less its two feature strings", () => {
  expect(ERROR_CODES.filter((code) => /^MHS\.[A-Z]+\.[A-Z0-9_]+$/.test(code))).toHaveLength(142);
  const codes = ['MHS.DEVICE.BUSY', 'MHS.SAFETY.NOT_CERTIFIED', 'MHS.SAFETY.LIMIT_EXCEEDED'];
  expect(codes.map(isRegisteredCode)).toEqual([true, false, false]);
});

it.each([
  ['MHS.PROTOCOL.DEADLINE_INVALID', -32602],
  ['MHS.PROTOCOL.BATCH_TOO_LARGE', -32000],
  ['MHS.SAFETY.ESTOP_ENGAGED', -32010],
  ['MHS.DEVICE.NEW', -32013],
  ['nonsense', -32603],
])('numbers %s as %i', (code, integer) => expect(rpcCodeOf(code)).toBe(integer));

it('maps a legacy name by where it came', () => {
  expect(currentCode('MHS.SAFETY.PERMIT_REQUIRED', 'receipt')).toBe('MHS.SAFETY.APPROVAL_REQUIRED');
  expect(currentCode('MHS.SAFETY.PERMIT_REQUIRED', 'rpc')).toBe('MHS.SAFETY.PERMIT_INVALID');
  expect(currentCode('MHS.DEVICE.BUSY', 'receipt')).toBe('MHS.DEVICE.BUSY');
});

it.each([
  [{ code: -32601, data: { mhs_code: 'MHS.SESSION.NOT_FOUND' } }, 'MHS.SESSION.UNKNOWN'],
  [{ code: -32601 }, 'MHS.PROTOCOL.METHOD_NOT_FOUND'],
  [{ code: -32602, data: 'text' }, 'MHS.PROTOCOL.INVALID_PARAMS'],
  [{ code: -32010 }, 'MHS.INTERNAL.ERROR'],
  [null, 'MHS.INTERNAL.ERROR'],
])('reads the error %j as %s', (error, code) => expect(codeOfError(error)).toBe(code));
