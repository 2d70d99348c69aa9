import { asObject, asText } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import type { Fault } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import type { Procedures } from '../compile/plan.js';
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
