import { asObject } from '../../../schemas/json.js';
import { MhsError } from '../errors.js';
import type { Binding, Conduct, ServedDevice } from '../model.js';

export function readOnlyRefusal(): MhsError {
  return new MhsError('MHS.MODE.READ_ONLY', 'a replay device is read-only');
}

/** Step 5 of CORE-060. A command that a stop overtook does not run, even if the latch is already released. */
export function checkLatch(device: ServedDevice, { role }: Conduct, overtaken = false): void {
  if (!(device.latch.engaged || overtaken) || role !== 'effect') return;
  throw new MhsError('MHS.SAFETY.ESTOP_ENGAGED', 'the emergency stop is engaged', {
    remediation: 'Remove the cause, then call mhs.safety.reset.',
  });
}

/** Step 6 of CORE-060. */
export function checkAuthority(device: ServedDevice, binding: Binding): void {
  if (device.mode === 'replay') throw readOnlyRefusal();
  if (binding.role === 'read') return;
  if (device.mode === 'hybrid' && asObject(device.fidelity.authority)[binding.resource] !== 'model') {
    throw new MhsError('MHS.SAFETY.ENVELOPE_VIOLATION', 'the hardware has authority over this resource', {
      details: { authority: 'hardware', resource: binding.resource },
    });
  }
  if (device.physical && !device.armed && !binding.stopClass) {
    throw new MhsError('MHS.AUTH.HARDWARE_DISABLED', 'the device is not armed', {
      details: { reason: 'not_armed' },
      remediation: 'An operator arms the device when starting the endpoint.',
    });
  }
}
