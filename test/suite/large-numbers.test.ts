import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { behind, compileTexts, runOnly, specText } from '../support/interpreter.js';
import { editing, simulator } from './rig.js';

const LIMITS = { pulses: { min: 1, max: 1e16 } };

function counter(limits) {
  return simulator((manifest) =>
    manifest.capabilities.push({
      capability_id: 'x-cap.acme.count.v1',
      resource: 'block',
      input_schema: { type: 'object', properties: { pulses: { type: 'integer' } }, required: ['pulses'] },
      limits,
    }),
  );
}

/** The frames that reach the endpoint are rewritten by `edit`, as text. */
function rewriting(endpoint, edit) {
  const connect = (onNotification) => {
    const channel = endpoint.connect(onNotification);
    return { close: () => channel.close(), send: (frame) => channel.send(edit(frame)) };
  };
  return { devices: endpoint.devices, close: () => endpoint.close(), connect };
}

describe('a limit of 1e16', () => {
  it.each(['SAFE-014', 'CORE-043'])('passes %s where it is enforced', async (id) => {
    const entry = await runOnly(
      id,
      inProcess(() => counter(LIMITS).endpoint()),
    );
    expect(entry.status).toBe('pass');
  });

  it('fails SAFE-014 where it is not', async () => {
    const machine = counter({ pulses: { min: 1 } });
    const claim = editing('mhs.devices.list', ({ devices }) => {
      devices[0].capabilities.at(-1).limits = LIMITS;
    });
    // The relay spells numbers as JavaScript does, so the probe gets its exponent back.
    const respelt = () => rewriting(machine.endpoint(), (frame) => frame.replace(/("pulses":\d{17})/, '$1.0'));
    const entry = await runOnly(
      'SAFE-014',
      inProcess(() => behind(respelt(), claim)),
    );
    expect(entry.status).toBe('fail');
    expect(machine.log).toContain('x-cap.acme.count.v1 {"pulses":10000001346306048}');
  });

  it('is never reached by an integer past 2^53 that is spelt in full', async () => {
    const inFull = (frame) => frame.replace(/(?<="pulses":)[\d.]+e\+16/, Number);
    const entry = await runOnly(
      'SAFE-014',
      inProcess(() => rewriting(counter(LIMITS).endpoint(), inFull)),
    );
    expect(entry.detail).toContain('MHS.CAPABILITY.INPUT_INVALID');
  });
});

it('a spec may hold a large float, and no number that would be rounded', async () => {
  const holding = (number) =>
    compileTexts({
      'TRY-001': specText('TRY-001', 'nothing', `let: { big: ${number} }\nassertions: { ok: $big > 1 }`),
    });
  await expect(holding('1.0e+16')).resolves.toBeDefined();
  for (const number of ['9007199254740993', '0xE0000000000001', '1e400', '1e-400', '.inf']) {
    await expect(holding(number)).rejects.toThrow();
  }
});
