import type { JsonObject } from '../schemas/json.js';
import type { RiskClass, Verb } from '../schemas/wire.js';
import data from './classes.json' with { type: 'json' };

export type CapabilityClass = {
  capability_id: string;
  verb: Verb;
  status: string;
  replaced_by?: string;
  /** The floor for any device that binds the class. */
  risk_class: RiskClass;
  requires_permit: boolean;
  resource_kinds: string[];
  modes: string[];
  effects: string[];
  determinism?: string;
  concurrency?: string;
  constraints: JsonObject;
  limits: Record<string, JsonObject>;
  input_schema: JsonObject;
  output_schema: JsonObject;
  examples: JsonObject[];
};

export type Catalogue = {
  spec_version: string;
  /** Each resource kind, with the kinds that may stand in for it (its `see_also`). */
  resource_kinds: Record<string, string[]>;
  classes: CapabilityClass[];
};

const CATALOGUE = data as unknown as Catalogue;
const BY_ID = new Map(CATALOGUE.classes.map((entry) => [entry.capability_id, entry]));

export const CLASSES: readonly CapabilityClass[] = CATALOGUE.classes;
export const ESTOP_CLASS = 'cap.motion.estop.v1';
export const CONFIGURE_CLASS = 'cap.device.configure.v1';
/** The namespace reserved for commands that exist only to be driven by tests. */
export const TEST_HOOKS = 'x-cap.mhs-test.';
export const STOP_CLASSES: readonly string[] = ['cap.motion.stop.v1', ESTOP_CLASS];

export function classOf(id: unknown): CapabilityClass | undefined {
  return typeof id === 'string' ? BY_ID.get(id) : undefined;
}

export function kindsLike(kind: string): string[] {
  return (Object.hasOwn(CATALOGUE.resource_kinds, kind) && CATALOGUE.resource_kinds[kind]) || [];
}

export function acceptsKind(entry: CapabilityClass, kind: unknown): boolean {
  return entry.resource_kinds.some(
    (listed) => listed === '*' || listed === kind || kindsLike(listed).some((also) => also === kind),
  );
}

function matchesCharacter(token: string, character: string): boolean {
  if (token.length === 1) return token === '?' || token === character;
  const negated = token[1] === '!';
  const ranges = [...token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gs)];
  return negated !== ranges.some(([, from = '', to = from]) => from <= character && character <= to);
}

/** A case-sensitive glob. Patterns come from endpoints, so none is turned into a backtracking expression. */
export function matchesCapability(pattern: unknown, id: string): boolean {
  if (typeof pattern !== 'string') return false;
  if (!/[*?[]/.test(pattern)) return pattern === id;
  const tokens = pattern.match(/\[[^\]]{1,64}\]|./gs) ?? [];
  let next = 0;
  let lastStar: { next: number; at: number } | undefined;
  for (let at = 0; at < id.length; ) {
    const token = tokens[next];
    if (token === '*') lastStar = { next: ++next, at };
    else if (token !== undefined && matchesCharacter(token, id.charAt(at))) [next, at] = [next + 1, at + 1];
    else if (lastStar) [next, at] = [lastStar.next, ++lastStar.at];
    else return false;
  }
  return tokens.slice(next).every((token) => token === '*');
}
