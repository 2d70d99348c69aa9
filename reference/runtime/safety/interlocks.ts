import { asList, asObject, asText, type JsonObject } from '../../../schemas/json.js';
import { LATE } from '../clock.js';
import type { Core, ServedDevice } from '../model.js';
import { plainJson } from '../plain-json.js';

/** Every interlock that is declared or reported. What the bridge does not clearly report is `unknown` (SAFE-012). */
export async function readInterlocks(core: Core, device: ServedDevice, ms: number): Promise<JsonObject[]> {
  const read = async (): Promise<unknown> => device.bridge.interlocks?.({ device_id: device.id });
  const answer = await core.clock.within(ms, read()).catch(() => undefined);
  const reported = answer === LATE ? [] : asList(plainJson(answer)).map(asObject);
  const declared = asList(device.safety.interlocks).map(asObject);
  const ids = new Set([...declared, ...reported].flatMap(({ id }) => asText(id) ?? []));
  return [...ids].map((id) => {
    const readings = reported.filter((reading) => reading.id === id);
    const all = (state: string): boolean => readings.length > 0 && readings.every((each) => each.state === state);
    const state = ['closed', 'open'].find(all) ?? 'unknown';
    const declaration = declared.find((interlock) => interlock.id === id);
    return { id, description: asText(readings[0]?.description), ...declaration, state };
  });
}

/** Those of `ids` that do not read `closed`, as an error lists them. */
export function blocking(interlocks: JsonObject[], ids: readonly unknown[]): JsonObject[] {
  return interlocks
    .filter(({ id, state }) => state !== 'closed' && ids.includes(id))
    .map(({ id, state, description }) => ({ id, state, description }));
}
