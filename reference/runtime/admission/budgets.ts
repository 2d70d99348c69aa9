import { parseLimitPath } from '../../../catalogue/limits/limit-path.js';
import type { Json, JsonObject } from '../../../schemas/json.js';
import type { ValuePath } from '../../../schemas/value-path.js';
import { MhsError } from '../errors.js';
import { addressed, elementsOf } from './leaves.js';

const HOUR_MS = 3_600_000;
const WINDOWS_MS: Record<string, number> = {
  rolling_1h: HOUR_MS,
  rolling_24h: 24 * HOUR_MS,
  rolling_7d: 168 * HOUR_MS,
};

/** A budget asks no more of a session than to tell it from another. */
type Session = { id: string };
type Draw = { at: number; amount: number };
/** `draws` is in order of time, and `used` is their sum. */
type Account = { used: number; draws: Set<Draw> };

/** One cumulative limit, shared by every binding of its class on the device (CORE-047). */
export class Budget {
  readonly steps: ValuePath;
  readonly #shared: Account = { used: 0, draws: new Set() };
  readonly #bySession = new WeakMap<Session, Account>();

  constructor(
    readonly capabilityId: string,
    private readonly path: string,
    private readonly window: string,
    public max: number,
    private readonly unit: Json | undefined,
  ) {
    this.steps = parseLimitPath(path) ?? [];
  }

  /** Its name in the journal. */
  get key(): string {
    return `${this.capabilityId} ${this.path} ${this.window}`;
  }

  /** A draw of an earlier run, made at `epochMs`. No session outlives its endpoint, so none is charged. */
  restore(amount: number, epochMs: number): void {
    this.#shared.draws.add({ at: performance.now() - Math.max(Date.now() - epochMs, 0), amount });
    this.#shared.used += amount;
  }

  describe(session: Session | undefined): JsonObject {
    const { capabilityId, path, window, max, unit } = this;
    const used = session || window !== 'session' ? this.#account(session).used : undefined;
    return { capability_id: capabilityId, path, window, per: window, used, limit: max, unit };
  }

  check(session: Session, input: JsonObject): void {
    const requested = this.amount(input);
    if (this.#account(session).used + requested <= this.max) return;
    throw new MhsError('MHS.SAFETY.CUMULATIVE_LIMIT', `${this.path} would exceed its ${this.window} budget`, {
      details: { ...this.describe(session), requested },
    });
  }

  /** Returns the function that gives the draw back. */
  draw(session: Session, input: JsonObject): () => void {
    const account = this.#account(session);
    const draw = { at: performance.now(), amount: this.amount(input) };
    account.draws.add(draw);
    account.used += draw.amount;
    return () => forget(account, draw);
  }

  amount(input: JsonObject): number {
    let sum = 0;
    for (const { value } of addressed(input, this.steps).flatMap(elementsOf)) {
      sum += typeof value === 'number' ? Math.abs(value) : Number.POSITIVE_INFINITY;
    }
    // What is no number, or overflows, fits no budget; but a receipt can only hold a finite amount.
    return Math.min(sum, Number.MAX_VALUE);
  }

  #account(session: Session | undefined): Account {
    if (this.window === 'session' && session) {
      const account = this.#bySession.get(session) ?? { used: 0, draws: new Set() };
      this.#bySession.set(session, account);
      return account;
    }
    const windowStart = performance.now() - (WINDOWS_MS[this.window] ?? Number.POSITIVE_INFINITY);
    for (const draw of this.#shared.draws) {
      if (draw.at > windowStart) break;
      forget(this.#shared, draw);
    }
    return this.#shared;
  }
}

function forget(account: Account, draw: Draw): void {
  if (account.draws.delete(draw)) account.used = account.draws.size === 0 ? 0 : account.used - draw.amount;
}
