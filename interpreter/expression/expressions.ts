import { TreeCheck } from './check.js';
import { evaluate, type Program } from './evaluate.js';
import { FUNCTIONS } from './functions/table.js';
import { treeOf } from './parse.js';
import type { Want } from './rules.js';
import { decidingOperands, spanOf } from './span.js';
import { strictProgram } from './strict.js';
import type { Node } from './tree.js';
import { type ExpressionFault, type Judgement, type Lookup, Refusal, type Shape, type StaticScope } from './types.js';
import { show, type Value } from './values.js';

/** An expression that could not be evaluated: an absent field, mismatched types, a bound passed. */
export class ExpressionError extends Error {
  constructor(readonly fault: ExpressionFault) {
    super(fault.message);
  }
}

function placed({ at, code, message, suggestion }: Refusal, source: string): ExpressionFault {
  return { ...spanOf(at, source), code, message, ...(suggestion && { suggestion }) };
}

const programs = new Map<string, Record<string, Program>>();

function programOf(source: string, want: Want): Program {
  const byWant = programs.get(source) ?? {};
  programs.set(source, byWant);
  const key = want.demand ?? Number(want.guarded === true) + 2 * Number(want.asList === true);
  byWant[key] ??= strictProgram(treeOf(source), want);
  return byWant[key];
}

async function run(source: string, want: Want, lookup: Lookup, seen?: Map<Node, Value>): Promise<Value> {
  try {
    return await evaluate(programOf(source, want), lookup, seen);
  } catch (error) {
    throw error instanceof Refusal ? new ExpressionError(placed(error, source)) : error;
  }
}

/** Strict JSONata, with our functions beside its own. */
export const expressions = {
  check(source: string, scope: StaticScope): { faults: ExpressionFault[]; shape?: Shape } {
    try {
      const { refusals, shape } = new TreeCheck(treeOf(source), scope);
      return { faults: refusals.map((refusal) => placed(refusal, source)), shape };
    } catch (error) {
      if (error instanceof Refusal) return { faults: [placed(error, source)] };
      throw error;
    }
  },
  /** Plain JSON, or undefined when a filter matched nothing or, with `optional`, the value is absent. With `asList`, matches are a list however many. */
  async evaluate(source: string, lookup: Lookup, { optional = false, asList = false } = {}): Promise<Value> {
    const value = await run(source, { guarded: optional, asList }, lookup);
    return asList && value === undefined ? [] : value;
  },
  /** Throws unless the value is exactly true or false. */
  async judge(source: string, lookup: Lookup): Promise<Judgement> {
    const seen = new Map<Node, Value>();
    if (await run(source, { demand: 'boolean' }, lookup, seen)) return { holds: true, operands: [] };
    return {
      holds: false,
      // Most false conditions only choose a branch, and are never shown.
      get operands() {
        return decidingOperands(treeOf(source), seen).map((node) => {
          const value = seen.get(node);
          return { ...spanOf(node, source), shown: value === undefined ? 'no value' : show(value) };
        });
      },
    };
  },
  /** Does ahead of time what its likeliest use would have to. */
  prepare(source: string): void {
    const isCondition = treeOf(source).type === 'binary' || /^\$(not|exists)\(/.test(source);
    programOf(source, isCondition ? { demand: 'boolean' } : {});
  },
  /** The same text for sources that differ only in spacing, quoting and comments. */
  normalise(source: string): string {
    try {
      return JSON.stringify(treeOf(source), (key, value) =>
        key === 'position' ? undefined : value instanceof RegExp ? String(value) : value,
      );
    } catch (error) {
      if (error instanceof Refusal) return source;
      throw error;
    }
  },
  /** Whether a variable of this name would hide a function. */
  isReserved: (name: string): boolean => FUNCTIONS.has(name),
};
