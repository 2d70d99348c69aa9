import { BOUNDS } from '../../schemas/bounds.js';
import { jsonText } from '../../schemas/i-json.js';
import { asList, asObject, type Json, type JsonObject } from '../../schemas/json.js';
import { PACKAGE_VERSION } from '../../schemas/package-file.js';
import type { Exchange } from '../../schemas/result.js';
import { type Answer, answerIn, answerOf, isFinal, responseFlaw } from './answer.js';
import { Interrupted, TransportFault, Withheld } from './errors.js';
import { type Act, classifyFrame, classifyMessage } from './gate/classify.js';
import type { Gate, Intent } from './gate/gate.js';
import type { DriverHarness } from './harness/driver-harness.js';
import { Liveness } from './liveness.js';
import { deferralIn, Pace } from './pace.js';
import type { EventStream, Exit, Frame, Listener, ListenRequest, Patience, Reply, Transport } from './transport.js';

export const GREETING = {
  client: { name: 'mhs-run', version: PACKAGE_VERSION },
  protocol_versions: ['1.0'],
  features: [],
};

const GRACE_MS = 1_000;
const PLAIN_DEADLINE_MS = 10_000;
const SHORT_DEADLINE_MS = 2_000;
const LONGEST_KEPT_REPLY = 64 * 1024;

export type ClientOptions = Patience & { onExchange(exchange: Exchange): void };

export type SendOptions = Intent & {
  /** The test is about the rate limit, so its refusal is not waited out. */
  wantsRateRefusal?: boolean;
  /** Called once the frame is on its way. */
  onSent?(): void;
};

/** `shown` is how the record gives the frame. */
type Outgoing = { frame: Frame; shown: Json; acts: Act[] };

type Timed = { reply: Reply; elapsed_ms: number };

function methodOf(acts: readonly Act[]): string {
  return acts[0]?.method ?? 'an HTTP request';
}

function onlyRead(acts: readonly Act[]): boolean {
  return acts.every(({ effect }) => effect === 'read');
}

/** Of a long reply, a copy of the start: a slice would keep all of it in memory. */
function keptOf({ text, json }: Reply): Json {
  return text.length > LONGEST_KEPT_REPLY ? structuredClone(`${text.slice(0, 2000)}…`) : (json ?? text);
}

/** The only caller of the transport, and it asks the gate first. */
export class Client {
  readonly pace: Pace;
  readonly liveness = new Liveness(() => this.ping());
  /** The terminal receipts that this endpoint has given us. */
  readonly receipts: JsonObject[] = [];
  /** Sessions that we opened and have not closed. */
  readonly openSessions = new Set<string>();
  /** Sessions opened as an agent; each request that names one goes with the same token. */
  private readonly agentSessions = new Set<Json | undefined>();
  /** The session of each operation that we last saw unfinished. */
  private readonly running = new Map<string, Json | undefined>();
  /** Whether a test has ended the endpoint on purpose. */
  hungUp = false;
  /** Whether an action has hung here, which may hold the driver's lock for good. */
  clogged = false;
  private lastId = 0;
  private unanswered = 0;
  private signal: AbortSignal | undefined;
  private readonly abandon = new Set<() => void>();

  constructor(
    private readonly transport: Transport,
    private readonly gate: Gate,
    private readonly harness: DriverHarness | undefined,
    private readonly options: ClientOptions,
  ) {
    this.pace = new Pace(options);
    this.signal = options.signal;
    options.signal?.addEventListener('abort', this.onInterrupt);
    if (options.signal?.aborted) gate.interrupt();
  }

  private readonly onInterrupt = (): void => {
    this.gate.interrupt();
    for (const abandon of this.abandon) abandon();
  };

  /** The tests are over, and what remains makes hardware safe: no interrupt cuts that short. */
  windDown(): void {
    this.signal?.removeEventListener('abort', this.onInterrupt);
    this.signal = undefined;
    this.gate.beginTest('its last steps', 'nothing');
    this.gate.interrupt();
    this.liveness.revive();
  }

  end(why: string): void {
    this.options.signal?.removeEventListener('abort', this.onInterrupt);
    this.liveness.end(why);
  }

  /** After an interrupt, nothing is worth a long wait. */
  deadline(usualMs: number = PLAIN_DEADLINE_MS): number {
    const deadlineMs = this.options.timeoutMs ?? usualMs;
    return this.signal?.aborted ? Math.min(deadlineMs, SHORT_DEADLINE_MS) : deadlineMs;
  }

