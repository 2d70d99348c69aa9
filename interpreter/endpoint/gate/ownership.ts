import { asList, asObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { Withheld } from '../errors.js';
import type { Act } from './classify.js';

/** Tells this run's sessions, commands and operations from anyone else's. */
export class Ownership {
  /** The device ids of each session that we opened. */
  readonly sessions = new Map<Json | undefined, Json[]>();
  /** Whom the endpoint takes each of those sessions for, once it has said. */
  readonly principals = new Map<Json | undefined, Json>();
  private readonly ours = new Set<Json | undefined>();
  /** Session and operation ids that the endpoint has shown us but that are not ours to end. */
  private readonly others = new Set<Json | undefined>();

  isOurs({ session_id, command_id }: JsonObject): boolean {
    return this.sessions.has(session_id) || this.ours.has(command_id);
  }

  /** Ending someone else's session or operation would drive their device to its safe state. */
  requireOurs({ method, params }: Act): void {
    const ended = method === 'mhs.operations.cancel' ? params.operation_id : undefined;
    if (this.others.has(params.session_id) || this.others.has(ended)) {
      throw new Withheld(`${method} names a session or an operation that this run did not start`);
    }
  }

  learn({ method, effect, params }: Act, result: JsonObject): void {
    const { session_id, operation_id, principal } = result;
    if (method === 'mhs.session.open' && typeof session_id === 'string') {
      this.sessions.set(session_id, asList(params.device_ids));
    }
    if (principal && this.sessions.has(session_id)) this.principals.set(session_id, principal);
    if (effect === 'read' || effect === 'cancel') return;
    for (const id of [params.command_id, operation_id]) if (typeof id === 'string') this.ours.add(id);
  }

  /** `mayHaveStarted` is whether a listed operation can be ours though no reply named it. */
  noteOthers({ method }: Act, result: JsonObject, mayHaveStarted: boolean): void {
    if (method !== 'mhs.evidence.export' && method !== 'mhs.operations.list') return;
    const listed = [result.receipts, asObject(result.bundle).receipts, result.operations].flatMap(asList).map(asObject);
    for (const { session_id, operation_id } of listed) {
      if (method === 'mhs.operations.list' ? mayHaveStarted : this.sessions.has(session_id)) continue;
      for (const id of [session_id, operation_id]) {
        if (typeof id === 'string' && !this.ours.has(id) && !this.sessions.has(id)) this.others.add(id);
      }
    }
  }
}
