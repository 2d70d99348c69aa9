import type { Approval } from '../../schemas/fixtures.js';
import { asList, asObject, asText, type JsonObject } from '../../schemas/json.js';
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
  ) {
    super(message);
  }
}

/** SESS-003, SESS-012. */
function needsHuman(device: JsonObject): boolean {
  const hazardous = asObject(device.safety).risk_class === 'R3';
  return isHardware(device) && (hazardous || asObject(device.access).requires_human_present === true);
}

/** The run's own sessions, one for each device mode, each opened when it is first needed. */
export class Sessions {
  private readonly byMode = new Map<string, Promise<string>>();
  private readonly ids = new Set<string>();
  private oldestOpenedAt: number | undefined;
  private readonly ttlS: number;

  constructor(
    private readonly client: Client,
    private readonly discovery: Discovery,
    private readonly context: { transport: string; approvals?: Approval[] },
  ) {
    const longest = asObject(discovery.hello?.limits).session_max_ttl_s;
    this.ttlS = typeof longest === 'number' && longest >= 1 ? Math.min(Math.floor(longest), TTL_S) : TTL_S;
  }

  /** Names the capabilities and the mode, as an endpoint may refuse to guess them (SESS-001, SESS-002). */
  openParams(devices: readonly JsonObject[]): JsonObject {
    const bound = devices.flatMap((device) => asList(device.capabilities));
    return {
      principal: { id: 'mhs-conformance', kind: 'service' },
      device_ids: devices.flatMap((device) => asText(device.device_id) ?? []),
      capabilities: [...new Set(bound.flatMap((binding) => asText(asObject(binding).capability_id) ?? []))],
      mode: devices[0]?.mode ?? null,
      ttl_s: this.ttlS,
      client_info: { ...GREETING.client, transport: this.context.transport },
      approvals: devices.some(needsHuman) ? (this.context.approvals ?? []) : [],
    };
  }

  of(device: JsonObject): Promise<string> {
    const mode = String(device.mode);
    const session = this.byMode.get(mode) ?? this.open(mode);
    this.byMode.set(mode, session);
    return session;
  }

  private async open(mode: string): Promise<string> {
    const devices = this.discovery.manifests.map(asObject).filter((device) => String(device.mode) === mode);
    this.oldestOpenedAt ??= performance.now();
    const answer = await this.client.request('mhs.session.open', this.openParams(devices));
    const id = asText(asObject(answer.value).session_id);
    if (answer.outcome === 'error' || id === undefined) {
      const why = answer.outcome === 'error' ? describeError(answer) : 'the result has no session_id';
      const unapproved = answer.mhs_code === 'MHS.SAFETY.APPROVAL_REQUIRED' && !this.context.approvals?.length;
      const remedy = unapproved ? "; pass the operator's approvals with --approvals" : '';
      throw new NoSession(`the endpoint opened no session for its ${mode} devices: ${why}${remedy}`, answer.mhs_code);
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
    this.byMode.clear();
    this.ids.clear();
    this.oldestOpenedAt = undefined;
    await this.close([...this.client.openSessions]);
  }

  private async close(ids: string[]): Promise<void> {
    // A session that cannot be closed expires, and the verdicts stand.
    for (const session_id of ids) await this.client.request('mhs.session.close', { session_id }).catch(() => undefined);
  }
}