  /** Of one session, or of all. */
  runningOperations(sessionId?: string): string[] {
    return [...this.running]
      .filter(([, session]) => session === (sessionId ?? session))
      .map(([operation]) => operation);
  }

  envelope(method: string, params: JsonObject): JsonObject & { id: string } {
    return { jsonrpc: '2.0', id: `mhs-run-${++this.lastId}`, method, params };
  }

  async request(method: string, params: JsonObject, options: SendOptions = {}): Promise<Answer & Timed> {
    const asked = params.deadline_ms;
    const usable = typeof asked === 'number' && asked > 0 && asked <= BOUNDS.waitMs;
    const timeoutMs = (usable ? asked : this.deadline()) + GRACE_MS;
    const asAgent = options.asAgent || this.agentSessions.has(params.session_id);
    const { reply, elapsed_ms } = await this.untilNotRateLimited(method, { ...options, asAgent }, () => {
      const message = this.envelope(method, params);
      const frame = { body: jsonText(message), id: message.id, timeoutMs, asAgent };
      return { frame, shown: message, acts: classifyMessage(message, this.gate) };
    });
    const answer = answerOf(method, reply.json);
    if (answer) return { ...answer, reply, elapsed_ms };
    const flaw = responseFlaw(reply.json);
    throw new TransportFault('garbled', `the reply to ${method} is no JSON-RPC 2.0 response (PROTO-001): it ${flaw}`);
  }

  raw(frame: Pick<Frame, 'body' | 'http' | 'giveUp'>, options: SendOptions = {}): Promise<Timed> {
    const acts = classifyFrame(frame.body, frame.http, this.gate);
    const timeoutMs = this.deadline(30_000) + GRACE_MS;
    const shown = frame.http ? { ...frame.http, body: frame.body.slice(0, 2000) } : frame.body.slice(0, 2000);
    return this.untilNotRateLimited(methodOf(acts), options, () => ({ frame: { ...frame, timeoutMs }, shown, acts }));
  }

  async listen({ sessionId, http, timeoutMs }: ListenRequest, hear: Listener): Promise<EventStream> {
    this.liveness.require('events');
    const asSent = { ...http, method: http?.method ?? 'GET', path: http?.path ?? '/mhs/v1/events' };
    await this.gate.admit(classifyFrame('', asSent, this.gate), {});
    for (let tries = 1; ; tries++) {
      await this.pace.turn();
      const stream = await this.transport.listen({ sessionId, http, timeoutMs: timeoutMs + GRACE_MS }, hear);
      // The endpoint's own refusal is JSON, and the test's to judge. Any other is a proxy's.
      const isOwn = /json/i.test(stream.headers?.['content-type'] ?? '');
      const deferral = !isOwn && deferralIn({ ...stream, text: '' }, { isRpc: false, repeatable: true });
      if (!deferral || this.pace.slowDown(deferral, tries, 'an event stream')) return stream;
    }
  }

  /** Undefined where there is no process of ours to end. */
  async hangUp(patienceMs: number): Promise<Exit | undefined> {
    if (!this.transport.hangUp) return undefined;
    this.liveness.require('the end of its input');
    this.gate.admitHangUp();
    this.hungUp = true;
    this.liveness.end('the test has ended its input');
    return this.unlessInterrupted(this.transport.hangUp(patienceMs));
  }

  private async untilNotRateLimited(method: string, options: SendOptions, make: () => Outgoing): Promise<Timed> {
    for (let tries = 1; ; tries++) {
      const { frame, shown, acts } = make();
      const timed = await this.exchange(frame, shown, acts, options);
      const deferral = deferralIn(timed.reply, { ...options, isRpc: acts.length > 0, repeatable: onlyRead(acts) });
      if (!deferral) return timed;
      const why = this.pace.slowDown(deferral, tries, method);
      if (!why) continue;
      // After one binding's refusal, the endpoint may still be stopped and reset.
      if (deferral.ofBinding) this.liveness.giveUpOn(method, why);
      else this.liveness.end(why);
      throw new TransportFault('gone', why);
    }
  }

