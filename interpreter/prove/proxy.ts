import { setTimeout as sleep } from 'node:timers/promises';
import { jsonText } from '../../schemas/i-json.js';
import { asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { BEFORE_FORWARDING } from '../compile/catch-form.js';
import type { Fault } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import type {
  EventStream,
  Exit,
  Frame,
  HttpOverrides,
  ListenRequest,
  Notification,
  Reply,
  Transport,
  TransportKind,
} from '../endpoint/transport.js';
import { StrayLines } from '../endpoint/transports/quoting.js';
import { Evaluator, SpecFailure } from '../frame/evaluator.js';
import { Scope } from '../frame/scope.js';
import { patched } from './patch.js';

const DESCRIBING = ['mhs.hello', 'mhs.devices.list', 'mhs.devices.get', 'mhs.schema.get'];

/** What became of a catch's rules, over all endpoints of its run. */
export type RuleLog = { matched: Set<string | number>; faults: Fault[] };

/** Makes a reference subject go wrong as a catch's rules say. It stands behind the gate, where the endpoint does. */
export class CatchProxy implements Transport {
  readonly kind: TransportKind;
  readonly hangUp: Transport['hangUp'];
  private readonly listeners = new Set<(notification: Notification) => void>();
  private readonly strays = new StrayLines();
  private ownRequests = 0;

  /** `facade` is a twin with the unchanged manifests, which answers discovery for a subject that `really` runs others. */
  constructor(
    private readonly subject: Transport,
    private readonly rules: readonly Node[],
    private readonly log: RuleLog,
    private readonly facade?: Transport,
    private readonly history: JsonObject[] = [],
  ) {
    this.kind = subject.kind;
    const hangUp = subject.hangUp?.bind(subject);
    this.hangUp = hangUp && (async (patienceMs) => this.relayExit(await hangUp(patienceMs)));
  }

  exchange(frame: Frame): Promise<Reply> {
    const http = {
      method: frame.http?.method ?? 'POST',
      path: frame.http?.path ?? '/mhs/v1/rpc',
      headers: frame.http?.headers ?? {},
    };
    return this.relay(frame, http, (changed) => this.forward(changed));
  }

  async listen(request: ListenRequest, onNotification: (notification: Notification) => void): Promise<EventStream> {
    let inOrder = Promise.resolve();
    const deliver = (notification: Notification): void => {
      inOrder = inOrder.then(() => this.relayEvent(notification, onNotification)).catch((error) => this.note(error));
    };
    const path = request.http?.path ?? `/mhs/v1/events?session_id=${request.sessionId}`;
    const opened: EventStream[] = [];
    const frame = { body: '', timeoutMs: request.timeoutMs, http: request.http };
    const { status, headers } = await this.relay(
      frame,
      { method: 'GET', path, headers: request.http?.headers ?? {} },
      async ({ http }) => {
        const stream = await this.subject.listen({ ...request, http }, deliver);
        opened.push(stream);
        return { text: '', status: stream.status, headers: stream.headers };
      },
    );
    this.listeners.add(onNotification);
    return {
      status,
      headers,
      get retry_ms() {
        return opened[0]?.retry_ms;
      },
      close: () => {
        this.listeners.delete(onNotification);
        opened[0]?.close();
      },
    };
  }

  strayLines(): string[] {
    return [...this.subject.strayLines(), ...this.strays.list()];
  }

  close(): Promise<void> {
    return this.subject.close();
  }

  private async forward(frame: Frame): Promise<Reply> {
    const reply = await this.subject.exchange(frame);
    const describes = this.facade && DESCRIBING.includes(String(asObject(parsed(frame.body)).method));
    return describes ? this.facade.exchange(frame) : reply;
  }

  private async relay(original: Frame, http: JsonObject, forward: (frame: Frame) => Promise<Reply>): Promise<Reply> {
    const request = parsed(original.body) ?? {};
    const sent: Json[] = [];
    const scope = new Scope()
      .bind('request', request)
      .bind('text', original.body)
      .bind('http', http)
      .bind('sent', sent);
    const evaluator = new Evaluator(scope.bind('history', [...this.history]));
    const rules = this.rules.filter((rule) => !rule.at('event').exists && !rule.at('exit').exists);
    const isEarly = (rule: Node): boolean => BEFORE_FORWARDING.some((key) => rule.at(key).exists);
    try {
      const early = await this.matching(rules.filter(isEarly), evaluator);
      let frame = original;
      let reply: Reply | undefined;
      for (const rule of early) {
        await this.sendOwn(rule.at('send'), evaluator, sent, frame.timeoutMs);
        if (rule.at('delay').exists) await sleep(await evaluator.number(rule.at('delay')));
        frame = await changedFrame(frame, rule, evaluator);
        if (rule.at('reply').exists)
          reply = withBody(
            { text: '', status: this.kind === 'http' ? 200 : undefined },
            await evaluator.present(rule.at('reply')),
          );
      }
      reply ??= await forward(frame);
      this.history.push({ request, response: reply.json ?? {} });
      scope.bind('response', reply.json ?? {});
      const late = await this.matching(
        rules.filter((rule) => !isEarly(rule)),
        evaluator,
      );
      for (const rule of rules.filter((candidate) => early.includes(candidate) || late.includes(candidate))) {
        await this.sendOwn(rule.at('then_send'), evaluator, sent, frame.timeoutMs);
        reply = await changedReply(reply, rule, evaluator);
        const message = await evaluator.value(rule.at('emit'));
        if (message !== undefined) for (const listener of this.listeners) listener({ message });
        if (rule.at('stray').exists) this.strays.add(rule.at('stray').text ?? '');
      }
      return reply;
    } catch (error) {
      if (error instanceof SpecFailure) this.note(error);
      throw error;
    }
  }

  private async relayEvent(notification: Notification, deliver: (notification: Notification) => void): Promise<void> {
    const evaluator = new Evaluator(new Scope().bind('event', notification.message).bind('history', this.history));
    let { message, sse } = notification;
    for (const rule of await this.matching(
      this.rules.filter((candidate) => candidate.at('event').exists),
      evaluator,
    )) {
      if (rule.at('event').text === 'drop') return;
      message = (await patched(message, rule.at('event'), evaluator)) ?? null;
      const fields = asObject(await patched(sse, rule.at('sse'), evaluator));
      sse &&= { id: asText(fields.id), event: asText(fields.event) };
    }
    if (this.strays.admits(message, JSON.stringify(message))) deliver({ message, sse });
  }

  private async relayExit(exit: Exit): Promise<Exit> {
    const evaluator = new Evaluator(new Scope().bind('history', this.history));
    const [rule] = await this.matching(
      this.rules.filter((candidate) => candidate.at('exit').exists),
      evaluator,
    );
    if (!rule) return exit;
    if (rule.at('exit').text === 'never') return { exited: false, status: null };
    return { exited: true, status: await evaluator.number(rule.at('exit')) };
  }

  private async matching(rules: readonly Node[], evaluator: Evaluator): Promise<Node[]> {
    const matched: Node[] = [];
    const { lookup } = evaluator.scope;
    const { method } = asObject((await lookup('request')) ?? (await lookup('event')));
    for (const rule of rules) {
      if (rule.at('on').exists && ![rule.object.on].flat().includes(method)) continue;
      if (!(await evaluator.holds(rule.at('when')).catch(() => false))) continue;
      matched.push(rule);
      this.log.matched.add(rule.key);
    }
    return matched;
  }

  private async sendOwn(requests: Node, evaluator: Evaluator, sent: Json[], timeoutMs: number): Promise<void> {
    for (const item of requests.items()) {
      const id = `catch-${++this.ownRequests}`;
      const body = jsonText({ jsonrpc: '2.0', id, ...(await evaluator.object(item)) });
      sent.push((await this.subject.exchange({ body, id, timeoutMs })).json ?? null);
    }
  }

  private note(error: unknown): void {
    this.log.faults.push(
      error instanceof SpecFailure ? error.fault : { code: 'internal-error', message: String(error) },
    );
  }
}

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A text goes out as it is, so that a rule can write what is not JSON. */
function withBody(reply: Reply, body: Json | undefined = ''): Reply {
  const text = typeof body === 'string' ? body : jsonText(body);
  return { ...reply, text, json: parsed(text) };
}

async function changedFrame(frame: Frame, rule: Node, evaluator: Evaluator): Promise<Frame> {
  const http = rule.at('request_http').exists
    ? ((await evaluator.object(rule.at('request_http'))) as HttpOverrides)
    : frame.http;
  if (!rule.at('request').exists) return { ...frame, http };
  const { text, json } = withBody({ text: '' }, await patched(parsed(frame.body), rule.at('request'), evaluator));
  const { id } = asObject(json);
  const awaited = frame.id !== undefined && (typeof id === 'string' || typeof id === 'number') ? id : undefined;
  return { ...frame, http, body: text, id: awaited };
}

async function changedReply(reply: Reply, rule: Node, evaluator: Evaluator): Promise<Reply> {
  const changed = rule.at('response').exists
    ? withBody(reply, await patched(reply.json, rule.at('response'), evaluator))
    : { ...reply };
  if (rule.at('status').exists) changed.status = await evaluator.number(rule.at('status'));
  if (!rule.at('headers').exists) return changed;
  const headers = Object.entries(asObject(await patched(reply.headers, rule.at('headers'), evaluator)));
  return { ...changed, headers: Object.fromEntries(headers.map(([name, value]) => [name, String(value)])) };
}
