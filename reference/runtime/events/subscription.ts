import { jsonText } from '../../../schemas/i-json.js';
import type { JsonObject } from '../../../schemas/json.js';
import { type Clock, timestamp } from '../clock.js';
import { randomHex } from '../ids.js';
import type { StreamEvent } from '../types.js';

/** The most events that wait for one subscriber, a gap event included (EVT-006). */
export const BUFFERED_EVENTS = 256;

/** Streams on which a newer sample says all that an older one did, so that `rate_hz` may skip the older. */
const SAMPLED = ['state', 'telemetry', 'progress'];

export type Topic = {
  stream: string;
  deviceId: string;
  resourceId: string | undefined;
  capabilityId: string | undefined;
};

export type Occurrence = JsonObject & { stream: string; payload: JsonObject };

export type Delivery = StreamEvent & { subscription: Subscription; seq: number };

type Settings = {
  sessionId: string;
  topics: Topic[];
  rateHz: number | undefined;
  clock: Clock;
  /** Called whenever there is something to take. */
  onReady(subscription: Subscription): void;
  onClose(subscription: Subscription): void;
};

/** The standard shows a control event's members beside `stream`, and also demands a `payload`: they go in both. */
export function controlEvent(members: JsonObject): Occurrence {
  return { stream: 'control', ...members, payload: members };
}

export class Subscription {
  readonly id = `sub_${randomHex(16)}`;
  readonly sessionId: string;
  readonly topics: Topic[];
  closed = false;
  #seq = 0;
  #delivered = 0;
  #buffer: Delivery[] = [];
  #gap: { from: number; to: number } | undefined;
  /** The newest sample of each source that `rate_hz` is holding back. */
  readonly #held = new Map<string, Occurrence>();
  #resting = false;

  constructor(private readonly settings: Settings) {
    this.sessionId = settings.sessionId;
    this.topics = settings.topics;
  }

  offer(event: Occurrence): void {
    if (this.settings.rateHz === undefined || !SAMPLED.includes(event.stream)) {
      this.enqueue(event);
      return;
    }
    this.#held.set([event.stream, event.device_id, event.resource_id, event.capability_id].join(' '), event);
    if (!this.#resting) this.#release(1000 / this.settings.rateHz);
  }

  enqueue(event: Occurrence): void {
    if (this.closed) return;
    this.#append(event);
    while (this.#buffer.length + (this.#gap ? 1 : 0) > BUFFERED_EVENTS) {
      const to = this.#buffer.shift()?.seq ?? this.#seq;
      this.#gap = { from: this.#gap?.from ?? to, to };
    }
    this.settings.onReady(this);
  }

  /** How many more events fit before one is dropped. */
  get room(): number {
    return BUFFERED_EVENTS - this.#buffer.length - 1;
  }

  /** Whether `rate_hz` is still holding a sample back. */
  get holding(): boolean {
    return this.#held.size > 0;
  }

  take(): Delivery | undefined {
    if (this.#gap) {
      const { from, to } = this.#gap;
      this.#gap = undefined;
      // Queued only now, in the place that the gap leaves, as the overflow would else have dropped it too (EVT-006).
      this.#append(controlEvent({ type: 'backpressure', mhs_code: 'MHS.LIMIT.BACKPRESSURE', dropped: to - from + 1 }));
      return this.gapEvent(from, to);
    }
    const next = this.#buffer.shift();
    if (next) this.#delivered += 1;
    return next;
  }

  /** It takes the number of the last lost event, which keeps `seq` increasing. */
  gapEvent(from: number, to: number): Delivery {
    return this.#delivery(to, controlEvent({ type: 'gap', from, to, dropped: to - from + 1 }));
  }

  /** Returns the result of `mhs.unsubscribe`. */
  close(): JsonObject {
    this.closed = true;
    this.#buffer = [];
    this.#gap = undefined;
    this.#held.clear();
    this.settings.onClose(this);
    return { seq_end: this.#seq, delivered: this.#delivered, dropped: this.#seq - this.#delivered };
  }

  #append(event: Occurrence): void {
    this.#seq += 1;
    this.#buffer.push(this.#delivery(this.#seq, event));
  }

  #release(periodMs: number): void {
    const [oldest] = this.#held;
    this.#resting = oldest !== undefined;
    if (oldest === undefined) return;
    this.#held.delete(oldest[0]);
    this.enqueue(oldest[1]);
    this.settings.clock.after(periodMs, () => this.#release(periodMs));
  }

  #delivery(seq: number, event: Occurrence): Delivery {
    const params = { subscription_id: this.id, seq, ts: timestamp(), ...event };
    const frame = jsonText({ jsonrpc: '2.0', method: 'mhs.event', params });
    return { id: `${this.id}:${seq}`, frame, subscription: this, seq };
  }
}
