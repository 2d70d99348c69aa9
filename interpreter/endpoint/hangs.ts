import { asObject, type JsonObject } from '../../schemas/json.js';

/** The fields count, since one write binding stands for many setters. */
function actionOf({ device_id, capability_id, resource, input }: JsonObject): string {
  return JSON.stringify([device_id, capability_id, resource, Object.keys(asObject(input)).sort()]);
}

/** The actions that have outlasted a whole deadline in this run, so that each costs only one. */
export class Hangs {
  readonly #why = new Map<string, string>();

  note(params: JsonObject): string {
    const why = `${params.capability_id} of ${params.device_id} did not end within ${params.deadline_ms} ms`;
    this.#why.set(actionOf(params), why);
    return why;
  }

  of(params: JsonObject): string | undefined {
    return this.#why.size > 0 ? this.#why.get(actionOf(params)) : undefined;
  }
}
