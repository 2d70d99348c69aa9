import type { Json, JsonObject } from '../../schemas/json.js';
import type { Answer } from './answer.js';
import type { Client } from './client.js';
import type { GateDevice } from './gate/devices.js';
import type { Gate } from './gate/gate.js';
import type { LatchReading } from './gate/latches.js';

/** What the interpreter's own errands need of a target. */
export interface Witness {
  readonly gate: Gate;
  readonly client: Client;
  complete(method: string, given: JsonObject, aim: { deviceId?: Json; omit?: readonly Json[] }): Promise<JsonObject>;
  ask(method: string, deviceId: string, given?: JsonObject): Promise<Answer>;
  readLatch(device: GateDevice): Promise<LatchReading | undefined>;
  mayReset(device: GateDevice): Promise<boolean>;
  cancelOperations(): Promise<string[]>;
}
