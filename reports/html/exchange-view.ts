import { asObject, asText, type Json } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import { exchangeFacts } from '../terminal/exchange.js';
import { cut, safeText } from '../terminal/safe-text.js';

export type ExchangeView = Record<'title' | 'answer' | 'facts' | 'request' | 'reply', string>;

const SHOWN_AT_EACH_END = 20;
const MAX_FRAME = 6000;
const MAX_TITLE = 120;

function frameText(frame: Json): string {
  if (typeof frame === 'string') return safeText(frame, MAX_FRAME);
  const lines = cut(JSON.stringify(frame, null, 2), MAX_FRAME).split('\n');
  return lines.map((line) => safeText(line)).join('\n');
}

function words(...values: (Json | undefined)[]): string {
  return safeText(values.flatMap((value) => asText(value) ?? []).join(' '), MAX_TITLE);
}

function titleOf(request: Json): string {
  if (Array.isArray(request)) return `a batch of ${request.length}`;
  const { method, params } = asObject(request);
  return words(method, asObject(params).capability_id) || 'a raw frame';
}

function answerOf(reply: Json | undefined): string {
  if (reply === undefined) return 'no reply';
  const { result, error } = asObject(reply);
  if (error !== undefined) return words('error', asObject(asObject(error).data).mhs_code);
  return words(asObject(result).status, asObject(asObject(result).error).mhs_code);
}

function exchangeView(exchange: Exchange): ExchangeView {
  const { request, reply, problem } = exchange;
  return {
    title: titleOf(request),
    answer: answerOf(reply),
    facts: exchangeFacts(exchange),
    request: frameText(request),
    reply: reply === undefined ? safeText(problem ?? 'none', MAX_FRAME) : frameText(reply),
  };
}

/** Of a long conversation, the beginning and the end, so that the page stays small enough to open. */
export function exchangeViews(all: readonly Exchange[]): { exchanges: ExchangeView[]; omitted: string } {
  const excess = Math.max(0, all.length - 2 * SHOWN_AT_EACH_END);
  const omitted = `These are the first and the last ${SHOWN_AT_EACH_END} of ${all.length} requests; --trace prints all.`;
  return {
    exchanges: all.toSpliced(SHOWN_AT_EACH_END, excess).map(exchangeView),
    omitted: excess > 0 ? omitted : '',
  };
}
