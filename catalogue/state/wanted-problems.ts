import type { Fixtures } from '../../schemas/fixtures.js';
import { asList, asObject, type JsonObject } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { formatPath } from '../../schemas/value-path.js';
import type { ResolvedBinding } from '../binding.js';
import { fitsLeaf } from '../inputs/leaf-schema.js';
import { resourceOf } from '../inputs/merged-schema.js';
import { propertiesOf, shapesAt } from '../inputs/shape.js';
import { leavesOf } from './fields.js';

const resourcesOf = (device: JsonObject): string[] =>
  asList(device.resources).map((resource) => String(asObject(resource).resource_id));

function misfits(key: string, wanted: JsonObject, device: JsonObject): string[] {
  return Object.entries(wanted).flatMap(([resource, values]) => {
    const known = resourcesOf(device);
    if (!known.includes(resource))
      return `${key}: ${device.device_id} has no resource ${resource}; ${suggest(resource, known)}`;
    const schema = asObject(resourceOf(device, { resource }).state_schema);
    const leaves = leavesOf(asObject(values));
    if (leaves.length === 0) return `${key}: ${resource} names no value`;
    return leaves.flatMap(({ place, value }) => {
      const at = `${resource}.${formatPath(place)}`;
      const shapes = shapesAt(schema, place);
      if (value === null || shapes.some((shape) => fitsLeaf(shape, value))) return [];
      if (shapes.length > 0) return `${key}: by its state schema, ${at} is never ${JSON.stringify(value)}`;
      const beside = shapesAt(schema, place.slice(0, -1)).flatMap(propertiesOf);
      const hint = beside.length > 0 ? `; ${suggest(String(place.at(-1)), beside)}` : '';
      return `${key}: the state of ${device.device_id} has no ${at}${hint}`;
    });
  });
}

/** Where `safe_state` or an `expect` names what no state can hold. Passed over, it would check nothing. */
export function wantedProblems({ safe_state = {} }: Fixtures, bindings: readonly ResolvedBinding[]): string[] {
  const ids = [...new Set(bindings.flatMap(({ device, device_id }) => [...resourcesOf(device), device_id]))];
  const unknown = Object.keys(safe_state).filter((id) => !ids.includes(id));
  return [
    ...new Set([
      ...unknown.map((id) => `safe_state: the endpoint has no resource or device ${id}; ${suggest(id, ids)}`),
      ...bindings.flatMap(({ device, capability_id, expect, safe_values }) => [
        ...misfits('safe_state', safe_values, device),
        ...misfits(`${capability_id}: expect`, expect, device),
      ]),
    ]),
  ];
}
