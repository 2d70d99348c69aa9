import type { Device } from '../../../schemas/bridge.js';
import { simulate } from '../simulation/simulate.js';
import { fluidics } from './fluidics.js';
import { stage } from './stage.js';
import { tray } from './tray.js';

/** Devices with the optional features of the standard that the other subjects lack. */
export function bench(endpointId: string, testProfile: boolean): Device[] {
  return [
    simulate(fluidics, endpointId, testProfile ? ['set_door', 'set_interlock', 'fault_inject', 'delay'] : []),
    simulate(stage, endpointId),
    simulate(tray, endpointId),
  ];
}
