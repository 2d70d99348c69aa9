import jsonata from 'jsonata';
import { asObject } from '../../schemas/json.js';
import type { Raw, RawOf, RawStage } from './jsonata-tree.js';
import { cover, Tokens } from './tokens.js';
import {
  asPlainRead,
  COMPARISONS,
  type Filter,
  type Name,
  type Node,
  type Pair,
  readsContext,
  type Step,
} from './tree.js';
import { refuse, type Span } from './types.js';

const UNSUPPORTED: Record<string, [what: string, instead: string]> = {
  transform: ['the transform operator, which rounds numbers,', 'use $set or $unset'],
  template: ['a template string', 'join text with &'],
  partial: ['partial application', 'write function($x) { … }'],
  parent: ['the parent operator', 'name the parent: list.($item := $; …)'],
};

/** Parses with JSONata's own parser, and refuses the forms that can pass by accident. */
export function parse(source: string): Node {
  const tokens = new Tokens(source);
  let raw: Raw;
  try {
    raw = jsonata(source).ast() as Raw;
  } catch (error) {
    const { position, message } = asObject(error);
    const span = typeof position === 'number' ? tokens.at(position) : { start: 0, end: source.length };
    refuse(span, 'expression-syntax', `the expression cannot be read: ${message}`);
  }
  tokens.refuseSlips();
  return new Converter(tokens).node(raw);
}

class Converter {
  constructor(private readonly tokens: Tokens) {}

  node(raw: Raw): Node {
    const input = this.ungrouped(raw);
    if (!raw.group) return input;
    const pairs = this.pairs(raw.group.lhs);
    return { type: 'group', input, pairs, ...cover(input, this.tokens.at(raw.group.position)) };
  }

  private ungrouped(raw: Raw): Node {
    if (raw.type === 'path') return this.path(raw.steps, Boolean(raw.keepSingletonArray || raw.keepArray));
    const isStep = raw.predicate || raw.focus || raw.keepArray;
    return isStep ? this.path([{ ...raw, group: undefined }], raw.keepArray === true) : this.bare(raw);
  }

  private bare(raw: Raw): Node {
    const token = this.tokens.at(raw.position);
    const span = cover(token);
    switch (raw.type) {
      case 'string':
      case 'value':
        return { type: 'literal', value: raw.value, ...span };
      case 'number': {
        const sign = Number(raw.value) < 0 ? this.tokens.at(raw.position, -1) : span;
        return { type: 'literal', value: raw.value, ...cover(sign, span) };
      }
      case 'regex':
        return { type: 'regex', pattern: raw.value.source, flags: raw.value.flags, ...span };
      case 'name':
        return { type: 'field', name: raw.value, ...span };
      case 'variable':
        return raw.value === '' ? { type: 'context', ...span } : { type: 'variable', name: raw.value, ...span };
      case 'wildcard':
        return { type: 'wildcard', ...span };
      case 'descendant':
        return { type: 'descendants', ...span };
      case 'binary': {
        const [left, right] = [this.node(raw.lhs), this.node(raw.rhs)];
        return { type: 'binary', operator: raw.value, left, right, ...cover(left, right) };
      }
      case 'unary': {
        if (raw.value === '[') return { type: 'list', items: raw.expressions.map((item) => this.node(item)), ...span };
        if (raw.value === '{') return { type: 'object', pairs: this.pairs(raw.lhs), ...span };
        const operand = this.node(raw.expression);
        return { type: 'negation', operand, ...cover(span, operand) };
      }
      case 'condition':
        return this.condition(raw, token);
      case 'block':
        return this.block(raw.expressions, span);
      case 'function':
        return this.call(raw.procedure, raw.arguments, span);
      case 'apply':
        if (raw.rhs.type !== 'function') return this.call(raw.rhs, [raw.lhs], span);
        if (raw.rhs.predicate || raw.rhs.group)
          refuse(span, 'unsupported-syntax', 'put the ~> in parentheses before filtering it');
        return this.call(raw.rhs.procedure, [raw.lhs, ...raw.rhs.arguments], this.tokens.at(raw.rhs.position));
      case 'lambda':
        return raw.thunk ? this.node(raw.body) : this.lambda(raw);
      case 'bind':
        return refuse(
          span,
          'misplaced-binding',
          'nothing can use this binding',
          'write ($name := value; result), or = to compare',
        );
      default: {
        const [what, instead] = UNSUPPORTED[raw.type] ?? [token.text, undefined];
        return refuse(span, 'unsupported-syntax', `${what} is not allowed`, instead);
      }
    }
  }

