import type { Exchange } from '../../schemas/result.js';
import { safeText } from './safe-text.js';
import { palette, type Style } from './style.js';

const MAX_FRAME = 64 * 1024;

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
