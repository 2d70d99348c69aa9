import type { Json, JsonObject } from './json.js';

export type FixtureEntry = {
  valid?: JsonObject;
  alternate?: JsonObject;
  out_of_envelope?: JsonObject[];
  /** By resource id: what the state holds after `valid`. */
  expect?: JsonObject;
  notes?: Json;
};

export type HookCommand = { capability_id: string; resource?: string; input?: JsonObject };

/** The driver's own commands that open and close one interlock of a simulated device. */
export type InterlockHook = { device_id?: string; open: HookCommand; close: HookCommand };

/** Inputs that a driver's author supplies where none can be derived. */
export type Fixtures = {
  probe?: string;
  capabilities?: Record<string, FixtureEntry>;
  /** By device id, then capability id. Such an entry wholly replaces the general one. */
  devices?: Record<string, Record<string, FixtureEntry>>;
  /** By interlock id; a list where several devices have an interlock of that id. */
  interlocks?: Record<string, InterlockHook | InterlockHook[]>;
  /** The ids of the hardware devices that their operator has left unarmed for this run. */
  unarmed?: string[];
  /** What the state holds after a stop: by resource id, or by device id and then resource id. */
  safe_state?: Record<string, JsonObject>;
  notes?: Json;
};

export type Approval = { principal: string; method: string; approved_at?: string; evidence_ref?: string };