  private async exchange(frame: Frame, shown: Json, acts: Act[], intent: SendOptions): Promise<Timed> {
    const method = methodOf(acts);
    const exchange: Exchange = { request: shown, elapsed_ms: 0 };
    let sentAt: number | undefined;
    let reply: Reply | undefined;
    const callsBefore = this.harness?.calls.length;
    const raisedBefore = this.harness?.raised.length;
    try {
      this.liveness.require(method);
      const wasInterrupted = this.signal?.aborted;
      await this.gate.admit(acts, { ...intent, onBusyPipe: this.transport.kind === 'stdio' && this.unanswered > 0 });
      // A test of the rate could never exceed it at the pace that an earlier refusal has set.
      if (!intent.wantsRateRefusal) await this.pace.turn(acts.some(({ effect }) => effect === 'estop'));
      // The gate judged it before the interrupt came.
      if (this.signal?.aborted !== wasInterrupted && !intent.safing) throw new Interrupted();
      this.gate.release(acts, intent);
      sentAt = performance.now();
      this.unanswered += 1;
      const pending = this.transport.exchange({ ...frame, repeatable: onlyRead(acts) });
      intent.onSent?.();
      // Without its answer, a command that hardware ought to refuse counts as carried out, and the machine is stopped.
      const graceMs = this.gate.awaitsRefusal(acts, intent) ? GRACE_MS : 0;
      reply = await (intent.safing ? pending : this.unlessInterrupted(pending, graceMs));
      this.liveness.answered(method);
      exchange.http_status = reply.status;
      exchange.reply = keptOf(reply);
      return { reply, elapsed_ms: performance.now() - sentAt };
    } catch (error) {
      if (error instanceof Error) exchange.problem = `${error instanceof Withheld ? 'withheld: ' : ''}${error.message}`;
      if (!(error instanceof TransportFault) || sentAt === undefined) throw error;
      const fault = new TransportFault(error.kind, `${method} failed: ${error.message}`);
      await this.liveness.failed(method, fault);
      throw fault;
    } finally {
      if (sentAt !== undefined) this.unanswered -= 1;
      if (sentAt !== undefined) exchange.elapsed_ms = performance.now() - sentAt;
      const raised = this.harness?.raised.slice(raisedBefore)[0];
      if (raised) exchange.raised = raised;
      this.options.onExchange(exchange);
      if (sentAt !== undefined) await this.learn(acts, intent, reply, callsBefore);
    }
  }

  private unlessInterrupted<T>(reply: Promise<T>, graceMs = 0): Promise<T> {
    if (!this.signal) return reply;
    return new Promise((resolve, reject) => {
      const abandon = (): void => void setTimeout(() => reject(new Interrupted('interrupted')), graceMs);
      this.abandon.add(abandon);
      reply.finally(() => this.abandon.delete(abandon)).then(resolve, reject);
    });
  }

  private async learn(acts: Act[], intent: Intent, reply: Reply | undefined, callsBefore?: number): Promise<void> {
    const calls = this.harness?.calls.slice(callsBefore) ?? [];
    const batch = new Map(asList(reply?.json).map((response) => [asObject(response).id, response]));
    for (const act of acts) {
      const answer = Array.isArray(reply?.json)
        ? answerOf(act.method, batch.get(act.id))
        : reply && answerIn(act.method, reply);
      const result = asObject(answer?.value);
      if (isFinal(answer) || answer?.outcome === 'rejected') this.receipts.push(result);
      if (typeof result.operation_id === 'string') {
        if (isFinal(answer) || answer?.outcome === 'rejected') this.running.delete(result.operation_id);
        else if (act.effect === 'actuation') this.running.set(result.operation_id, act.params.session_id);
      }
      if (act.method === 'mhs.session.close') this.openSessions.delete(String(act.params.session_id));
      if (act.method === 'mhs.session.open' && typeof result.session_id === 'string') {
        this.openSessions.add(result.session_id);
        if (intent.asAgent) this.agentSessions.add(result.session_id);
      }
      await this.gate.observe(act, intent, {
        answer,
        reachedDriver: calls.some((call) => call.effectful),
        replyDroppedByUs: calls.some((call) => call.faulted === 'drop_response'),
      });
    }
  }

  /** A greeting, which the gate would pass whatever the policy. */
  private ping(): Promise<Reply> {
    const message = this.envelope('mhs.hello', GREETING);
    const timeoutMs = Math.min(this.deadline(), SHORT_DEADLINE_MS) + GRACE_MS;
    return this.transport.exchange({ body: jsonText(message), id: message.id, timeoutMs, repeatable: true });
  }
}
