import { BOUNDS } from '../../../schemas/bounds.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject, asText, type Json, type JsonObject } from '../../../schemas/json.js';
import { Untestable } from '../discover.js';
import { Withheld } from '../gate/withheld.js';
import { TransportFault } from '../transport.js';
import { ChildTransport } from '../transports/child.js';

/** Whoever asks has a deadline of their own, and this one lies past it. */
const LONGEST_WAIT_MS = 2 * BOUNDS.waitMs;

const ERRORS = new Map<Json | undefined, (message: string) => Error>([
  [1, (message) => new UsageError(message)],
  [2, (message) => new Untestable(message)],
  [3, (message) => new Withheld(message, 'test the endpoint over stdio or HTTP')],
  [-32601, () => new UsageError('the command does not speak the harness protocol; run it without --harness')],
]);

type Listener = (method: Json | undefined, params: JsonObject) => void;

/** A child process that serves the harness protocol (docs/harness.md). */
export class Host {
  readonly #child: ChildTransport;
  readonly #listeners = new Set<Listener>();
  #lastId = 0;

  constructor(command: string | string[]) {
    this.#child = new ChildTransport(command);
    const hear = ({ message }: { message: Json }): void => {
      const { method, params } = asObject(message);
      for (const listener of this.#listeners) listener(method, asObject(params));
    };
    // A child that is gone already fails the first request too.
    this.#child.listen({ sessionId: '', timeoutMs: LONGEST_WAIT_MS }, hear).catch(() => undefined);
  }

  /** Hears each notification, until the returned function is called. */
  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async ask(method: string, params: JsonObject = {}): Promise<JsonObject> {
    const id = ++this.#lastId;
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params });
    const { result, error } = asObject((await this.#child.exchange({ body, id, timeoutMs: LONGEST_WAIT_MS })).json);
    if (error === undefined) return asObject(result);
    const { code, message, data } = asObject(error);
    const said = [asText(message) ?? 'no message', ...asList(asObject(data).traceback)].join('\n  | ');
    throw ERRORS.get(code)?.(said) ?? new TransportFault('garbled', said);
  }

  takeStderr(): string[] {
    return this.#child.takeStderr();
  }

  end(): Promise<void> {
    return this.#child.close();
  }
}
