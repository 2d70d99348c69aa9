import { describe, expect, it } from 'vitest';
import { runOnly } from '../support/interpreter.js';
import { relayed } from './rig.js';

/** A conveyor whose access policy leaves out of every session the classes that `denied` picks. */
function withholding(denied: (id: string) => boolean) {
  return relayed('conveyor', (request, forward) => {
    if (request.method !== 'mhs.session.open') return forward(request);
    const allowed = request.params.capabilities.filter((id) => !denied(id));
    const capabilities = allowed.length > 0 ? allowed : ['cap.absent.v1'];
    return forward({ ...request, params: { ...request.params, capabilities } });
  });
}

describe.each(['SESS-008', 'SESS-011'])('%s under an access policy', (id) => {
  it.each(['cap.actuation.', 'cap.world.', 'x-cap.'])('passes without %s', async (prefix) => {
    const subject = withholding((name) => name.startsWith(prefix));
    expect(await runOnly(id, subject)).toMatchObject({ status: 'pass' });
  });

  it('skips where only a read is granted', async () => {
    const subject = withholding((name) => name !== 'cap.world.state.v1');
    expect(await runOnly(id, subject)).toMatchObject({ status: 'skip' });
  });
});
