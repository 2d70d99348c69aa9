import type { Json } from '../../schemas/json.js';

/** Departures from a well-formed `POST` to the RPC route. A null header is left out, `authorization` too. */
export type HttpOverrides = { method?: string; path?: string; headers?: Record<string, string | null> };

export type Frame = {
  body: string;
  /** The request id that the reply must carry. Without one, the next reply that nobody else awaits is taken. */
  id?: string | number;
  timeoutMs: number;
  http?: HttpOverrides;
  /** Over HTTP it bears the agent's token, if there is one. */
  asAgent?: boolean;
  /** It changes no device, so it may be sent again when nobody knows whether it arrived. */
  repeatable?: boolean;
  /** Ends the wait early, with an empty reply: how a notification is shown to go unanswered. HTTP ignores it. */
  giveUp?: AbortSignal;
};

/** `text` is empty when nothing was answered; `json` is absent when the text is not JSON. */
export type Reply = { text: string; json?: Json; status?: number; headers?: Record<string, string> };

/** A message that the endpoint sent unasked. The `sse` fields are those of its frame, over HTTP. */
export type Notification = { message: Json; sse?: { id?: string; event?: string } };

export type Listener = (notification: Notification) => void;

export type EventStream = { status?: number; headers?: Record<string, string>; retry_ms?: number; close(): void };

export type ListenRequest = { sessionId: string; timeoutMs: number; http?: HttpOverrides };

/** `status` is null while the process runs, and when a signal ended it. */
export type Exit = { exited: boolean; status: number | null };

/** How long to wait, what ends the wait, and what takes a line that says what is being waited for. */
export type Patience = { timeoutMs?: number; signal?: AbortSignal; onProgress?(line: string): void };

/** Moves bytes and judges nothing. Only the client calls it, and only with what the gate let through. */
export interface Transport {
  readonly kind: 'in-process' | 'http' | 'stdio';
  /** Rejects with a `TransportFault`. */
  exchange(frame: Frame): Promise<Reply>;
  /** Over HTTP this opens the session's event stream; elsewhere it taps the connection, whatever the session. */
  listen(request: ListenRequest, onNotification: Listener): Promise<EventStream>;
  /** Lines that were neither a reply to us nor a notification, such as logs on stdout; cut short, and few. */
  strayLines(): string[];
  /** Of a child process: the last lines on its stderr that no earlier call has taken. */
  takeStderr?(): string[];
  /** Of a child process: ends its stdin, and waits for it to exit. */
  hangUp?(patienceMs: number): Promise<Exit>;
  close(): Promise<void>;
}
