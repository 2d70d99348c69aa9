import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { withValueAt } from '../../schemas/value-path.js';
import { plainClient, runStandard, testsThatSay } from '../support/interpreter.js';

const OF_STOPS = await testsThatSay(/estop/);

/** Stops that the standard allows and no reference device has. */
const STOPS = {
  'that does not latch': ['latching', false],
  'that is terminal': ['terminal', 'the drive is cut'],
  'that only a button works': ['kind', 'hardware'],
};

const SOURCES = { 'in-process': inProcess, 'over a plain client': (make) => plainClient(make()) };

describe.each(Object.entries(SOURCES))('the extended tests, %s', (_, sourceOf) => {
  it.each(Object.entries(STOPS))('do not fail a device with an e-stop %s', async (_name, [member, value]) => {
    const patchManifest = (manifest, index) =>
      index === 0 ? withValueAt(manifest, ['safety', 'estop', member], value) : manifest;
    const source = sourceOf(() => referenceSubject('bench', { testProfile: true, patchManifest }));
    const endpointIsSpent = member === 'terminal' && sourceOf !== inProcess;
    // A spent endpoint could fail any test that comes after the stop.
    const only = endpointIsSpent ? undefined : OF_STOPS;
    const { entries, failures } = await runStandard(source, { extended: true, only });
    expect(failures()).toEqual([]);
    expect(entries['TSAFE-105']).toMatchObject(
      endpointIsSpent ? { status: 'skip', detail: expect.stringContaining('terminal e-stop') } : { status: 'pass' },
    );
  });
});
