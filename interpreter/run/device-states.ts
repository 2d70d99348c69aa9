import type { Journal } from '../endpoint/gate/journal.js';
import type { Target } from '../endpoint/target.js';

/** How an interrupted run leaves each device that gets no end state, those that need a look first. */
export async function deviceStates(target: Target): Promise<string[]> {
  const states: { rank: number; line: string }[] = [];
  const actuated = target.options.journal.actuated();
  for (const device of target.gate.devices.values()) {
    if (actuated.includes(device.id)) continue;
    const reading = await target.readLatch(device).catch(() => undefined);
    const open = [...target.options.journal.unsettled.values()].some(({ deviceId }) => deviceId === device.id);
    const doubt = open ? '; the outcome of a command to it is unknown' : '';
    if (reading?.latched) states.push({ rank: 0, line: `${device.id} is LATCHED: it needs a reset${doubt}` });
    else if (!reading)
      states.push({ rank: 1, line: `${device.id} does not say what state it is in: go and look${doubt}` });
    else
      states.push({ rank: open ? 1 : 2, line: `${device.id} is not latched, at revision ${reading.revision}${doubt}` });
  }
  return states.sort((a, b) => a.rank - b.rank).map(({ line }) => line);
}

export function unknownOutcomes({ unsettled }: Journal): string[] {
  const devices = new Set([...unsettled.values()].map(({ deviceId }) => deviceId));
  return [...devices].map((id) => `the outcome of a command to the hardware ${id} is unknown: go and look`);
}
