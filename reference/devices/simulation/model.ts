import type { CallContext } from '../../../schemas/bridge.js';
import type { Awaitable, JsonObject } from '../../../schemas/json.js';
import type { RiskClass } from '../../../schemas/wire.js';

/** The state of a device, by resource id. Its shape never changes, so it cannot grow. */
export type States = Record<string, JsonObject>;

export type Run<S> = {
  state: S;
  context: CallContext;
  capabilityIds: string[];
  /** Lets real time pass and reports progress. Throws when the call is cancelled or the device is stopped. */
  elapse(milliseconds: number): Promise<void>;
  /** Ends running work and brings the device to its safe state. */
  halt(): void;
};

/** What the document of a class outside the catalogue says, beyond what every binding does. */
export type Extension = {
  title: string;
  summary: string;
  tags: string[];
  effects: string[];
  hazards: string[];
  input: JsonObject;
  output: JsonObject;
  typical_duration_ms?: number;
  notes?: string;
  lifecycle?: JsonObject;
};

export type Operation<S> = {
  id: string;
  resource: string;
  extension?: Extension;
  /** The input fields of the class that the device takes, each with what narrows it. Default: all, as they are. */
  fields?: Record<string, JsonObject>;
  required?: string[];
  limits?: JsonObject;
  constraints?: JsonObject;
  requiresPermit?: boolean;
  /** The endpoint has checked `input` against the schema and the limits. */
  run(input: JsonObject, run: Run<S>): Awaitable<JsonObject>;
};

export type Resource = {
  kind: string;
  /** The unit of each physical field. Any other number is a count. */
  units?: Record<string, string>;
  writable?: string[];
  hashExclusions?: string[];
};

export type Interlock = {
  id: string;
  description: string;
  source: 'simulated' | 'software' | 'operator';
  required_for?: string[];
  reset_exempt?: boolean;
};

/** All that is particular to one simulated device. Its manifest and its bridge are made from this. */
export type Model<S extends States> = {
  path: string;
  title: string;
  summary: string;
  tags: string[];
  risk: RiskClass;
  gaps: string[];
  seedControl?: 'parameter' | 'reset_required';
  initial: S;
  resources: Record<keyof S, Resource>;
  operations: Operation<S>[];
  interlocks?: Interlock[];
  /** Further members of the manifest's `safety`, and of its `estop`. */
  safety?: JsonObject;
  estop?: JsonObject;
  safeState: { description: string; achievedBy: string[]; values: { [R in keyof S]?: Partial<S[R]> } };
  /** What an e-stop does beyond the safe state. */
  onEstop?(state: S): void;
};

export const TIMESTEP_MS = 1;

export const DOOR = 'door_closed';

export function door(...gated: string[]): Interlock {
  return { id: DOOR, description: 'The guard door is shut', source: 'simulated', required_for: gated };
}
