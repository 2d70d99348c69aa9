import { relative } from 'node:path';
import { cut } from '../../reports/terminal/safe-text.js';
import { differences } from '../../schemas/differences.js';
import { asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import type { Fault } from '../compile/fault.js';

/** `causes` are equal for failures that one mend would end. */
type Clues = { notes: string[]; causes: string[] };

const NONE: Clues = { notes: [], causes: [] };
const FIELDS_SHOWN = 8;

const paramsOf = ({ request }: Exchange): JsonObject => asObject(asObject(request).params);
const resultOf = ({ reply }: Exchange): JsonObject => asObject(asObject(reply).result);
const brief = (value: Json | undefined, max = 60): string => cut(JSON.stringify(value) ?? 'absent', max);

function commandIn(grounds: readonly Exchange[], { message }: Fault): Clues {
  const command = grounds.findLast((exchange) => asObject(exchange.request).method === 'mhs.command');
  if (!command) return NONE;
  const { capability_id, input, device_id } = paramsOf(command);
  if (message.includes(`${capability_id}`) && message.includes(brief(input, 200))) return NONE;
  return { notes: [`it sent ${capability_id} ${brief(input, 200)}${device_id ? ` to ${device_id}` : ''}`], causes: [] };
}

function exceptionIn(grounds: readonly Exchange[]): Clues {
  const raised = grounds.findLast((exchange) => exchange.raised)?.raised;
  if (!raised) return NONE;
  const nearby = relative('.', raised.file);
  const place = `${nearby.startsWith('..') ? raised.file : nearby}:${raised.line}`;
  return { notes: [`the driver raised ${raised.error}, at ${place}`], causes: [place] };
}

/** Of two hashes nobody can tell what differs; of the two readings behind them, we can. */
function fieldsBehind({ spans = [] }: Fault, grounds: readonly Exchange[], all: readonly Exchange[]): Clues {
  const isReading = (exchange: Exchange): boolean =>
    'state' in resultOf(exchange) && 'state_hash' in resultOf(exchange);
  const resourceOf = (exchange: Exchange): string =>
    `${paramsOf(exchange).resource_id} of ${paramsOf(exchange).device_id}`;
  const shown = spans.map(({ label }) => label ?? '').join(' ');
  const isCompared = (exchange: Exchange): boolean =>
    shown.includes(String(asText(resultOf(exchange).state_hash)).slice(0, 24));
  const readings = grounds.filter(isReading);
  const comparesStates = spans.filter(({ label }) => label?.startsWith('{')).length > 1;
  for (const later of readings.filter((reading) => comparesStates || isCompared(reading)).reverse()) {
    const isEarlier = (exchange: Exchange): boolean =>
      isReading(exchange) && resourceOf(exchange) === resourceOf(later);
    // Against a receipt's hash, whose state nobody has, the reading before will do.
    const earlier =
      readings.slice(0, readings.indexOf(later)).find(isEarlier) ??
      all.slice(0, Math.max(all.indexOf(later), 0)).findLast(isEarlier);
    const fields = earlier ? differences(resultOf(earlier).state, resultOf(later).state) : [];
    if (fields.length === 0) continue;
    const listed = fields
      .slice(0, FIELDS_SHOWN)
      .map(({ pointer, one, other }) => `${pointer} ${brief(one)} → ${brief(other)}`);
    const more = fields.length > FIELDS_SHOWN ? `, and ${fields.length - FIELDS_SHOWN} more` : '';
    return {
      notes: [`between two reads of ${resourceOf(later)}: ${listed.join(', ')}${more}`],
      causes: fields.map(({ pointer }) => `${pointer} of ${resourceOf(later)}`),
    };
  }
  return NONE;
}

/** A failure in the driver's terms: what was sent, what it raised, and which fields moved. It decides no verdict. */
export function withClues(fault: Fault, grounds: Exchange[], all: readonly Exchange[]): Fault {
  // Once the endpoint is gone, what a test had yet to send tells nothing.
  if (fault.code === 'endpoint-gone') return { ...fault, exchanges: grounds };
  const clues = [commandIn(grounds, fault), exceptionIn(grounds), fieldsBehind(fault, grounds, all)];
  return {
    ...fault,
    exchanges: grounds,
    notes: [...(fault.notes ?? []), ...clues.flatMap(({ notes }) => notes)],
    causes: fault.causes ?? clues.find(({ causes }) => causes.length > 0)?.causes,
  };
}
