import type { Approval } from '../../schemas/fixtures.js';
import { asList, asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { isHardware } from '../../schemas/wire.js';
import { describeError } from './answer.js';
import { type Client, GREETING } from './client.js';
import type { Discovery } from './discover.js';

const TTL_S = 600;

export class NoSession extends Error {
  override readonly name = 'NoSession';

  constructor(
    message: string,
    readonly code: string | null,
    /** Hardware has rightly refused it, for want of a person's approval. */
    readonly wantsApprovals = false,
  ) {
    super(message);
  }
}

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
  private readonly ids = new Set<string>();
  private oldestOpenedAt: number | undefined;
  private readonly ttlS: number;

  constructor(
    private readonly client: Client,
    discovery: Discovery,
    private readonly context: { transport: string; approvals?: Approval[] },
  ) {
    const longest = asObject(discovery.hello?.limits).session_max_ttl_s;
    this.ttlS = typeof longest === 'number' && longest >= 1 ? Math.min(Math.floor(longest), TTL_S) : TTL_S;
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
    const answer = await this.client.request('mhs.session.open', this.openParams(device));
    const id = asText(asObject(answer.value).session_id);
    if (answer.outcome === 'error' || id === undefined) {
      const why = answer.outcome === 'error' ? describeError(answer) : 'the result has no session_id';
      const unapproved = answer.mhs_code === 'MHS.SAFETY.APPROVAL_REQUIRED' && !this.context.approvals?.length;
      const message = `the endpoint opened no session for ${device.device_id}: ${why}`;
      throw new NoSession(message, answer.mhs_code, unapproved && needsHuman(device));
    }
    this.ids.add(id);
    return id;
  }

  /** Closes what a test left open, and lets go of our own sessions where it closed them or they are growing old. */
  async tidy(): Promise<void> {
    const ageS = (performance.now() - (this.oldestOpenedAt ?? performance.now())) / 1000;
    const closedByTest = [...this.ids].some((id) => !this.client.openSessions.has(id));
    if (ageS > this.ttlS / 2 || closedByTest) await this.closeAll();
    else await this.close([...this.client.openSessions].filter((id) => !this.ids.has(id)));
  }

  async closeAll(): Promise<void> {
    this.byDevice.clear();
    this.ids.clear();
    this.oldestOpenedAt = undefined;
    await this.close([...this.client.openSessions]);
  }

  private async close(ids: string[]): Promise<void> {
    // A session that cannot be closed expires, and the verdicts stand.
    for (const session_id of ids) await this.client.request('mhs.session.close', { session_id }).catch(() => undefined);
  }
}
