import { asObject, asText, type Json } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import { safeText } from './safe-text.js';
import { palette, type Style } from './style.js';

const MAX_FRAME = 64 * 1024;
const MAX_BRIEF = 400;

/** The same in every message, or made up by the runner; `--trace` has them. */
const ROUTINE = ['session_id', 'command_id', 'deadline_ms'];

/** Its time, and the HTTP status where there was one. */
export function exchangeFacts({ http_status, elapsed_ms }: Exchange): string {
  return `${http_status === undefined ? '' : `HTTP ${http_status}, `}${elapsed_ms.toFixed(1)} ms`;
}

/** Two lines for --trace: the request, and its reply or why there is none. */
export function renderExchange(testId: string, exchange: Exchange, style: Style = { colour: false }): string {
  const paint = palette(style);
  const { request, reply, problem } = exchange;
  const answer =
    reply === undefined
      ? `no reply${problem ? `: ${safeText(problem, MAX_FRAME)}` : ''}`
      : safeText(JSON.stringify(reply), MAX_FRAME);
  return [
    `${paint.dim(`${testId} ->`)} ${safeText(JSON.stringify(request), MAX_FRAME)}`,
    `${paint.dim(`${testId} <-`)} ${answer} ${paint.dim(`(${exchangeFacts(exchange)})`)}`,
  ].join('\n');
}

function briefly(value: Json | undefined, leftOut: readonly string[]): string {
  const members = Object.entries(asObject(value)).filter(([name]) => !leftOut.includes(name));
  // A refusal's cause comes late in a receipt, and must not be cut off.
  const telling = ([name]: [string, unknown]): number => Number(name === 'status' || name === 'error');
  const ordered = Object.fromEntries(members.toSorted((a, b) => telling(b) - telling(a)));
  return safeText(JSON.stringify(members.length > 0 ? ordered : (value ?? {})), MAX_BRIEF);
}

/** Two short lines under a failure: the method and its parameters, then the result or the error. */
export function renderBriefExchange({ request, reply, problem }: Exchange, style: Style): string[] {
  const { dim } = palette(style);
  const { method, params } = asObject(request);
  const { result, error } = asObject(reply);
  const asked = asText(method)
    ? `${safeText(String(method), MAX_BRIEF)} ${briefly(params, ROUTINE)}`
    : briefly(request, []);
  const answered = error === undefined && result !== undefined ? result : reply;
  const answer =
    reply === undefined
      ? safeText(`no reply${problem ? `: ${problem}` : ''}`, MAX_BRIEF)
      : briefly(answered, [...ROUTINE, 'device_id']);
  return [`  ${dim('->')} ${asked}`, `  ${dim('<-')} ${answer}`];
}
