import type { Device } from '../../schemas/bridge.js';
import { asObject, type Json } from '../../schemas/json.js';
import { STOP, stop } from './simulation/common-operations.js';
import { door, type Interlock, type Model, type Operation } from './simulation/model.js';
import { rounded } from './simulation/noise.js';
import { range } from './simulation/shapes.js';
import { simulate } from './simulation/simulate.js';

const WELL = { volume_uL: 150, level_mm: 4.5 };
const SPECTRUM_POINTS = 16;

function guards(pattern: string): Interlock[] {
  const description = 'A plate sits in the holder';
  return [door(pattern), { id: 'plate_loaded', description, source: 'simulated', required_for: [pattern] }];
}

const handlerState = {
  pipette: { held_volume: 0, strokes: 0 },
  plate: { drawn_volume: 0, added_volume: 0 },
  gantry: { over: 'park' },
};
type HandlerState = typeof handlerState;

function pipetting(verb: string, output: string, places: ('source' | 'target')[]): Operation<HandlerState> {
  return {
    id: `cap.fluid.${verb}.v1`,
    resource: 'pipette',
    fields: Object.fromEntries(['volume', ...places].map((name) => [name, {}])),
    limits: { volume: range(1, 200, 'uL') },
    run(input, { state: { pipette, plate, gantry } }) {
      const volume = Number(input.volume);
      for (const place of places) {
        const total = place === 'source' ? 'drawn_volume' : 'added_volume';
        plate[total] = rounded(plate[total] + volume);
        pipette.held_volume = place === 'source' ? volume : rounded(Math.max(0, pipette.held_volume - volume));
        pipette.strokes += 1;
        gantry.over = String(asObject(input[place]).well);
      }
      return { [output]: volume };
    },
  };
}

const liquidHandler: Model<HandlerState> = {
  path: 'lab/liquid-handler',
  title: 'Liquid handler',
  summary: 'One pipette on a gantry moves liquid between the wells of a plate.',
  tags: ['liquid handling', 'pipette', 'simulation'],
  risk: 'R2',
  gaps: ['every well keeps its level', 'tips never run out', 'what the tip lacks comes from an endless reservoir'],
  initial: handlerState,
  resources: {
    pipette: { kind: 'lab.pipette', units: { held_volume: 'uL' } },
    plate: { kind: 'lab.labware', units: { drawn_volume: 'uL', added_volume: 'uL' } },
    gantry: { kind: 'motion.axis' },
  },
  operations: [
    pipetting('aspirate', 'aspirated_volume', ['source']),
    pipetting('dispense', 'dispensed_volume', ['target']),
    pipetting('transfer', 'transferred_volume', ['source', 'target']),
    {
      id: 'cap.fluid.level.v1',
      resource: 'plate',
      run: ({ method }) => ({ ...WELL, detection: method ?? 'pressure' }),
    },
    stop('gantry'),
  ],
  interlocks: guards('cap.fluid.*'),
  safeState: { description: 'The gantry is parked', achievedBy: [STOP], values: { gantry: { over: 'park' } } },
};

function spectrum(from: number, to: number): Record<string, Json> {
  const wavelengths = Array.from(
    { length: SPECTRUM_POINTS },
    (_, at) => from + ((to - from) / (SPECTRUM_POINTS - 1)) * at,
  );
  return { wavelengths, intensities: wavelengths.map((nm) => rounded(1 / (1 + ((nm - 520) / 40) ** 2))) };
}

const plateReader: Model<{ reader: { scans: number } }> = {
  path: 'lab/plate-reader',
  title: 'Plate reader',
  summary: `Measures a spectrum at ${SPECTRUM_POINTS} evenly spaced wavelengths.`,
  tags: ['plate reader', 'spectrum', 'simulation'],
  risk: 'R0',
  gaps: ['every sample shows one peak at 520 nm', 'no detector noise'],
  initial: { reader: { scans: 0 } },
  resources: { reader: { kind: 'instrument.spectrophotometer' } },
  operations: [
    {
      id: 'cap.measure.spectrum.v1',
      resource: 'reader',
      fields: { wavelength_min: {}, wavelength_max: {} },
      run(input, { state: { reader } }) {
        reader.scans += 1;
        const sampled_at = new Date().toISOString();
        return { ...spectrum(Number(input.wavelength_min), Number(input.wavelength_max)), sampled_at };
      },
    },
  ],
  interlocks: guards('cap.measure.*'),
  safeState: { description: 'No scan is running', achievedBy: [], values: {} },
};

const moverState = { bench: { sample_id: 'plate_1', location: 'liquid_handler', moves: 0 }, rail: { parked: true } };

const sampleMover: Model<typeof moverState> = {
  path: 'lab/sample-mover',
  title: 'Sample mover',
  summary: 'A carriage on a rail takes a plate to the liquid handler, the reader or the output tray.',
  tags: ['sample transport', 'plate', 'simulation'],
  risk: 'R1',
  gaps: ['a sample is always where the command says it is', 'only the last sample moved is remembered'],
  initial: moverState,
  resources: { bench: { kind: 'lab.labware' }, rail: { kind: 'motion.axis' } },
  operations: [
    {
      id: 'cap.sample.move.v1',
      resource: 'bench',
      fields: { sample_id: {}, from: {}, to: {} },
      limits: { 'to.location': { allowed: ['liquid_handler', 'reader', 'output'] } },
      run(input, { state: { bench, rail } }) {
        bench.sample_id = String(input.sample_id);
        bench.location = String(asObject(input.to).location);
        bench.moves += 1;
        rail.parked = false;
        return { moved: true, location: bench.location, sample_id: bench.sample_id };
      },
    },
    stop('rail'),
  ],
  interlocks: [door('cap.sample.*')],
  safeState: { description: 'The carriage is parked', achievedBy: [STOP], values: { rail: { parked: true } } },
};

export function lab(endpointId: string): Device[] {
  return [simulate(liquidHandler, endpointId), simulate(plateReader, endpointId), simulate(sampleMover, endpointId)];
}
