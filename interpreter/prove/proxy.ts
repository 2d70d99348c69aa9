import { setTimeout as sleep } from 'node:timers/promises';
import { jsonText } from '../../schemas/i-json.js';
import { asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { parsePath, valueAt, withValueAt } from '../../schemas/value-path.js';
import type { Fault } from '../compile/fault.js';
import { BEFORE_FORWARDING } from '../compile/file-forms.js';
import type { Node } from '../compile/node.js';
import type {
  EventStream,
  Exit,
  Frame,
  Listener,
  ListenRequest,
  Notification,
  Reply,
  Transport,
} from '../endpoint/transport.js';
import { parseJson, StrayLines } from '../endpoint/transports/decode.js';
import { Evaluator, Scope, SpecFailure } from '../frame/evaluator.js';

const DESCRIBING = ['mhs.hello', 'mhs.devices.list', 'mhs.devices.get', 'mhs.schema.get'];

/** What became of a catch's rules, over all endpoints of its run. */
export type RuleLog = { matched: Set<string | number>; faults: Fault[] };

/** Makes a reference subject go wrong as a catch's rules say. It stands behind the gate, where the endpoint does. */
export class CatchProxy implements Transport {
  readonly kind: Transport['kind'];
  readonly hangUp: Transport['hangUp'];
  private readonly listeners = new Set<Listener>();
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
    const { method = 'POST', path = '/mhs/v1/rpc', headers = {} } = frame.http ?? {};
    return this.relay(frame, { method, path, headers }, async (changed) => {
      const reply = await this.subject.exchange(changed);
      const describes = this.facade && DESCRIBING.includes(String(asObject(parseJson(changed.body)).method));
      return describes ? this.facade.exchange(changed) : reply;
    });
  }

  async listen(request: ListenRequest, onNotification: Listener): Promise<EventStream> {
    let inOrder = Promise.resolve();
    const deliver = (notification: Notification): void => {
      inOrder = inOrder.then(() => this.relayEvent(notification, onNotification)).catch((error) => this.note(error));
    };
    const path = request.http?.path ?? `/mhs/v1/events?session_id=${request.sessionId}`;
    const http = { method: 'GET', path, headers: request.http?.headers ?? {} };
    let opened: EventStream | undefined;
    const frame = { body: '', timeoutMs: request.timeoutMs, http: request.http };
    const { status, headers } = await this.relay(frame, http, async (changed) => {
      opened = await this.subject.listen({ ...request, http: changed.http }, deliver);
      return { text: '', status: opened.status, headers: opened.headers };
    });
    this.listeners.add(onNotification);
    return {
      status,
      headers,
      get retry_ms() {
        return opened?.retry_ms;
      },
      close: () => {
        this.listeners.delete(onNotification);
        opened?.close();
      },
    };
  }

  strayLines(): string[] {
    return [...this.subject.strayLines(), ...this.strays.list()];
  }

  close(): Promise<void> {
    return this.subject.close();
  }

  private async relay(original: Frame, http: JsonObject, forward: (frame: Frame) => Promise<Reply>): Promise<Reply> {
    const request = parseJson(original.body) ?? {};
    const sent: Json[] = [];
    const scope = new Scope({ request, text: original.body, http, sent, history: [...this.history] });
    const evaluator = new Evaluator(scope);
    try {
      const early = await this.matching('request', evaluator);
      let frame = original;
      let reply: Reply | undefined;
      for (const rule of early) {
        await this.sendOwn(rule.at('send'), evaluator, sent, frame.timeoutMs);
        if (rule.at('delay').exists) await sleep(await evaluator.number(rule.at('delay')));
        frame = await changedFrame(frame, rule, evaluator);
        const status = this.kind === 'http' ? 200 : undefined;
        if (rule.has('reply')) reply = withBody({ text: '', status }, await evaluator.present(rule.at('reply')));
      }
      reply ??= await forward(frame);
      this.history.push({ request, response: reply.json ?? {} });
      scope.bind('response', reply.json ?? {});
      const matched = [...early, ...(await this.matching('response', evaluator))];
      for (const rule of this.rules.filter((candidate) => matched.includes(candidate))) {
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

  private async relayEvent(notification: Notification, deliver: Listener): Promise<void> {
    const evaluator = new Evaluator(new Scope({ event: notification.message, history: this.history }));
    let { message, sse } = notification;
    for (const rule of await this.matching('event', evaluator)) {
      if (rule.at('event').text === 'drop') return;
      message = (await patched(message, rule.at('event'), evaluator)) ?? null;
      const fields = asObject(await patched(sse, rule.at('sse'), evaluator));
      sse &&= { id: asText(fields.id), event: asText(fields.event) };
    }
    if (this.strays.admits(message, JSON.stringify(message))) deliver({ message, sse });
  }

  private async relayExit(exit: Exit): Promise<Exit> {
    const evaluator = new Evaluator(new Scope({ history: this.history }));
    const [rule] = await this.matching('exit', evaluator);
    if (!rule) return exit;
    if (rule.at('exit').text === 'never') return { exited: false, status: null };
    return { exited: true, status: await evaluator.number(rule.at('exit')) };
  }

  private async matching(moment: ReturnType<typeof momentsOf>[number], evaluator: Evaluator): Promise<Node[]> {
    const matched: Node[] = [];
    const { lookup } = evaluator.scope;
    const { method } = asObject((await lookup('request')) ?? (await lookup('event')));
    for (const rule of this.rules.filter((candidate) => momentsOf(candidate).includes(moment))) {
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
    const fault = error instanceof SpecFailure ? error.fault : { code: 'internal-error', message: String(error) };
    this.log.faults.push(fault);
  }
}

/** When a rule is judged. */
function momentsOf(rule: Node): ('request' | 'response' | 'event' | 'exit')[] {
  const own = (['event', 'exit'] as const).filter((key) => rule.has(key));
  return own.length > 0 ? own : [rule.has(...BEFORE_FORWARDING) ? 'request' : 'response'];
}

/** A text goes out as it is, so that a rule can write what is not JSON. */
function withBody(reply: Reply, body: Json | undefined = ''): Reply {
  const text = typeof body === 'string' ? body : jsonText(body);
  return { ...reply, text, json: parseJson(text) };
}

async function changedFrame(frame: Frame, rule: Node, evaluator: Evaluator): Promise<Frame> {
  const http: Frame['http'] = rule.has('request_http') ? await evaluator.object(rule.at('request_http')) : frame.http;
  if (!rule.at('request').exists) return { ...frame, http };
  const { text, json } = withBody({ text: '' }, await patched(parseJson(frame.body), rule.at('request'), evaluator));
  const { id } = asObject(json);
  const awaited = frame.id !== undefined && (typeof id === 'string' || typeof id === 'number') ? id : undefined;
  return { ...frame, http, body: text, id: awaited };
}

async function changedReply(reply: Reply, rule: Node, evaluator: Evaluator): Promise<Reply> {
  let changed = { ...reply };
  if (rule.has('response')) changed = withBody(reply, await patched(reply.json, rule.at('response'), evaluator));
  if (rule.at('status').exists) changed.status = await evaluator.number(rule.at('status'));
  if (!rule.at('headers').exists) return changed;
  const headers = Object.entries(asObject(await patched(reply.headers, rule.at('headers'), evaluator)));
  return { ...changed, headers: Object.fromEntries(headers.map(([name, value]) => [name, String(value)])) };
}

const ID_MEMBERS = ['capability_id', 'resource_id', 'id', 'device_id'];

/** In a list, a name picks the item with that id: `capabilities['cap.world.step.v1']`. */
function change(root: Json | undefined, pathText: string, value: Json | undefined): Json | undefined {
  const path: (string | number)[] = [];
  for (const segment of parsePath(pathText) ?? []) {
    const list = valueAt(root, path);
    const picks = Array.isArray(list) && typeof segment === 'string';
    const index = picks
      ? list.findIndex((item) => ID_MEMBERS.some((member) => asObject(item)[member] === segment))
      : segment;
    if (index === -1) return root;
    path.push(index);
  }
  return withValueAt(root, path, value);
}

export function patchedWithData(root: Json | undefined, patch: Node): Json | undefined {
  return patch.members().reduce((patched, { name, data }) => change(patched, name, data ?? undefined), root);
}

/** A written `null` removes the member; an expression that gives null sets it. */
async function patched(root: Json | undefined, patch: Node, evaluator: Evaluator): Promise<Json | undefined> {
  let result = root;
  for (const member of patch.members()) {
    result = change(result, member.name, member.data === null ? undefined : await evaluator.value(member));
  }
  return result;
}
