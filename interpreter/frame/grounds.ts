import { relative } from 'node:path';
import { cut } from '../../reports/terminal/safe-text.js';
import { differences } from '../../schemas/differences.js';
import { asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import type { Fault } from '../compile/fault.js';
import type { Node, Procedures } from '../compile/node.js';
import { METHODS } from '../endpoint/methods.js';

/** The exchanges of a test are numbered; `to` is past the last. */
type Span = { from: number; to: number };

/** Where a name got its value: from the exchanges of a step, or else from the names that `node` reads. */
type Origin = Span & { node: Node };

type Kept = { number: number; exchange: Exchange };

const MAX_KEPT = 200;

/** A procedure has names of its own; the test's are kept under ''. */
const homeOf = (node: Node): string => asText(asObject(node.source.data).procedure) ?? '';

/** What only watches can be left out between two exchanges; anything else may be why they differ. */
function acts({ exchange: { request } }: Kept): boolean {
  return METHODS.get(String(asObject(request).method))?.effect !== 'read';
}

/** A test's exchanges, and those among them that a failure rests on. It decides no verdict. */
export class Grounds {
  readonly #kept: Kept[] = [];
  readonly #origins = new Map<string, Origin>();
  #count = 0;
  #stepBegan = 0;

  /** The first few and the latest, as those before a failure tell the most. */
  add(exchange: Exchange): void {
    if (this.#kept.length === MAX_KEPT) this.#kept.splice(MAX_KEPT / 2, 1);
    this.#kept.push({ number: this.#count++, exchange });
  }

  get exchanges(): Exchange[] {
    return this.#kept.map(({ exchange }) => exchange);
  }

  /** Notes the names that a step hands on, and gives the number of its first exchange. */
  begin(step: Node): number {
    const { each, use, let: named } = step.object;
    const derived = (home: string, name: string, node: Node): unknown =>
      this.#origins.set(`${home} ${name}`, { from: 0, to: 0, node });
    if (typeof each === 'string') derived(homeOf(step), each, step.at('for_each'));
    if (named) for (const value of step.at('let').members()) derived(homeOf(step), value.name, value);
    if (typeof use === 'string') for (const value of step.at('with').members()) derived(use, value.name, value);
    this.#stepBegan = this.#count;
    return this.#count;
  }

  /** Notes what the `as` of a step that has ended stands for. */
  end(step: Node, began: number, procedures: Procedures): void {
    const { as, use, await: handle } = step.object;
    const home = homeOf(step);
    const gives = typeof use === 'string' ? procedures.get(use)?.at('gives') : undefined;
    const started = typeof handle === 'string' ? this.#origins.get(`${home} ${handle.slice(1)}`) : undefined;
    const origin = gives
      ? { from: 0, to: 0, node: gives }
      : { from: started?.from ?? began, to: this.#count, node: step };
    this.#origins.set(`${home} ${as}`, origin);
  }

  /** Those whose answers the failing condition reads and whatever acted between them, or else those of its step. */
  of({ node }: Fault): Exchange[] {
    const isSentence = node?.path.some((key) => key === 'assert' || key === 'assertions');
    const isOfStep = !isSentence && this.#count > this.#stepBegan;
    const spans = isOfStep ? [{ from: this.#stepBegan, to: this.#count }] : this.#spansRead(node, new Set());
    const read = new Set(spans.flatMap((span) => this.#ownOf(span)));
    const numbers = [...read].map(({ number }) => number);
    return this.#within({ from: Math.min(...numbers), to: Math.max(...numbers) + 1 })
      .filter((kept) => read.has(kept) || acts(kept))
      .map(({ exchange }) => exchange);
  }

  #within({ from, to }: Span): Kept[] {
    return this.#kept.filter(({ number }) => from <= number && number < to);
  }

  /** Without the sessions that the runner opened for a step, and what the gate read first. A loop means all of its. */
  #ownOf(span: Span | Origin): Kept[] {
    const all = this.#within(span);
    if ('node' in span && span.node.at('for_each').exists) return all;
    return all.some(acts) ? all.filter(acts) : all.slice(-1);
  }

  #spansRead(node: Node | undefined, seen: Set<Origin>): Origin[] {
    if (!node) return [];
    return [...JSON.stringify(node.data ?? null).matchAll(/\$(?:step\.)?(\w+)/g)].flatMap(([, name]) => {
      const origin = this.#origins.get(`${homeOf(node)} ${name}`);
      if (!origin || seen.has(origin)) return [];
      seen.add(origin);
      return origin.to > origin.from ? [origin] : this.#spansRead(origin.node, seen);
    });
  }
}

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
export function withClues(fault: Fault, kept: Grounds): Fault {
  const grounds = kept.of(fault);
  // Once the endpoint is gone, what a test had yet to send tells nothing.
  if (fault.code === 'endpoint-gone') return { ...fault, exchanges: grounds };
  const clues = [commandIn(grounds, fault), exceptionIn(grounds), fieldsBehind(fault, grounds, kept.exchanges)];
  return {
    ...fault,
    exchanges: grounds,
    notes: [...(fault.notes ?? []), ...clues.flatMap(({ notes }) => notes)],
    causes: fault.causes ?? clues.find(({ causes }) => causes.length > 0)?.causes,
  };
}
