import type { Approval } from '../../schemas/fixtures.js';
import { asList, asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { isHardware } from '../../schemas/wire.js';
import { describeError } from './answer.js';
import { type Client, GREETING } from './client.js';
import { NoSession } from './errors.js';

const TTL_S = 600;

/** Whose session and device a request gets, and which of the supplied parameters it goes without. */
export type Aim = { deviceId?: Json; sessionOf?: Json; omit?: readonly Json[] };

/** SESS-003, SESS-012. */
export function needsHuman(device: JsonObject): boolean {
  const hazardous = asObject(device.safety).risk_class === 'R3';
  return isHardware(device) && (hazardous || asObject(device.access).requires_human_present === true);
}

/**
 * The run's own sessions, each opened when it is first needed. There is one for each device, since an endpoint may
 * refuse a session in which any device lacks a capability that is asked for.
 */
export class Sessions {
  private readonly byDevice = new Map<Json | undefined, Promise<string>>();
  /** By session id, the classes that it asked for in vain. */
  private readonly denied = new Map<string, Json[]>();
  private oldestOpenedAt: number | undefined;
  private ttlS = TTL_S;

  constructor(
    private readonly client: Client,
    private readonly context: { transport: string; approvals?: Approval[] },
  ) {}

  keepWithin({ session_max_ttl_s: longest }: JsonObject): void {
    if (typeof longest === 'number' && longest >= 1) this.ttlS = Math.min(Math.floor(longest), TTL_S);
  }

  /** Names the capabilities and the mode, as an endpoint may refuse to guess them (SESS-001, SESS-002). */
  openParams(device: JsonObject): JsonObject {
    const bound = asList(device.capabilities);
    return {
      principal: { id: 'mhs-conformance', kind: 'service' },
      device_ids: typeof device.device_id === 'string' ? [device.device_id] : [],
      capabilities: [...new Set(bound.flatMap((binding) => asText(asObject(binding).capability_id) ?? []))],
      mode: device.mode ?? null,
      ttl_s: this.ttlS,
      client_info: { ...GREETING.client, transport: this.context.transport },
      approvals: needsHuman(device) ? (this.context.approvals ?? []) : [],
    };
  }

  of(device: JsonObject): Promise<string> {
    const session = this.byDevice.get(device.device_id) ?? this.open(device);
    this.byDevice.set(device.device_id, session);
    return session;
  }

  private async open(device: JsonObject): Promise<string> {
    this.oldestOpenedAt ??= performance.now();
    const params = this.openParams(device);
    const answer = await this.client.request('mhs.session.open', params);
    const id = asText(asObject(answer.value).session_id);
    if (answer.outcome === 'error' || id === undefined) {
      const why = answer.outcome === 'error' ? describeError(answer) : 'the result has no session_id';
      const unapproved = answer.mhs_code === 'MHS.SAFETY.APPROVAL_REQUIRED' && !this.context.approvals?.length;
      const message = `the endpoint opened no session for ${device.device_id}: ${why}`;
      throw new NoSession(message, answer.mhs_code, unapproved && needsHuman(device));
    }
    const granted = asList(asObject(answer.value).granted).map((grant) => asObject(grant).capability_id);
    const denied = granted.length > 0 ? asList(params.capabilities).filter((name) => !granted.includes(name)) : [];
    this.denied.set(id, denied);
    return id;
  }

  /** Whether one of these sessions was told that it would not get the class or, if none is named, some class (SESS-001). */
  wasDenied({ session_id, capability_id }: JsonObject): boolean {
    return this.denied.get(String(session_id))?.some((name) => name === (capability_id ?? name)) ?? false;
  }

  /** Closes what a test left open, and lets go of our own sessions where it closed them or they are growing old. */
  async tidy(): Promise<void> {
    const ageS = (performance.now() - (this.oldestOpenedAt ?? performance.now())) / 1000;
    const closedByTest = [...this.denied.keys()].some((id) => !this.client.openSessions.has(id));
    if (ageS > this.ttlS / 2 || closedByTest) await this.closeAll();
    else await this.close([...this.client.openSessions].filter((id) => !this.denied.has(id)));
  }

  async closeAll(): Promise<void> {
    this.byDevice.clear();
    this.denied.clear();
    this.oldestOpenedAt = undefined;
    await this.close([...this.client.openSessions]);
  }

  private async close(ids: string[]): Promise<void> {
    // A session that cannot be closed expires, and the verdicts stand.
    for (const session_id of ids) await this.client.request('mhs.session.close', { session_id }).catch(() => undefined);
  }
}