  private path(raws: Raw[], keepList: boolean): Node {
    const steps: Step[] = [];
    const spans: Span[] = [];
    let binds = false;
    for (const raw of raws) {
      const stages = [...(raw.predicate ?? []), ...(raw.stages ?? [])];
      spans.push(...stages.map(({ position }) => this.tokens.at(position)));
      // Once a path binds a variable, JSONata applies its filters across all items.
      binds ||= Boolean(raw.focus || raw.index) || stages.some(({ type }) => type === 'index');
      if (raw.type === 'sort') {
        const span = this.tokens.at(raw.position, 1);
        spans.push(span);
        steps.push({
          type: 'sort',
          terms: raw.terms.map(({ expression, descending }) => ({ node: this.node(expression), descending })),
        });
        if (raw.index) steps.push({ type: 'index', index: { name: raw.index, ...cover(span) } });
      } else {
        const node = raw.group ? this.node({ ...raw, predicate: undefined, focus: undefined }) : this.bare(raw);
        const named = (name?: string): Name | undefined =>
          name ? { name, ...cover(this.tokens.at(node.end, 2)) } : undefined;
        const filters = binds
          ? []
          : stages.splice(0).flatMap((stage) => (stage.type === 'filter' ? [this.filter(stage.expr)] : []));
        spans.push(node);
        steps.push({ type: 'map', node, filters, focus: named(raw.focus), index: named(raw.index) });
      }
      steps.push(...stages.map((stage) => this.stage(stage)));
    }
    const after = this.tokens.at(cover(...spans).end, 1);
    if (keepList && after.text === '[') spans.push(after);
    return { type: 'path', steps, keepList, plainRead: keepList ? undefined : asPlainRead(steps), ...cover(...spans) };
  }

  private stage(stage: RawStage): Step {
    if (stage.type === 'filter') return { type: 'filter', filter: this.filter(stage.expr) };
    return { type: 'index', index: { name: stage.value, ...cover(this.tokens.at(stage.position, 1)) } };
  }

  private filter(raw: Raw): Filter {
    const node = this.node(raw);
    return { node, perItem: readsContext(node) };
  }

  private pairs(raws: [Raw, Raw][]): Pair[] {
    return raws.map(([key, value]) => ({ key: this.node(key), value: this.node(value) }));
  }

  private condition(raw: RawOf<'condition'>, operator: Span & { text: string }): Node {
    if (operator.text === '?:') refuse(operator, 'unsupported-syntax', '?: takes 0, false and "" for absent', 'use ??');
    const first = this.node(raw.then);
    const second = raw.else && this.node(raw.else);
    if (operator.text !== '??' || !second) {
      const test = this.node(raw.condition);
      return { type: 'condition', test, whenTrue: first, whenFalse: second, ...cover(test, second ?? first) };
    }
    // `a ?? 0 = 1` is `a ?? (0 = 1)`, which compares nothing when `a` is there.
    if (isTest(first) || isTest(second) || second.type === 'condition') {
      refuse(
        operator,
        'ambiguous-fallback',
        '?? takes in the whole comparison or condition beside it',
        'add parentheses: (value ?? fallback) = …',
      );
    }
    return { type: 'fallback', left: first, right: second, ...cover(first, second) };
  }

  private block(statements: Raw[], span: Span): Node {
    const last = statements.at(-1) ?? refuse(span, 'expression-syntax', 'the parentheses are empty');
    const bindings = statements.slice(0, -1).map((statement) => {
      if (statement.type !== 'bind' || statement.lhs.type !== 'variable') {
        return refuse(
          this.node(statement),
          'dead-statement',
          'this value is thrown away: a block gives only its last',
          'join conditions with and',
        );
      }
      const target = { name: statement.lhs.value, ...cover(this.tokens.at(statement.lhs.position)) };
      return { target, value: this.node(statement.rhs) };
    });
    const result = this.node(last);
    return { type: 'block', bindings, result, ...cover(span, result) };
  }

  private call(procedure: Raw, rawArgs: Raw[], span: Span): Node {
    const callee = this.node(procedure);
    if (callee.type !== 'variable') {
      return refuse(
        callee,
        'unknown-function',
        'only a named function can be called',
        "a function's name starts with $",
      );
    }
    const args = rawArgs.map((arg) => this.node(arg));
    return { type: 'call', callee, args, ...cover(callee, span, ...args) };
  }

  private lambda(raw: RawOf<'lambda'>): Node {
    const parameterList = this.tokens.at(raw.position);
    if (raw.signature) refuse(parameterList, 'unsupported-syntax', 'a function signature is not allowed');
    const parameters = raw.arguments.map(({ value, position }) => ({
      name: value,
      ...cover(this.tokens.at(position)),
    }));
    const span = cover(this.tokens.at(raw.position, -1), this.tokens.at(parameterList.end, 1));
    return { type: 'lambda', parameters, body: this.node(raw.body), ...span };
  }
}

function isTest(node: Node): boolean {
  return (
    node.type === 'binary' && (COMPARISONS.has(node.operator) || node.operator === 'and' || node.operator === 'or')
  );
}
