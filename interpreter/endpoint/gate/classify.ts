import { classOf } from '../../../catalogue/classes.js';
import { jsonText } from '../../../schemas/i-json.js';
import { asObject, asText, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { type Effect, METHODS } from '../methods.js';
import type { HttpOverrides } from '../transport.js';
import type { GateDevice } from './devices.js';

/** One thing that a frame asks for, and every device that it might reach. */
export type Act = {
  method: string;
  effect: Effect;
  devices: GateDevice[];
  params: JsonObject;
  id?: Json;
  /** Whether the reply will tell what came of this act, before anything else has been asked. */
  alone: boolean;
};

/** The endpoint's devices, and the device ids of each session that we opened. */
type Known = { devices: ReadonlyMap<string, GateDevice>; sessions: ReadonlyMap<Json | undefined, Json[]> };

const UNREADABLE = '(unreadable frame)';
const READ_ROUTES = /^\/(\.well-known\/mhs\.json|mhs\/v1\/(rpc|schemas?\/[\w%.-]*|events(\?[\w=&%-]*)?))$/;

export function classifyFrame(body: string, http: HttpOverrides | undefined, gate: Known): Act[] {
  const verb = http?.method ?? 'POST';
  const path = http?.path ?? '/mhs/v1/rpc';
  if (body === '' && ['GET', 'HEAD', 'OPTIONS'].includes(verb) && READ_ROUTES.test(path)) return [];
  const message = path === '/mhs/v1/rpc' && !recodes(http) ? readPlainly(body) : undefined;
  if (message === undefined) return classifyUnreadable(`${path} ${body}`, gate, recodes(http));
  if (!Array.isArray(message)) return classifyMessage(message, gate);
  return message.flatMap((entry) => classifyMessage(entry, gate)).map((act) => ({ ...act, alone: false }));
}

export function classifyMessage(message: Json, gate: Known): Act[] {
  if (!isObject(message) || typeof message.method !== 'string') {
    return classifyUnreadable(JSON.stringify(message), gate);
  }
  const { method, id } = message;
  const params = asObject(message.params);
  const hasId = typeof id === 'string' || Number.isInteger(id);
  const known = METHODS.get(method);
  if (!known) return classifyUnreadable(JSON.stringify(message), gate).map((act) => ({ ...act, method, id }));
  // With a faulty envelope an endpoint may ignore the device that is named (CORE-076).
  const wellFormed = message.jsonrpc === '2.0' && (hasId || id === undefined);
  // Given another device's session, it may go by the session.
  const inSession = gate.sessions.get(params.session_id)?.includes(params.device_id ?? null) ?? true;
  const named = wellFormed && inSession ? gate.devices.get(asText(params.device_id) ?? '') : undefined;
  const reached = named ? [named] : known.effect === 'read' ? [] : [...gate.devices.values()];
  const effect = known.effect === 'actuation' ? effectOfMutation(method, params, reached) : known.effect;
  return [{ method, effect, devices: reached, params, id, alone: hasId }];
}

function effectOfMutation(method: string, params: JsonObject, reached: GateDevice[]): Effect {
  const capability = method === 'mhs.command' ? (asText(params.capability_id) ?? '') : '';
  if (capability === 'cap.motion.estop.v1') return 'estop';
  if (reached.length > 0 && reached.every((device) => device.replay)) return 'inert';
  if (classOf(capability)?.verb === 'read') return 'inert';
  const madeUp = capability.includes('.mhs-conformance.') && !reached.some((d) => d.capabilities.has(capability));
  return madeUp ? 'inert' : 'actuation';
}

/** Whether the headers have the endpoint read the body as something other than the UTF-8 that we see. */
function recodes(http: HttpOverrides | undefined): boolean {
  const { 'content-encoding': encoding, 'content-type': type } = http?.headers ?? {};
  return Boolean(encoding) || /charset(?!="?utf-8"?\s*(;|$))/i.test(type ?? '');
}

/** Only text that every parser reads alike: no repeated member, no escape that hides a name. */
function readPlainly(body: string): Json | undefined {
  try {
    const message: Json = JSON.parse(body);
    return [jsonText(message), JSON.stringify(message)].includes(body.trim()) ? message : undefined;
  } catch {
    return undefined;
  }
}

/** A more lenient parser than ours may make something of it, so it counts as all that it could spell. */
function classifyUnreadable(text: string, gate: Known, recoded = false): Act[] {
  const couldSpell = (word: string): boolean =>
    recoded || text.toLowerCase().includes(word) || /\\u|%[0-9a-f]{2}|\0/i.test(text);
  const effects: Effect[] = ['actuation', ...(['estop', 'reset', 'permit'] as const).filter(couldSpell)];
  const devices = [...gate.devices.values()];
  return effects.map((effect) => ({ method: UNREADABLE, effect, devices, params: {}, alone: false }));
}
