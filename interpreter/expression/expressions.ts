import { checkTree } from './check.js';
import { evaluate, type Program } from './evaluate.js';
import { functionTable } from './functions/table.js';
import { decidingOperands } from './operands.js';
import { spanOf } from './span.js';
import { strictProgram } from './strict.js';
import type { Node } from './tree.js';
import { treeOf } from './trees.js';
import {
  ExpressionError,
  type ExpressionFault,
  type Expressions,
  type FunctionDefinition,
  type Lookup,
  Refusal,
} from './types.js';
import { show, type Value } from './values.js';
import type { Want } from './wrappers.js';

function placed({ at, code, message, suggestion }: Refusal, source: string): ExpressionFault {
  return { ...spanOf(at, source), code, message, ...(suggestion && { suggestion }) };
}

/** Strict JSONata, with `definitions` beside the built-in functions. */
export function createExpressions(definitions: FunctionDefinition[]): Expressions {
  const functions = functionTable(definitions);
  const programs = new Map<string, Record<string, Program>>();

  function programOf(source: string, want: Want): Program {
    const byWant = programs.get(source) ?? {};
    programs.set(source, byWant);
    const key = want.demand ?? Number(want.guarded === true) + 2 * Number(want.asList === true);
    byWant[key] ??= strictProgram(treeOf(source), want, functions);
    return byWant[key];
  }

  async function run(source: string, want: Want, lookup: Lookup, seen?: Map<Node, Value>): Promise<Value> {
    try {
      return await evaluate(programOf(source, want), lookup, seen);
    } catch (error) {
      throw error instanceof Refusal ? new ExpressionError(placed(error, source)) : error;
    }
  }

  return {
    check(source, scope) {
      try {
        const { refusals, shape } = checkTree(treeOf(source), scope, functions);
        return { faults: refusals.map((refusal) => placed(refusal, source)), shape };
      } catch (error) {
        if (error instanceof Refusal) return { faults: [placed(error, source)] };
        throw error;
      }
    },
    async evaluate(source, lookup, { optional, asList } = {}) {
      const value = await run(source, { guarded: optional, asList }, lookup);
      return asList && value === undefined ? [] : value;
    },
    async judge(source, lookup) {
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
    prepare(source) {
      const tree = treeOf(source);
      const isCondition = tree.type === 'binary' || /^\$(not|exists)\(/.test(source);
      programOf(source, isCondition ? { demand: 'boolean' } : {});
    },
    normalise(source) {
      try {
        return JSON.stringify(treeOf(source), (key, value) =>
          key === 'position' ? undefined : value instanceof RegExp ? String(value) : value,
        );
      } catch (error) {
        if (error instanceof Refusal) return source;
        throw error;
      }
    },
    isReserved: (name) => functions.has(name),
  };
}
