import { createEndpoint } from 'mhs-run/reference';
import createBath from '../../docs/example/bath.mjs';

/** The example's bath, with 19 further limited bindings. */
function device(number) {
  const [{ manifest, bridge }] = createBath().devices;
  const [binding] = manifest.capabilities;
  const further = Array.from({ length: 19 }, (_, index) => {
    const max = 41 + index + number / 1000;
    const setpoint = { ...binding.input_schema.properties.target_temperature, maximum: 2 * max };
    return {
      ...binding,
      capability_id: `x-cap.bench.zone_${index}.v1`,
      verb: 'write',
      // No two schemas are alike, so that no cache does the work.
      input_schema: { ...binding.input_schema, properties: { target_temperature: setpoint } },
      limits: { target_temperature: { min: 4, max, unit: 'Cel' } },
    };
  });
  const device_id = `${manifest.device_id}-${number}`;
  return {
    manifest: {
      ...manifest,
      device_id,
      instance_id: `01JB${String(number).padStart(22, '0')}`,
      capabilities: [binding, ...further],
    },
    bridge,
  };
}

const withDevices = (length) => () =>
  createEndpoint({ devices: Array.from({ length }, (_, number) => device(number)) });

export const tenDevices = withDevices(10);
export const hundredDevices = withDevices(100);
